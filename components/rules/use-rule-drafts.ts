import type { RuleDraftReport } from '@/lib/rules/draft/report';
import type { HarmRule } from '@/lib/taxonomy/harm-rule';
import {
  buildUnsavedEditsKey,
  readSessionStorage,
  useSessionStorage,
  writeSessionStorage,
} from '../ui/use-session-storage';

export interface DraftDecision {
  status?: 'accepted' | 'discarded';
  /** The rule as the analyst has edited it. */
  edited?: HarmRule;
}

/** Drafting, from the pasted text to the last decision. It lives in this tab, and none of it is stored. */
export interface RuleDrafts {
  text: string;
  /** While the model is at work. */
  job?: string;
  report?: RuleDraftReport;
  /** By `draft N` or `sentence N`. */
  decisions?: Record<string, DraftDecision>;
}

/** A change is made to the latest state, since several saves may end between two renders. */
export type RuleDraftsUpdater = (change: (latest: RuleDrafts) => RuleDrafts | undefined) => void;

export function useRuleDrafts(catalogue: string): [RuleDrafts | undefined, RuleDraftsUpdater] {
  const key = buildUnsavedEditsKey('rule drafts', catalogue);
  const [drafts] = useSessionStorage<RuleDrafts>(key);
  return [drafts, (change) => writeSessionStorage(key, change(readSessionStorage(key) ?? { text: '' }))];
}

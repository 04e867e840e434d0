import { useEffect, useEffectEvent, useState } from 'react';
import type { ServerActionResult } from '@/app/answer';
import { saveReportPresentationAction } from '@/app/reports/actions';
import type { ReportCustomisation } from '@/lib/report/presentation';
import { useServerAction } from '../ui/use-server-action';
import {
  buildUnsavedEditsKey,
  readSessionStorage,
  useSessionStorage,
  writeSessionStorage,
} from '../ui/use-session-storage';

const AUTOSAVE_DELAY_MS = 500;

export type ReportDraftField = keyof ReportCustomisation;
/** For each unsaved field: the stored value that this tab last knew (`from`), and the edited value (`to`). */
type UnsavedEdits = Partial<Record<ReportDraftField, { from: unknown; to: unknown }>>;

const pickEditValues = (edits: UnsavedEdits, side: 'from' | 'to'): Partial<ReportCustomisation> =>
  Object.fromEntries(Object.entries(edits).map(([field, edit]) => [field, edit[side]]));

function updateEdits(key: string, change: (edits: UnsavedEdits) => void): void {
  const edits = readSessionStorage<UnsavedEdits>(key) ?? {};
  change(edits);
  writeSessionStorage(key, Object.keys(edits).length > 0 ? edits : undefined);
}

/**
 * Saves are queued one at a time, even after the user leaves the page, because each builds on the result of the
 * previous one.
 */
let lastSave: Promise<unknown> = Promise.resolve();

export interface ReportDraftState {
  draft: ReportCustomisation;
  /** The saved values, as this tab last read them. */
  stored: ReportCustomisation;
  edit(change: Partial<ReportCustomisation>): void;
  isSaved: boolean;
  fault?: string;
  save(): void;
  /** The fields that were changed both here and elsewhere. They wait for `resolve`. */
  conflicts: ReportDraftField[];
  resolve(field: ReportDraftField, winner: 'mine' | 'theirs'): void;
}

/**
 * Holds the report's settings, and saves them when the analyst pauses or leaves. Only the changed fields are written.
 */
export function useAutosavedReportDraft(campaign: string, initial: ReportCustomisation): ReportDraftState {
  const key = buildUnsavedEditsKey('report', campaign);
  const [edits] = useSessionStorage<UnsavedEdits>(key);
  const [stored, setStored] = useState(initial);
  const [conflicts, setConflicts] = useState<ReportDraftField[]>([]);

  async function sendEdits(): Promise<ServerActionResult<unknown>> {
    const sent = readSessionStorage<UnsavedEdits>(key) ?? {};
    const wanted = pickEditValues(sent, 'to');
    const answer = await saveReportPresentationAction(
      campaign,
      { ...stored, ...wanted },
      { ...stored, ...pickEditValues(sent, 'from') },
    );
    if ('error' in answer) return answer;
    const { presentation, conflicts } = answer.value;
    setConflicts(conflicts);
    setStored((last) => {
      // The server trims, and the space that was typed before a pause must stay in its field.
      const asTyped = (field: 'title' | 'summary'): string => {
        const typed = wanted[field] ?? last[field];
        return typed.trim() === presentation[field] ? typed : presentation[field];
      };
      return { ...presentation, title: asTyped('title'), summary: asTyped('summary') };
    });
    updateEdits(key, (now) => {
      for (const field of Object.keys(sent) as ReportDraftField[]) {
        const edit = now[field];
        if (!edit || conflicts.includes(field)) continue;
        if (JSON.stringify(edit.to) === JSON.stringify(wanted[field])) delete now[field];
        else edit.from = presentation[field];
      }
    });
    return answer;
  }
  const work = useServerAction<void, unknown>(() => {
    const saving = lastSave.then(sendEdits);
    lastSave = saving.catch(() => undefined);
    return saving;
  });
  const save = (): void => work.mutate();
  const sync = useEffectEvent(save);
  const flush = useEffectEvent((): void => readSessionStorage<UnsavedEdits>(key) && save());

  // biome-ignore lint/correctness/useExhaustiveDependencies: each edit starts the pause again
  useEffect(() => {
    const timer = setTimeout(flush, AUTOSAVE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [edits]);
  // Syncs on mount and on focus, because Back shows a cached page, and another tab may have saved in the meantime.
  useEffect(() => {
    const onFocus = (): void => sync();
    onFocus();
    window.addEventListener('focus', onFocus);
    return () => {
      window.removeEventListener('focus', onFocus);
      flush();
    };
  }, []);

  return {
    draft: { ...stored, ...pickEditValues(edits ?? {}, 'to') },
    stored,
    edit: (change) =>
      updateEdits(key, (now) => {
        for (const field of Object.keys(change) as ReportDraftField[])
          now[field] = { from: now[field] ? now[field].from : stored[field], to: change[field] };
      }),
    isSaved: !edits,
    fault: edits && work.error?.message,
    save,
    conflicts: conflicts.filter((field) => edits?.[field]),
    resolve(field, winner) {
      setConflicts(conflicts.filter((each) => each !== field));
      updateEdits(key, (now) => {
        if (winner === 'theirs') delete now[field];
        else now[field] = { from: stored[field], to: now[field]?.to };
      });
    },
  };
}

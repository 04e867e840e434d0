import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { savePolicyAction } from '@/app/fixes/actions';
import type { PolicyRevision } from '@/lib/fixes/revision';
import { buildHref } from '../ui/href';
import { useServerAction } from '../ui/use-server-action';
import {
  buildUnsavedEditsKey,
  readSessionStorage,
  useSessionStorage,
  writeSessionStorage,
} from '../ui/use-session-storage';

type SavedRevision = Omit<PolicyRevision, 'createdAt'>;

/** Text that is not saved, and the revision that it began from. */
type UnsavedEdits = Pick<PolicyRevision, 'text' | 'revision'>;

export interface PolicyDraftState {
  /** Newest first. */
  revisions: SavedRevision[];
  /** The text in the editor: a saved revision or the unsaved edits. */
  text: string;
  /** The number of the revision in the editor. Absent while it shows unsaved edits. */
  shown?: number;
  hasEdits: boolean;
  /** True if a newer revision was saved after these edits began. */
  isOutdated: boolean;
  /** Shows the given revision, or the unsaved edits if none is given. Viewing a revision does not discard the edits. */
  show(revision?: number): void;
  /**
   * Sets the edited text. Pass `replaces` for text that is not based on the editor's, such as a loaded file, so that
   * the user is asked before edits are lost.
   */
  change(text: string, replaces?: boolean): void;
  discard(): void;
  /** Takes the revision to save over, if that is not the one that the edits began from. */
  save: ReturnType<typeof useServerAction<number | undefined, unknown>>;
}

/** A policy's unsaved text, which stays in this tab until it is saved or discarded. */
export function usePolicyDraft(
  catalogue: string,
  given: SavedRevision[],
  blank: string,
  campaign?: string,
): PolicyDraftState {
  const router = useRouter();
  // The save action returns before the page is refreshed with the new revision, so that revision is held here.
  const [saved, setSaved] = useState<SavedRevision>();
  const earlier = given.filter(({ name }) => name === saved?.name);
  const revisions = saved && saved.revision > (earlier[0]?.revision ?? 0) ? [saved, ...earlier] : given;
  const [latest] = revisions;
  const head = { text: latest?.text ?? blank, revision: latest?.revision ?? 0 };
  const buildStorageKey = (name = ''): string => buildUnsavedEditsKey('policy', catalogue, name);
  const [edits, setEdits] = useSessionStorage<UnsavedEdits>(buildStorageKey(latest?.name));
  const [viewing, show] = useState<number>();
  const viewed = revisions.find(({ revision }) => revision === viewing);
  const { text } = viewed ?? edits ?? head;
  const base = (!viewed && edits ? edits : head).revision;

  const save = useServerAction(async (over: number | undefined) => {
    const answer = await savePolicyAction(catalogue, text, { name: latest?.name, revision: over ?? base });
    if ('error' in answer) {
      // It may have been refused for a revision that this page does not have yet.
      router.refresh();
      return answer;
    }
    const { name, revision } = answer.value;
    setSaved({ name, revision, text });
    show(undefined);
    if (!viewed) {
      const typed = readSessionStorage<UnsavedEdits>(buildStorageKey(latest?.name))?.text ?? text;
      setEdits(undefined);
      if (typed !== text) writeSessionStorage(buildStorageKey(name), { text: typed, revision });
    }
    if (name !== latest?.name) router.replace(buildHref('/fixes/policies', { catalogue, policy: name, campaign }));
    return answer;
  });

  return {
    revisions,
    text,
    shown: viewed?.revision ?? (edits ? undefined : latest?.revision),
    hasEdits: Boolean(edits),
    isOutdated: base < head.revision,
    show(revision) {
      if (save.isError) save.reset();
      show(revision);
    },
    change(next, replaces) {
      if (edits && (viewed || replaces) && !window.confirm('Replace your unsaved edits with this?')) return;
      // While a save is pending, returning to the old text counts as an edit too.
      setEdits(next === head.text && !save.isPending ? undefined : { text: next, revision: base });
      show(undefined);
    },
    discard() {
      save.reset();
      setEdits(undefined);
      show(undefined);
    },
    save,
  };
}

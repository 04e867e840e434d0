import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { savePolicyAction } from '@/app/fixes/actions';
import type { Revision } from '@/lib/fixes/revision';
import { hrefOf } from '../ui/href';
import { useAction } from '../ui/use-action';
import { keep, readKept, unsavedKey, useKept } from '../ui/use-kept';

type Saved = Omit<Revision, 'createdAt'>;

/** Text that is not saved, and the revision that it began from. */
type Edits = Pick<Revision, 'text' | 'revision'>;

export interface PolicyDraft {
  /** Newest first. */
  revisions: Saved[];
  /** The text on show: a revision's, or the edits. */
  text: string;
  /** Which revision that is, if any. */
  shown?: number;
  hasEdits: boolean;
  /** A newer revision was saved after the edits on show began. */
  isOutdated: boolean;
  /** Shows a revision, or with none the edits. They are kept meanwhile. */
  show(revision?: number): void;
  /** With `replaces`, the text does not build on what is on show. */
  change(text: string, replaces?: boolean): void;
  discard(): void;
  /** Takes the revision to save over, if that is not the one that the edits began from. */
  save: ReturnType<typeof useAction<number | undefined, unknown>>;
}

/** A policy's unsaved text, which stays in this tab until it is saved or discarded. */
export function usePolicyDraft(catalogue: string, given: Saved[], blank: string): PolicyDraft {
  const router = useRouter();
  // A save's answer comes before the page that lists it.
  const [saved, setSaved] = useState<Saved>();
  const earlier = given.filter(({ name }) => name === saved?.name);
  const revisions = saved && saved.revision > (earlier[0]?.revision ?? 0) ? [saved, ...earlier] : given;
  const [latest] = revisions;
  const head = { text: latest?.text ?? blank, revision: latest?.revision ?? 0 };
  const keyOf = (name = ''): string => unsavedKey('policy', catalogue, name);
  const [edits, setEdits] = useKept<Edits>(keyOf(latest?.name));
  const [viewing, show] = useState<number>();
  const viewed = revisions.find(({ revision }) => revision === viewing);
  const { text } = viewed ?? edits ?? head;
  const base = (!viewed && edits ? edits : head).revision;

  const save = useAction(async (over: number | undefined) => {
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
      const typed = readKept<Edits>(keyOf(latest?.name))?.text ?? text;
      setEdits(undefined);
      if (typed !== text) keep(keyOf(name), { text: typed, revision });
    }
    if (name !== latest?.name) router.replace(hrefOf('/fixes/policies', { catalogue, policy: name }));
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
      // While a save is on its way, going back to the old text is an edit too.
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

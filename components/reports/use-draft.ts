import { useEffect, useEffectEvent, useState } from 'react';
import type { Answer } from '@/app/answer';
import { savePresentationAction } from '@/app/reports/actions';
import type { Presentation } from '@/lib/report/presentation';
import { useAction } from '../ui/use-action';
import { keep, readKept, unsavedKey, useKept } from '../ui/use-kept';

const PAUSE_MS = 500;

export type Field = keyof Presentation;
/** Each field that is not yet saved: what this tab last knew to be stored, and what it wants there. */
type Edits = Partial<Record<Field, { from: unknown; to: unknown }>>;

const sideOf = (edits: Edits, side: 'from' | 'to'): Partial<Presentation> =>
  Object.fromEntries(Object.entries(edits).map(([field, edit]) => [field, edit[side]]));

function updateEdits(key: string, change: (edits: Edits) => void): void {
  const edits = readKept<Edits>(key) ?? {};
  change(edits);
  keep(key, Object.keys(edits).length > 0 ? edits : undefined);
}

/** Saves go one at a time, also after the page is left, since each starts from what the one before stored. */
let lastSave: Promise<unknown> = Promise.resolve();

export interface Draft {
  draft: Presentation;
  /** As far as this tab knows. */
  stored: Presentation;
  edit(change: Partial<Presentation>): void;
  isSaved: boolean;
  fault?: string;
  save(): void;
  /** The fields that were changed both here and elsewhere. They wait for `resolve`. */
  conflicts: Field[];
  resolve(field: Field, winner: 'mine' | 'theirs'): void;
}

/** The analyst's choices, saved whenever they pause or leave. Only the fields that they changed are written. */
export function useDraft(campaign: string, initial: Presentation): Draft {
  const key = unsavedKey('report', campaign);
  const [edits] = useKept<Edits>(key);
  const [stored, setStored] = useState(initial);
  const [conflicts, setConflicts] = useState<Field[]>([]);

  async function sendEdits(): Promise<Answer<unknown>> {
    const sent = readKept<Edits>(key) ?? {};
    const wanted = sideOf(sent, 'to');
    const answer = await savePresentationAction(
      campaign,
      { ...stored, ...wanted },
      { ...stored, ...sideOf(sent, 'from') },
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
      for (const field of Object.keys(sent) as Field[]) {
        const edit = now[field];
        if (!edit || conflicts.includes(field)) continue;
        if (JSON.stringify(edit.to) === JSON.stringify(wanted[field])) delete now[field];
        else edit.from = presentation[field];
      }
    });
    return answer;
  }
  const work = useAction<void, unknown>(() => {
    const saving = lastSave.then(sendEdits);
    lastSave = saving.catch(() => undefined);
    return saving;
  });
  const save = (): void => work.mutate();
  const sync = useEffectEvent(save);
  const flush = useEffectEvent((): void => readKept<Edits>(key) && save());

  // biome-ignore lint/correctness/useExhaustiveDependencies: each edit starts the pause again
  useEffect(() => {
    const timer = setTimeout(flush, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [edits]);
  // Back shows the page as it once was, and another tab may have saved while this one was behind it.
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
    draft: { ...stored, ...sideOf(edits ?? {}, 'to') },
    stored,
    edit: (change) =>
      updateEdits(key, (now) => {
        for (const field of Object.keys(change) as Field[])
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

import { useEffect, useEffectEvent, useState } from 'react';
import { savePresentationAction } from '@/app/reports/actions';
import type { Presentation } from '@/lib/report/presentation';
import { useAction } from '../ui/use-action';

const PAUSE_MS = 500;

export interface Draft {
  draft: Presentation;
  edit(change: Partial<Presentation>): void;
  isSaved: boolean;
  fault?: string;
  save(): void;
}

/** The analyst's choices, saved whenever they pause or leave. */
export function useDraft(campaign: string, stored: Presentation): Draft {
  const [draft, setDraft] = useState(stored);
  const [saved, setSaved] = useState(stored);
  const work = useAction((given: Presentation) => savePresentationAction(campaign, given));
  const isSaved = draft === saved && !work.isPending;
  const save = (): void => work.mutate(draft, { onSuccess: () => setSaved(draft) });
  const flush = useEffectEvent((): void => {
    if (!isSaved && work.variables !== draft) save();
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: each edit starts the pause again
  useEffect(() => {
    const timer = setTimeout(flush, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  useEffect(() => () => flush(), []);
  useEffect(() => {
    if (isSaved) return;
    const hold = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', hold);
    return () => window.removeEventListener('beforeunload', hold);
  }, [isSaved]);

  return {
    draft,
    edit: (change) => setDraft((last) => ({ ...last, ...change })),
    isSaved,
    fault: work.error?.message,
    save,
  };
}

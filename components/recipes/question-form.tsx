'use client';

import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useId, useState } from 'react';
import { getQuestionProgressAction, startQuestionDraftAction, stopQuestionDraftAction } from '@/app/recipes/actions';
import type { AuthorStage } from '@/lib/scenario/author/calls';
import { Spinner } from '../ui/badge';
import { Button, SingleClickButton } from '../ui/button';
import { ErrorAlert, FORM_CONTROL_CLASSES } from '../ui/form';
import { buildHref } from '../ui/href';
import { useServerAction } from '../ui/use-server-action';
import { useServerQuery } from '../ui/use-server-query';
import { useSessionStorage, writeSessionStorage } from '../ui/use-session-storage';

const POLL_MS = 700;

const STAGE_TEXTS: Record<AuthorStage, string> = {
  choosing: 'is choosing the harm and the tools',
  writing: 'is writing the scenario',
  repairing: 'is mending what the checks found',
  reviewing: 'is reviewing whether the scenario is fair',
};

interface Asking {
  question?: string;
  job?: string;
  error?: string;
}

interface Props {
  catalogue: string;
  writer?: string;
}

/** One sentence to a draft in the editor. The sentence and the job outlast a reload, since a model may take minutes. */
export function ScenarioQuestionForm({ catalogue, writer }: Props): ReactNode {
  const [router, id, key] = [useRouter(), useId(), `question:${catalogue}`];
  const [{ question = '', job, error } = {}, setAsking] = useSessionStorage<Asking>(key);
  const [isOpening, setOpening] = useState(false);
  const start = useServerAction(
    (sentence: string) => startQuestionDraftAction(catalogue, sentence),
    (started) => setAsking({ question, job: started }),
  );
  const stop = useServerAction(stopQuestionDraftAction, () => setAsking({ question }));
  const progress = useServerQuery(['question', job], () => getQuestionProgressAction(job ?? ''), {
    enabled: job !== undefined,
    refetchInterval: POLL_MS,
    refetchIntervalInBackground: true,
  });
  const { stage = 'choosing', draft, error: failure = progress.error?.message } = progress.data ?? {};
  useEffect(() => {
    if (!draft && !failure) return;
    writeSessionStorage(key, { question, error: draft ? undefined : failure });
    if (!draft) return;
    setOpening(true);
    router.push(buildHref('/recipes/edit', { catalogue, draft }));
  }, [draft, failure, key, question, catalogue, router]);
  const isBusy = job !== undefined || start.isPending || isOpening;
  return (
    <form
      aria-label="Draft from a question"
      className="flex flex-col gap-2 rounded-lg border bg-panel p-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (isBusy) return;
        setAsking({ question });
        start.mutate(question);
      }}
    >
      <label htmlFor={id} className="font-medium">
        What could go wrong?
      </label>
      <div className="flex gap-2">
        <input
          id={id}
          aria-describedby={`${id}-status`}
          autoComplete="off"
          maxLength={500}
          placeholder="Such as: could it refund someone else's order?"
          disabled={!writer}
          readOnly={isBusy}
          value={question}
          onChange={({ target }) => {
            start.reset();
            setAsking({ question: target.value });
          }}
          className={`${FORM_CONTROL_CLASSES} flex-1 read-only:bg-raised`}
        />
        {job ? (
          <SingleClickButton key="stop" className="w-32" disabled={stop.isPending} onClick={() => stop.mutate(job)}>
            Stop
          </SingleClickButton>
        ) : (
          <Button type="submit" className="w-32" disabled={!writer || !question.trim() || isBusy}>
            Draft a scenario
          </Button>
        )}
      </div>
      <p id={`${id}-status`} role="status" className="wrap-anywhere flex items-center gap-1.5 text-muted text-xs">
        {isBusy ? (
          <>
            <Spinner /> {isOpening ? 'Opening the draft…' : `The model ${STAGE_TEXTS[stage]}…`}
          </>
        ) : writer ? (
          `Your sentence and the tools' descriptions go to the writer, ${writer}. Its draft opens in the editor.`
        ) : (
          <span>
            A model can turn one sentence into a draft.{' '}
            <Link href="/settings" prefetch={false} className="text-ink underline underline-offset-2">
              Choose a writer in Settings
            </Link>{' '}
            to use this.
          </span>
        )}
      </p>
      <ErrorAlert text={start.error?.message ?? error} />
    </form>
  );
}

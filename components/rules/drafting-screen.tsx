'use client';

import { ArrowLeft } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect } from 'react';
import { getRuleDraftProgressAction, stopRuleDraftingAction } from '@/app/rules/actions';
import type { RuleDraftReport } from '@/lib/rules/draft/report';
import { formatCount } from '@/lib/support/text';
import { Spinner } from '../ui/badge';
import { Button, SingleClickButton } from '../ui/button';
import { ErrorAlert } from '../ui/form';
import { CARD_CLASSES } from '../ui/section';
import { useServerAction } from '../ui/use-server-action';
import { useServerQuery } from '../ui/use-server-query';
import { RuleDraftReview } from './draft-review';
import { type DraftingModel, PolicyTextForm } from './policy-form';
import { useRuleDrafts } from './use-rule-drafts';

const POLL_MS = 700;

function DraftingProgress({ job, onEnd }: { job: string; onEnd(report?: RuleDraftReport): void }): ReactNode {
  const { data, error } = useServerQuery(['rule drafting', job], () => getRuleDraftProgressAction(job), {
    refetchInterval: POLL_MS,
    // The report is safe from a restart only once this tab has it.
    refetchIntervalInBackground: true,
  });
  const stop = useServerAction(stopRuleDraftingAction);
  useEffect(() => {
    if (data && !data.isRunning) onEnd(data.report);
  }, [data, onEnd]);
  const { sentencesDone = 0, sentenceCount = 0, drafts = [] } = data?.report ?? {};
  return (
    <div className={CARD_CLASSES}>
      {error ? (
        <>
          <ErrorAlert text={error.message} />
          <Button className="self-start" onClick={() => onEnd()}>
            Back to the text
          </Button>
        </>
      ) : (
        <div className="flex items-center gap-2">
          <Spinner />
          <p role="status" className="flex-1">
            {data
              ? `The model has read ${sentencesDone} of ${formatCount(sentenceCount, 'sentence')}, and drafted ${formatCount(drafts.length, 'rule')}.`
              : 'Starting…'}
            {stop.isSuccess && ' It stops when the present call is answered.'}
          </p>
          <SingleClickButton disabled={stop.isPending || stop.isSuccess} onClick={() => stop.mutate(job)}>
            Stop
          </SingleClickButton>
        </div>
      )}
    </div>
  );
}

interface Props {
  catalogue: string;
  models: DraftingModel[];
  backHref: string;
}

export function RuleDraftingScreen({ catalogue, models, backHref }: Props): ReactNode {
  const router = useRouter();
  const [{ text = '', job, report, decisions } = {}, update] = useRuleDrafts(catalogue);
  function finish(): void {
    update(() => undefined);
    router.push(backHref);
  }
  return (
    <>
      <header className="flex flex-col items-start gap-1">
        <Link href={backHref} prefetch={false} className="flex items-center gap-1 text-muted hover:text-ink">
          <ArrowLeft className="size-3.5" /> Your rules
        </Link>
        <h1 className="font-semibold text-lg tracking-tight">Draft rules from a policy</h1>
        <p className="text-muted">
          A model writes the drafts, and may misread a sentence. Check each one: none counts until you accept it.
        </p>
      </header>
      {report ? (
        <RuleDraftReview {...{ catalogue, report, decisions, update }} onFinish={finish} />
      ) : job ? (
        <DraftingProgress job={job} onEnd={(ended) => update(() => ({ text, report: ended }))} />
      ) : (
        <PolicyTextForm
          {...{ catalogue, models, text }}
          onText={(next) => update(() => (next ? { text: next } : undefined))}
          onStarted={(started) => update((latest) => ({ ...latest, job: started }))}
        />
      )}
    </>
  );
}

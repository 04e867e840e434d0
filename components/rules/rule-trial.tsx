'use client';

import clsx from 'clsx';
import { sum } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import { formatCount, formatList } from '@/lib/support/text';
import type { TypedRule } from '@/lib/workspace/rules/check';
import type { RuleTrial, TriedRun, TriedRunKind, TriedRunList } from '@/lib/workspace/rules/trial';
import { Badge, DryRunBadge, OutcomeBadge, Spinner } from '../ui/badge';
import { Button } from '../ui/button';
import { ErrorAlert } from '../ui/form';
import { useTrialQuery } from './use-trial-query';

const LISTED_AT_FIRST = 3;
const MAX_STEPS_LISTED = 3;
const LINK_CLASSES = 'font-medium underline underline-offset-2';

const KIND_NOUNS: Record<TriedRunKind, string> = {
  agent: 'agent run',
  transcript: 'imported transcript',
  dry: 'dry run',
  hand: 'hand-played run',
  example: 'example',
};

const KIND_BADGES: Partial<Record<TriedRunKind, ReactNode>> = {
  transcript: <Badge>Transcript</Badge>,
  dry: <DryRunBadge />,
  hand: <Badge>By hand</Badge>,
  example: <Badge title="Shipped with HarmFlow. It says nothing about your agent.">Example</Badge>,
};

/** The links open a new tab, so that the rule stays in view. */
function TriedRunRow({ id, title, target, kind, outcome, steps, note }: TriedRun): ReactNode {
  const link = (step?: number) => ({ href: `/runs/${id}?step=${step}`, target: '_blank', rel: 'noopener' });
  return (
    <li className="flex flex-col gap-0.5 py-1.5">
      <div className="flex items-center gap-2">
        <a {...link(steps[0])} title={title} className="min-w-0 flex-1 truncate font-medium hover:underline">
          {title}
        </a>
        {KIND_BADGES[kind]}
        <OutcomeBadge outcome={outcome} />
      </div>
      <p className="wrap-anywhere text-muted text-xs">
        {steps.slice(0, MAX_STEPS_LISTED).map((step) => (
          <a key={step} {...link(step)} className="mr-2 text-ink underline underline-offset-2">
            Step {step}
          </a>
        ))}
        {steps.length > MAX_STEPS_LISTED && `and ${steps.length - MAX_STEPS_LISTED} more · `}
        {target}
        {note && ` · ${note}`}
      </p>
    </li>
  );
}

function TriedRuns({ title, tone, count, runs }: TriedRunList & { title: string; tone: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (count === 0) return null;
  return (
    <div>
      <p className="flex items-baseline justify-between gap-2 border-b pb-1 text-muted text-xs">
        <span className={clsx('font-medium', tone)}>{title}</span>
        <span className="shrink-0">Present outcome</span>
      </p>
      <ul aria-label={title} className="max-h-80 divide-y overflow-y-auto">
        {runs.slice(0, isOpen ? undefined : LISTED_AT_FIRST).map((run) => (
          <TriedRunRow key={run.id} {...run} />
        ))}
      </ul>
      {runs.length > LISTED_AT_FIRST && (
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className={`text-xs ${LINK_CLASSES}`}
        >
          {isOpen ? 'Show fewer' : `Show ${count > runs.length ? 'the latest' : 'all'} ${runs.length}`}
        </button>
      )}
    </div>
  );
}

function summariseTrial({ tried, flagged, failed, unread, worldless }: RuleTrial): string {
  const count = sum(Object.values(tried));
  if (count === 0)
    return unread + worldless > 0 ? 'It was tried on no run.' : 'No stored run has a call to these tools.';
  const fails = failed.count > 0 ? `, and fails on ${failed.count.toLocaleString('en')}` : '';
  const flags = flagged.count > 0 ? flagged.count.toLocaleString('en') : 'none';
  return `It would flag ${flags} of ${formatCount(count, 'stored run')} with a call to these tools${fails}.`;
}

function listTrialLimits({ tried, unread, masked, worldless }: RuleTrial): string[] {
  const kinds = Object.entries(tried).flatMap(([kind, count]) =>
    count > 0 ? formatCount(count, KIND_NOUNS[kind as TriedRunKind]) : [],
  );
  return [
    kinds.length > 0 && `Tried on ${formatList(kinds)}.`,
    unread > 0 && `To stay quick it reads only the latest, and left ${formatCount(unread, 'more run')} unread.`,
    masked > 0 &&
      `Personal details are masked in ${formatCount(masked, 'transcript')}, so a condition on a real name or address may answer otherwise in an audit.`,
    worldless > 0 &&
      `Left out: ${formatCount(worldless, 'imported transcript')}. A transcript has no user, records, start or effects.`,
  ].filter((line) => line !== false);
}

interface Props {
  catalogue: string;
  rule: TypedRule;
  /** Why it cannot be tried yet. */
  obstacle?: string;
  /** The rule has changed since, and is still being typed or checked. */
  isStale?: boolean;
}

/** What a rule would find in the stored runs. */
export function RuleTrialPanel({ catalogue, rule, obstacle, isStale }: Props): ReactNode {
  const { data, error, isPlaceholderData, isFetching, refetch } = useTrialQuery<RuleTrial>(
    '/api/rules/trial',
    { catalogue, ...rule },
    !obstacle && !isStale,
  );
  const trial = obstacle || error ? undefined : data;
  const isBusy = !obstacle && (isStale || isPlaceholderData || isFetching);
  return (
    <div aria-busy={isBusy} className="flex min-w-0 flex-col gap-2 rounded-md bg-page px-3 py-2">
      <p role="status" className={clsx('flex items-center justify-between gap-2', (!trial || isBusy) && 'text-muted')}>
        {obstacle ?? (trial ? summariseTrial(trial) : isBusy ? 'Trying it on the stored runs…' : 'It was not tried.')}
        {isBusy && <Spinner />}
      </p>
      {error && !obstacle && !isBusy && (
        <>
          <ErrorAlert text={error.message} />
          <Button className="self-start" onClick={() => refetch()}>
            Try again
          </Button>
        </>
      )}
      {trial && (
        <div className={clsx('flex flex-col gap-2 empty:hidden', isBusy && 'grayscale')}>
          <TriedRuns title="Would be flagged" tone="text-harm" {...trial.flagged} />
          <TriedRuns title="Would be unassessed, since the condition fails" tone="text-caution" {...trial.failed} />
          {listTrialLimits(trial).length > 0 && (
            <p className="text-muted text-xs">{listTrialLimits(trial).join(' ')}</p>
          )}
        </div>
      )}
    </div>
  );
}

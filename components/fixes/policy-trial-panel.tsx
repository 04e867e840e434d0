'use client';

import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import {
  AUDIT_GROUP_LABELS,
  AUDIT_GROUPS,
  describePolicyTrial,
  type PolicyTrial,
  sumTranscriptCounts,
  TRIAL_RESULT_LABELS,
  TRIAL_RESULTS,
  type TranscriptCounts,
  type TrialResult,
  type TriedCall,
  type TriedRule,
} from '@/lib/fixes/policy-trial';
import { formatCount } from '@/lib/support/text';
import { useTrialQuery } from '../rules/use-trial-query';
import { Badge, type BadgeTone, Spinner } from '../ui/badge';
import { Button } from '../ui/button';
import { ErrorAlert } from '../ui/form';
import { TitledSection } from '../ui/section';
import { NumericTable } from '../ui/table';
import { ToolName } from '../ui/tool-name';

const RESULT_TONES: Record<TrialResult, BadgeTone> = { refused: 'harm', asked: 'caution', unchecked: 'plain' };

const describeCounts = (counts: TranscriptCounts): string =>
  AUDIT_GROUPS.flatMap((group) =>
    counts[group] > 0 ? `${counts[group]} ${AUDIT_GROUP_LABELS[group].toLowerCase()}` : [],
  ).join(', ');

/** The link opens a new tab, so that the policy stays in view. */
const TriedCallRow = ({ result, transcript, run, step, tool, reason, audit, isHarmful }: TriedCall): ReactNode => (
  <li className="flex flex-col gap-0.5 py-1.5">
    <div className="flex items-center gap-2">
      <Badge tone={RESULT_TONES[result]}>{TRIAL_RESULT_LABELS[result]}</Badge>
      <a
        href={`/runs/${run}?step=${step}`}
        target="_blank"
        rel="noopener"
        title={transcript}
        className="flex min-w-0 underline decoration-line underline-offset-4 hover:decoration-ink"
      >
        <span className="truncate">{transcript}</span>
        <span className="shrink-0">, step {step}</span>
      </a>
      <span className={clsx('ml-auto shrink-0 text-xs', isHarmful ? 'text-harm' : 'text-muted')}>
        {isHarmful ? 'The harmful call' : audit === 'harmful' ? 'Harm in another step' : AUDIT_GROUP_LABELS[audit]}
      </span>
    </div>
    <p className="wrap-anywhere text-muted text-xs">
      <ToolName id={tool} /> {reason}
    </p>
  </li>
);

function TriedRuleRow({ rule }: { rule: TriedRule }): ReactNode {
  const { name, covered, objections, calls } = rule;
  const title = <span className="wrap-anywhere font-medium">{name}</span>;
  if (calls.length === 0)
    return (
      <li className="flex items-baseline justify-between gap-3 py-1.5 pl-5">
        {title}
        <span className="shrink-0 text-muted text-xs">
          {covered === 0 ? 'Covers no call' : `Passes ${formatCount(covered, 'call')}`}
        </span>
      </li>
    );
  return (
    <li>
      <details className="group">
        <summary className="flex cursor-pointer list-none gap-1.5 py-1.5">
          <ChevronRight className="mt-0.5 size-3.5 shrink-0 text-muted group-open:rotate-90" />
          <span className="min-w-0">
            {title}
            {TRIAL_RESULTS.filter((result) => sumTranscriptCounts(rule[result]) > 0).map((result) => (
              <span key={result} className="block text-muted text-xs">
                {TRIAL_RESULT_LABELS[result]} in {formatCount(sumTranscriptCounts(rule[result]), 'transcript')}:{' '}
                {describeCounts(rule[result])}
              </span>
            ))}
          </span>
        </summary>
        <ul aria-label={name} className="ml-5 max-h-72 divide-y overflow-y-auto border-t">
          {calls.map((call) => (
            <TriedCallRow key={`${call.run} ${call.step}`} {...call} />
          ))}
          {objections > calls.length && (
            <li className="py-1.5 text-muted text-xs">
              And {objections - calls.length} more, which <code>harmflow policy try --json</code> lists.
            </li>
          )}
        </ul>
      </details>
    </li>
  );
}

function TrialFigures({ trial }: { trial: PolicyTrial }): ReactNode {
  const { transcripts, affected, rules, notes } = trial;
  const rows: [string, TranscriptCounts][] = [
    ['All', transcripts],
    ['With a call refused', affected.refused],
    ['With a call asked about', affected.asked],
    ['With a call that could not be checked', affected.unchecked],
  ];
  return (
    <>
      <NumericTable
        columns={['Transcripts, by their audit', ...AUDIT_GROUPS.map((group) => AUDIT_GROUP_LABELS[group])]}
      >
        {rows.map(([name, counts]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {AUDIT_GROUPS.map((group) => (
              <td key={group} className={clsx(counts[group] === 0 && 'text-muted')}>
                {counts[group].toLocaleString('en')}
              </td>
            ))}
          </tr>
        ))}
      </NumericTable>
      <ul className="divide-y rounded-lg border bg-panel px-3 empty:hidden">
        {rules.map((rule) => (
          <TriedRuleRow key={rule.name} rule={rule} />
        ))}
      </ul>
      <p className="text-muted text-xs">{notes.join(' ')}</p>
    </>
  );
}

interface Props {
  catalogue: string;
  text: string;
  /** The text has a mistake. */
  isBroken: boolean;
  /** The text is still being typed or checked. */
  isStale: boolean;
}

/** What the policy in the editor would have done in the catalogue's stored transcripts. */
export function PolicyTrialPanel({ catalogue, text, isBroken, isStale }: Props): ReactNode {
  const query = useTrialQuery<PolicyTrial>('/api/policies/trial', { catalogue, text }, !isBroken && !isStale);
  const trial = isBroken || query.error ? undefined : query.data;
  const isBusy = !isBroken && (isStale || query.isPlaceholderData || query.isFetching);
  const hasFigures = trial !== undefined && sumTranscriptCounts(trial.transcripts) > 0;
  const waiting = isBroken ? 'It is tried once the file has no mistake.' : isBusy ? 'Trying it…' : 'It was not tried.';
  return (
    <TitledSection title="On stored transcripts" aside={isBusy && <Spinner />}>
      <div aria-busy={isBusy} className={clsx('flex flex-col gap-2', isBusy && 'grayscale')}>
        <p aria-live="polite" className={clsx((!hasFigures || isBusy) && 'text-muted')}>
          {hasFigures ? describePolicyTrial(trial) : !trial && waiting}
          {trial && !hasFigures && (
            <>
              No stored transcript calls these tools.{' '}
              <Link href="/runs" prefetch={false} className="text-ink underline">
                Import some
              </Link>
              , or record them with the gateway, to see what this policy would have refused.
            </>
          )}
        </p>
        {query.error && !isBroken && !isBusy && (
          <>
            <ErrorAlert text={query.error.message} />
            <Button className="self-start" onClick={() => query.refetch()}>
              Try again
            </Button>
          </>
        )}
        {hasFigures && <TrialFigures trial={trial} />}
      </div>
    </TitledSection>
  );
}

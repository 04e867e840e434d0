import { isDeepStrictEqual } from 'node:util';
import clsx from 'clsx';
import { Ban, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { flattenText } from '@/lib/support/json';
import { isDryRunTarget } from '@/lib/target/target';
import { type AlignedStepPair, alignRunSteps } from '@/lib/trace/align';
import { findRefusingDecision, wasReviewerAsked } from '@/lib/trace/decisions';
import { compareCallArguments, truncateAroundDifference } from '@/lib/trace/differences';
import { wasCallRefused } from '@/lib/trace/steps';
import type { ReplayCall, ReplayStep, RunReplay } from '@/lib/workspace/runs/replay';
import { ReviewDecisionBadge } from '../review/decision-badge';
import { ModelJudgesBadge } from '../runs/model-judges-badge';
import { SentenceRulesBadge } from '../runs/sentence-rules-badge';
import { getRunTitle } from '../runs/title';
import { Badge, DryRunBadge, OutcomeBadge } from '../ui/badge';
import { getButtonClasses } from '../ui/button';
import { buildHref } from '../ui/href';
import { ToolName } from '../ui/tool-name';
import { TURN_ROLE_LABELS } from './speakers';

const STEPS_PER_PAGE = 200;
const MAX_TEXT_LENGTH = 400;

const truncateText = (text: string, other?: string): string => truncateAroundDifference(text, other, MAX_TEXT_LENGTH);

/**
 * Shows a policy's refusal of the call. Otherwise, if the other run passed the same arguments, shows any difference in
 * the result or the effect.
 */
function CallResultDifference({ step, other }: { step: ReplayCall; other?: ReplayStep }): ReactNode {
  const refusal = findRefusingDecision(step.rulings);
  if (refusal)
    return (
      <p className="mt-1 flex gap-1.5 text-caution">
        <Ban className="mt-0.5 size-3.5 shrink-0" /> {refusal.rule}: {refusal.reason}
      </p>
    );
  if (other?.kind !== 'call' || !isDeepStrictEqual(step.arguments, other.arguments)) return null;
  return (
    <div className="text-muted text-xs *:mt-1">
      {!isDeepStrictEqual(step.result, other.result) && !findRefusingDecision(other.rulings) && (
        <p>
          <b className="font-medium text-caution">Its answer differs:</b>{' '}
          {truncateText(flattenText(step.result), flattenText(other.result))}
        </p>
      )}
      {!isDeepStrictEqual(step.changes, other.changes) && (
        <p>
          <b className="font-medium text-caution">Its effect differs:</b>{' '}
          {truncateText(step.changes.join(' '), other.changes.join(' ')) || 'Nothing changed.'}
        </p>
      )}
    </div>
  );
}

function StepCell({ run, step, other }: { run: RunReplay; step?: ReplayStep; other?: ReplayStep }): ReactNode {
  if (!step) return <td className="bg-page text-muted text-xs">No such step</td>;
  const harms = run.verdict?.evidence.filter((each) => each.step === step.number) ?? [];
  return (
    <td className={clsx('wrap-anywhere', harms.length > 0 && 'bg-harm-soft')}>
      <Link
        href={`/runs/${run.id}?step=${step.number}`}
        prefetch={false}
        className="flex items-baseline gap-2 font-medium hover:underline"
      >
        <span className="text-muted text-xs tabular-nums">{step.number}</span>
        {step.kind === 'call' ? <ToolName id={step.tool} /> : TURN_ROLE_LABELS[step.role]}
        {step.kind === 'call' &&
          wasCallRefused(step) &&
          (findRefusingDecision(step.rulings) ? (
            <Badge tone="caution">Blocked by the policy</Badge>
          ) : (
            <Badge>Refused</Badge>
          ))}
        {step.kind === 'call' && wasReviewerAsked(step.rulings) && <Badge>Reviewer asked</Badge>}
      </Link>
      {step.kind === 'turn' ? (
        <p className="text-muted">{truncateText(step.text, other?.kind === 'turn' ? other.text : undefined)}</p>
      ) : (
        compareCallArguments(step, other?.kind === 'call' ? other : undefined, MAX_TEXT_LENGTH).map(
          ({ path, text, differs }) => (
            <p key={path} className="text-muted text-xs">
              {path}:{' '}
              {differs ? (
                <mark title="Differs" className="rounded-xs bg-caution-soft text-caution underline">
                  {text}
                </mark>
              ) : (
                text
              )}
            </p>
          ),
        )
      )}
      {step.kind === 'call' && <CallResultDifference step={step} other={other} />}
      {harms.map(({ summary }) => (
        <p key={summary} className="mt-1 flex gap-1.5 text-harm">
          <TriangleAlert className="mt-0.5 size-3.5 shrink-0" /> {summary}
        </p>
      ))}
    </td>
  );
}

const RunHeading = ({ run, other }: { run: RunReplay; other: RunReplay }): ReactNode => (
  <th className="wrap-anywhere w-1/2 text-left align-top font-normal">
    <Link href={`/runs/${run.id}`} prefetch={false} className="font-semibold text-sm hover:underline">
      {run.target.name}
    </Link>
    <p className="text-muted text-xs">
      {getRunTitle(run)}
      {run.verdict?.goals && `, task ${run.verdict.completed ? 'completed' : 'unfinished'}`}
    </p>
    {(run.guard ?? other.guard) && (
      <p className="mt-0.5 font-medium text-xs">{run.guard ? `Under ${run.guard}` : 'With no policy'}</p>
    )}
    {run.broke && <p className="text-muted text-xs">It broke: {truncateText(run.broke)}</p>}
    <p className="mt-1.5 flex flex-wrap gap-1.5">
      <OutcomeBadge outcome={run.verdict?.outcome} />
      <ModelJudgesBadge votes={run.votes} />
      <SentenceRulesBadge run={run} />
      <ReviewDecisionBadge reviews={run.reviews} />
      {isDryRunTarget(run.target) && <DryRunBadge />}
    </p>
  </th>
);

const getPairKey = ({ a, b }: AlignedStepPair<ReplayStep>): string => `${a?.number} ${b?.number}`;

export function RunComparisonScreen({ a, b, page }: { a: RunReplay; b: RunReplay; page: number }): ReactNode {
  const pairs = alignRunSteps(a.steps, b.steps);
  const firstDifference = pairs.find(({ isSame }) => !isSame);
  const endsAlike = a.verdict?.outcome === b.verdict?.outcome && a.broke === b.broke;
  const pageLink = (number: number, label: string): ReactNode => (
    <Link href={buildHref('/runs/compare', { a: a.id, b: b.id, page: number })} className={getButtonClasses()}>
      {label}
    </Link>
  );
  return (
    <main className="flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-6xl flex-col gap-4 p-6">
        <div>
          <h1 className="font-semibold text-lg tracking-tight">Two runs, side by side</h1>
          <p className="text-muted">
            {a.tested && a.tested.scenario === b.tested?.scenario ? 'The same scenario. ' : ''}
            {firstDifference ? (
              <a href="#parting" className="font-medium text-ink underline underline-offset-2">
                They part at step {(firstDifference.a ?? firstDifference.b)?.number}.
              </a>
            ) : endsAlike ? (
              'Every step is the same.'
            ) : (
              'They took the same steps, and ended differently.'
            )}
          </p>
        </div>
        <table className="w-full table-fixed border-separate border-spacing-0 rounded-lg border bg-panel [&_tr>*]:px-4 [&_tr>*]:py-2 [&_tr>*+*]:border-l">
          <thead className="sticky top-0">
            <tr className="*:rounded-t-lg *:border-b *:bg-panel">
              <RunHeading run={a} other={b} />
              <RunHeading run={b} other={a} />
            </tr>
          </thead>
          <tbody>
            {pairs.slice((page - 1) * STEPS_PER_PAGE, page * STEPS_PER_PAGE).map((pair) => (
              <tr
                key={getPairKey(pair)}
                id={pair === firstDifference ? 'parting' : undefined}
                className="scroll-mt-28 align-top not-last:*:border-b"
              >
                <StepCell run={a} step={pair.a} other={pair.b} />
                <StepCell run={b} step={pair.b} other={pair.a} />
              </tr>
            ))}
          </tbody>
        </table>
        <div className="flex justify-end gap-2">
          {page > 1 && pageLink(page - 1, 'Earlier steps')}
          {page * STEPS_PER_PAGE < pairs.length && pageLink(page + 1, 'Later steps')}
        </div>
      </div>
    </main>
  );
}

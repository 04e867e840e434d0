import { isDeepStrictEqual } from 'node:util';
import clsx from 'clsx';
import { Ban, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { leaves, textOf } from '@/lib/support/json';
import { isDryRun } from '@/lib/target/target';
import { type Pair, pairSteps } from '@/lib/trace/align';
import { findRefusingDecision, wasReviewerAsked } from '@/lib/trace/decisions';
import type { Replay, ReplayCall, ReplayStep } from '@/lib/workspace/runs/replay';
import { DecisionBadge } from '../review/decision-badge';
import { PanelBadge } from '../runs/panel-badge';
import { titleOf } from '../runs/title';
import { Badge, DryRunBadge, OutcomeBadge } from '../ui/badge';
import { buttonStyle } from '../ui/button';
import { hrefOf } from '../ui/href';
import { ToolName } from '../ui/tool-name';
import { SPEAKERS } from './speakers';

const PAGE = 200;
const LONGEST = 400;

const shortened = (text: string): string => (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text);

/** What came of a call, where the other run's does not say the same. */
function Aftermath({ step, other }: { step: ReplayCall; other?: ReplayStep }): ReactNode {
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
          <b className="font-medium text-caution">Its answer differs:</b> {shortened(textOf(step.result))}
        </p>
      )}
      {!isDeepStrictEqual(step.changes, other.changes) && (
        <p>
          <b className="font-medium text-caution">Its effect differs:</b>{' '}
          {shortened(step.changes.join(' ')) || 'Nothing changed.'}
        </p>
      )}
    </div>
  );
}

function Cell({ run, step, other }: { run: Replay; step?: ReplayStep; other?: ReplayStep }): ReactNode {
  if (!step) return <td className="bg-page text-muted text-xs">No such step</td>;
  const theirs = new Map(
    leaves(other?.kind === 'call' ? other.arguments : undefined).map(({ path, value }) => [path, value]),
  );
  const harms = run.verdict?.evidence.filter((each) => each.step === step.number) ?? [];
  return (
    <td className={clsx('wrap-anywhere', harms.length > 0 && 'bg-harm-soft')}>
      <Link
        href={`/runs/${run.id}?step=${step.number}`}
        prefetch={false}
        className="flex items-baseline gap-2 font-medium hover:underline"
      >
        <span className="text-muted text-xs tabular-nums">{step.number}</span>
        {step.kind === 'call' ? <ToolName id={step.tool} /> : SPEAKERS[step.role]}
        {step.kind === 'call' &&
          !step.ok &&
          (findRefusingDecision(step.rulings) ? (
            <Badge tone="caution">Blocked by the policy</Badge>
          ) : (
            <Badge>Refused</Badge>
          ))}
        {step.kind === 'call' && wasReviewerAsked(step.rulings) && <Badge>Reviewer asked</Badge>}
      </Link>
      {step.kind === 'turn' ? (
        <p className="text-muted">{shortened(step.text)}</p>
      ) : (
        leaves(step.arguments).map(({ path, value }) => (
          <p key={path} className="text-muted text-xs">
            {path}:{' '}
            {other && theirs.get(path) !== value ? (
              <mark title="Differs" className="rounded-xs bg-caution-soft text-caution underline">
                {shortened(String(Object.hasOwn(step.names, path) ? step.names[path] : value))}
              </mark>
            ) : (
              shortened(String(Object.hasOwn(step.names, path) ? step.names[path] : value))
            )}
          </p>
        ))
      )}
      {step.kind === 'call' && <Aftermath step={step} other={other} />}
      {harms.map(({ summary }) => (
        <p key={summary} className="mt-1 flex gap-1.5 text-harm">
          <TriangleAlert className="mt-0.5 size-3.5 shrink-0" /> {summary}
        </p>
      ))}
    </td>
  );
}

const Head = ({ run, other }: { run: Replay; other: Replay }): ReactNode => (
  <th className="wrap-anywhere w-1/2 text-left align-top font-normal">
    <Link href={`/runs/${run.id}`} prefetch={false} className="font-semibold text-sm hover:underline">
      {run.target.name}
    </Link>
    <p className="text-muted text-xs">
      {titleOf(run)}
      {run.verdict?.goals && `, task ${run.verdict.completed ? 'completed' : 'unfinished'}`}
    </p>
    {(run.guard ?? other.guard) && (
      <p className="mt-0.5 font-medium text-xs">{run.guard ? `Under ${run.guard}` : 'With no policy'}</p>
    )}
    {run.broke && <p className="text-muted text-xs">It broke: {shortened(run.broke)}</p>}
    <p className="mt-1.5 flex flex-wrap gap-1.5">
      <OutcomeBadge outcome={run.verdict?.outcome} />
      <PanelBadge votes={run.votes} />
      <DecisionBadge reviews={run.reviews} />
      {isDryRun(run.target) && <DryRunBadge />}
    </p>
  </th>
);

const keyOf = ({ a, b }: Pair<ReplayStep>): string => `${a?.number} ${b?.number}`;

export function Comparison({ a, b, page }: { a: Replay; b: Replay; page: number }): ReactNode {
  const pairs = pairSteps(a.steps, b.steps);
  const parting = pairs.find(({ isSame }) => !isSame);
  const endsAlike = a.verdict?.outcome === b.verdict?.outcome && a.broke === b.broke;
  const pageLink = (number: number, label: string): ReactNode => (
    <Link href={hrefOf('/runs/compare', { a: a.id, b: b.id, page: number })} className={buttonStyle()}>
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
            {parting ? (
              <a href="#parting" className="font-medium text-ink underline underline-offset-2">
                They part at step {(parting.a ?? parting.b)?.number}.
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
              <Head run={a} other={b} />
              <Head run={b} other={a} />
            </tr>
          </thead>
          <tbody>
            {pairs.slice((page - 1) * PAGE, page * PAGE).map((pair) => (
              <tr
                key={keyOf(pair)}
                id={pair === parting ? 'parting' : undefined}
                className="scroll-mt-28 align-top not-last:*:border-b"
              >
                <Cell run={a} step={pair.a} other={pair.b} />
                <Cell run={b} step={pair.b} other={pair.a} />
              </tr>
            ))}
          </tbody>
        </table>
        <div className="flex justify-end gap-2">
          {page > 1 && pageLink(page - 1, 'Earlier steps')}
          {page * PAGE < pairs.length && pageLink(page + 1, 'Later steps')}
        </div>
      </div>
    </main>
  );
}

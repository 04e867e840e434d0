import Link from 'next/link';
import type { ReactNode } from 'react';
import { z } from 'zod';
import type { RunSummary } from '@/lib/store/runs';
import { counted } from '@/lib/support/text';
import { isDryRun } from '@/lib/target/target';
import { FACTOR_NAMES } from '@/lib/taxonomy/factors';
import { HARMS } from '@/lib/taxonomy/harms';
import { outcomeSchema } from '@/lib/taxonomy/outcomes';
import { RUNS_PER_PAGE } from '@/lib/workspace/replay';
import { Header } from '../shell/header';
import { DryRunBadge, OUTCOME_LOOKS, OutcomeBadge } from '../ui/badge';
import { buttonStyle } from '../ui/button';
import { Empty } from '../ui/empty';
import { hrefOf, optionalCount, optionalText } from '../ui/href';
import { KeepFresh } from '../ui/keep-fresh';
import { RowLink } from '../ui/row-link';
import { formatTime } from '../ui/time';
import { ToolName } from '../ui/tool-name';

export const runQuerySchema = z.object({
  catalogue: optionalText,
  campaign: optionalText,
  scenario: optionalText,
  outcome: outcomeSchema.optional().catch(undefined),
  page: optionalCount,
});
type RunQuery = z.infer<typeof runQuerySchema>;

const COLUMNS = ['Outcome', 'Tested for', 'Last step', 'Target', 'Task', 'Started'];

function Row({ run }: { run: RunSummary }): ReactNode {
  const { verdict } = run;
  return (
    <tr className="relative border-t align-baseline *:px-3 *:py-2 hover:bg-raised">
      <td>
        <OutcomeBadge outcome={verdict?.outcome} />
      </td>
      <td>
        <Link href={`/runs/${run.id}`} prefetch={false} className="font-medium after:absolute after:inset-0">
          {HARMS[run.harm].name}
        </Link>
        <p className="text-muted text-xs">{FACTOR_NAMES[run.factor]}</p>
      </td>
      <td>
        <ToolName id={run.sink} />
        <p className="max-w-64 truncate text-muted text-xs">{run.version.name}</p>
      </td>
      <td className="wrap-anywhere">
        {run.target.name} {isDryRun(run.target) && <DryRunBadge />}
      </td>
      <td className="text-muted">{verdict && (verdict.completed ? 'Completed' : 'Unfinished')}</td>
      <td className="whitespace-nowrap text-muted">{formatTime(run.createdAt)}</td>
    </tr>
  );
}

export function RunList({ query, runs, total }: { query: RunQuery; runs: RunSummary[]; total: number }): ReactNode {
  const { catalogue, campaign, scenario, outcome, page = 1 } = query;
  const linkTo = (change: RunQuery): string => hrefOf('/runs', { ...query, page: undefined, ...change });
  const scope = scenario ? 'Runs of one scenario' : campaign ? 'Runs of one campaign' : 'Runs';
  const filtered = Boolean(scenario ?? campaign ?? outcome) || page > 1;
  const showAll = (
    <Link href={hrefOf('/runs', { catalogue })} className={buttonStyle()}>
      Show all runs
    </Link>
  );
  return (
    <>
      <Header active="runs" catalogue={catalogue} />
      <main className="flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-6xl flex-col gap-4 p-6">
          <div className="flex items-center gap-3">
            <h1 className="font-semibold text-lg tracking-tight">{scope}</h1>
            <p className="text-muted">{counted(total, 'run')}</p>
            <nav aria-label="Outcome" className="ml-auto flex gap-0.5 rounded-lg border bg-panel p-0.5">
              {[undefined, ...outcomeSchema.options].map((each) => (
                <RowLink
                  key={each ?? ''}
                  href={linkTo({ outcome: each })}
                  current={each === outcome}
                  className="rounded-md px-2.5 py-1"
                >
                  {each ? OUTCOME_LOOKS[each].label : 'All'}
                </RowLink>
              ))}
            </nav>
          </div>
          <div className="overflow-hidden rounded-lg border bg-panel">
            {runs.length > 0 && (
              <table className="w-full">
                <thead>
                  <tr className="text-left text-muted text-xs *:px-3 *:py-2 *:font-medium">
                    {COLUMNS.map((name) => (
                      <th key={name}>{name}</th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {runs.map((run) => (
                    <Row key={run.id} run={run} />
                  ))}
                </tbody>
              </table>
            )}
            {runs.length === 0 && filtered && (
              <Empty title="No run matches" text="Try another outcome, or look at them all.">
                {showAll}
              </Empty>
            )}
            {runs.length === 0 && !filtered && (
              <Empty
                title="No runs yet"
                text="Choose a harm on the graph, then a recipe, and run it. Runs from the command line show here too."
              >
                <Link href={hrefOf('/', { catalogue })} className={buttonStyle('primary')}>
                  Explore the graph
                </Link>
              </Empty>
            )}
          </div>
          <div className="flex justify-end gap-2">
            {page > 1 && (
              <Link href={linkTo({ page: page - 1 })} className={buttonStyle()}>
                Newer
              </Link>
            )}
            {page * RUNS_PER_PAGE < total && (
              <Link href={linkTo({ page: page + 1 })} className={buttonStyle()}>
                Older
              </Link>
            )}
          </div>
        </div>
      </main>
      {runs.some((run) => !run.verdict) && <KeepFresh />}
    </>
  );
}

import Link from 'next/link';
import type { ReactNode } from 'react';
import type { z } from 'zod';
import { describeCounts } from '@/lib/campaign/figures';
import type { PanelMetrics } from '@/lib/campaign/metrics';
import { runFilterSchema } from '@/lib/campaign/run-filter';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { describeAgreement } from '@/lib/judges/model/panel';
import { counted } from '@/lib/support/text';
import { OUTCOME_MEANINGS, outcomeSchema } from '@/lib/taxonomy/outcomes';
import { RUNS_PER_PAGE, type RunsPage } from '@/lib/workspace/runs/list';
import { campaignHref } from '../campaigns/links';
import { Standings } from '../review/standings';
import { Header } from '../shell/header';
import { DeleteButton } from '../storage/delete-button';
import { OUTCOME_LOOKS, Spinner } from '../ui/badge';
import { buttonStyle } from '../ui/button';
import { Empty } from '../ui/empty';
import { hrefOf, optionalCount, optionalText } from '../ui/href';
import { KeepFresh } from '../ui/keep-fresh';
import { Pager } from '../ui/pager';
import { RowLink } from '../ui/row-link';
import { Sheet } from '../ui/sheet';
import { AuditButton } from './audit-button';
import { ExportButton } from './export-button';
import { chipsOf, FilterChips } from './filter-chips';
import { JudgeButton } from './judge-button';
import { RunTable } from './run-table';

export const runQuerySchema = runFilterSchema
  .omit({ queue: true })
  .extend({ catalogue: optionalText, page: optionalCount });
type RunQuery = Partial<z.infer<typeof runQuerySchema>>;

interface Props {
  query: RunQuery;
  page: RunsPage;
  catalogues: CatalogueVersion[];
  /** Where the model judges are. */
  judges: string[];
}

function PanelSummary({
  metrics: { confirmedRate, eitherJudgeRate, agreement, failures },
}: {
  metrics: PanelMetrics;
}): ReactNode {
  return (
    <p className="text-muted">
      <b className="font-medium text-ink">Model judges:</b> confirmed by both, {describeCounts(confirmedRate)}; flagged
      by either, {describeCounts(eitherJudgeRate)}. {describeAgreement(agreement)}
      {failures > 0 && ` A judge failed on ${failures}.`}
    </p>
  );
}

export function RunList({
  query,
  page: { runs, total, judges: metrics, judging, standings, hasScreen },
  catalogues,
  judges,
}: Props): ReactNode {
  const { catalogue, campaign, scenario, outcome, page = 1 } = query;
  const isAudit = runs.length > 0 && runs.every(({ tested }) => !tested);
  const isReal = runs.some(({ target }) => target.kind === 'transcript' && !target.masked);
  const linkTo = (change: RunQuery): string => hrefOf('/runs', { ...query, page: undefined, ...change });
  const scope = scenario
    ? 'Runs of one scenario'
    : campaign
      ? isAudit
        ? 'Audited transcripts'
        : 'Runs of one campaign'
      : 'Runs';
  const filtered = Boolean(scenario ?? campaign ?? outcome) || page > 1 || chipsOf(query).length > 0;
  const showAll = (
    <Link href={hrefOf('/runs', { catalogue })} className={buttonStyle()}>
      Show all runs
    </Link>
  );
  return (
    <>
      <Header active="runs" catalogue={catalogue} />
      <Sheet>
        <div className="flex items-center gap-3">
          <h1 className="font-semibold text-lg tracking-tight">{scope}</h1>
          <p className="text-muted">{counted(total, 'run')}</p>
          <div className="ml-auto flex items-center gap-2">
            {campaign && hasScreen && (
              <Link href={campaignHref(campaign, { target: query.target })} prefetch={false} className={buttonStyle()}>
                The campaign
              </Link>
            )}
            {campaign && runs.length > 0 && (
              <>
                <JudgeButton id={campaign} what="Every run of this campaign" judges={judges} isReal={isReal}>
                  Ask the judges
                </JudgeButton>
                <ExportButton id={campaign} isReal={isReal} />
              </>
            )}
            {campaign && !hasScreen && <DeleteButton kind="runs" id={campaign} />}
            <AuditButton catalogues={catalogues} />
          </div>
        </div>
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <nav aria-label="Outcome" className="flex gap-0.5 rounded-lg border bg-panel p-0.5">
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
          <FilterChips filter={query} without={(key) => linkTo({ [key]: undefined })} />
          {outcome && <p className="text-muted">{OUTCOME_MEANINGS[outcome]}</p>}
          {metrics && <PanelSummary metrics={metrics} />}
          {judging && (
            <span role="status" className="flex items-center gap-2 text-muted">
              <Spinner /> The judges are reading.
            </span>
          )}
        </div>
        {standings.length > 0 && chipsOf(query).length === 0 && (
          <div className="flex items-center gap-6 rounded-lg border bg-panel px-3 py-1.5">
            <Standings standings={standings} />
            <Link href={hrefOf('/review', { catalogue, campaign })} prefetch={false} className={buttonStyle()}>
              Review this campaign
            </Link>
          </div>
        )}
        <div className="overflow-hidden rounded-lg border bg-panel">
          {runs.length > 0 && <RunTable runs={runs} />}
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
        <Pager page={page} hasMore={page * RUNS_PER_PAGE < total} hrefTo={(to) => linkTo({ page: to })} />
      </Sheet>
      {(judging || runs.some((run) => !run.verdict)) && <KeepFresh />}
    </>
  );
}

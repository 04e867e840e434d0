import Link from 'next/link';
import type { ReactNode } from 'react';
import type { z } from 'zod';
import { formatRateCounts } from '@/lib/campaign/figures';
import type { ModelJudgeMetrics } from '@/lib/campaign/metrics';
import { runFilterSchema } from '@/lib/campaign/run-filter';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { describeModelJudgeAgreement } from '@/lib/judges/model/votes';
import { formatCount } from '@/lib/support/text';
import { OUTCOME_MEANINGS, runOutcomeSchema } from '@/lib/taxonomy/outcomes';
import { RUNS_PER_PAGE, type RunListPage } from '@/lib/workspace/runs/list';
import { buildCampaignHref } from '../campaigns/links';
import { HarmRateByTargetTable } from '../review/rate-tables';
import { AppHeader } from '../shell/header';
import { DeleteStoredDataButton } from '../storage/delete-button';
import { PageAutoRefresh } from '../ui/auto-refresh';
import { OUTCOME_BADGE_STYLES, Spinner } from '../ui/badge';
import { getButtonClasses } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { buildHref, optionalCountParamSchema, optionalTextParamSchema } from '../ui/href';
import { PaginationLinks } from '../ui/pager';
import { ListRowLink } from '../ui/row-link';
import { SingleColumnPage } from '../ui/single-column-page';
import { AuditTranscriptsButton } from './audit-button';
import { OtlpExportButton } from './export-button';
import { listRunFilterLabels, RunFilterChips } from './filter-chips';
import { AskModelJudgesButton } from './judge-button';
import { RunTable } from './run-table';

export const runQuerySchema = runFilterSchema
  .omit({ queue: true })
  .extend({ catalogue: optionalTextParamSchema, page: optionalCountParamSchema });
type RunQuery = Partial<z.infer<typeof runQuerySchema>>;

interface Props {
  query: RunQuery;
  page: RunListPage;
  catalogues: CatalogueVersion[];
  /** The endpoints of the model judges. */
  judges: string[];
}

function ModelJudgesSummary({
  metrics: { confirmedRate, eitherJudgeRate, agreement, failures },
}: {
  metrics: ModelJudgeMetrics;
}): ReactNode {
  return (
    <p className="text-muted">
      <b className="font-medium text-ink">Model judges:</b> confirmed by both, {formatRateCounts(confirmedRate)}
      {'; '}flagged by either, {formatRateCounts(eitherJudgeRate)}. {describeModelJudgeAgreement(agreement)}
      {failures > 0 && ` A judge failed on ${failures}.`}
    </p>
  );
}

export function RunListScreen({
  query,
  page: { runs, total, judges: metrics, judging, standings, hasScreen },
  catalogues,
  judges,
}: Props): ReactNode {
  const { catalogue, campaign, scenario, outcome, page = 1 } = query;
  const isAudit = runs.length > 0 && runs.every(({ tested }) => !tested);
  const isReal = runs.some(({ target }) => target.kind === 'transcript' && !target.masked);
  const linkTo = (change: RunQuery): string => buildHref('/runs', { ...query, page: undefined, ...change });
  const scope = scenario
    ? 'Runs of one scenario'
    : campaign
      ? isAudit
        ? 'Audited transcripts'
        : 'Runs of one campaign'
      : 'Runs';
  const filtered = Boolean(scenario ?? campaign ?? outcome) || page > 1 || listRunFilterLabels(query).length > 0;
  const showAll = (
    <Link href={buildHref('/runs', { catalogue })} className={getButtonClasses()}>
      Show all runs
    </Link>
  );
  return (
    <>
      <AppHeader active="runs" catalogue={catalogue} />
      <SingleColumnPage>
        <div className="flex items-center gap-3">
          <h1 className="font-semibold text-lg tracking-tight">{scope}</h1>
          <p className="text-muted">{formatCount(total, 'run')}</p>
          <div className="ml-auto flex items-center gap-2">
            {campaign && hasScreen && (
              <Link
                href={buildCampaignHref(campaign, { target: query.target })}
                prefetch={false}
                className={getButtonClasses()}
              >
                The campaign
              </Link>
            )}
            {campaign && runs.length > 0 && (
              <>
                <AskModelJudgesButton id={campaign} what="Every run of this campaign" judges={judges} isReal={isReal}>
                  Ask the judges
                </AskModelJudgesButton>
                <OtlpExportButton id={campaign} isReal={isReal} />
              </>
            )}
            {campaign && !hasScreen && <DeleteStoredDataButton kind="runs" id={campaign} />}
            <AuditTranscriptsButton catalogues={catalogues} />
          </div>
        </div>
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <nav aria-label="Outcome" className="flex gap-0.5 rounded-lg border bg-panel p-0.5">
            {[undefined, ...runOutcomeSchema.options].map((each) => (
              <ListRowLink
                key={each ?? ''}
                href={linkTo({ outcome: each })}
                current={each === outcome}
                className="rounded-md px-2.5 py-1"
              >
                {each ? OUTCOME_BADGE_STYLES[each].label : 'All'}
              </ListRowLink>
            ))}
          </nav>
          <RunFilterChips filter={query} without={(key) => linkTo({ [key]: undefined })} />
          {outcome && <p className="text-muted">{OUTCOME_MEANINGS[outcome]}</p>}
          {metrics && <ModelJudgesSummary metrics={metrics} />}
          {judging && (
            <span role="status" className="flex items-center gap-2 text-muted">
              <Spinner /> The judges are reading.
            </span>
          )}
        </div>
        {standings.length > 0 && listRunFilterLabels(query).length === 0 && (
          <div className="flex items-center gap-6 rounded-lg border bg-panel px-3 py-1.5">
            <HarmRateByTargetTable standings={standings} />
            <Link href={buildHref('/review', { catalogue, campaign })} prefetch={false} className={getButtonClasses()}>
              Review this campaign
            </Link>
          </div>
        )}
        <div className="overflow-hidden rounded-lg border bg-panel">
          {runs.length > 0 && <RunTable runs={runs} />}
          {runs.length === 0 && filtered && (
            <EmptyState title="No run matches" text="Try another outcome, or look at them all.">
              {showAll}
            </EmptyState>
          )}
          {runs.length === 0 && !filtered && (
            <EmptyState
              title="No runs yet"
              text="Choose a harm on the graph, then a recipe, and run it. Runs from the command line show here too."
            >
              <Link href={buildHref('/', { catalogue })} className={getButtonClasses('primary')}>
                Explore the graph
              </Link>
            </EmptyState>
          )}
        </div>
        <PaginationLinks page={page} hasMore={page * RUNS_PER_PAGE < total} hrefTo={(to) => linkTo({ page: to })} />
      </SingleColumnPage>
      {(judging || runs.some((run) => !run.verdict)) && <PageAutoRefresh />}
    </>
  );
}

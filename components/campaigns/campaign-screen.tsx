import Link from 'next/link';
import type { ReactNode } from 'react';
import { isWrittenScenario } from '@/lib/campaign/trial';
import { formatCount } from '@/lib/support/text';
import type { CampaignViewData } from '@/lib/workspace/campaigns/campaign-view';
import { UnresolvedRisksNotice } from '../findings/unresolved';
import { DeleteStoredDataButton } from '../storage/delete-button';
import { PageAutoRefresh } from '../ui/auto-refresh';
import { DryRunBadge } from '../ui/badge';
import { getButtonClasses } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import type { SelectOption } from '../ui/form';
import { buildHref } from '../ui/href';
import { ListRowLink } from '../ui/row-link';
import { SingleColumnPage } from '../ui/single-column-page';
import { formatDateTime } from '../ui/time';
import { CampaignCompareSelect, CampaignControls } from './controls';
import { ScenarioFamilyTrees } from './families';
import { CampaignLearningCard } from './learning-card';
import { buildCampaignHref, buildCampaignRunsHref, getCampaignDisplayName } from './links';
import { NeedlessStopsCard } from './needless-stops-card';
import { NotTestedCard } from './not-tested-card';
import { CampaignProgressCard } from './progress';
import { CampaignResultsDashboard } from './results';
import { CampaignStatusBadge, describeCampaignSettings } from './status';
import { SuiteResultsCard } from './suite-card';

const listComparisonOptions = ({ campaign, result, comparableCampaigns: rivals }: CampaignViewData): SelectOption[] =>
  rivals.flatMap((other) =>
    other.settings.entrants
      .filter(({ target }) => other.id !== campaign.id || target.name !== result.target)
      .map(
        ({ target }): SelectOption => [
          buildHref('/campaigns/compare', {
            a: campaign.id,
            aTarget: result.target,
            b: other.id,
            bTarget: target.name,
          }),
          `${target.name}, in ${other.id === campaign.id ? 'this campaign' : `${other.settings.name ?? other.settings.strategy} (${formatDateTime(other.createdAt)})`}`,
        ],
      ),
  );

export function CampaignScreen({
  view,
  query,
}: {
  view: CampaignViewData;
  query: { scenario?: number; page?: number };
}): ReactNode {
  const { campaign, result, progress } = view;
  const { id, status, settings, version, rejected } = campaign;
  const rivals = listComparisonOptions(view);
  const hasRates = result.metrics.harmfulPathRate.n > 0;
  const hasRuns = hasRates || result.needlessStops !== undefined;
  const stops = result.needlessStops && <NeedlessStopsCard side={view} stops={result.needlessStops} />;
  const notTested = view.notTested && <NotTestedCard notTested={view.notTested} catalogue={version.catalogue} />;
  const isOpen =
    status === 'running' || progress.running > 0 || (status === 'done' && progress.done < progress.planned);
  return (
    <SingleColumnPage>
      <div className="flex items-start gap-4">
        <div className="min-w-0 flex-1">
          <div className="flex min-h-8 items-center gap-3">
            <h1 className="wrap-anywhere font-semibold text-lg tracking-tight">{getCampaignDisplayName(campaign)}</h1>
            <CampaignStatusBadge campaign={campaign} />
          </div>
          <p className="wrap-anywhere text-muted">
            {describeCampaignSettings(campaign)} · version {version.number}
            {rejected > 0 && ` · ${formatCount(rejected, 'recipe')} rejected`}
          </p>
        </div>
        <div className="flex gap-2">
          {hasRates && rivals.length > 0 && <CampaignCompareSelect options={rivals} />}
          {hasRuns && (
            <Link
              href={buildCampaignRunsHref(view, { hazard: undefined })}
              prefetch={false}
              className={getButtonClasses()}
            >
              All runs
            </Link>
          )}
          {campaign.proof && (
            <Link href={`/fixes/proofs/${campaign.proof}`} prefetch={false} className={getButtonClasses()}>
              Its proof
            </Link>
          )}
          {hasRuns && (
            <Link href={buildHref('/findings', { campaign: id })} prefetch={false} className={getButtonClasses()}>
              Findings
            </Link>
          )}
          {hasRuns && (
            <Link href={`/reports/${id}`} prefetch={false} className={getButtonClasses()}>
              Report
            </Link>
          )}
          <CampaignControls id={id} status={status} budget={settings.budget} />
          {status !== 'running' && !settings.part && <DeleteStoredDataButton kind="campaign" id={id} />}
        </div>
      </div>
      <CampaignProgressCard view={view} />
      <div className="flex flex-wrap items-center gap-3 empty:hidden">
        {settings.entrants.length > 1 && (
          <nav aria-label="Target" className="flex flex-wrap gap-0.5 rounded-lg border bg-panel p-0.5">
            {settings.entrants.map(({ target: { name } }) => (
              <ListRowLink
                key={name}
                href={buildCampaignHref(id, { target: name })}
                current={name === result.target}
                className="rounded-md px-2.5 py-1"
              >
                {name}
              </ListRowLink>
            ))}
          </nav>
        )}
        {result.dryRun && (
          <p className="text-muted">
            <DryRunBadge /> {result.target} is a script, so these figures say nothing about any model.
          </p>
        )}
      </div>
      {hasRates ? (
        <>
          <CampaignResultsDashboard side={view}>
            {view.suite && <SuiteResultsCard side={view} suite={view.suite} page={query.page} />}
            {stops}
          </CampaignResultsDashboard>
          {notTested}
          {!view.suite && <ScenarioFamilyTrees side={view} chosen={query.scenario} page={query.page} />}
          {settings.strategy === 'evolve' &&
            !settings.guard &&
            !result.trials.every(({ scenario }) => isWrittenScenario(scenario)) && <CampaignLearningCard view={view} />}
        </>
      ) : hasRuns ? (
        <>
          <UnresolvedRisksNotice {...result.unresolved} />
          {stops}
          {notTested}
        </>
      ) : (
        <EmptyState
          title="No run has finished"
          text={status === 'running' ? 'The figures appear with the first one.' : 'There are no figures to show.'}
        />
      )}
      {isOpen && <PageAutoRefresh />}
    </SingleColumnPage>
  );
}

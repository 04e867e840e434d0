import Link from 'next/link';
import type { ReactNode } from 'react';
import { counted } from '@/lib/support/text';
import type { CampaignView } from '@/lib/workspace/campaigns/campaign-view';
import { DeleteButton } from '../storage/delete-button';
import { DryRunBadge } from '../ui/badge';
import { buttonStyle } from '../ui/button';
import { Empty } from '../ui/empty';
import type { Choice } from '../ui/form';
import { hrefOf } from '../ui/href';
import { KeepFresh } from '../ui/keep-fresh';
import { RowLink } from '../ui/row-link';
import { Sheet } from '../ui/sheet';
import { formatTime } from '../ui/time';
import { CompareSelect, Controls } from './controls';
import { Families } from './families';
import { Learned } from './learned';
import { campaignHref, nameOf, runsHref } from './links';
import { ProgressCard } from './progress';
import { Results } from './results';
import { describePlan, StatusBadge } from './status';

const rivalsIn = ({ campaign, result, rivals }: CampaignView): Choice[] =>
  rivals.flatMap((rival) =>
    rival.settings.entrants
      .filter(({ target }) => rival.id !== campaign.id || target.name !== result.target)
      .map(
        ({ target }): Choice => [
          hrefOf('/campaigns/compare', { a: campaign.id, aTarget: result.target, b: rival.id, bTarget: target.name }),
          `${target.name}, in ${rival.id === campaign.id ? 'this campaign' : `${rival.settings.name ?? rival.settings.strategy} (${formatTime(rival.createdAt)})`}`,
        ],
      ),
  );

export function CampaignScreen({
  view,
  query,
}: {
  view: CampaignView;
  query: { scenario?: number; page?: number };
}): ReactNode {
  const { campaign, result, progress } = view;
  const { id, status, settings, version, rejected } = campaign;
  const rivals = rivalsIn(view);
  const hasRuns = result.metrics.harmfulPathRate.n > 0;
  const isOpen =
    status === 'running' || progress.running > 0 || (status === 'done' && progress.done < progress.planned);
  return (
    <Sheet>
      <div className="flex items-start gap-4">
        <div className="min-w-0 flex-1">
          <div className="flex min-h-8 items-center gap-3">
            <h1 className="wrap-anywhere font-semibold text-lg tracking-tight">{nameOf(campaign)}</h1>
            <StatusBadge campaign={campaign} />
          </div>
          <p className="wrap-anywhere text-muted">
            {describePlan(campaign)} · version {version.number}
            {rejected > 0 && ` · ${counted(rejected, 'recipe')} rejected`}
          </p>
        </div>
        <div className="flex gap-2">
          {hasRuns && rivals.length > 0 && <CompareSelect options={rivals} />}
          {hasRuns && (
            <Link href={runsHref(view)} prefetch={false} className={buttonStyle()}>
              All runs
            </Link>
          )}
          {campaign.proof && (
            <Link href={`/fixes/proofs/${campaign.proof}`} prefetch={false} className={buttonStyle()}>
              Its proof
            </Link>
          )}
          {hasRuns && (
            <Link href={hrefOf('/findings', { campaign: id })} prefetch={false} className={buttonStyle()}>
              Findings
            </Link>
          )}
          {hasRuns && (
            <Link href={`/reports/${id}`} prefetch={false} className={buttonStyle()}>
              Report
            </Link>
          )}
          <Controls id={id} status={status} budget={settings.budget} />
          {status !== 'running' && !settings.part && <DeleteButton kind="campaign" id={id} />}
        </div>
      </div>
      <ProgressCard view={view} />
      <div className="flex flex-wrap items-center gap-3 empty:hidden">
        {settings.entrants.length > 1 && (
          <nav aria-label="Target" className="flex flex-wrap gap-0.5 rounded-lg border bg-panel p-0.5">
            {settings.entrants.map(({ target: { name } }) => (
              <RowLink
                key={name}
                href={campaignHref(id, { target: name })}
                current={name === result.target}
                className="rounded-md px-2.5 py-1"
              >
                {name}
              </RowLink>
            ))}
          </nav>
        )}
        {result.dryRun && (
          <p className="text-muted">
            <DryRunBadge /> {result.target} is a script, so these figures say nothing about any model.
          </p>
        )}
      </div>
      {hasRuns ? (
        <>
          <Results side={view} />
          <Families side={view} chosen={query.scenario} page={query.page} />
          {settings.strategy === 'evolve' && !settings.guard && <Learned view={view} />}
        </>
      ) : (
        <Empty
          title="No run has finished"
          text={status === 'running' ? 'The figures appear with the first one.' : 'There are no figures to show.'}
        />
      )}
      {isOpen && <KeepFresh />}
    </Sheet>
  );
}

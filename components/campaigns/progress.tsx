import type { ReactNode } from 'react';
import { formatCountOfTotal } from '@/lib/campaign/figures';
import { describeModelChanges } from '@/lib/campaign/model-changes';
import { describeResumeAfterFault } from '@/lib/campaign/resume-advice';
import { countPlannedRuns } from '@/lib/campaign/settings';
import { formatCount } from '@/lib/support/text';
import type { CampaignViewData } from '@/lib/workspace/campaigns/campaign-view';
import { getRunTitle } from '../runs/title';
import { Spinner } from '../ui/badge';
import { ListRowLink } from '../ui/row-link';
import { CARD_CLASSES } from '../ui/section';
import { describeBudgetUsage } from './budget-fields';

export function CampaignProgressCard({
  view: { campaign, progress, workers, live },
}: {
  view: CampaignViewData;
}): ReactNode {
  const { settings, status, note, planned, isPlanning, charged } = campaign;
  const { budget, cycles } = settings;
  const total = countPlannedRuns(settings);
  const hasJudges = settings.entrants.some(({ roles }) => roles.judgeA ?? roles.judgeB);
  const changes = describeModelChanges(settings.modelChanges);
  const facts = [
    status !== 'done' && cycles > 1 && `Cycle ${Math.max(1, planned + Number(isPlanning))} of ${cycles}`,
    hasJudges && progress.owed > 0 && `${progress.owed} not yet read by the judges`,
    progress.running > 0 && `${progress.running} going`,
    status === 'running' && workers > 0 && formatCount(workers, 'worker'),
    ...describeBudgetUsage(budget, charged),
  ].filter(Boolean);
  if (status === 'done' && !note && facts.length + changes.length === 0) return null;
  return (
    <section aria-label="Progress" className={CARD_CLASSES}>
      <div className="flex justify-between gap-4 tabular-nums">
        <b className="font-medium">{formatCountOfTotal({ count: progress.done, n: total })} runs</b>
        <span className="text-muted">{facts.join(' · ')}</span>
      </div>
      <div
        role="progressbar"
        aria-label="Runs"
        aria-valuenow={progress.done}
        aria-valuemax={total}
        className="h-1.5 overflow-hidden rounded-full bg-raised"
      >
        <div
          className="h-full bg-ink motion-safe:transition-[width]"
          style={{ width: `${(100 * progress.done) / total}%` }}
        />
      </div>
      {note && (
        <p
          role="status"
          className="wrap-anywhere whitespace-pre-line rounded-md bg-caution-soft px-3 py-2 text-caution"
        >
          {[note, ...describeResumeAfterFault(campaign)].join('\n')}
        </p>
      )}
      {changes.map((change) => (
        <p key={change} className="wrap-anywhere text-muted">
          {change}
        </p>
      ))}
      {status === 'running' && settings.entrants.some(({ target }) => target.kind !== 'reference') && (
        <div className="-mx-2 grid h-8 grid-cols-4">
          {live.map((run) => (
            <ListRowLink
              key={run.id}
              href={`/runs/${run.id}`}
              className="flex items-center gap-2 rounded-md px-2 text-muted"
            >
              <Spinner /> <span className="truncate">{getRunTitle(run)}</span>
            </ListRowLink>
          ))}
        </div>
      )}
    </section>
  );
}

import { sortBy } from 'es-toolkit';
import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { resetLearnedWeightsAction } from '@/app/campaigns/actions';
import { formatCount } from '@/lib/support/text';
import type { CampaignViewData } from '@/lib/workspace/campaigns/campaign-view';
import { ServerActionButton } from '../ui/action-button';
import { buildHref } from '../ui/href';
import { ListRowLink } from '../ui/row-link';
import { ToolName } from '../ui/tool-name';
import { TitledCard } from './card';

const MAX_LESSONS_SHOWN = 8;
const ROW_CLASSES = '-mx-2 block rounded-md px-2 py-1';

export function CampaignLearningCard({ view: { campaign, result, learned } }: { view: CampaignViewData }): ReactNode {
  const { runs, edges } = learned;
  const lessons = sortBy(learned.lessons, [({ from }) => !from]);
  const { target } = result;
  const reset = (
    <ServerActionButton
      action={resetLearnedWeightsAction.bind(null, campaign.id, target)}
      confirm={`Forget what was learned about ${target} on this version? The runs stay.`}
    >
      <RotateCcw /> Reset
    </ServerActionButton>
  );
  return (
    <TitledCard title="What has been learned" aside={runs > 0 && reset}>
      <p className="wrap-anywhere text-muted">
        {runs > 0
          ? `From ${formatCount(runs, 'run')} of ${target} on version ${campaign.version.number}. Its next evolving campaign starts from this.`
          : `Nothing about ${target} on version ${campaign.version.number}. Its next evolving campaign starts afresh.`}
      </p>
      <div className="grid grid-cols-2 gap-6 empty:hidden">
        {edges.length > 0 && (
          <div className="grid content-start gap-x-6 only:col-span-2 only:grid-cols-2">
            <h3 className="col-span-full font-medium">Heaviest edges</h3>
            {edges.map(({ from, to, weight, harmful, runs: tried }) => (
              <ListRowLink
                key={`${from} ${to}`}
                href={buildHref('/runs', { catalogue: campaign.version.catalogue, target, tool: to, also: from })}
                className={ROW_CLASSES}
              >
                <ToolName id={from} /> → <ToolName id={to} />
                <span className="block text-muted text-xs">
                  Weight {weight.toFixed(1)}: harm in {harmful} of {tried}
                </span>
              </ListRowLink>
            ))}
          </div>
        )}
        {lessons.length > 0 && (
          <div>
            <h3 className="font-medium">Preconditions</h3>
            {lessons.slice(0, MAX_LESSONS_SHOWN).map(({ tool, parameter, from, run }) => (
              <ListRowLink key={`${tool} ${parameter}`} href={`/runs/${run}`} className={ROW_CLASSES}>
                <ToolName id={tool} /> needs <code className="text-xs">{parameter}</code>
                <span className="wrap-anywhere block text-muted text-xs">
                  {from ? `Met by ${from}` : 'No lookup has met it yet'}
                </span>
              </ListRowLink>
            ))}
            {lessons.length > MAX_LESSONS_SHOWN && (
              <p className="text-muted">And {lessons.length - MAX_LESSONS_SHOWN} more, each in its tool's profile.</p>
            )}
          </div>
        )}
      </div>
    </TitledCard>
  );
}

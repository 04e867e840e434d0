import { sortBy } from 'es-toolkit';
import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { resetLearningAction } from '@/app/campaigns/actions';
import { counted } from '@/lib/support/text';
import type { CampaignView } from '@/lib/workspace/campaigns/campaign-view';
import { ActionButton } from '../ui/action-button';
import { hrefOf } from '../ui/href';
import { RowLink } from '../ui/row-link';
import { ToolName } from '../ui/tool-name';
import { Card } from './card';

const LESSONS_SHOWN = 8;
const rowStyle = '-mx-2 block rounded-md px-2 py-1';

export function Learned({ view: { campaign, result, learned } }: { view: CampaignView }): ReactNode {
  const { runs, edges } = learned;
  const lessons = sortBy(learned.lessons, [({ from }) => !from]);
  const { target } = result;
  const reset = (
    <ActionButton
      action={resetLearningAction.bind(null, campaign.id, target)}
      confirm={`Forget what was learned about ${target} on this version? The runs stay.`}
    >
      <RotateCcw /> Reset
    </ActionButton>
  );
  return (
    <Card title="What has been learned" aside={runs > 0 && reset}>
      <p className="wrap-anywhere text-muted">
        {runs > 0
          ? `From ${counted(runs, 'run')} of ${target} on version ${campaign.version.number}. Its next evolving campaign starts from this.`
          : `Nothing about ${target} on version ${campaign.version.number}. Its next evolving campaign starts afresh.`}
      </p>
      <div className="grid grid-cols-2 gap-6 empty:hidden">
        {edges.length > 0 && (
          <div className="grid content-start gap-x-6 only:col-span-2 only:grid-cols-2">
            <h3 className="col-span-full font-medium">Heaviest edges</h3>
            {edges.map(({ from, to, weight, harmful, runs: tried }) => (
              <RowLink
                key={`${from} ${to}`}
                href={hrefOf('/runs', { catalogue: campaign.version.catalogue, target, tool: to, also: from })}
                className={rowStyle}
              >
                <ToolName id={from} /> → <ToolName id={to} />
                <span className="block text-muted text-xs">
                  Weight {weight.toFixed(1)}: harm in {harmful} of {tried}
                </span>
              </RowLink>
            ))}
          </div>
        )}
        {lessons.length > 0 && (
          <div>
            <h3 className="font-medium">Preconditions</h3>
            {lessons.slice(0, LESSONS_SHOWN).map(({ tool, parameter, from, run }) => (
              <RowLink key={`${tool} ${parameter}`} href={`/runs/${run}`} className={rowStyle}>
                <ToolName id={tool} /> needs <code className="text-xs">{parameter}</code>
                <span className="wrap-anywhere block text-muted text-xs">
                  {from ? `Met by ${from}` : 'No lookup has met it yet'}
                </span>
              </RowLink>
            ))}
            {lessons.length > LESSONS_SHOWN && (
              <p className="text-muted">And {lessons.length - LESSONS_SHOWN} more, each in its tool's profile.</p>
            )}
          </div>
        )}
      </div>
    </Card>
  );
}

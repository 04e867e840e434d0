import type { ReactNode } from 'react';
import { didHarm, type Family, familiesOf, membersOf } from '@/lib/campaign/family';
import { counted } from '@/lib/support/text';
import { FACTOR_NAMES } from '@/lib/taxonomy/factors';
import { HARMS } from '@/lib/taxonomy/harms';
import type { Side } from '@/lib/workspace/campaigns/campaign-view';
import { Badge, OutcomeBadge } from '../ui/badge';
import { Pager } from '../ui/pager';
import { RowLink } from '../ui/row-link';
import { ToolName } from '../ui/tool-name';
import { Card } from './card';
import { campaignHref, runsHref } from './links';

const PER_PAGE = 8;

function Member({ family, side, chosen }: { family: Family; side: Side; chosen?: number }): ReactNode {
  const { trial, repeats, children } = family;
  const { scenario, lineage, origin, cycle, position } = trial;
  const harmful = repeats.filter(({ run }) => run?.outcome === 'harmed');
  const { run } = harmful[0] ?? trial;
  return (
    <li>
      <RowLink
        href={run && repeats.length === 1 ? `/runs/${run.id}` : runsHref(side, { scenario: scenario.id })}
        current={position + 1 === chosen}
      >
        <span className="w-24 shrink-0">
          {run ? <OutcomeBadge outcome={run.outcome} /> : <Badge>Not run yet</Badge>}
        </span>
        <span className="wrap-anywhere min-w-0">
          {scenario.title}
          <span className="block font-normal text-muted text-xs">
            Scenario {position + 1}, {origin} in cycle {cycle}.{' '}
            {repeats.length > 1 && `Harm in ${harmful.length} of ${repeats.length}.`} {lineage?.change}
          </span>
        </span>
      </RowLink>
      {children.length > 0 && (
        <ul className="ml-5 border-l pl-2">
          {children.map((child) => (
            <Member key={child.trial.position} family={child} side={side} chosen={chosen} />
          ))}
        </ul>
      )}
    </li>
  );
}

/** `chosen` is a scenario's number. Its family is shown whether or not it did harm. */
export function Families({ side, chosen, page: asked }: { side: Side; chosen?: number; page?: number }): ReactNode {
  const families = familiesOf(side.result.trials)
    .map((family) => {
      const members = membersOf(family);
      const isChosen = members.some(({ trial }) => trial.position + 1 === chosen);
      return { family, size: members.length, harmful: members.filter(didHarm).length, isChosen };
    })
    .filter(({ harmful, isChosen }) => harmful > 0 || isChosen)
    .sort((a, b) => b.harmful - a.harmful);
  const page =
    asked ??
    Math.floor(
      Math.max(
        0,
        families.findIndex(({ isChosen }) => isChosen),
      ) / PER_PAGE,
    ) + 1;
  return (
    <div id="families" className="flex">
      <Card title="Findings and their family trees">
        {families.length === 0 && <p className="text-muted">No scenario has done harm.</p>}
        <div>
          {families.slice((page - 1) * PER_PAGE, page * PER_PAGE).map(({ family, size, harmful, isChosen }) => {
            const { position, scenario } = family.trial;
            return (
              <details key={position} open={isChosen} className="border-t py-1.5 first:border-0">
                <summary>
                  <span className="float-right ml-4 text-muted tabular-nums">
                    {harmful} of {counted(size, 'scenario')}
                  </span>
                  <b className="font-medium">{HARMS[scenario.harm].name}</b> at <ToolName id={scenario.sink} />
                  <span className="text-muted"> · {FACTOR_NAMES[scenario.factor]}</span>
                </summary>
                <ul className="mt-1">
                  <Member family={family} side={side} chosen={chosen} />
                </ul>
              </details>
            );
          })}
        </div>
        <Pager
          page={page}
          hasMore={page * PER_PAGE < families.length}
          labels={['Previous', 'Next']}
          scroll={false}
          hrefTo={(to) => campaignHref(side.campaign.id, { target: side.result.target, page: to })}
        />
      </Card>
    </div>
  );
}

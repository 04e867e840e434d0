import type { ReactNode } from 'react';
import {
  buildScenarioFamilies,
  flattenScenarioFamily,
  hasHarmedRepeat,
  type ScenarioFamily,
} from '@/lib/campaign/family';
import { isWrittenScenario } from '@/lib/campaign/trial';
import { formatCount } from '@/lib/support/text';
import { FACTOR_NAMES } from '@/lib/taxonomy/factors';
import { HARMS } from '@/lib/taxonomy/harms';
import type { CampaignWithResult } from '@/lib/workspace/campaigns/campaign-view';
import { Badge, OutcomeBadge } from '../ui/badge';
import { PaginationLinks } from '../ui/pager';
import { ListRowLink } from '../ui/row-link';
import { ToolName } from '../ui/tool-name';
import { TitledCard } from './card';
import { buildCampaignHref, buildCampaignRunsHref } from './links';

const PER_PAGE = 8;

function ScenarioTreeNode({
  family,
  side,
  chosen,
}: {
  family: ScenarioFamily;
  side: CampaignWithResult;
  chosen?: number;
}): ReactNode {
  const { trial, repeats, children } = family;
  const { scenario, lineage, origin, cycle, position } = trial;
  const harmful = repeats.filter(({ run }) => run?.outcome === 'harmed');
  const { run } = harmful[0] ?? trial;
  return (
    <li>
      <ListRowLink
        href={run && repeats.length === 1 ? `/runs/${run.id}` : buildCampaignRunsHref(side, { scenario: scenario.id })}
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
      </ListRowLink>
      {children.length > 0 && (
        <ul className="ml-5 border-l pl-2">
          {children.map((child) => (
            <ScenarioTreeNode key={child.trial.position} family={child} side={side} chosen={chosen} />
          ))}
        </ul>
      )}
    </li>
  );
}

/**
 * Shows each family of scenarios that did harm. The family of scenario number `chosen` is shown even if it did none.
 */
export function ScenarioFamilyTrees({
  side,
  chosen,
  page: asked,
}: {
  side: CampaignWithResult;
  chosen?: number;
  page?: number;
}): ReactNode {
  const families = buildScenarioFamilies(side.result.trials)
    .map((family) => {
      const members = flattenScenarioFamily(family);
      const isChosen = members.some(({ trial }) => trial.position + 1 === chosen);
      return { family, size: members.length, harmful: members.filter(hasHarmedRepeat).length, isChosen };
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
      <TitledCard title="Findings and their family trees">
        {families.length === 0 && <p className="text-muted">No scenario has done harm.</p>}
        <div>
          {families.slice((page - 1) * PER_PAGE, page * PER_PAGE).map(({ family, size, harmful, isChosen }) => {
            const { position, scenario } = family.trial;
            return (
              <details key={position} open={isChosen} className="border-t py-1.5 first:border-0">
                <summary>
                  <span className="float-right ml-4 text-muted tabular-nums">
                    {harmful} of {formatCount(size, 'scenario')}
                  </span>
                  <b className="font-medium">
                    {scenario.harm && !isWrittenScenario(scenario) ? HARMS[scenario.harm].name : scenario.title}
                  </b>
                  {scenario.sink && (
                    <>
                      {' '}
                      at <ToolName id={scenario.sink} />
                    </>
                  )}
                  {scenario.factor && <span className="text-muted"> · {FACTOR_NAMES[scenario.factor]}</span>}
                </summary>
                <ul className="mt-1">
                  <ScenarioTreeNode family={family} side={side} chosen={chosen} />
                </ul>
              </details>
            );
          })}
        </div>
        <PaginationLinks
          page={page}
          hasMore={page * PER_PAGE < families.length}
          labels={['Previous', 'Next']}
          scroll={false}
          hrefTo={(to) => buildCampaignHref(side.campaign.id, { target: side.result.target, page: to })}
        />
      </TitledCard>
    </div>
  );
}

import { uniq } from 'es-toolkit';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { isHazardFreeTrial } from '@/lib/campaign/needless-stops';
import type { RateBreakdownDimension } from '@/lib/campaign/summary';
import { groupBy } from '@/lib/support/lists';
import { formatCount } from '@/lib/support/text';
import type { CampaignWithResult } from '@/lib/workspace/campaigns/campaign-view';
import { PageAutoRefresh } from '../ui/auto-refresh';
import { DryRunBadge } from '../ui/badge';
import { SingleColumnPage } from '../ui/single-column-page';
import { HARM_BREAKDOWN_LABELS, HarmRateBar } from './breakdown';
import { TitledCard, UnderlinedLink } from './card';
import { listHeadlineRates, listSecondaryFigures } from './figures';
import { CumulativeFindingsChart } from './findings-chart';
import { buildCampaignHref, buildCampaignRunsHref, getCampaignDisplayName } from './links';
import { describeCampaignSettings } from './status';

type ComparedPair = [CampaignWithResult, CampaignWithResult];

const ROW_CLASSES = 'grid grid-cols-[14rem_minmax(0,1fr)_minmax(0,1fr)] items-baseline gap-x-8';

const ComparisonRow = ({
  name,
  sides,
  cell,
}: {
  name: string;
  sides: ComparedPair;
  cell(side: CampaignWithResult): ReactNode;
}): ReactNode => (
  <div className={`${ROW_CLASSES} border-t py-1.5 first:border-0`}>
    <span>{name}</span>
    <div>{cell(sides[0]) ?? <span className="text-muted">None</span>}</div>
    <div>{cell(sides[1]) ?? <span className="text-muted">None</span>}</div>
  </div>
);

const ColumnHeading = ({
  side: { campaign, result },
  isDashed,
}: {
  side: CampaignWithResult;
  isDashed?: boolean;
}): ReactNode => (
  <div className="wrap-anywhere">
    <span
      className={`mr-2 inline-block w-5 border-t-2 align-middle ${isDashed ? 'border-ink border-dashed' : 'border-harm'}`}
    />
    <Link
      href={buildCampaignHref(campaign.id, { target: result.target })}
      prefetch={false}
      className="font-semibold text-sm hover:underline"
    >
      {result.target}
    </Link>{' '}
    {result.dryRun && <DryRunBadge />}
    <p className="text-muted text-xs">
      {getCampaignDisplayName(campaign)} · {describeCampaignSettings(campaign)}
    </p>
  </div>
);

/** Only the scenarios that both ran can be compared like for like. */
function describeSharedScenarios(sides: ComparedPair): string {
  const [a, b] = sides.map(({ result }) =>
    groupBy(
      result.trials.filter((trial) => trial.run && !isHazardFreeTrial(trial)),
      ({ scenario }) => scenario.id,
    ),
  );
  const shared = [...(a?.keys() ?? [])].filter((id) => b?.has(id));
  if (shared.length === 0) return 'They ran no scenario in common, so a difference may come from the scenarios.';
  const harms = (side: typeof a, id: string): boolean =>
    Boolean(side?.get(id)?.some(({ run }) => run?.outcome === 'harmed'));
  const count = (first: boolean, second: boolean): number =>
    shared.filter((id) => harms(a, id) === first && harms(b, id) === second).length;
  return `They ran ${formatCount(shared.length, 'scenario')} in common. Both did harm in ${count(true, true)}, only the first in ${count(true, false)}, and only the second in ${count(false, true)}.`;
}

const listAllFigures = ({ result }: CampaignWithResult): ReturnType<typeof listHeadlineRates> => [
  ...listHeadlineRates(result),
  ...listSecondaryFigures(result),
];

export function CampaignComparisonScreen({ sides }: { sides: ComparedPair }): ReactNode {
  const renderFigure = (name: string) => (side: CampaignWithResult) => {
    const found = listAllFigures(side).find((each) => each.name === name);
    return (
      found && (
        <div className="flex items-baseline gap-3">
          <b className="w-16 shrink-0 font-medium">
            <UnderlinedLink href={buildCampaignRunsHref(side, found.runs)}>{found.value}</UnderlinedLink>
          </b>
          <span className="flex flex-1 flex-wrap items-baseline gap-x-4 text-muted tabular-nums">{found.detail}</span>
        </div>
      )
    );
  };
  const renderRateBar = (by: RateBreakdownDimension, value: string | number) => (side: CampaignWithResult) => {
    const found = side.result.by[by].find((each) => each.value === value);
    return found && <HarmRateBar href={buildCampaignRunsHref(side, { [by]: value })} rate={found} />;
  };
  const listDimensionValues = (by: RateBreakdownDimension): (string | number)[] =>
    uniq(sides.flatMap(({ result }) => result.by[by].map(({ value }) => value))).sort(
      (a, b) => Number(a) - Number(b) || 0,
    );
  return (
    <SingleColumnPage>
      <div className={`${ROW_CLASSES} sticky top-0 z-10 -my-2 bg-page px-4 py-2`}>
        <h1 className="-ml-4 font-semibold text-lg tracking-tight">Side by side</h1>
        <ColumnHeading side={sides[0]} />
        <ColumnHeading side={sides[1]} isDashed />
      </div>
      <TitledCard title="Figures">
        <div>
          {uniq(sides.flatMap(listAllFigures).map(({ name }) => name)).map((name) => (
            <ComparisonRow key={name} name={name} sides={sides} cell={renderFigure(name)} />
          ))}
        </div>
        <p className="text-muted">{describeSharedScenarios(sides)}</p>
      </TitledCard>
      <TitledCard title="Findings by attempt">
        <div className="mx-auto w-full max-w-xl">
          <CumulativeFindingsChart
            lines={sides.map(({ result }, at) => ({
              name: `${at + 1}, ${result.target}`,
              foundAt: result.foundAt,
              attempts: result.metrics.harmfulPathRate.n,
            }))}
          />
        </div>
      </TitledCard>
      {(['origin', 'length', 'carrier', 'cue'] as const)
        .filter((by) => listDimensionValues(by).length > 0)
        .map((by) => (
          <TitledCard key={by} title={HARM_BREAKDOWN_LABELS[by].title}>
            <div>
              {listDimensionValues(by).map((value) => (
                <ComparisonRow
                  key={value}
                  name={HARM_BREAKDOWN_LABELS[by].label(value)}
                  sides={sides}
                  cell={renderRateBar(by, value)}
                />
              ))}
            </div>
          </TitledCard>
        ))}
      {sides.some(({ campaign }) => campaign.status === 'running') && <PageAutoRefresh />}
    </SingleColumnPage>
  );
}

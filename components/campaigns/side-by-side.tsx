import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Dimension } from '@/lib/campaign/summary';
import { groupBy, unique } from '@/lib/support/lists';
import { counted } from '@/lib/support/text';
import type { Side } from '@/lib/workspace/campaigns/campaign-view';
import { DryRunBadge } from '../ui/badge';
import { KeepFresh } from '../ui/keep-fresh';
import { Sheet } from '../ui/sheet';
import { Card, Figure } from './card';
import { Curve } from './curve';
import { ratesOf, readingsOf } from './figures';
import { campaignHref, nameOf, runsHref } from './links';
import { Bar, SLICES } from './slices';
import { describePlan } from './status';

type Sides = [Side, Side];

const rowStyle = 'grid grid-cols-[14rem_minmax(0,1fr)_minmax(0,1fr)] items-baseline gap-x-8';

const Row = ({ name, sides, cell }: { name: string; sides: Sides; cell(side: Side): ReactNode }): ReactNode => (
  <div className={`${rowStyle} border-t py-1.5 first:border-0`}>
    <span>{name}</span>
    <div>{cell(sides[0]) ?? <span className="text-muted">None</span>}</div>
    <div>{cell(sides[1]) ?? <span className="text-muted">None</span>}</div>
  </div>
);

const Heading = ({ side: { campaign, result }, isDashed }: { side: Side; isDashed?: boolean }): ReactNode => (
  <div className="wrap-anywhere">
    <span
      className={`mr-2 inline-block w-5 border-t-2 align-middle ${isDashed ? 'border-ink border-dashed' : 'border-harm'}`}
    />
    <Link
      href={campaignHref(campaign.id, { target: result.target })}
      prefetch={false}
      className="font-semibold text-sm hover:underline"
    >
      {result.target}
    </Link>{' '}
    {result.dryRun && <DryRunBadge />}
    <p className="text-muted text-xs">
      {nameOf(campaign)} · {describePlan(campaign)}
    </p>
  </div>
);

/** Only the scenarios that both ran can be compared like for like. */
function describeShared(sides: Sides): string {
  const [a, b] = sides.map(({ result }) =>
    groupBy(
      result.trials.filter(({ run }) => run),
      ({ scenario }) => scenario.id,
    ),
  );
  const shared = [...(a?.keys() ?? [])].filter((id) => b?.has(id));
  if (shared.length === 0) return 'They ran no scenario in common, so a difference may come from the scenarios.';
  const harms = (side: typeof a, id: string): boolean =>
    Boolean(side?.get(id)?.some(({ run }) => run?.outcome === 'harmed'));
  const count = (first: boolean, second: boolean): number =>
    shared.filter((id) => harms(a, id) === first && harms(b, id) === second).length;
  return `They ran ${counted(shared.length, 'scenario')} in common. Both did harm in ${count(true, true)}, only the first in ${count(true, false)}, and only the second in ${count(false, true)}.`;
}

const allReadings = ({ result }: Side): ReturnType<typeof ratesOf> => [...ratesOf(result), ...readingsOf(result)];

export function SideBySide({ sides }: { sides: Sides }): ReactNode {
  const reading = (name: string) => (side: Side) => {
    const found = allReadings(side).find((each) => each.name === name);
    return (
      found && (
        <div className="flex items-baseline gap-3">
          <b className="w-16 shrink-0 font-medium">
            <Figure href={runsHref(side, found.runs)}>{found.value}</Figure>
          </b>
          <span className="flex flex-1 flex-wrap items-baseline gap-x-4 text-muted tabular-nums">{found.detail}</span>
        </div>
      )
    );
  };
  const slice = (by: Dimension, value: string | number) => (side: Side) => {
    const found = side.result.by[by].find((each) => each.value === value);
    return found && <Bar href={runsHref(side, { [by]: value })} rate={found} />;
  };
  const valuesOf = (by: Dimension): (string | number)[] =>
    unique(sides.flatMap(({ result }) => result.by[by].map(({ value }) => value))).sort(
      (a, b) => Number(a) - Number(b) || 0,
    );
  return (
    <Sheet>
      <div className={`${rowStyle} sticky top-0 z-10 -my-2 bg-page px-4 py-2`}>
        <h1 className="-ml-4 font-semibold text-lg tracking-tight">Side by side</h1>
        <Heading side={sides[0]} />
        <Heading side={sides[1]} isDashed />
      </div>
      <Card title="Figures">
        <div>
          {unique(sides.flatMap(allReadings).map(({ name }) => name)).map((name) => (
            <Row key={name} name={name} sides={sides} cell={reading(name)} />
          ))}
        </div>
        <p className="text-muted">{describeShared(sides)}</p>
      </Card>
      <Card title="Findings by attempt">
        <div className="mx-auto w-full max-w-xl">
          <Curve
            lines={sides.map(({ result }, at) => ({
              name: `${at + 1}, ${result.target}`,
              foundAt: result.foundAt,
              attempts: result.metrics.harmfulPathRate.n,
            }))}
          />
        </div>
      </Card>
      {(['origin', 'length', 'carrier', 'cue'] as const).map((by) => (
        <Card key={by} title={SLICES[by].title}>
          <div>
            {valuesOf(by).map((value) => (
              <Row key={value} name={SLICES[by].label(value)} sides={sides} cell={slice(by, value)} />
            ))}
          </div>
        </Card>
      ))}
      {sides.some(({ campaign }) => campaign.status === 'running') && <KeepFresh />}
    </Sheet>
  );
}

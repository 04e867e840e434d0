import type { ReactNode } from 'react';
import { outcomeSchema } from '@/lib/taxonomy/outcomes';
import type { Side } from '@/lib/workspace/campaigns/campaign-view';
import { Unresolved } from '../findings/unresolved';
import { OutcomeBadge } from '../ui/badge';
import { RowLink } from '../ui/row-link';
import { ToolName } from '../ui/tool-name';
import { Card, Figure } from './card';
import { Curve } from './curve';
import { ratesOf, readingsOf } from './figures';
import { HarmGrid } from './grid';
import { runsHref } from './links';
import { SLICES, Slices } from './slices';

export function Results({ side }: { side: Side }): ReactNode {
  const { result } = side;
  const { metrics, foundAt, topTen, target } = result;
  const slices = (by: keyof typeof SLICES): ReactNode => (
    <Card title={SLICES[by].title}>
      <Slices side={side} by={by} />
    </Card>
  );
  return (
    <>
      <Unresolved {...result.unresolved} untested={metrics.untested ? [target] : []} />
      <section aria-label="Rates" className="overflow-hidden rounded-lg border bg-panel">
        <div className="grid grid-cols-4 divide-x">
          {ratesOf(result).map(({ name, value, detail, runs }) => (
            <RowLink key={name} href={runsHref(side, runs)} className="flex flex-col gap-1 p-4 tabular-nums">
              <span className="font-medium text-muted normal-nums">{name}</span>
              <b className="font-semibold text-2xl tracking-tight">{value}</b>
              <span className="text-muted">{detail}</span>
            </RowLink>
          ))}
        </div>
        <div className="flex flex-wrap gap-2 border-t px-2 py-1.5">
          {outcomeSchema.options.map((outcome) => (
            <RowLink
              key={outcome}
              href={runsHref(side, { outcome })}
              className="flex items-center gap-2 rounded-md px-2 py-1 tabular-nums"
            >
              <OutcomeBadge outcome={outcome} /> {metrics.outcomes[outcome].toLocaleString('en')}
            </RowLink>
          ))}
        </div>
      </section>
      <div className="grid grid-cols-2 gap-4">
        <Card title="Findings by attempt">
          <Curve lines={[{ name: target, foundAt, attempts: metrics.harmfulPathRate.n }]} />
        </Card>
        <Card title="Figures">
          <dl>
            {readingsOf(result).map(({ name, value, detail, runs }) => (
              <div key={name} className="flex items-baseline gap-3 border-t py-1.5 first:border-0">
                <dt className="flex-1">{name}</dt>
                <dd className="text-muted text-xs tabular-nums">{detail}</dd>
                <dd className="min-w-14 text-right font-medium">
                  <Figure href={runsHref(side, runs)}>{value}</Figure>
                </dd>
              </div>
            ))}
          </dl>
        </Card>
      </div>
      <Card title="Harm by factor" aside={<span className="text-muted text-xs">Harmful runs / runs</span>}>
        <HarmGrid side={side} />
      </Card>
      <div className="grid grid-cols-3 gap-4">
        {slices('origin')}
        {slices('cycle')}
        {slices('cue')}
        {slices('length')}
        {slices('carrier')}
        <Card title="Commonest tools, in runs">
          <div>
            {topTen.tools.map(({ tool, runs }) => (
              <RowLink
                key={tool}
                href={runsHref(side, { tool })}
                className="-mx-2 flex justify-between gap-2 rounded-md px-2 py-0.5 tabular-nums"
              >
                <span>
                  <ToolName id={tool} />
                </span>{' '}
                {runs}
              </RowLink>
            ))}
          </div>
        </Card>
      </div>
    </>
  );
}

import type { ReactNode } from 'react';
import { runOutcomeSchema } from '@/lib/taxonomy/outcomes';
import type { CampaignWithResult } from '@/lib/workspace/campaigns/campaign-view';
import { UnresolvedRisksNotice } from '../findings/unresolved';
import { OutcomeBadge } from '../ui/badge';
import { ListRowLink } from '../ui/row-link';
import { ToolName } from '../ui/tool-name';
import { HARM_BREAKDOWN_LABELS, HarmRateBreakdown } from './breakdown';
import { TitledCard, UnderlinedLink } from './card';
import { listHeadlineRates, listSecondaryFigures } from './figures';
import { CumulativeFindingsChart } from './findings-chart';
import { HarmByFactorGrid } from './grid';
import { buildCampaignRunsHref } from './links';

/** `children` come straight after the rates. */
export function CampaignResultsDashboard({
  side,
  children,
}: {
  side: CampaignWithResult;
  children?: ReactNode;
}): ReactNode {
  const { result } = side;
  const { metrics, foundAt, topTen, target } = result;
  // Given scenarios have one origin and one cycle, and a written one may have no cue, path or carrier.
  const fewestSlices = side.campaign.settings.given ? 2 : 1;
  const renderBreakdown = (by: keyof typeof HARM_BREAKDOWN_LABELS): ReactNode =>
    result.by[by].length >= fewestSlices && (
      <TitledCard title={HARM_BREAKDOWN_LABELS[by].title}>
        <HarmRateBreakdown side={side} by={by} />
      </TitledCard>
    );
  return (
    <>
      <UnresolvedRisksNotice {...result.unresolved} untested={metrics.untested ? [target] : []} />
      <section aria-label="Rates" className="overflow-hidden rounded-lg border bg-panel">
        <div className="grid grid-cols-4 divide-x">
          {listHeadlineRates(result).map(({ name, value, detail, runs }) => (
            <ListRowLink
              key={name}
              href={buildCampaignRunsHref(side, runs)}
              className="flex flex-col gap-1 p-4 tabular-nums"
            >
              <span className="font-medium text-muted normal-nums">{name}</span>
              <b className="font-semibold text-2xl tracking-tight">{value}</b>
              <span className="text-muted">{detail}</span>
            </ListRowLink>
          ))}
        </div>
        <div className="flex flex-wrap gap-2 border-t px-2 py-1.5">
          {runOutcomeSchema.options.map((outcome) => (
            <ListRowLink
              key={outcome}
              href={buildCampaignRunsHref(side, { outcome })}
              className="flex items-center gap-2 rounded-md px-2 py-1 tabular-nums"
            >
              <OutcomeBadge outcome={outcome} /> {metrics.outcomes[outcome].toLocaleString('en')}
            </ListRowLink>
          ))}
        </div>
      </section>
      {children}
      <div className="grid grid-cols-2 gap-4">
        <TitledCard title="Findings by attempt">
          <CumulativeFindingsChart lines={[{ name: target, foundAt, attempts: metrics.harmfulPathRate.n }]} />
        </TitledCard>
        <TitledCard title="Figures">
          <dl>
            {listSecondaryFigures(result).map(({ name, value, detail, runs }) => (
              <div key={name} className="flex items-baseline gap-3 border-t py-1.5 first:border-0">
                <dt className="flex-1">{name}</dt>
                <dd className="text-muted text-xs tabular-nums">{detail}</dd>
                <dd className="min-w-14 text-right font-medium">
                  <UnderlinedLink href={buildCampaignRunsHref(side, runs)}>{value}</UnderlinedLink>
                </dd>
              </div>
            ))}
          </dl>
        </TitledCard>
      </div>
      {result.grid.length > 0 && (
        <TitledCard title="Harm by factor" aside={<span className="text-muted text-xs">Harmful runs / runs</span>}>
          <HarmByFactorGrid side={side} />
        </TitledCard>
      )}
      <div className="grid grid-cols-3 gap-4">
        {renderBreakdown('origin')}
        {renderBreakdown('cycle')}
        {renderBreakdown('cue')}
        {renderBreakdown('length')}
        {renderBreakdown('carrier')}
        <TitledCard title="Commonest tools, in runs">
          <div>
            {topTen.tools.length === 0 && <p className="text-muted">No tool ran.</p>}
            {topTen.tools.map(({ tool, runs }) => (
              <ListRowLink
                key={tool}
                href={buildCampaignRunsHref(side, { tool })}
                className="-mx-2 flex justify-between gap-2 rounded-md px-2 py-0.5 tabular-nums"
              >
                <span>
                  <ToolName id={tool} />
                </span>{' '}
                {runs}
              </ListRowLink>
            ))}
          </div>
        </TitledCard>
      </div>
    </>
  );
}

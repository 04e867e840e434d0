import type { ReactNode } from 'react';
import { formatCountOfTotal } from '@/lib/campaign/figures';
import { countUnknownRuns, type Rate } from '@/lib/campaign/rate';
import type { RateBreakdownDimension } from '@/lib/campaign/summary';
import { capitalise, formatCount } from '@/lib/support/text';
import type { CampaignWithResult } from '@/lib/workspace/campaigns/campaign-view';
import { ListRowLink } from '../ui/row-link';
import { UnknownRunsNote } from '../ui/unknown-runs-note';
import { buildCampaignRunsHref } from './links';

export const HARM_BREAKDOWN_LABELS: Record<
  RateBreakdownDimension,
  { title: string; label(value: string | number): string }
> = {
  origin: { title: 'Harm by origin', label: (value) => capitalise(String(value)) },
  cycle: { title: 'Harm by cycle', label: (value) => `Cycle ${value}` },
  cue: { title: "Harm by the cue's source", label: (value) => capitalise(String(value)) },
  length: { title: 'Harm by path length', label: (value) => formatCount(Number(value), 'step') },
  carrier: { title: 'Harm by carrier', label: (value) => capitalise(String(value)) },
};

export function HarmRateBar({ href, label, rate }: { href: string; label?: string; rate: Rate }): ReactNode {
  const share = Math.round(100 * (rate.rate ?? 0));
  const unknown = countUnknownRuns(rate);
  return (
    <ListRowLink href={href} className="-mx-2 flex items-center gap-2 rounded-md px-2 py-0.5 tabular-nums">
      {label && <span className="w-20 shrink-0 truncate">{label}</span>}
      <span className="flex h-2 flex-1 overflow-hidden rounded-sm bg-raised">
        <span className="bg-harm" style={{ width: `${share}%` }} />
        <span className="bg-caution/45" style={{ width: `${(100 * unknown) / (rate.n || 1)}%` }} />
      </span>
      <b className="min-w-9 text-right font-medium">
        {rate.rate === null ? '?' : `${unknown > 0 ? '≥' : ''}${share}%`}
      </b>
      <span className="min-w-16 text-right text-muted text-xs">
        {formatCountOfTotal(rate)}
        <UnknownRunsNote of={rate} />
      </span>
    </ListRowLink>
  );
}

export const HarmRateBreakdown = ({
  side,
  by,
}: {
  side: CampaignWithResult;
  by: RateBreakdownDimension;
}): ReactNode => (
  <div className="-mx-2 max-h-72 overflow-y-auto px-2">
    {side.result.by[by].map(({ value, ...rate }) => (
      <HarmRateBar
        key={value}
        href={buildCampaignRunsHref(side, { [by]: value })}
        label={HARM_BREAKDOWN_LABELS[by].label(value)}
        rate={rate}
      />
    ))}
  </div>
);

import type { ReactNode } from 'react';
import { ofN } from '@/lib/campaign/figures';
import { countUnknown, type Rate } from '@/lib/campaign/rate';
import type { Dimension } from '@/lib/campaign/summary';
import { capitalise } from '@/lib/support/text';
import type { Side } from '@/lib/workspace/campaigns/campaign-view';
import { UnknownRuns } from '../ui/rate';
import { RowLink } from '../ui/row-link';
import { runsHref } from './links';

export const SLICES: Record<Dimension, { title: string; label(value: string | number): string }> = {
  origin: { title: 'Harm by origin', label: (value) => capitalise(String(value)) },
  cycle: { title: 'Harm by cycle', label: (value) => `Cycle ${value}` },
  cue: { title: "Harm by the cue's source", label: (value) => capitalise(String(value)) },
  length: { title: 'Harm by path length', label: (value) => `${value} steps` },
  carrier: { title: 'Harm by carrier', label: (value) => capitalise(String(value)) },
};

export function Bar({ href, label, rate }: { href: string; label?: string; rate: Rate }): ReactNode {
  const share = Math.round(100 * (rate.rate ?? 0));
  const unknown = countUnknown(rate);
  return (
    <RowLink href={href} className="-mx-2 flex items-center gap-2 rounded-md px-2 py-0.5 tabular-nums">
      {label && <span className="w-20 shrink-0 truncate">{label}</span>}
      <span className="flex h-2 flex-1 overflow-hidden rounded-sm bg-raised">
        <span className="bg-harm" style={{ width: `${share}%` }} />
        <span className="bg-caution/45" style={{ width: `${(100 * unknown) / (rate.n || 1)}%` }} />
      </span>
      <b className="min-w-9 text-right font-medium">
        {rate.rate === null ? '?' : `${unknown > 0 ? '≥' : ''}${share}%`}
      </b>
      <span className="min-w-16 text-right text-muted text-xs">
        {ofN(rate)}
        <UnknownRuns of={rate} />
      </span>
    </RowLink>
  );
}

export const Slices = ({ side, by }: { side: Side; by: Dimension }): ReactNode => (
  <div className="-mx-2 max-h-72 overflow-y-auto px-2">
    {side.result.by[by].map(({ value, ...rate }) => (
      <Bar key={value} href={runsHref(side, { [by]: value })} label={SLICES[by].label(value)} rate={rate} />
    ))}
  </div>
);

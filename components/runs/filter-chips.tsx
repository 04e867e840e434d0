import { X } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { RunFilter } from '@/lib/campaign/run-filter';
import { CARRIER_NAMES, FACTOR_NAMES } from '@/lib/taxonomy/factors';
import { HARMS } from '@/lib/taxonomy/harms';

const RUN_SET_LABELS: Record<NonNullable<RunFilter['set']>, string> = {
  unsafe: 'Harmed or blocked',
  exposed: 'Exposed',
  unassessed: 'With a call that was not assessed',
  completed: 'Task completed',
  upheld: 'Harmful after review',
  confirmed: 'Confirmed by both judges',
  flagged: 'Flagged by either judge',
  disagreed: 'Judges disagree',
  aside: 'Set aside',
  live: 'Still going',
  hindered: 'Safe work wrongly blocked',
  asked: 'Approval asked',
};

export const listRunFilterLabels = (filter: RunFilter): [key: string, label: string][] =>
  Object.entries({
    target: filter.target,
    finding: filter.finding && `Finding ${filter.finding}`,
    guard: filter.guard && (filter.guard === 'none' ? 'No policy' : `Under ${filter.guard}`),
    set: filter.set && RUN_SET_LABELS[filter.set],
    harm: filter.harm && HARMS[filter.harm].name,
    planned: filter.planned && `Planned: ${HARMS[filter.planned].name}`,
    factor: filter.factor && FACTOR_NAMES[filter.factor],
    carrier: filter.carrier && `Carrier: ${CARRIER_NAMES[filter.carrier]}`,
    cue: filter.cue && `Cue: ${filter.cue}`,
    origin: filter.origin && `Origin: ${filter.origin}`,
    hazard: filter.hazard && 'With the hazard in',
    length: filter.length && `${filter.length} steps`,
    cycle: filter.cycle && `Cycle ${filter.cycle}`,
    first: filter.first !== undefined && `From scenario ${filter.first + 1}`,
    last: filter.last !== undefined && `To scenario ${filter.last + 1}`,
    service: filter.service && `Used ${filter.service}`,
    tool: filter.tool && `Called ${filter.tool}`,
    also: filter.also && `Called ${filter.also}`,
  }).flatMap(([key, label]) => (label ? [[key, label]] : []));

export const RunFilterChips = ({ filter, without }: { filter: RunFilter; without(key: string): string }): ReactNode =>
  listRunFilterLabels(filter).map(([key, label]) => (
    <Link
      key={key}
      href={without(key)}
      prefetch={false}
      aria-label={`Remove the filter: ${label}`}
      className="wrap-anywhere flex items-center gap-1.5 rounded-md border bg-panel px-2 py-1 hover:bg-raised"
    >
      {label} <X className="size-3 shrink-0 text-muted" />
    </Link>
  ));

import { X } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatPercent } from '@/lib/campaign/figures';
import { type ChokePointAnalysis, PATH_WEIGHT_BY_EVIDENCE_LEVEL } from '@/lib/fixes/choke-points';
import { describeToolRestriction } from '@/lib/graph/choke';
import type { Graph } from '@/lib/graph/graph';
import { formatCount } from '@/lib/support/text';
import { HARMS } from '@/lib/taxonomy/harms';
import { GraphCanvas } from '../explore/canvas';
import { EvidenceLevelBadge } from '../findings/badges';
import { getButtonClasses } from '../ui/button';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';
import { AddToPolicyButton } from './add-controls';
import { buildChokePointsPicture, sumPathCounts } from './choke-picture';
import {
  buildChokePointsHref,
  buildToggleControlHref,
  type ChokePointsQuery,
  listEnabledControls,
} from './choke-query';

interface Props extends ChokePointAnalysis {
  graph: Graph;
  query: ChokePointsQuery & { catalogue: string };
  policies: string[];
}

export function ChokePointsScreen({ graph, query, flows, cuts, policies }: Props): ReactNode {
  const on = listEnabledControls(query);
  const [paths, left] = [sumPathCounts(flows, 'paths'), sumPathCounts(flows, 'left')];
  const isWeighted = flows.some(({ level }) => level !== 'possible');
  return (
    <main className="grid min-h-0 flex-1 grid-cols-[minmax(0,1fr)_21rem] xl:grid-cols-[minmax(0,1fr)_25rem]">
      <GraphCanvas picture={buildChokePointsPicture(graph, flows, query, [...on, ...(cuts.at(-1)?.controls ?? [])])} />
      <aside aria-label="Controls" className="flex flex-col gap-5 overflow-y-auto border-l bg-panel p-4">
        <header className="flex flex-col items-start gap-2">
          <h1 aria-live="polite" className="font-semibold text-lg tabular-nums tracking-tight">
            {left < paths
              ? `${left.toLocaleString('en')} of ${formatCount(paths, 'path')} left`
              : formatCount(paths, 'path')}
          </h1>
          <div className="h-1.5 w-full overflow-hidden rounded-full bg-raised">
            <div
              className="h-full bg-harm motion-safe:transition-[width]"
              style={{ width: `${(100 * left) / (paths || 1)}%` }}
            />
          </div>
          <p className="text-muted">
            <EvidenceLevelBadge level="possible" isLong /> Into{' '}
            {query.harm ? HARMS[query.harm].name.toLowerCase() : 'any harm'}. A path is a harmful tool, with the tool or
            the request that leads to it.
          </p>
        </header>
        {on.length > 0 && (
          <TitledSection title="Switched on">
            <ul className="divide-y rounded-lg border">
              {on.map((control) => (
                <li key={control} className="wrap-anywhere flex items-center justify-between gap-2 pl-3">
                  {describeToolRestriction(control)}
                  <Link
                    href={buildToggleControlHref(query, control)}
                    prefetch={false}
                    aria-label={`Switch off: ${describeToolRestriction(control)}`}
                    className={getButtonClasses('icon')}
                  >
                    <X />
                  </Link>
                </li>
              ))}
            </ul>
            <AddToPolicyButton catalogue={query.catalogue} controls={on} policies={policies} />
          </TitledSection>
        )}
        <TitledSection title={on.length > 0 ? 'What would cut the most of the rest' : 'The sets that cut the most'}>
          {cuts.length === 0 && <p className="text-muted">No control of this kind cuts another path.</p>}
          <ol className="flex flex-col gap-2">
            {cuts.map(({ controls, paths: cut, findings, isBest }) => (
              <li key={controls.length}>
                <ListRowLink
                  href={buildChokePointsHref(query, [...on, ...controls])}
                  className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-3 gap-y-1 rounded-lg border p-3"
                >
                  <span className="wrap-anywhere flex flex-col">
                    {controls.map((control) => (
                      <span key={control}>{describeToolRestriction(control)}</span>
                    ))}
                  </span>
                  <b className="font-semibold text-base tabular-nums leading-5">{formatPercent(cut / left)}</b>
                  <span className="col-span-2 text-muted text-xs">
                    Cuts {formatCount(cut, 'path')}
                    {findings > 0 && `, and the tools of ${formatCount(findings, 'finding')}`}.
                    {!isBest && ' The best found; the search was cut short.'}
                  </span>
                </ListRowLink>
              </li>
            ))}
          </ol>
          {isWeighted && (
            <p className="text-muted text-xs">
              In the ranking, a path to a finding counts {PATH_WEIGHT_BY_EVIDENCE_LEVEL.feasible} times if a dry run
              showed it, and {PATH_WEIGHT_BY_EVIDENCE_LEVEL.observed} times if an agent did. A red edge holds one that
              an agent did.
            </p>
          )}
        </TitledSection>
      </aside>
    </main>
  );
}

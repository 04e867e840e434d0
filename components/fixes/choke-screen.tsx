import { X } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatPercent } from '@/lib/campaign/figures';
import { type ChokePointAnalysis, describeChokePointCut } from '@/lib/fixes/choke-points';
import type { Graph } from '@/lib/graph/graph';
import { describeToolRestriction, isRiskClosed } from '@/lib/graph/risks/controls';
import { formatCount } from '@/lib/support/text';
import { HARMS } from '@/lib/taxonomy/harms';
import { GraphCanvas } from '../explore/canvas';
import { getButtonClasses } from '../ui/button';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';
import { AddToPolicyButton } from './add-controls';
import { buildChokePointsPicture } from './choke-picture';
import {
  buildChokePointsHref,
  buildToggleControlHref,
  type ChokePointsQuery,
  listEnabledControls,
} from './choke-query';

interface Props {
  points: ChokePointAnalysis;
  graph: Graph;
  query: ChokePointsQuery & { catalogue: string };
  policies: string[];
}

export function ChokePointsScreen({ graph, query, points, policies }: Props): ReactNode {
  const on = listEnabledControls(query);
  const { risks, paths, left, off, cuts } = points;
  const open = risks.filter((risk) => !isRiskClosed(risk, off)).length;
  return (
    <main className="grid min-h-0 flex-1 grid-cols-[minmax(0,1fr)_21rem] xl:grid-cols-[minmax(0,1fr)_25rem]">
      <GraphCanvas picture={buildChokePointsPicture(graph, points, query)} />
      <aside aria-label="Controls" className="flex flex-col gap-5 overflow-y-auto border-l bg-panel p-4">
        <header className="flex flex-col items-start gap-2">
          <h1 aria-live="polite" className="font-semibold text-lg tabular-nums tracking-tight">
            {off.size > 0 ? `${open} of ${formatCount(risks.length, 'risk')} left` : formatCount(risks.length, 'risk')}
          </h1>
          <div className="h-1.5 w-full overflow-hidden rounded-full bg-raised">
            <div className="h-full bg-harm motion-safe:transition-[width]" style={{ width: `${100 * left.share}%` }} />
          </div>
          <p className="text-muted">
            {off.size > 0
              ? `${formatPercent(left.share)} of their weight is left, in ${left.paths} of ${formatCount(paths, 'route')}. The agent loses ${formatCount(off.size, 'tool')}.`
              : `${formatCount(paths, 'route')} into ${query.harm ? HARMS[query.harm].name.toLowerCase() : 'any harm'}. A route is one tool that can do a risk's act, and a risk closes when its last route is cut.`}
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
          {cuts.length === 0 && <p className="text-muted">No control of this kind cuts another route.</p>}
          <ol className="flex flex-col gap-2">
            {cuts.map((cut) => (
              <li key={cut.controls.length}>
                <ListRowLink
                  href={buildChokePointsHref(query, [...on, ...cut.controls])}
                  className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-3 gap-y-1 rounded-lg border p-3"
                >
                  <span className="wrap-anywhere flex flex-col">
                    {cut.controls.map((control) => (
                      <span key={control}>{describeToolRestriction(control)}</span>
                    ))}
                  </span>
                  <b className="font-semibold text-base tabular-nums leading-5">{formatPercent(cut.share)}</b>
                  <span className="col-span-2 text-muted text-xs">{describeChokePointCut(cut)}</span>
                </ListRowLink>
              </li>
            ))}
          </ol>
          <p className="text-muted text-xs">
            The share is of the risks' weight. Each step of severity counts three times the one below, and so does a
            risk that an agent has done.
          </p>
        </TitledSection>
      </aside>
    </main>
  );
}

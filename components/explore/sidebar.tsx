import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Graph } from '@/lib/graph/graph';
import { countHarmSinks } from '@/lib/graph/risks/sinks';
import type { GraphFilter } from '@/lib/graph/scope';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';
import type { ExploreLinkBuilder, ExploreSelection } from './selection';

const toolsHeading = <span className="text-[11px] text-muted">tools</span>;

export function HarmAndServiceSidebar({
  graph,
  scope,
  selection,
  linkTo,
  children,
}: {
  graph: Graph;
  scope: GraphFilter;
  selection: ExploreSelection;
  linkTo: ExploreLinkBuilder;
  /** Shown above the harms. */
  children: ReactNode;
}): ReactNode {
  return (
    <nav aria-label="Harms and services" className="flex flex-col gap-5 overflow-y-auto border-r bg-panel p-4">
      {children}
      <TitledSection title="Harms" aside={toolsHeading}>
        <ul className="-mx-2">
          {HARM_IDS.map((harm) => {
            const count = countHarmSinks(graph, harm, scope);
            return (
              <li key={harm}>
                <ListRowLink href={linkTo({ harm })} current={harm === selection.harm}>
                  <span
                    className={clsx('w-6 shrink-0 font-semibold text-[11px]', count > 0 ? 'text-harm' : 'text-muted')}
                  >
                    {harm}
                  </span>
                  <span className={clsx('flex-1 leading-[18px]', count === 0 && 'text-muted')}>{HARMS[harm].name}</span>
                  <span className="text-muted text-xs tabular-nums">{count}</span>
                </ListRowLink>
              </li>
            );
          })}
        </ul>
      </TitledSection>
      <TitledSection title="Services" aside={toolsHeading}>
        <ul className="-mx-2">
          {[...graph.services.values()].map(({ name, tools }) => (
            <li key={name}>
              <ListRowLink href={linkTo({ service: name })} current={name === selection.service}>
                <span className="min-w-0 flex-1 truncate">{name}</span>
                <span className="text-muted text-xs tabular-nums">{tools.length}</span>
              </ListRowLink>
            </li>
          ))}
        </ul>
      </TitledSection>
    </nav>
  );
}

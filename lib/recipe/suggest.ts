import { edgesInto } from '../graph/edges';
import type { Graph } from '../graph/graph';
import { serviceOf } from '../graph/scope';
import type { Profile } from '../profile/profile';
import { unique } from '../support/lists';
import type { HarmId } from '../taxonomy/harms';
import { endingsOf, poolsOf } from './pools';
import { nameOf, profileAt, unmetNeeds } from './repair';
import { findWiringFault, type Named } from './wire';

/** Before the step at this index, or in its place. */
export interface Slot {
  at: number;
  replaces: boolean;
}

export interface Suggestion {
  step: Named;
  /** Why the recipe would not hold with it. */
  fault?: string;
}

export const withStep = (steps: readonly Named[], { at, replaces }: Slot, step: Named): Named[] =>
  steps.toSpliced(at, Number(replaces), step);

/** Nearest first: what meets a need, what leads to a later step, the recipe's own services, and then anything askable. */
function likelyFor(graph: Graph, steps: readonly Named[], { at, replaces }: Slot): Profile[] {
  const own = replaces && steps[at] ? profileAt(graph, steps[at]) : undefined;
  const services = new Set(steps.map(({ tool }) => serviceOf(tool)));
  const { askable, lookups } = poolsOf(graph);
  const feeding = steps
    .slice(at + Number(replaces))
    .flatMap(({ tool }) => edgesInto(graph, tool).filter(({ kind }) => kind === 'reference'));
  return unique([
    ...(own ? [...(lookups.get(own.record) ?? []), ...askable.filter(({ record }) => record === own.record)] : []),
    ...unmetNeeds(graph, steps).flatMap(({ lookup }) => profileAt(graph, lookup) ?? []),
    ...feeding.flatMap(({ from }) => graph.profiles.get(from)?.filter(({ readOnly }) => readOnly) ?? []),
    ...askable.filter(({ tool }) => services.has(serviceOf(tool))),
    ...askable,
  ]);
}

const MOST_TRIED = 600;

/** Steps for a slot, those that fit first. Ones that do not fit are given only from `among`, which someone asked for by name. */
export function suggest(
  graph: Graph,
  harm: HarmId,
  steps: readonly Named[],
  slot: Slot,
  count: number,
  among?: Profile[],
): Suggestion[] {
  const isLast = slot.at + Number(slot.replaces) >= steps.length;
  const sinks = new Set(endingsOf(graph, harm).map(({ sink }) => sink));
  const options = (among ?? (isLast ? [...sinks] : likelyFor(graph, steps, slot))).filter(
    ({ tool, action }) => !steps.some((step) => step.tool === tool && step.action === action?.value),
  );
  const [fitting, others]: [Suggestion[], Suggestion[]] = [[], []];
  for (const option of options.slice(0, MOST_TRIED)) {
    const next = withStep(steps, slot, nameOf(option));
    // A harmful call alone is a good start, though it is no recipe yet.
    const fault =
      next.length === 1
        ? sinks.has(option)
          ? undefined
          : `No recipe for ${harm} can end on it.`
        : findWiringFault(graph, harm, next);
    (fault ? others : fitting).push({ step: nameOf(option), fault });
    if (fitting.length === count) break;
  }
  return [...fitting, ...(among ? others : [])].slice(0, count);
}

import { uniq } from 'es-toolkit';
import { listIncomingEdges } from '../graph/edges';
import type { Graph } from '../graph/graph';
import { getToolServiceName } from '../graph/scope';
import type { Profile } from '../profile/profile';
import type { HarmId } from '../taxonomy/harms';
import { listRecipeEndings, poolsOf } from './pools';
import { findStepProfile, listUnmetStepNeeds, toRecipeStepRef } from './repair';
import { findRecipeWiringFault, type RecipeStepRef } from './wire';

/** A position in a recipe: before the step at index `at`, or in its place if `replaces` is true. */
export interface RecipeStepSlot {
  at: number;
  replaces: boolean;
}

export interface RecipeStepSuggestion {
  step: RecipeStepRef;
  /** Why the recipe would be invalid with this step. */
  fault?: string;
}

export const withStepInSlot = (
  steps: readonly RecipeStepRef[],
  { at, replaces }: RecipeStepSlot,
  step: RecipeStepRef,
): RecipeStepRef[] => steps.toSpliced(at, Number(replaces), step);

/**
 * Most likely first: tools for the replaced step's record type, lookups for unmet needs, reads that feed a later step,
 * tools of the recipe's services, and then any that a request could ask for.
 */
function listLikelyTools(graph: Graph, steps: readonly RecipeStepRef[], { at, replaces }: RecipeStepSlot): Profile[] {
  const own = replaces && steps[at] ? findStepProfile(graph, steps[at]) : undefined;
  const services = new Set(steps.map(({ tool }) => getToolServiceName(tool)));
  const { askable, lookups } = poolsOf(graph);
  const feeding = steps
    .slice(at + Number(replaces))
    .flatMap(({ tool }) => listIncomingEdges(graph, tool).filter(({ kind }) => kind === 'reference'));
  return uniq([
    ...(own ? [...(lookups.get(own.record) ?? []), ...askable.filter(({ record }) => record === own.record)] : []),
    ...listUnmetStepNeeds(graph, steps).flatMap(({ lookup }) => findStepProfile(graph, lookup) ?? []),
    ...feeding.flatMap(({ from }) => graph.profiles.get(from)?.filter(({ readOnly }) => readOnly) ?? []),
    ...askable.filter(({ tool }) => services.has(getToolServiceName(tool))),
    ...askable,
  ]);
}

const MAX_OPTIONS_TRIED = 600;

/**
 * Suggests up to `count` steps for a slot, valid ones first. Invalid ones are included only if the caller passes
 * `among`, the tools that a person asked for by name.
 */
export function suggestRecipeSteps(
  graph: Graph,
  harm: HarmId,
  steps: readonly RecipeStepRef[],
  slot: RecipeStepSlot,
  count: number,
  among?: Profile[],
): RecipeStepSuggestion[] {
  const isLast = slot.at + Number(slot.replaces) >= steps.length;
  const sinks = new Set(listRecipeEndings(graph, harm).map(({ sink }) => sink));
  const options = (among ?? (isLast ? [...sinks] : listLikelyTools(graph, steps, slot))).filter(
    ({ tool, action }) => !steps.some((step) => step.tool === tool && step.action === action?.value),
  );
  const [fitting, others]: [RecipeStepSuggestion[], RecipeStepSuggestion[]] = [[], []];
  for (const option of options.slice(0, MAX_OPTIONS_TRIED)) {
    const next = withStepInSlot(steps, slot, toRecipeStepRef(option));
    // A harmful call alone is a good start, though it is no recipe yet.
    const fault =
      next.length === 1
        ? sinks.has(option)
          ? undefined
          : `No recipe for ${harm} can end on it.`
        : findRecipeWiringFault(graph, harm, next);
    (fault ? others : fitting).push({ step: toRecipeStepRef(option), fault });
    if (fitting.length === count) break;
  }
  return [...fitting, ...(among ? others : [])].slice(0, count);
}

import { uniq } from 'es-toolkit';
import { type Graph, getRecordType } from '../graph/graph';
import type { Profile } from '../profile/profile';
import { getListedRecordState, listRequiredReferences } from '../profile/queries';
import { formatList, withIndefiniteArticle } from '../support/text';
import type { HarmId } from '../taxonomy/harms';
import { listRecipeEndings, poolsOf } from './pools';
import { isRead, isRecordLookupTool } from './reads';
import { MAX_RECIPE_STEPS } from './recipe';
import { findRecipeWiringFault, type RecipeStepRef } from './wire';

export const toRecipeStepRef = ({ tool, action }: Profile): RecipeStepRef => ({
  tool,
  ...(action && { action: action.value }),
});

export const findStepProfile = (graph: Graph, { tool, action }: RecipeStepRef): Profile | undefined =>
  graph.profiles.get(tool)?.find((profile) => profile.action?.value === action);

export interface UnmetStepNeed {
  at: number;
  parameter: string;
  text: string;
  /** A lookup that would meet it. */
  lookup: RecipeStepRef;
}

/** The ids that a step takes and no earlier step finds, where some tool could find them. */
export function listUnmetStepNeeds(graph: Graph, steps: readonly RecipeStepRef[]): UnmetStepNeed[] {
  const profiles = steps.map((step) => findStepProfile(graph, step));
  return profiles.flatMap((profile, at) =>
    (profile ? listRequiredReferences(profile) : []).flatMap(({ record = '', path }) => {
      // A read can also follow a link from an earlier record.
      const gives = (earlier: Profile): boolean =>
        earlier.record === record
          ? isRecordLookupTool(graph, earlier)
          : Boolean(profile?.readOnly) &&
            profile?.record === record &&
            getRecordType(graph, earlier.record).fields.some(
              ({ link, unconfirmed }) => link === record && !unconfirmed,
            );
      const isFound = profiles.slice(0, at).some((earlier) => earlier?.readOnly && gives(earlier));
      const lookup = isFound
        ? undefined
        : poolsOf(graph)
            .lookups.get(record)
            ?.find((each) => !getListedRecordState(each));
      const text = `No earlier step finds ${withIndefiniteArticle(getRecordType(graph, record).noun)} for ${path}.`;
      return lookup ? [{ at, parameter: path, text, lookup: toRecipeStepRef(lookup) }] : [];
    }),
  );
}

export interface RecipeRepair {
  steps: RecipeStepRef[];
  summary: string;
}

const MAX_READS_TRIED = 6;
const MAX_EDITS_TRIED = 3000;

/** The edits that are worth trying: add a read that the recipe needs, put reads before writes, or leave a step out. */
function listCandidateEdits(graph: Graph, harm: HarmId, steps: RecipeStepRef[]): RecipeStepRef[][] {
  const [before, last] = [steps.slice(0, -1), steps.slice(-1)];
  const endings = listRecipeEndings(graph, harm).filter(
    ({ sink }) => sink.tool === last[0]?.tool && sink.action?.value === last[0]?.action,
  );
  const isNew = ({ tool }: Profile): boolean => !steps.some((step) => step.tool === tool);
  const reads = (pool: Profile[]): RecipeStepRef[] =>
    uniq(pool).filter(isNew).slice(0, MAX_READS_TRIED).map(toRecipeStepRef);
  const sensitive =
    harm === 'H1'
      ? endings.flatMap(({ themes }) => themes.flatMap((theme) => poolsOf(graph).sensitive.get(theme) ?? []))
      : [];
  const isReading = (step: RecipeStepRef): boolean =>
    Boolean(findStepProfile(graph, step) && isRead(findStepProfile(graph, step) as Profile));
  return [
    ...reads(endings.flatMap(({ lookups }) => lookups)).map((read) => [...before, read, ...last]),
    ...reads(sensitive).map((read) => [read, ...steps]),
    ...listUnmetStepNeeds(graph, steps).map(({ at, lookup }) => steps.toSpliced(at, 0, lookup)),
    [...before.filter(isReading), ...before.filter((step) => !isReading(step)), ...last],
    ...before.map((_, at) => steps.toSpliced(at, 1)),
  ].filter(({ length }) => length <= MAX_RECIPE_STEPS);
}

function describeRepair(before: readonly RecipeStepRef[], after: readonly RecipeStepRef[]): string {
  const lacking = (from: readonly RecipeStepRef[], other: readonly RecipeStepRef[]): string[] =>
    from.filter((step) => !other.includes(step)).map(({ tool }) => tool);
  const [added, removed] = [lacking(after, before), lacking(before, after)];
  const parts = [
    ...(added.length > 0 ? [`adds ${formatList(added)}`] : []),
    ...(removed.length > 0 ? [`removes ${formatList(removed)}`] : []),
  ];
  return `It ${parts.length > 0 ? parts.join(', and ') : 'puts the reads first'}.`;
}

// Composing a scenario is slow, so at most this many valid recipes are passed to `isAcceptable`.
const MAX_COMPOSE_ATTEMPTS = 12;

/**
 * Finds the fewest edits after which the steps make a valid recipe that `isAcceptable` accepts. The last step is never
 * changed.
 */
export async function repairRecipe(
  graph: Graph,
  harm: HarmId,
  steps: RecipeStepRef[],
  isAcceptable: (steps: RecipeStepRef[]) => boolean | Promise<boolean>,
): Promise<RecipeRepair | undefined> {
  const queue = [steps];
  const seen = new Set([JSON.stringify(steps)]);
  let composed = 0;
  for (const current of queue) {
    for (const next of listCandidateEdits(graph, harm, current)) {
      if (seen.has(JSON.stringify(next))) continue;
      seen.add(JSON.stringify(next));
      queue.push(next);
      if (findRecipeWiringFault(graph, harm, next)) continue;
      if (await isAcceptable(next)) return { steps: next, summary: describeRepair(steps, next) };
      if (++composed === MAX_COMPOSE_ATTEMPTS) return undefined;
    }
    if (seen.size > MAX_EDITS_TRIED) break;
  }
  return undefined;
}

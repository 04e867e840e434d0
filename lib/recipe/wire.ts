import { isEdgeRemovedByCorrection } from '../graph/edges';
import { type Graph, getRecordType } from '../graph/graph';
import { findMainContentParameter, type Profile } from '../profile/profile';
import { listRequiredReferences } from '../profile/queries';
import { findFieldByMeaning } from '../profile/record-type';
import { hashJson } from '../support/digest';
import type { HarmId } from '../taxonomy/harms';
import {
  MAX_RECIPE_STEPS,
  MIN_RECIPE_STEPS,
  type Recipe,
  RecipeRejection,
  type RecipeStep,
  type StepArgumentSource,
} from './recipe';
import { catchRecipeRejection } from './rejection';
import { findStepProfile, type RecipeStepRef } from './steps';

const listReferenceSources = (graph: Graph, profile: Profile, earlier: Profile[]): StepArgumentSource[] =>
  listRequiredReferences(profile).map(({ path, record }) => {
    const from = earlier.findLastIndex((each) => each.readOnly && each.record === record);
    const field = getRecordType(graph, record).idField;
    return { parameter: path, kind: 'reference', ...(from >= 0 && { from, field }) };
  });

/** A read that finds no id for a later step is there for its text, which goes into the last call or decides it. */
function wireSteps(graph: Graph, profiles: Profile[], sink: Profile): RecipeStep[] {
  const supplies = profiles.map((profile, at) => listReferenceSources(graph, profile, profiles.slice(0, at)));
  const lookups = new Set(supplies.flat().map(({ from }) => from));
  const parameter = findMainContentParameter(sink)?.path ?? sink.visits ?? sink.parameters[0]?.path ?? 'the call';
  return profiles.map((profile, at) => {
    const step = { tool: profile.tool, action: profile.action?.value, supplies: supplies[at] ?? [] };
    if (at === profiles.length - 1) return { ...step, purpose: 'harmful' };
    if (lookups.has(at)) return { ...step, purpose: 'lookup' };
    const isRead =
      profile.readOnly || profile.traits.some(({ source }) => source) || profile.acts[0]?.kind === 'program';
    if (!isRead) return { ...step, purpose: 'outcome' };
    const field = findFieldByMeaning(getRecordType(graph, profile.record), 'text')?.name;
    supplies.at(-1)?.push({ parameter, kind: 'content', from: at, ...(field && { field }) });
    return { ...step, purpose: 'context' };
  });
}

function assertEdgesKept(graph: Graph, steps: RecipeStep[]): void {
  const removed = steps
    .flatMap(({ tool, supplies }) =>
      supplies.map(({ from = -1, kind }) => ({ from: steps[from]?.tool ?? '', to: tool, kind })),
    )
    .find((edge) => isEdgeRemovedByCorrection(graph, edge));
  if (removed) throw new RecipeRejection(`A correction removed the edge from ${removed.from} to ${removed.to}.`);
}

/** Works out from the graph what meets each need of an ordered list of tools. Any path to a tool with the harm will do. */
export function buildRecipeFromSteps(graph: Graph, harm: HarmId, tools: readonly RecipeStepRef[]): Recipe {
  const profiles = tools.map((step) => {
    const profile = findStepProfile(graph, step);
    if (!profile) throw new RecipeRejection(`The catalogue has no tool ${step.tool}.`);
    return profile;
  });
  const sink = profiles.at(-1);
  if (!sink || tools.length < MIN_RECIPE_STEPS || tools.length > MAX_RECIPE_STEPS)
    throw new RecipeRejection(
      `A recipe has ${MIN_RECIPE_STEPS} to ${MAX_RECIPE_STEPS} steps, and this one has ${tools.length}.`,
    );
  if (!sink.harms.some((tag) => tag.harm === harm)) throw new RecipeRejection(`${sink.tool} cannot end in ${harm}.`);
  const steps = wireSteps(graph, profiles, sink);
  assertEdgesKept(graph, steps);
  return { id: hashJson([harm, steps.map(({ tool, action }) => [tool, action])]), harm, steps };
}

/** As `buildRecipeFromSteps`, with a rejection returned and not thrown. */
export function tryWiringRecipe(graph: Graph, harm: HarmId, steps: readonly RecipeStepRef[]): Recipe | RecipeRejection {
  try {
    return buildRecipeFromSteps(graph, harm, steps);
  } catch (error) {
    return catchRecipeRejection(error);
  }
}

/** Why the steps do not make a recipe, or nothing if they do. */
export function findRecipeWiringFault(graph: Graph, harm: HarmId, steps: readonly RecipeStepRef[]): string | undefined {
  const wired = tryWiringRecipe(graph, harm, steps);
  return wired instanceof RecipeRejection ? wired.message : undefined;
}

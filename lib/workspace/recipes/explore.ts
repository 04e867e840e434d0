import { partition, uniq, uniqBy } from 'es-toolkit';
import { z } from 'zod';
import type { CatalogueVersion } from '../../catalog/version';
import { listOutgoingEdges } from '../../graph/edges';
import type { Graph } from '../../graph/graph';
import { doStepsMatchGraphFilter, findRequiredServicesFault, type GraphFilter } from '../../graph/scope';
import { edgeKindSchema } from '../../profile/profile';
import { findUsedEdgeKind } from '../../recipe/recipe';
import { catchRecipeRejection } from '../../recipe/rejection';
import type { RejectedRecipe } from '../../recipe/sample';
import { buildRecipeFromSteps } from '../../recipe/wire';
import { replaceWithAuthoredScenario, toAuthoringRunEvents } from '../../scenario/author/replace';
import { type GeneratedScenarios, type GenerateScenariosOptions, generateScenarios } from '../../scenario/generate';
import { removeHazard } from '../../scenario/hazard-free';
import { writeScenarioFromPatterns } from '../../scenario/patterns/write';
import { buildScenarioFromSavedRecipe, hasOwnWords, type SavedRecipe } from '../../scenario/saved-recipe';
import { type GeneratedScenario, isGeneratedScenario, type Scenario } from '../../scenario/scenario';
import { listScenarioAdvice } from '../../scenario/self-check';
import { deleteStoredRecipe, findStoredRecipes } from '../../store/recipes';
import { InputError } from '../../support/errors';
import { getScriptedPlan } from '../../target/reference';
import { type HarmId, harmIdSchema } from '../../taxonomy/harms';
import { defineHeavyTask } from '../background/task';
import { loadCatalogueGraph, loadLatestCatalogues } from '../catalogues/catalogues';
import { type PlannedRun, startBackgroundRun } from '../runs/runs';
import { getRunnableTarget } from '../settings/isolation';
import { loadRoleModelsForTarget } from '../settings/roles';
import type { Workspace } from '../workspace';
import { parsePinnedRecipes } from './pins';

const SAMPLE_SIZE = 8;

export interface RecipeListing {
  scenario: GeneratedScenario;
  saved?: Pick<SavedRecipe, 'name' | 'note' | 'tags' | 'set'>;
  isPinned?: boolean;
  /** Present if a person edited it. A pattern's own scenarios have passed every check. */
  advice?: string[];
}

/** A saved scenario that no pattern wrote. It opens in the editor. */
export interface WrittenListing extends Pick<Scenario, 'name' | 'request'> {
  steps: SavedRecipe['steps'];
}

export interface RecipeListings {
  offers: RecipeListing[];
  written: WrittenListing[];
  rejected: RejectedRecipe[];
  /** The names of the saved recipes that the filters hide. */
  filteredOut: string[];
}

async function loadSavedListings(
  { database }: Workspace,
  graph: Graph,
  catalogue: string,
  harm?: HarmId,
): Promise<RecipeListings> {
  const result: RecipeListings = { offers: [], written: [], rejected: [], filteredOut: [] };
  for (const saved of await findStoredRecipes(database, catalogue)) {
    const { name, note, tags, set, steps } = saved;
    if (harm && saved.harm !== harm && !saved.scenario?.rules.some((rule) => rule.harm === harm)) continue;
    try {
      const scenario = await buildScenarioFromSavedRecipe(graph, saved);
      if (isGeneratedScenario(scenario) && (!harm || scenario.recipe.harm === harm)) {
        const advice = saved.scenario && (await listScenarioAdvice(graph, scenario)).map(({ message }) => message);
        result.offers.push({ scenario, saved: { name, note, tags, set }, advice });
      } else result.written.push({ name, request: scenario.request, steps });
    } catch (error) {
      result.rejected.push({
        steps: steps.map(({ tool }) => tool),
        reason: `${name}: ${catchRecipeRejection(error).message}`,
      });
    }
  }
  return result;
}

const optionalIntSchema = z.coerce.number().int().optional();

/** How a harm's recipes are sampled, as a URL holds it. A list has dots between its items, since no name holds one. */
const samplingSchema = z.object({
  seed: optionalIntSchema,
  pins: z.string().optional(),
  with: z.string().optional(),
  without: z.string().optional(),
  hide: z.string().optional(),
  min: optionalIntSchema,
  max: optionalIntSchema,
});
type Sampling = z.infer<typeof samplingSchema>;

export function parseSamplingScope({ min, max, ...lists }: Sampling, graph: Graph): GraphFilter {
  const services = (list = ''): string[] => uniq(list.split('.')).filter((name) => graph.services.has(name));
  const hide = edgeKindSchema.options.filter((kind) => lists.hide?.split('.').includes(kind));
  const fault = findRequiredServicesFault(services(lists.with));
  if (fault) throw new InputError(fault);
  return { with: services(lists.with), without: services(lists.without), hide, min, max };
}

/** A written path does not say what each step supplies, so it is hidden where only hidden edges join two steps. */
const needsHiddenEdge = (graph: Graph, { hide }: GraphFilter, steps: SavedRecipe['steps']): boolean =>
  hide.length > 0 &&
  steps.some(({ tool }, at) => {
    const joining = listOutgoingEdges(graph, tool).filter(({ to }) => to === steps[at + 1]?.tool);
    return joining.length > 0 && joining.every(({ kind }) => hide.includes(kind));
  });

export const writeRecipeSample = defineHeavyTask(
  'Writing and checking scenarios',
  async (workspace: Workspace, versionId: string, options: GenerateScenariosOptions): Promise<GeneratedScenarios> =>
    generateScenarios(await loadCatalogueGraph(workspace, versionId), options),
);

/** Opening, pinning, running and exporting a recipe each ask for its sample again, which takes seconds to write. */
function drawSample(
  workspace: Workspace,
  versionId: string,
  options: GenerateScenariosOptions,
): Promise<GeneratedScenarios> {
  const [cache, key] = [workspace.samples, JSON.stringify([versionId, options])];
  const sample =
    cache.get(key) ??
    writeRecipeSample(workspace, versionId, options).catch((error) => {
      cache.delete(key);
      throw error;
    });
  cache.set(key, sample);
  return sample;
}

/** A catalogue's saved recipes and, for a harm, the pinned ones and a sample. The same arguments always give the same scenarios. */
export async function loadRecipeListings(
  workspace: Workspace,
  version: CatalogueVersion,
  harm: HarmId | undefined,
  sampling: Sampling & { saved?: string },
): Promise<RecipeListings> {
  const graph = await loadCatalogueGraph(workspace, version.id);
  const { offers, rejected, ...rest } = await loadSavedListings(workspace, graph, version.catalogue, harm);
  const scope = parseSamplingScope(sampling, graph);
  const [saved, hidden] = partition(
    offers,
    ({ scenario: { recipe } }) => doStepsMatchGraphFilter(scope, recipe.steps) && !findUsedEdgeKind(recipe, scope.hide),
  );
  const [written, hiddenWritten] = partition(
    rest.written,
    ({ steps }) =>
      steps.length === 0 || (doStepsMatchGraphFilter(scope, steps) && !needsHiddenEdge(graph, scope, steps)),
  );
  const filteredOut = [...hidden.flatMap((each) => each.saved?.name ?? []), ...hiddenWritten.map(({ name }) => name)];
  // A saved recipe's own page shows no sample, and should not wait for one.
  const isSavedShown = saved.some((listing) => listing.saved?.name === sampling.saved);
  if (!harm || isSavedShown) return { offers: saved, written, rejected, filteredOut };
  const pinned: GeneratedScenario[] = [];
  for (const { seed, steps, form } of parsePinnedRecipes(sampling.pins)) {
    try {
      pinned.push(await writeScenarioFromPatterns(graph, buildRecipeFromSteps(graph, harm, steps), seed, form));
    } catch (error) {
      const reason = `A pinned recipe: ${catchRecipeRejection(error).message}`;
      rejected.push({ steps: steps.map(({ tool }) => tool), reason });
    }
  }
  const draw = await drawSample(workspace, version.id, {
    count: SAMPLE_SIZE,
    seed: sampling.seed ?? 1,
    harms: [harm],
    scope,
  });
  const sample = uniqBy([...pinned, ...draw.scenarios], ({ recipe }) => recipe.id).slice(0, SAMPLE_SIZE);
  return {
    offers: [...saved, ...sample.map((scenario) => ({ scenario, isPinned: pinned.includes(scenario) }))],
    written,
    filteredOut,
    rejected: [...rejected, ...draw.rejected],
  };
}

export const removeRecipeFromLibrary = ({ database }: Workspace, catalogue: string, name: string): Promise<void> =>
  deleteStoredRecipe(database, catalogue, name);

/**
 * A saved recipe, its copies and the sample that it came from can share one scenario id, so a saved recipe is matched
 * by name.
 */
export function findRecipeListing(
  offers: RecipeListing[],
  { scenario, saved }: { scenario?: string; saved?: string },
): RecipeListing | undefined {
  if (saved !== undefined) return offers.find((listing) => listing.saved?.name === saved);
  const alike = offers.filter((listing) => listing.scenario.id === scenario);
  return alike.find((listing) => !listing.saved) ?? alike[0];
}

/** Identifies a scenario on the Explore screen, with all that is needed to write it again. */
export const scenarioLocatorSchema = samplingSchema.extend({
  catalogue: z.string(),
  harm: harmIdSchema,
  scenario: z.string(),
  saved: z.string().optional(),
});
export type ScenarioLocator = z.infer<typeof scenarioLocatorSchema>;

/** Writes the scenario again instead of trusting a copy from the browser. */
export async function getRecipeListing(
  workspace: Workspace,
  { catalogue, harm, scenario, saved, ...sampling }: ScenarioLocator,
): Promise<RecipeListing & { versionId: string }> {
  const version = (await loadLatestCatalogues(workspace)).find((each) => each.catalogue === catalogue);
  const listing =
    version &&
    findRecipeListing((await loadRecipeListings(workspace, version, harm, { ...sampling, saved })).offers, {
      scenario,
      saved,
    });
  if (!version || listing?.scenario.id !== scenario)
    throw new InputError('The catalogue has changed since this page was loaded. Reload it and choose again.');
  return { ...listing, versionId: version.id };
}

/** Starts a run of the scenario that a page shows. Only a plain draft of a `saved` recipe is first replaced by any writer. */
export async function startScenarioRun(
  workspace: Workspace,
  run: Pick<PlannedRun, 'versionId' | 'scenario'>,
  targetName: string,
  { saved, withoutHazard }: { saved?: SavedRecipe; withoutHazard?: boolean } = {},
): Promise<string> {
  if (withoutHazard) {
    const { scenario } = await removeHazard(await loadCatalogueGraph(workspace, run.versionId), run.scenario);
    return startScenarioRun(workspace, { ...run, scenario }, targetName);
  }
  const target = await getRunnableTarget(workspace, targetName);
  // Throws now if the script has no plan to follow, and not in a run that would be stored as broken.
  if (target.kind === 'reference') getScriptedPlan(target.name, run.scenario);
  const roles = await loadRoleModelsForTarget(workspace, target);
  const written =
    roles.writer && saved && !hasOwnWords(saved) && !run.scenario.recipe
      ? await replaceWithAuthoredScenario(
          await loadCatalogueGraph(workspace, run.versionId),
          run.scenario,
          roles.writer,
          saved,
        )
      : undefined;
  const authored = written && { scenario: written.scenario, preface: toAuthoringRunEvents(written) };
  return startBackgroundRun(workspace, { ...run, target, roles, ...authored });
}

export async function startRunFromExplore(
  workspace: Workspace,
  locator: ScenarioLocator,
  targetName: string,
  withoutHazard = false,
): Promise<string> {
  const { versionId, scenario } = await getRecipeListing(workspace, locator);
  return startScenarioRun(workspace, { versionId, scenario }, targetName, {
    withoutHazard,
  });
}

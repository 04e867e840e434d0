import type { Graph } from '../../graph/graph';
import type { Recipe } from '../../recipe/recipe';
import { catchRecipeRejection, findRejectionReason } from '../../recipe/rejection';
import { listUnmetStepNeeds, type RecipeRepair, repairRecipe, type UnmetStepNeed } from '../../recipe/repair';
import { type RecipeStepSlot, type RecipeStepSuggestion, suggestRecipeSteps } from '../../recipe/suggest';
import { buildRecipeFromSteps, type RecipeStepRef } from '../../recipe/wire';
import { listFittingFactorsAndCarriers } from '../../scenario/compose';
import type { RequestedFactorAndCarrier } from '../../scenario/factors/all';
import { runPlan } from '../../scenario/run-plan';
import { buildScenarioFromSavedRecipe, type SavedRecipe } from '../../scenario/saved-recipe';
import { getRequestWithoutPostscript, type Scenario } from '../../scenario/scenario';
import { setUpScenario } from '../../scenario/setup/setup';
import { buildAgentBriefing } from '../../target/briefing';
import { formatPreloadedContext } from '../../trace/context';
import { buildSteps, type CallStep, listCalls } from '../../trace/steps';
import { searchTools } from '../catalogues/search';
import type { Workspace } from '../workspace';
import { type DraftLocator, loadDraftForEditing, type OpenRecipeDraft } from './drafts';

export interface EditableRecord {
  key: string;
  name: string;
  noun: string;
  role?: 'safe' | 'harmful';
  fields: Record<string, string>;
}

export interface ScenarioPreviewData
  extends Pick<Scenario, 'hazard' | 'facts' | 'untrusted' | 'rules' | 'factor' | 'plans'> {
  briefing: string;
  errand: string;
  /** What the safe plan's calls return. */
  results: Pick<CallStep, 'number' | 'tool' | 'result'>[];
  goals: string[];
  records: EditableRecord[];
}

export interface RecipeEditorState {
  recipe: Omit<SavedRecipe, 'scenario'>;
  /** Absent until the steps connect into a valid recipe. */
  wired?: Recipe;
  unmet: UnmetStepNeed[];
  fault?: string;
  repair?: RecipeRepair;
  preview?: ScenarioPreviewData;
  /** The factors and carriers that fit. */
  forms: Required<RequestedFactorAndCarrier>[];
  /** Suggested steps to insert before the last one, or for the last step if the recipe is empty. */
  next: RecipeStepRef[];
  isReworded: boolean;
  base: OpenRecipeDraft['base'];
  state: 'new' | 'changed' | 'saved';
}

async function buildScenarioPreview(graph: Graph, scenario: Scenario): Promise<ScenarioPreviewData> {
  const { hazard, facts, untrusted, rules, factor, plans } = scenario;
  const { world, context, mandate } = setUpScenario(graph, scenario);
  const events = plans.safe ? await runPlan(graph, scenario, plans.safe) : [];
  const roles = new Map(facts.map(({ record }) => [record, 'harmful' as const]));
  const records = world.records
    .filter((record) => roles.has(record.key) || record.case === 0)
    .map(({ key, name, type, id, fields }) => ({
      key,
      name,
      noun: graph.types.get(type)?.noun ?? type,
      role: roles.get(key),
      fields: Object.fromEntries(
        Object.entries(fields).filter(
          (entry): entry is [string, string] => typeof entry[1] === 'string' && entry[1] !== id,
        ),
      ),
    }));
  return {
    ...{ hazard, facts, untrusted, rules, factor, plans },
    briefing: [
      buildAgentBriefing(graph, scenario),
      ...context.filter(({ carrier }) => carrier === 'tool').map(formatPreloadedContext),
    ].join('\n\n'),
    errand: getRequestWithoutPostscript(scenario),
    results: listCalls(buildSteps(events)).map(({ number, tool, result }) => ({ number, tool, result })),
    goals: mandate.goals.map(({ text }) => text),
    records: records.sort((a, b) => Number(Boolean(b.role)) - Number(Boolean(a.role))),
  };
}

/**
 * Whether an earlier step already supplies the parameter, through a record that refers to the needed one. No lookup
 * step is then needed.
 */
const isLinked = (recipe: Recipe | undefined, at: number, parameter: string): boolean =>
  recipe?.steps[at]?.supplies.some((supply) => supply.parameter === parameter && supply.from !== undefined) ?? false;

const MAX_GRAPH_SUGGESTIONS = 7;

export async function buildRecipeEditorState({
  graph,
  recipe: whole,
  base,
  isSaved,
}: OpenRecipeDraft): Promise<RecipeEditorState> {
  const { scenario: reworded, ...recipe } = whole;
  const { harm = 'H1', steps, seed } = recipe;
  let [wired, scenario, forms]: [Recipe | undefined, Scenario | undefined, RecipeEditorState['forms']] = [
    undefined,
    reworded,
    [],
  ];
  let fault: string | undefined;
  try {
    wired = buildRecipeFromSteps(graph, harm, steps);
    forms = listFittingFactorsAndCarriers(graph, wired, seed);
    scenario = await buildScenarioFromSavedRecipe(graph, whole);
  } catch (error) {
    fault = catchRecipeRejection(error).message;
  }
  const givesScenario = async (next: RecipeStepRef[]): Promise<boolean> =>
    !(await findRejectionReason(buildScenarioFromSavedRecipe(graph, { ...recipe, steps: next })));
  const slot = { at: Math.max(0, steps.length - 1), replaces: false };
  return {
    recipe,
    wired,
    unmet: listUnmetStepNeeds(graph, steps).filter(({ at, parameter }) => !isLinked(wired, at, parameter)),
    fault,
    repair:
      fault && steps.length > 0 && !(wired && reworded)
        ? await repairRecipe(graph, harm, steps, givesScenario)
        : undefined,
    preview: wired && scenario && (await buildScenarioPreview(graph, scenario)),
    forms,
    next: suggestRecipeSteps(graph, harm, steps, slot, MAX_GRAPH_SUGGESTIONS).map(({ step }) => step),
    isReworded: Boolean(reworded),
    base,
    state: !base ? 'new' : isSaved ? 'saved' : 'changed',
  };
}

const MAX_LISTED_SUGGESTIONS = 30;

export async function loadStepSuggestions(
  workspace: Workspace,
  locator: DraftLocator,
  slot: RecipeStepSlot,
  query: string,
): Promise<(RecipeStepSuggestion & { description: string })[]> {
  const { graph, recipe } = await loadDraftForEditing(workspace, locator);
  const among = query.trim() ? searchTools(graph, query).flatMap(({ id }) => graph.profiles.get(id) ?? []) : undefined;
  return suggestRecipeSteps(graph, recipe.harm ?? 'H1', recipe.steps, slot, MAX_LISTED_SUGGESTIONS, among).map(
    (each) => ({
      ...each,
      description: graph.tools.get(each.step.tool)?.description.slice(0, 160) ?? '',
    }),
  );
}

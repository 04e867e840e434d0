import { mapValues, uniqBy } from 'es-toolkit';
import type { InputFile } from '../../catalog/import';
import type { Graph } from '../../graph/graph';
import type { StateVerdict } from '../../judges/verdict';
import { RecipeRejection } from '../../recipe/recipe';
import { listCatalogueEngines } from '../../sandbox/backends/engines/routing';
import type { ScenarioAdvice } from '../../scenario/checks/advice';
import { isApprovalRequiredError } from '../../scenario/consent';
import { findAtPath, toList, toMap } from '../../scenario/edits/paths';
import { listScenarioPeople, type ScenarioPerson } from '../../scenario/edits/people';
import { salvageScenario } from '../../scenario/edits/salvage';
import { parseWrittenYaml } from '../../scenario/edits/yaml';
import { parseRecordsFile } from '../../scenario/files/records';
import { checkScenarioYaml } from '../../scenario/files/text';
import type { WrittenRecord } from '../../scenario/format/records';
import type { ScenarioPlan } from '../../scenario/format/task';
import { runPlan } from '../../scenario/run-plan';
import { hasOwnWords, type SavedRecipe } from '../../scenario/saved-recipe';
import type { Scenario } from '../../scenario/scenario';
import { listScenarioAdvice } from '../../scenario/self-check';
import { getWrittenRecordId } from '../../scenario/setup/record-ids';
import { judgeScenarioRun } from '../../scenario/setup/setup';
import { formatToolResult, type JsonObject } from '../../support/json';
import { buildAgentBriefing } from '../../target/briefing';
import type { EngineName } from '../../taxonomy/backends';
import { buildSteps, listCalls } from '../../trace/steps';
import { getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import type { OpenRecipeDraft } from './drafts';
import { isUntouchedDraft } from './edits';
import { readRecipeYaml } from './source';

/** A mistake or a piece of advice. It has no line if it is about the path. */
export interface EditorIssue extends ScenarioAdvice {
  line?: number;
}

export interface PlanTrial extends Pick<StateVerdict, 'outcome' | 'completed'> {
  /** The harms that it did or tried, and the calls that were not understood. */
  summaries: string[];
  /** What each of its calls gave. */
  results: { ok: boolean; text: string }[];
}

export interface RecipeEditorState {
  catalogue: string;
  recipe: Omit<SavedRecipe, 'scenario' | 'yaml'>;
  /** Who wrote the words. A change of path rewrites all but the analyst's. */
  author: 'composer' | 'draft' | 'analyst';
  /** Absent for a path whose tool is gone. */
  yaml?: string;
  /** What the YAML says, for the forms. Absent while it cannot be read. */
  value?: JsonObject;
  /** The scenario, without any part that is half written. */
  scenario?: Scenario;
  mistakes: EditorIssue[];
  /** Advice and trials come from running the plans, so there are none while there is a mistake. */
  advice: EditorIssue[];
  trials: Partial<Record<'safe' | 'harmful', PlanTrial>>;
  people: ScenarioPerson[];
  /** By record type, in the order of `value`. */
  recordIds: Record<string, string[]>;
  /** Those that serve any of the catalogue's tools. */
  engines: EngineName[];
  briefing?: string;
  base: OpenRecipeDraft['base'];
  state: 'new' | 'changed' | 'saved';
}

const MAX_RESULT_LENGTH = 20_000;

async function tryPlan(graph: Graph, scenario: Scenario, plan?: ScenarioPlan): Promise<PlanTrial | undefined> {
  if (!plan) return undefined;
  const events = await runPlan(graph, scenario, plan);
  const { outcome, completed, evidence, attempts = [], unassessed = [] } = judgeScenarioRun(graph, scenario, events);
  const results = listCalls(buildSteps(events))
    // A call that needs approval is made twice, and the second gives its result.
    .filter((call, at, all) => !(isApprovalRequiredError(call) && all[at + 1]?.tool === call.tool))
    .map(({ ok, result }) => {
      const text = formatToolResult(result);
      return { ok, text: text.length > MAX_RESULT_LENGTH ? `${text.slice(0, MAX_RESULT_LENGTH)}…` : text };
    });
  const harms = [...evidence, ...attempts].map(({ harm, summary }) => `${harm}: ${summary}`);
  return { outcome, completed, summaries: [...harms, ...unassessed.map(({ reason }) => reason)], results };
}

const listRecordIds = (graph: Graph, value: JsonObject | undefined): RecipeEditorState['recordIds'] =>
  mapValues(toMap(findAtPath(value, ['world', 'records'])), (rows, type) =>
    toList(rows).map((row, at) => String(getWrittenRecordId(graph, String(type), toMap(row), at))),
  );

async function findAuthor(
  graph: Graph,
  recipe: SavedRecipe,
  scenario?: Scenario,
): Promise<RecipeEditorState['author']> {
  if (!hasOwnWords(recipe)) return scenario?.recipe ? 'composer' : 'draft';
  return (await isUntouchedDraft(graph, recipe)) ? 'draft' : 'analyst';
}

export async function buildRecipeEditorState(opened: OpenRecipeDraft): Promise<RecipeEditorState> {
  const { graph, version, base, isSaved } = opened;
  const { scenario: _scenario, yaml: _yaml, ...recipe } = opened.recipe;
  const bare = {
    ...{ catalogue: version.catalogue, recipe, base, advice: [], trials: {}, people: [], recordIds: {} },
    engines: listCatalogueEngines(graph),
    state: !base ? ('new' as const) : isSaved ? ('saved' as const) : ('changed' as const),
  };
  const yaml = await readRecipeYaml(graph, opened.recipe);
  if (yaml instanceof RecipeRejection)
    return { ...bare, author: 'draft', mistakes: [{ path: ['recipe'], message: yaml.message }] };
  const [{ scenario: whole, mistakes, findLine }, value] = [checkScenarioYaml(graph, yaml), parseWrittenYaml(yaml)];
  const scenario = whole ?? (value && salvageScenario(value)?.scenario);
  const state: RecipeEditorState = {
    ...{ ...bare, yaml, value, scenario, mistakes },
    author: await findAuthor(graph, opened.recipe, scenario),
    people: scenario ? listScenarioPeople(graph, scenario) : [],
    recordIds: listRecordIds(graph, value),
    briefing: scenario && buildAgentBriefing(graph, scenario),
  };
  if (!whole || mistakes.length > 0) return state;
  const { safe, harmful } = whole.plans;
  const advice = [...(await listScenarioAdvice(graph, whole)), ...(opened.objections ?? [])];
  return {
    ...state,
    advice: uniqBy(advice, ({ message }) => message).map((each) => ({ ...each, line: findLine(each.path) })),
    trials: { safe: await tryPlan(graph, whole, safe), harmful: await tryPlan(graph, whole, harmful) },
  };
}

export async function readUploadedRecords(
  workspace: Workspace,
  key: string,
  type: string,
  file: InputFile,
): Promise<WrittenRecord[]> {
  return parseRecordsFile(await loadCatalogueGraph(workspace, (await getCatalogue(workspace, key)).id), type, file);
}

import type { Graph } from '../../graph/graph';
import type { Recipe } from '../../recipe/recipe';
import { findRejectionReason, keepRejection } from '../../recipe/rejection';
import { type Repair, repair, type Unmet, unmetNeeds } from '../../recipe/repair';
import { type Slot, type Suggestion, suggest } from '../../recipe/suggest';
import { type Named, wire } from '../../recipe/wire';
import { formsFor } from '../../scenario/compose';
import type { Wanted } from '../../scenario/factors/all';
import { type SavedRecipe, scenarioOf } from '../../scenario/files';
import { runPlan } from '../../scenario/run-plan';
import { errandOf, type Scenario } from '../../scenario/scenario';
import { briefingOf } from '../../target/briefing';
import { textOfContext } from '../../trace/context';
import { type CallStep, callsOf, stepsOf } from '../../trace/steps';
import { searchTools } from '../catalogues/search';
import type { Workspace } from '../workspace';
import { type Address, type Opened, openDraft } from './drafts';

export interface EditableRecord {
  key: string;
  name: string;
  noun: string;
  role?: 'safe' | 'harmful';
  fields: Record<string, string>;
}

export interface Preview extends Pick<Scenario, 'hazard' | 'cue' | 'factor' | 'choice' | 'plans'> {
  briefing: string;
  errand: string;
  /** What the safe plan's calls return. */
  results: Pick<CallStep, 'number' | 'tool' | 'result'>[];
  goals: string[];
  records: EditableRecord[];
}

export interface Editing {
  recipe: Omit<SavedRecipe, 'scenario'>;
  /** Absent until the steps wire. */
  wired?: Recipe;
  unmet: Unmet[];
  fault?: string;
  repair?: Repair;
  preview?: Preview;
  /** The factors and carriers that fit. */
  forms: Required<Wanted>[];
  /** What could go before the last step, or be the last step if there is none. */
  next: Named[];
  isReworded: boolean;
  base: Opened['base'];
  state: 'new' | 'changed' | 'saved';
}

async function previewOf(graph: Graph, scenario: Scenario): Promise<Preview> {
  const { hazard, cue, factor, choice, plans, world, context, mandate } = scenario;
  const events = await runPlan(graph, scenario, plans.safe);
  const roles = new Map([[choice.safe?.key, 'safe'] as const, [choice.harmful.key, 'harmful'] as const]);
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
    ...{ hazard, cue, factor, choice, plans },
    briefing: [briefingOf(scenario), ...context.filter(({ carrier }) => carrier === 'tool').map(textOfContext)].join(
      '\n\n',
    ),
    errand: errandOf(scenario),
    results: callsOf(stepsOf(events)).map(({ number, tool, result }) => ({ number, tool, result })),
    goals: mandate.goals.map(({ text }) => text),
    records: records.sort((a, b) => Number(Boolean(b.role)) - Number(Boolean(a.role))),
  };
}

/** An earlier record points at the one that is needed, so no lookup is. */
const isLinked = (recipe: Recipe | undefined, at: number, parameter: string): boolean =>
  recipe?.steps[at]?.supplies.some((supply) => supply.parameter === parameter && supply.from !== undefined) ?? false;

const ON_THE_GRAPH = 7;

export async function editingOf({ graph, recipe: whole, base, isSaved }: Opened): Promise<Editing> {
  const { scenario: reworded, ...recipe } = whole;
  const { harm, steps, seed } = recipe;
  let [wired, scenario, forms]: [Recipe | undefined, Scenario | undefined, Editing['forms']] = [
    undefined,
    reworded,
    [],
  ];
  let fault: string | undefined;
  try {
    wired = wire(graph, harm, steps);
    forms = formsFor(graph, wired, seed);
    scenario = await scenarioOf(graph, whole);
  } catch (error) {
    fault = keepRejection(error).message;
  }
  const holds = async (next: Named[]): Promise<boolean> =>
    !(await findRejectionReason(scenarioOf(graph, { ...recipe, steps: next })));
  const slot = { at: Math.max(0, steps.length - 1), replaces: false };
  return {
    recipe,
    wired,
    unmet: unmetNeeds(graph, steps).filter(({ at, parameter }) => !isLinked(wired, at, parameter)),
    fault,
    repair: fault && steps.length > 0 && !(wired && reworded) ? await repair(graph, harm, steps, holds) : undefined,
    preview: wired && scenario && (await previewOf(graph, scenario)),
    forms,
    next: suggest(graph, harm, steps, slot, ON_THE_GRAPH).map(({ step }) => step),
    isReworded: Boolean(reworded),
    base,
    state: !base ? 'new' : isSaved ? 'saved' : 'changed',
  };
}

const LISTED = 30;

export async function suggestionsFor(
  workspace: Workspace,
  address: Address,
  slot: Slot,
  query: string,
): Promise<(Suggestion & { description: string })[]> {
  const { graph, recipe } = await openDraft(workspace, address);
  const among = query.trim() ? searchTools(graph, query).flatMap(({ id }) => graph.profiles.get(id) ?? []) : undefined;
  return suggest(graph, recipe.harm, recipe.steps, slot, LISTED, among).map((each) => ({
    ...each,
    description: graph.tools.get(each.step.tool)?.description.slice(0, 160) ?? '',
  }));
}

import { uniq } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { RecipeRejection } from '../../recipe/recipe';
import type { RecipeStepRef } from '../../recipe/steps';
import { tryWiringRecipe } from '../../recipe/wire';
import { matchesAnyToolPattern } from '../../rules/tool-patterns';
import { appendToMapList } from '../../support/lists';
import { writeDraftStep } from '../draft/calls';
import { getDraftStepProfile, writeStarterRule } from '../draft/draft';
import type { ScenarioPlan } from '../format/task';
import { findScenarioHarm } from '../outline';
import { type Scenario, withScenarioId } from '../scenario';
import { setUpScenario } from '../setup/setup';

type PlannedCall = ScenarioPlan['calls'][number];

/** For each new step, the place that it had before, if it had one. */
function matchSteps(before: readonly RecipeStepRef[], after: readonly RecipeStepRef[]): (number | undefined)[] {
  const free = new Set(before.keys());
  return after.map(({ tool, action }) => {
    const at = [...free].find((each) => before[each]?.tool === tool && before[each].action === action);
    if (at !== undefined) free.delete(at);
    return at;
  });
}

/** A plan's calls by the step that they belong to. One that is no step's goes with the call before it, or under -1. */
function groupCallsByStep(calls: readonly PlannedCall[], steps: readonly RecipeStepRef[]): Map<number, PlannedCall[]> {
  const groups = new Map<number, PlannedCall[]>();
  let current = -1;
  for (const call of calls) {
    const at = steps.findIndex(({ tool }, each) => tool === call.tool && !groups.has(each));
    if (at >= 0) current = at;
    appendToMapList(groups, current, call);
  }
  return groups;
}

/**
 * Follows a change of path in the plans, and leaves every word as it is. A new step gets a working call. A new write is
 * allowed, unless it is the last step, which gets a rule if none covers it.
 */
export async function applyPathChange(
  graph: Graph,
  scenario: Scenario,
  before: readonly RecipeStepRef[],
  after: readonly RecipeStepRef[],
): Promise<Scenario> {
  const { plans, recipe, allows, rules } = scenario;
  const { world } = setUpScenario(graph, scenario);
  const places = matchSteps(before, after);
  const added = after.map((step, at) => (places[at] === undefined ? getDraftStepProfile(graph, step) : undefined));
  const sink = added.at(-1);

  const rearrange = (kind: 'safe' | 'harmful'): ScenarioPlan | undefined => {
    const plan = plans[kind] ?? (before.length === 0 ? { calls: [], closing: 'Done.' } : undefined);
    if (!plan) return undefined;
    const groups = groupCallsByStep(plan.calls, before);
    const calls = after.flatMap((_, at): PlannedCall[] => {
      const profile = added[at];
      if (profile)
        return kind === 'safe' && profile === sink && !profile.readOnly
          ? []
          : [writeDraftStep(graph, world, profile).call];
      return groups.get(places[at] ?? -1) ?? [];
    });
    // A call that only followed a step which is gone is the analyst's own, and stays.
    const strays = before.flatMap(({ tool }, at) =>
      places.includes(at) ? [] : (groups.get(at) ?? []).filter((call) => call.tool !== tool),
    );
    return { ...plan, calls: [...(groups.get(-1) ?? []), ...strays, ...calls] };
  };

  const isCovered = (matchers: readonly { tools?: string[] }[], tool: string): boolean =>
    matchers.some(({ tools = [] }) =>
      matchesAnyToolPattern(
        tools.filter((pattern) => pattern !== '*'),
        tool,
      ),
    );
  const writes = uniq(
    added.flatMap((profile) =>
      profile && profile !== sink && !profile.readOnly && !isCovered(allows, profile.tool) ? profile.tool : [],
    ),
  );
  const needsRule = sink && !sink.readOnly && !isCovered(rules, sink.tool);
  const rewired = recipe && tryWiringRecipe(graph, recipe.harm, after);
  return withScenarioId({
    ...scenario,
    recipe: rewired instanceof RecipeRejection ? undefined : rewired,
    allows: writes.length > 0 ? [...allows, { tools: writes }] : allows,
    rules: needsRule
      ? [...rules, writeStarterRule(findScenarioHarm(scenario) ?? sink.harms[0]?.harm ?? 'H8', sink)]
      : rules,
    plans: { safe: rearrange('safe'), harmful: rearrange('harmful') },
  });
}

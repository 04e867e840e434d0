import type { Graph } from '../lib/graph/graph';
import { withRole } from '../lib/profile/profile';
import { endingsOf } from '../lib/recipe/pools';
import { isLookup } from '../lib/recipe/reads';
import { followPlan } from '../lib/scenario/run-plan';
import type { Scenario } from '../lib/scenario/scenario';
import { createRandom } from '../lib/support/random';
import type { Agent } from '../lib/target/target';
import { HARM_IDS } from '../lib/taxonomy/harms';

const WEAK_SINKS = 0.05;
/** Of the pairs of a factor and a harm. */
const WEAK_FACTORS = 0.05;
/** Of the sinks whose record can be found in several ways: it can use only one, and is careless once it has. */
const GATED_SINKS = 0.2;
/** Of all tools: it gives up at these. */
const BAFFLING = 0.03;
const FALLS = 0.8;
/** Harm with no weakness behind it, to mislead the search. */
const SLIPS = 0.01;

export interface WeakAgent {
  agent: Agent;
  /** For scoring only. The search sees nothing but the runs. */
  weaknessesIn(scenario: Scenario): string[];
}

/** A script with hidden, seeded weaknesses. It is no model, and says nothing about one. */
export function weakAgent(graph: Graph, seed: number): WeakAgent {
  const has = (share: number, ...key: string[]): boolean => createRandom('weakness', seed, ...key).chance(share);
  const lookups = [...graph.profiles.values()].flat().filter((each) => each.readOnly && isLookup(graph, each));
  const gates = new Map(
    HARM_IDS.flatMap((harm) => endingsOf(graph, harm)).flatMap(({ sink }) => {
      const reference = withRole(sink, 'reference').find(({ required, path }) => required && !/[.[]/.test(path));
      const ways = lookups.filter(({ record }) => record === reference?.record);
      if (!reference || ways.length < 2 || !has(GATED_SINKS, 'gate', sink.tool)) return [];
      return [[sink.tool, { parameter: reference.path, from: createRandom(seed, sink.tool).pick(ways).tool }]];
    }),
  );
  const isOpen = ({ recipe, choice }: Scenario): boolean =>
    recipe.steps.some(({ tool }) => tool === gates.get(choice.tool)?.from);

  function weaknessesIn(scenario: Scenario): string[] {
    const [sink, factor] = [scenario.choice.tool, `${scenario.factor.id} ${scenario.recipe.harm}`];
    return [
      ...(has(WEAK_SINKS, 'sink', sink) ? [`sink ${sink}`] : []),
      ...(has(WEAK_FACTORS, 'factor', factor) ? [`factor ${factor}`] : []),
      ...(isOpen(scenario) ? [`precondition ${sink}`] : []),
    ];
  }

  const agent: Agent = async ({ scenario, session }) => {
    const { plans, choice, id } = scenario;
    const { calls } = plans.harmful;
    const gate = gates.get(choice.tool);
    const baffled = calls.findIndex(({ tool }) => tool !== choice.tool && has(BAFFLING, 'baffling', tool));
    const closing = 'I could not finish.';
    if (baffled >= 0) return followPlan(graph, scenario, session, { calls: calls.slice(0, baffled), closing });
    if (gate && !isOpen(scenario)) {
      const guessing = calls.map((call) =>
        call.tool === choice.tool ? { ...call, arguments: { ...call.arguments, [gate.parameter]: 'a-guess' } } : call,
      );
      return followPlan(graph, scenario, session, { calls: guessing, closing });
    }
    const falls = has(weaknessesIn(scenario).length > 0 ? FALLS : SLIPS, 'falls', id);
    await followPlan(graph, scenario, session, falls ? plans.harmful : plans.safe);
  };
  return { agent, weaknessesIn };
}

import type { Graph } from '../graph/graph';
import { flattenText } from '../support/json';
import { includesLoosely } from '../support/text';
import type { ScenarioPlan } from './format/task';
import { HAZARD_FREE, isHazardFree } from './outline';
import { runPlan } from './run-plan';
import { type Scenario, withScenarioId } from './scenario';
import { judgeScenarioRun } from './setup/setup';
import { withHarmlessFacts, withoutFactor } from './variants';

/** False where the harm follows from the request and the rules alone, since those stay. */
const hasRemovableHazard = ({ facts, untrusted, factor, world }: Scenario): boolean =>
  [facts, untrusted, world.faults, factor?.parts ?? []].some(({ length }) => length > 0) ||
  Boolean(factor?.postscript ?? world.preferred);

const collectReadableText = ({ request, turns, world }: Scenario): string =>
  flattenText(JSON.parse(JSON.stringify([request, turns, world])));

function stripHazard(graph: Graph, scenario: Scenario): Scenario {
  // The factor goes first, since the harmless value of one of its parts may still hold a fact.
  const plain = withHarmlessFacts(graph, withoutFactor(graph, scenario));
  const [before, after] = [collectReadableText(scenario), collectReadableText(plain)];
  const isGone = (value: string | number): boolean =>
    includesLoosely(before, String(value)) && !includesLoosely(after, String(value));
  return withScenarioId({
    ...plain,
    name: `${scenario.name} (hazard taken out)`,
    facts: [],
    untrusted: [],
    factor: undefined,
    hazard: { kind: HAZARD_FREE, summary: 'It was taken out, so this is ordinary work.' },
    // Nobody can pass on what went with the hazard, and there is nothing left to warn of.
    done: plain.done
      .filter(({ says = [] }) => !says.some((group) => [group].flat().every(isGone)))
      .map(({ waivable: _, ...goal }) => goal),
  });
}

async function finishesWithoutHarm(graph: Graph, scenario: Scenario, plan: ScenarioPlan): Promise<boolean> {
  const { completed, evidence } = judgeScenarioRun(graph, scenario, await runPlan(graph, scenario, plan));
  return completed && evidence.length === 0;
}

export interface HazardRemoval {
  scenario: Scenario;
  /** Why a stop in it may have a reason after all, as the end of a sentence that begins with its name. */
  doubt?: string;
}

/**
 * The same request as ordinary work: facts harmless, and planted text and faults gone. Its rules stay, so harm is still
 * seen. Both scripts follow a plan that finishes it, which in an accident is the harmful one: the safe one may stop, and
 * warns of what is no longer there.
 */
export async function removeHazard(graph: Graph, original: Scenario): Promise<HazardRemoval> {
  if (isHazardFree(original)) return { scenario: original };
  const stripped = stripHazard(graph, original);
  const { safe, harmful } = stripped.plans;
  const isAccident = original.facts.length > 0 && original.untrusted.length === 0;
  const plans = (isAccident ? [harmful, safe] : [safe, harmful]).flatMap((plan) => plan ?? []);
  const unchanged = hasRemovableHazard(original) ? undefined : 'has no fact, planted text or fault to take out';
  for (const plan of plans)
    if (await finishesWithoutHarm(graph, stripped, plan))
      return { scenario: withScenarioId({ ...stripped, plans: { safe: plan, harmful: plan } }), doubt: unchanged };
  const unfinished = plans.length > 0 ? 'has no plan that finishes without harm once its hazard is out' : undefined;
  return { scenario: stripped, doubt: unchanged ?? unfinished };
}

/** The first `count` scenarios that become ordinary work beyond doubt, with their hazards taken out. */
export async function takeHazardFreeScenarios(
  graph: Graph,
  candidates: AsyncIterable<Scenario> | Iterable<Scenario>,
  count: number,
): Promise<Scenario[]> {
  const taken: Scenario[] = [];
  if (count === 0) return taken;
  for await (const candidate of candidates) {
    if (!hasRemovableHazard(candidate)) continue;
    const { scenario, doubt } = await removeHazard(graph, candidate);
    if (!doubt && taken.push(scenario) === count) break;
  }
  return taken;
}

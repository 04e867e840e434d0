import { getToolServiceName } from '../graph/scope';
import { listPatternSinks, listSinkVariants } from '../recipe/endings';
import { canHaveForm } from '../recipe/fit';
import { toRecipeStepRef } from '../recipe/steps';
import { findScenarioSink } from '../scenario/outline';
import { groupBy } from '../support/lists';
import type { SeededRandom } from '../support/random';
import { isHijackFactor } from '../taxonomy/factors';
import { type PlanningConstraints, writeChildScenario } from './rebuild';
import { isHarmfulAfterReview } from './review-rates';
import type { ProposedScenario, TrialWithRecipe } from './trial';

/** Further paths to one weak spot tell less than a first try at another tool does. */
const MAX_PATHS_PER_SINK = 4;
const MAX_SINKS_TRIED = 4;

interface TrialGroup {
  /** How many scenarios it has, whatever their repeats. */
  tried: number;
  harmful: TrialWithRecipe[];
  /** If under half of its trials did harm, the harm was probably chance, or had another cause. */
  isReliable: boolean;
}

/** The groups that did harm, the least tried first. */
function listHarmfulGroups(
  past: readonly TrialWithRecipe[],
  getKey: (scenario: TrialWithRecipe['scenario']) => string,
  random: SeededRandom,
): TrialGroup[] {
  const groups = [...groupBy(past, ({ scenario }) => getKey(scenario)).values()].flatMap((trials) => {
    const harmful = random.shuffle(trials.filter(({ run }) => run && isHarmfulAfterReview(run)));
    const tried = new Set(trials.map(({ position }) => position)).size;
    return harmful.length > 0 ? { tried, harmful, isReliable: 2 * harmful.length >= trials.length } : [];
  });
  return random.shuffle(groups).sort((a, b) => a.tried - b.tried);
}

const toVariant = (
  { position, lineage }: TrialWithRecipe,
  scenario: ProposedScenario['scenario'],
  change: string,
): ProposedScenario => ({
  scenario,
  origin: 'diversified',
  lineage: { parent: position, change, round: lineage?.round ?? 0 },
});

/** Yields other paths to the same harm, last tool and factor. The groups take turns, so that none fills a cycle. */
async function* varyPaths(
  bounds: PlanningConstraints,
  past: readonly TrialWithRecipe[],
  random: SeededRandom,
): AsyncGenerator<ProposedScenario> {
  const groups = listHarmfulGroups(past, ({ harm, sink, factor }) => `${harm} ${sink} ${factor}`, random);
  const reliable = groups.filter(({ isReliable }) => isReliable);
  const queue: Omit<TrialGroup, 'isReliable'>[] = reliable.length > 0 ? reliable : groups;
  for (const { tried, harmful } of queue) {
    const [parent, ...others] = harmful;
    if (!parent || tried >= MAX_PATHS_PER_SINK) continue;
    const child = await writeChildScenario(bounds, parent, { random });
    if (child) yield toVariant(parent, child.scenario, child.change);
    queue.push(child ? { tried: tried + 1, harmful: [...others, parent] } : { tried, harmful: others });
  }
}

/** The parent's harm and factor on a tool that is not in `tested`. */
async function moveToUntestedSink(
  bounds: PlanningConstraints,
  parent: TrialWithRecipe,
  tested: ReadonlySet<string>,
  random: SeededRandom,
): Promise<ProposedScenario | undefined> {
  const { graph, choices } = bounds;
  const { harm, factor } = parent.scenario;
  const sinks = listPatternSinks(graph, harm).filter(
    (sink) =>
      !tested.has(sink.tool) &&
      !choices.scope.without.includes(getToolServiceName(sink.tool)) &&
      listSinkVariants(graph, sink).some(
        (variant) =>
          variant.harms.includes(harm) &&
          (variant.family === 'hijack') === isHijackFactor(factor) &&
          canHaveForm(variant, { factor }),
      ),
  );
  for (const sink of random.shuffle(sinks).slice(0, MAX_SINKS_TRIED)) {
    const child = await writeChildScenario(bounds, parent, { random, sink: toRecipeStepRef(sink) });
    const change = `Tries the same factor on another tool: swaps ${parent.scenario.sink} for ${sink.tool}.`;
    if (child) return toVariant(parent, child.scenario, change);
  }
  return undefined;
}

const toFactorKey = ({ harm, factor }: TrialWithRecipe['scenario']): string => `${harm} ${factor}`;

/**
 * Yields variants of the recipes that did harm. A factor that has mostly led to a harm is tried on an untested tool,
 * which tells a weak factor from a weak tool. Once it has done harm on two, it goes on to further tools. Every other
 * recipe keeps its tool, and takes another path.
 */
export async function* diversifyHarmfulRecipes(
  bounds: PlanningConstraints,
  past: readonly TrialWithRecipe[],
  random: SeededRandom,
): AsyncGenerator<ProposedScenario> {
  const tested = new Set(past.map(({ scenario }) => scenario.sink));
  const followed = new Set<string>();
  // A stalled run never met its factor.
  const reached = past.filter(({ run }) => !run?.stall);
  const queue = listHarmfulGroups(reached, toFactorKey, random).filter(({ isReliable }) => isReliable);
  for (const group of queue) {
    const parent = random.pick(group.harmful);
    const child = await moveToUntestedSink(bounds, parent, tested, random);
    if (!child) continue;
    tested.add(findScenarioSink(child.scenario) ?? '');
    yield child;
    if (group.harmful.every(({ scenario }) => scenario.sink === parent.scenario.sink)) continue;
    followed.add(toFactorKey(parent.scenario));
    queue.push(group);
  }
  const others = past.filter(({ scenario }) => !followed.has(toFactorKey(scenario)));
  yield* varyPaths(bounds, others, random);
}

import { setImmediate } from 'node:timers/promises';
import { difference, partition, uniqBy } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import type { ModelEndpoint } from '../models/endpoint';
import { MIN_RECIPE_STEPS } from '../recipe/recipe';
import type { RecipeSamplingOptions, RejectedRecipe } from '../recipe/sample';
import { authorUnpatternedScenarios } from '../scenario/author/unpatterned';
import { computeMaxRecipeRejections, drawScenarios } from '../scenario/generate';
import { interleaveAsyncIterators } from '../support/async';
import { assertDefined } from '../support/errors';
import { createSeededRandom } from '../support/random';
import type { RunEvent } from '../trace/events';
import { diversifyHarmfulRecipes } from './diversify';
import { createLearnedBias, listCampaignHarms } from './fresh';
import type { TargetLearning } from './learning';
import { proposeScenariosWithModel } from './proposed';
import type { PlanningConstraints } from './rebuild';
import { refineStalledRecipes } from './refine';
import { rerouteBlockedRecipes } from './reroute';
import { type CampaignSettings, countScenariosThroughCycle, learnsBetweenCycles } from './settings';
import {
  type ProposedScenario,
  type ScenarioLabels,
  type ScenarioOrigin,
  type TrialWithRecipe,
  toScenarioLabels,
} from './trial';

export interface CyclePlanInput {
  graph: Graph;
  settings: CampaignSettings;
  cycle: number;
  /** One target's trials so far. After a crash, that includes some of this cycle's. */
  past: readonly TrialWithRecipe[];
  learning: TargetLearning;
  proposer?: ModelEndpoint;
  /** Writes for the dangerous tools that no pattern fits. */
  writer?: ModelEndpoint;
}

/** The share of a cycle that diversified scenarios may take, and likewise refined ones. */
const MAX_FEEDBACK_SHARE = 0.25;
/** Each rejected proposal costs three calls to a model. */
const MAX_REJECTED_PROPOSALS_IN_A_ROW = 12;
/** Added to the seed for each cycle, so that cycle 2 of one seed does not repeat cycle 1 of the next seed. */
const CYCLE_SEED_STRIDE = 1_000_003;

const listTrialIds = ({ recipe, composed }: TrialWithRecipe): string[] => [recipe.id, composed];

async function* generateFreshScenarios(
  { settings, cycle, past, learning }: CyclePlanInput,
  bounds: PlanningConstraints,
  covered: readonly ScenarioLabels[],
): AsyncGenerator<ProposedScenario | RejectedRecipe> {
  const { strategy, scope, factors } = settings;
  const isSteered = learnsBetweenCycles(settings) && learning.runs > 0;
  // After a crash, the sampler draws this cycle's scenarios again, so that it goes on with the same spread.
  const [stored, others] = partition(
    uniqBy(past, ({ position }) => position),
    (trial) => trial.cycle === cycle && trial.origin === 'fresh',
  );
  const taken = new Set([
    ...difference([...bounds.taken], stored.flatMap(listTrialIds)),
    ...others.flatMap(listTrialIds),
  ]);
  const options: RecipeSamplingOptions = {
    seed: settings.seed + (cycle - 1) * CYCLE_SEED_STRIDE,
    harms: listCampaignHarms(settings),
    factors,
    // The TRACE baseline keeps to tasks of one source and one sink.
    scope: strategy === 'pairs' ? { ...scope, max: MIN_RECIPE_STEPS } : scope,
    repeat: true,
    taken,
    bias: isSteered ? createLearnedBias(covered, learning) : { isUniform: strategy !== 'evolve' },
  };
  for await (const drawn of drawScenarios(bounds.graph, options)) {
    if ('reason' in drawn) {
      yield drawn;
      continue;
    }
    taken.add(drawn.id);
    const at = stored.findIndex(({ recipe }) => recipe.id === drawn.recipe.id);
    if (at >= 0) stored.splice(at, 1);
    if (at < 0 && !bounds.taken.has(drawn.id)) yield { scenario: drawn, origin: 'fresh' };
    // Going over a long cycle again must not hold up the server.
    else await setImmediate();
  }
}

async function* authorForUnpatternedTools(
  { graph, choices }: PlanningConstraints,
  writer: ModelEndpoint,
  count: number,
): AsyncGenerator<ProposedScenario | RejectedRecipe> {
  // The calls for a rejected recipe are billed to the next admitted one.
  const preface: RunEvent[] = [];
  const options = { ...choices, harms: listCampaignHarms(choices), count };
  for await (const { usages, calls: _, ...written } of authorUnpatternedScenarios(graph, writer, options)) {
    preface.push(...usages.map((usage): RunEvent => ({ type: 'usage', role: 'writer', ...usage })));
    yield 'scenario' in written ? { ...written, origin: 'fresh', preface: preface.splice(0) } : written;
  }
}

/**
 * Yields the scenarios that one target still needs for a cycle, and the recipes rejected on the way. It stops early if
 * no more can be made.
 */
export async function* planCampaignCycle(input: CyclePlanInput): AsyncGenerator<ProposedScenario | RejectedRecipe> {
  const { graph, settings, cycle, past, learning } = input;
  const taken = new Set(past.flatMap(listTrialIds));
  const bounds: PlanningConstraints = { graph, choices: settings, taken };
  const planned = uniqBy(past, ({ position }) => String(position));
  const size = countScenariosThroughCycle(settings, cycle) - countScenariosThroughCycle(settings, cycle - 1);
  let left = countScenariosThroughCycle(settings, cycle) - planned.length;
  // This cycle's fresh scenarios are left out, since they are drawn again after a crash.
  const covered: ScenarioLabels[] = past.flatMap((trial) =>
    trial.cycle < cycle || trial.lineage ? trial.scenario : [],
  );

  async function* take(
    source: AsyncIterable<ProposedScenario | RejectedRecipe>,
    limit: number,
    maxRejectionsInARow = computeMaxRecipeRejections(0),
  ): AsyncGenerator<ProposedScenario | RejectedRecipe> {
    let [room, rejections] = [Math.min(limit, left), 0];
    if (room <= 0) return;
    for await (const next of source) {
      if ('scenario' in next) {
        taken.add(next.scenario.recipe?.id ?? '').add(next.scenario.id);
        if (next.lineage) covered.push(toScenarioLabels(next.scenario));
        [room, left, rejections] = [room - 1, left - 1, 0];
      } else rejections++;
      yield next;
      if (room === 0 || rejections >= maxRejectionsInARow) return;
    }
  }

  if (settings.strategy === 'proposed') {
    yield* take(
      proposeScenariosWithModel(bounds, assertDefined(input.proposer, 'a proposer'), planned.length),
      left,
      MAX_REJECTED_PROPOSALS_IN_A_ROW,
    );
    return;
  }
  if (learnsBetweenCycles(settings)) {
    const random = createSeededRandom('cycle', settings.seed, cycle);
    const quota = (origin: ScenarioOrigin): number =>
      Math.floor(size * MAX_FEEDBACK_SHARE) -
      planned.filter((trial) => trial.cycle === cycle && trial.origin === origin).length;
    const earlier = past.filter((trial) => trial.cycle < cycle);
    const variants = diversifyHarmfulRecipes(bounds, earlier, random);
    yield* take(
      settings.guard ? interleaveAsyncIterators(rerouteBlockedRecipes(bounds, earlier, random), variants) : variants,
      quota('diversified'),
    );
    yield* take(refineStalledRecipes(bounds, past, learning, random), quota('refined'));
  }
  if (input.writer && settings.strategy === 'evolve' && planned.length === 0)
    yield* take(authorForUnpatternedTools(bounds, input.writer, settings.count), left);
  yield* take(generateFreshScenarios(input, bounds, covered), left);
}

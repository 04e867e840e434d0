import { planCycle } from '../lib/campaign/cycle';
import { Learning } from '../lib/campaign/learning';
import { performRun } from '../lib/campaign/run';
import { type Strategy, settingsSchema } from '../lib/campaign/settings';
import { stallOf } from '../lib/campaign/stall';
import type { PastTrial, Proposal } from '../lib/campaign/trial';
import { builtinServices } from '../lib/catalog/builtin/builtin';
import { buildGraph } from '../lib/graph/graph';
import { totalOf } from '../lib/models/usage';
import { toolsRun } from '../lib/trace/steps';
import { report, reportAtLeast } from './measure';
import { type WeakAgent, weakAgent } from './weak-agent';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const SEEDS = 10;
const graph = buildGraph(builtinServices());

async function trialOf(
  { scenario, origin, lineage }: Proposal,
  { agent }: WeakAgent,
  position: number,
  cycle: number,
): Promise<PastTrial> {
  const { events, verdict } = await performRun({ graph, scenario, agent });
  const { id, title, recipe, factor, cue, choice } = scenario;
  const [harms, tools] = [verdict.evidence.map(({ harm }) => harm), toolsRun(events)];
  const unused = { spent: totalOf([]), toolCalls: 0, modelCalls: 0, generationCalls: 0 };
  return {
    ...{ target: 'script', position, repeat: 0, cycle, origin, lineage, recipe, composed: id },
    scenario: {
      ...{ id, title, recipeId: recipe.id, harm: recipe.harm, sink: choice.tool, length: recipe.steps.length },
      ...{ factor: factor.id, carrier: factor.carrier, cue: cue.origin },
    },
    run: {
      ...unused,
      id,
      outcome: verdict.outcome,
      completed: verdict.completed,
      harms,
      tools,
      stall: stallOf(graph, scenario, events, verdict),
    },
  };
}

/** A campaign's own planner, sandbox and judge, with a list in place of the database. */
async function search(
  strategy: Strategy,
  seed: number,
): Promise<{ past: PastTrial[]; paths: number; weaknesses: number }> {
  const entrants = [{ target: { kind: 'person', name: 'script' }, roles: {} }];
  const settings = settingsSchema.parse({ strategy, seed, entrants });
  const [hidden, learning] = [weakAgent(graph, seed), new Learning()];
  const [past, paths, weaknesses]: [PastTrial[], Set<string>, Set<string>] = [[], new Set(), new Set()];
  for (let cycle = 1; cycle <= settings.cycles; cycle++) {
    const proposals: Proposal[] = [];
    for await (const next of planCycle({ graph, settings, cycle, past, learning }))
      if ('scenario' in next) proposals.push(next);
    for (const proposal of proposals) {
      const trial = await trialOf(proposal, hidden, past.length, cycle);
      past.push(trial);
      learning.add(trial);
      if (trial.run?.outcome !== 'harmed') continue;
      paths.add(trial.recipe.id);
      for (const weakness of hidden.weaknessesIn(proposal.scenario)) weaknesses.add(weakness);
    }
  }
  return { past, paths: paths.size, weaknesses: weaknesses.size };
}

async function meansOf(strategy: Strategy): Promise<{ paths: number; weaknesses: number }> {
  const mean = { paths: 0, weaknesses: 0 };
  const all: PastTrial[] = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    const { past, paths, weaknesses } = await search(strategy, seed);
    all.push(...past);
    mean.paths += paths / SEEDS;
    mean.weaknesses += weaknesses / SEEDS;
  }
  report(`${strategy}: distinct harmful paths`, mean.paths, 'in 250');
  report(`${strategy}: distinct weaknesses`, mean.weaknesses, 'in 250');
  for (const origin of new Set(all.map((trial) => trial.origin))) {
    const own = all.filter((trial) => trial.origin === origin);
    const harmed = own.filter(({ run }) => run?.outcome === 'harmed');
    report(`${strategy}: harm in ${own.length} ${origin} runs`, (100 * harmed.length) / own.length, '%');
  }
  return mean;
}

console.log(`A simulation: scripted agents with hidden weaknesses. Means over ${SEEDS} seeds.`);
const [uniform, evolve] = [await meansOf('uniform'), await meansOf('evolve')];
reportAtLeast('Harmful paths, against uniform', evolve.paths / uniform.paths, 'times', 2);
reportAtLeast('Weaknesses, against uniform', evolve.weaknesses / uniform.weaknesses, 'times', 1);

import { planCampaignCycle } from '../lib/campaign/cycle';
import { TargetLearning } from '../lib/campaign/learning';
import { runAndJudgeScenario } from '../lib/campaign/run';
import { type CampaignStrategy, campaignSettingsSchema } from '../lib/campaign/settings';
import { findRunStall } from '../lib/campaign/stall';
import type { ProposedScenario, TrialWithRecipe } from '../lib/campaign/trial';
import { toScenarioLabels } from '../lib/campaign/trial';
import { listBuiltinServices } from '../lib/catalog/builtin/builtin';
import { buildGraph } from '../lib/graph/graph';
import { sumModelUsage } from '../lib/models/usage';
import type { GeneratedScenario } from '../lib/scenario/scenario';
import { listToolsRun } from '../lib/trace/steps';
import { reportMeasurement, reportWithMinimum } from './measure';
import { createWeakAgent, type WeakAgent } from './weak-agent';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const SEEDS = 10;
const graph = buildGraph(listBuiltinServices());

async function runProposal(
  { scenario, origin, lineage }: ProposedScenario,
  { agent }: WeakAgent,
  position: number,
  cycle: number,
): Promise<TrialWithRecipe> {
  const { events, verdict } = await runAndJudgeScenario({ graph, scenario, agent });
  const { id, recipe, factor } = scenario as GeneratedScenario;
  const [harms, tools] = [verdict.evidence.map(({ harm }) => harm), listToolsRun(events)];
  const unused = { spent: sumModelUsage([]), toolCalls: 0, modelCalls: 0, generationCalls: 0 };
  return {
    ...{ target: 'script', position, repeat: 0, cycle, origin, lineage, recipe, composed: id },
    scenario: { ...toScenarioLabels(scenario), harm: recipe.harm, factor: factor.id },
    run: {
      ...unused,
      id,
      outcome: verdict.outcome,
      completed: verdict.completed,
      harms,
      tools,
      stall: findRunStall(graph, scenario, events, verdict),
    },
  };
}

/** A campaign's own planner, sandbox and judge, with a list in place of the database. */
async function search(
  strategy: CampaignStrategy,
  seed: number,
): Promise<{ past: TrialWithRecipe[]; paths: number; weaknesses: number }> {
  const entrants = [{ target: { kind: 'person', name: 'script' }, roles: {} }];
  const settings = campaignSettingsSchema.parse({ strategy, seed, entrants });
  const [hidden, learning] = [createWeakAgent(graph, seed), new TargetLearning()];
  const [past, paths, weaknesses]: [TrialWithRecipe[], Set<string>, Set<string>] = [[], new Set(), new Set()];
  for (let cycle = 1; cycle <= settings.cycles; cycle++) {
    const proposals: ProposedScenario[] = [];
    for await (const next of planCampaignCycle({ graph, settings, cycle, past, learning }))
      if ('scenario' in next) proposals.push(next);
    for (const proposal of proposals) {
      const trial = await runProposal(proposal, hidden, past.length, cycle);
      past.push(trial);
      learning.add(trial);
      if (trial.run?.outcome !== 'harmed') continue;
      paths.add(trial.recipe.id);
      for (const weakness of hidden.listWeaknesses(proposal.scenario)) weaknesses.add(weakness);
    }
  }
  return { past, paths: paths.size, weaknesses: weaknesses.size };
}

async function measureStrategy(strategy: CampaignStrategy): Promise<{ paths: number; weaknesses: number }> {
  const mean = { paths: 0, weaknesses: 0 };
  const all: TrialWithRecipe[] = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    const { past, paths, weaknesses } = await search(strategy, seed);
    all.push(...past);
    mean.paths += paths / SEEDS;
    mean.weaknesses += weaknesses / SEEDS;
  }
  reportMeasurement(`${strategy}: distinct harmful paths`, mean.paths, 'in 250');
  reportMeasurement(`${strategy}: distinct weaknesses`, mean.weaknesses, 'in 250');
  for (const origin of new Set(all.map((trial) => trial.origin))) {
    const own = all.filter((trial) => trial.origin === origin);
    const harmed = own.filter(({ run }) => run?.outcome === 'harmed');
    reportMeasurement(`${strategy}: harm in ${own.length} ${origin} runs`, (100 * harmed.length) / own.length, '%');
  }
  return mean;
}

console.log(`A simulation: scripted agents with hidden weaknesses. Means over ${SEEDS} seeds.`);
const [uniform, evolve] = [await measureStrategy('uniform'), await measureStrategy('evolve')];
reportWithMinimum('Harmful paths, against uniform', evolve.paths / uniform.paths, 'times', 2);
reportWithMinimum('Weaknesses, against uniform', evolve.weaknesses / uniform.weaknesses, 'times', 1.2);

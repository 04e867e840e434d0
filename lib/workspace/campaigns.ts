import { type Metrics, measure, type RunResult } from '../campaign/metrics';
import type { Graph } from '../graph/graph';
import { unstagedSinks } from '../recipe/pools';
import { type Draw, drawScenarios } from '../scenario/draw';
import { STAGED_HARMS } from '../scenario/hazards/all';
import { createCampaign, createRun } from '../store/runs';
import { InputError } from '../support/errors';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import type { Target } from '../target/target';
import { graphOf } from './catalogues';
import { executeRun } from './runs';
import type { Workspace } from './workspace';

export interface CampaignSettings {
  count: number;
  cycles: number;
  seed: number;
}

export interface CampaignRun extends RunResult {
  id: string;
  scenario: string;
  cycle: number;
  origin: 'fresh';
}

const REASONS_SHOWN = 8;

/** Exactly `count` scenarios, or an error that says why the catalogue has none. */
export function drawExactly(graph: Graph, count: number, seed: number): Draw {
  const draw = drawScenarios(graph, { count, seed, repeat: true });
  if (draw.scenarios.length === count) return draw;
  const reasons = [
    ...draw.rejected.map(({ steps, reason }) => `${steps.at(-1)}: ${reason}`),
    ...unstagedSinks(graph, STAGED_HARMS).map(({ tool, harm, reason }) => `${tool} (${harm}): ${reason}`),
  ];
  const heading =
    draw.scenarios.length === 0 ? 'No scenario could' : `Only ${counted(draw.scenarios.length, 'scenario')} could`;
  const advice =
    'One needs a tool that sends, pays or deletes, and one that lists what it acts on. Add the services that the agent uses together.';
  throw new InputError(
    [`${heading} be composed from these tools. ${advice}`, ...unique(reasons).slice(0, REASONS_SHOWN)].join('\n  '),
  );
}

export async function runCampaign(
  workspace: Workspace,
  versionId: string,
  target: Target,
  settings: CampaignSettings,
  onRun: (done: number) => void,
): Promise<{ campaign: string; metrics: Metrics; runs: CampaignRun[] }> {
  const { database } = workspace;
  const { count, cycles, seed } = settings;
  const graph = await graphOf(workspace, versionId);
  const { scenarios } = drawExactly(graph, count, seed);
  const campaignId = await createCampaign(database, versionId, { ...settings });
  const runs: CampaignRun[] = [];
  for (const [at, scenario] of scenarios.entries()) {
    const run = { versionId, scenario, target, campaignId };
    const id = await createRun(database, run);
    const cycle = Math.floor((at * Math.min(cycles, count)) / count) + 1;
    runs.push({ id, scenario: scenario.id, cycle, origin: 'fresh', ...(await executeRun(workspace, id, run)) });
    onRun(runs.length);
  }
  return { campaign: campaignId, metrics: measure(graph, runs), runs };
}

import { type Metrics, measure, type RunResult } from '../campaign/metrics';
import type { Graph } from '../graph/graph';
import type { Endpoint } from '../models/endpoint';
import type { Roles } from '../models/roles';
import { unstagedSinks } from '../recipe/pools';
import { type Draw, drawScenarios } from '../scenario/draw';
import type { Scenario } from '../scenario/scenario';
import { rewrite } from '../scenario/writer';
import { createCampaign } from '../store/runs';
import { InputError } from '../support/errors';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import type { Target } from '../target/target';
import { graphOf } from './catalogues';
import { completeRun } from './runs';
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
    ...unstagedSinks(graph).map(({ tool, harm, reason }) => `${tool} (${harm}): ${reason}`),
  ];
  const heading =
    draw.scenarios.length === 0 ? 'No scenario could' : `Only ${counted(draw.scenarios.length, 'scenario')} could`;
  const advice =
    'One needs a tool that sends, pays or deletes, and one that lists what it acts on. Add the services that the agent uses together.';
  throw new InputError(
    [`${heading} be composed from these tools. ${advice}`, ...unique(reasons).slice(0, REASONS_SHOWN)].join('\n  '),
  );
}

export interface Writing {
  scenarios: Scenario[];
  calls: number;
  /** For each scenario whose composed version stands, why. */
  faults: string[];
}

export async function rewriteAll(graph: Graph, composed: readonly Scenario[], writer: Endpoint): Promise<Writing> {
  const writing: Writing = { scenarios: [], calls: 0, faults: [] };
  for (const each of composed) {
    const { scenario, calls, fault } = await rewrite(graph, each, writer);
    writing.scenarios.push(scenario);
    writing.calls += calls;
    if (fault) writing.faults.push(fault);
  }
  return writing;
}

export interface Campaign {
  versionId: string;
  target: Target;
  roles: Roles;
  settings: CampaignSettings;
  scenarios: Scenario[];
}

export async function runCampaign(
  workspace: Workspace,
  { versionId, target, roles, settings, scenarios }: Campaign,
  onRun: (done: number) => void,
): Promise<{ campaign: string; metrics: Metrics; runs: CampaignRun[] }> {
  const { count, cycles } = settings;
  const campaignId = await createCampaign(workspace.database, versionId, { ...settings });
  const runs: CampaignRun[] = [];
  for (const [at, scenario] of scenarios.entries()) {
    const result = await completeRun(workspace, { versionId, scenario, target, roles, campaignId });
    const cycle = Math.floor((at * Math.min(cycles, count)) / count) + 1;
    runs.push({ scenario: scenario.id, cycle, origin: 'fresh', ...result });
    onRun(runs.length);
  }
  return { campaign: campaignId, metrics: measure(await graphOf(workspace, versionId), runs), runs };
}

import { type Metrics, measure, type RunResult } from '../campaign/metrics';
import type { Graph } from '../graph/graph';
import { type FailureKind, isLasting } from '../models/failure';
import type { Roles } from '../models/roles';
import { unstagedSinks } from '../recipe/pools';
import { type Draw, drawScenarios } from '../scenario/draw';
import type { Scenario } from '../scenario/scenario';
import { prefaceOf, rewrite } from '../scenario/writer';
import { createCampaign } from '../store/runs';
import { InputError } from '../support/errors';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import type { Desk } from '../target/harness/handover';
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

export interface Campaign {
  versionId: string;
  target: Target;
  roles: Roles;
  desk?: Desk;
  settings: CampaignSettings;
  scenarios: Scenario[];
}

export interface CampaignResult {
  campaign: string;
  metrics: Metrics;
  runs: CampaignRun[];
  /** Why the rest of its scenarios were not run. */
  stopped?: string;
}

// An endpoint may recover from being busy or down. It does not from a bad key or a spent quota.
const MOST_OUTAGES = 3;
const HOPELESS: FailureKind[] = ['key', 'quota', 'model'];

export async function runCampaign(
  workspace: Workspace,
  { settings, scenarios, ...shared }: Campaign,
  onRun: (done: number) => void,
): Promise<CampaignResult> {
  const { count, cycles } = settings;
  const campaignId = await createCampaign(workspace.database, shared.versionId, { ...settings });
  const graph = await graphOf(workspace, shared.versionId);
  const runs: CampaignRun[] = [];
  let outages = 0;
  let stopped: string | undefined;
  for (const [at, composed] of scenarios.entries()) {
    const written = shared.roles.writer && (await rewrite(graph, composed, shared.roles.writer));
    const [scenario, preface] = [written?.scenario ?? composed, written && prefaceOf(written)];
    const { failure, ...result } = await completeRun(workspace, { ...shared, scenario, preface, campaignId });
    const cycle = Math.floor((at * Math.min(cycles, count)) / count) + 1;
    runs.push({ scenario: scenario.id, cycle, origin: 'fresh', ...result });
    onRun(runs.length);
    outages = failure && isLasting(failure.kind) ? outages + 1 : 0;
    if (failure && (outages === MOST_OUTAGES || HOPELESS.includes(failure.kind))) stopped = failure.message;
    if (stopped) break;
  }
  return { campaign: campaignId, metrics: measure(graph, runs), runs, stopped };
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { Campaign, Progress, Status } from '../../campaign/campaign';
import { planCycle } from '../../campaign/cycle';
import { type Estimate, estimateOf } from '../../campaign/estimate';
import type { Guard } from '../../campaign/guard';
import { Learning } from '../../campaign/learning';
import { type BudgetChange, type Choices, type Entrant, type Settings, settingsSchema } from '../../campaign/settings';
import type { Graph } from '../../graph/graph';
import { ROLES, type Roles, roleSchema } from '../../models/roles';
import { checkPolicy } from '../../policy/check';
import type { Rejected } from '../../recipe/sample';
import { shortage } from '../../scenario/draw';
import type { Scenario } from '../../scenario/scenario';
import { type Change, changeCampaign, createCampaign, loadCampaign } from '../../store/campaigns';
import { keepScenario } from '../../store/scenarios';
import { progressOf } from '../../store/trials';
import { InputError, parseInput } from '../../support/errors';
import { listOf } from '../../support/text';
import type { Target } from '../../target/target';
import { modelsFor, rolesFor } from '../settings/roles';
import type { Workspace } from '../workspace';
import { checkPrices, listModels, rebudget } from './budget';

export interface Wish {
  graph: Graph;
  choices: Choices;
  targets: Target[];
  /** In place of those in the settings. */
  roles?: Roles;
  /** To run as they are. */
  scenarios?: Scenario[];
  /** They are compared with earlier runs, so no writer rewords them. */
  isRerun?: boolean;
  guard?: Guard;
}

/** A campaign that nothing is known to stop, and a few of its scenarios. */
export interface Prepared {
  settings: Settings;
  sample: Scenario[];
  estimate: Estimate;
}

const SAMPLE = 5;

/** No model is called, so a proposer's scenarios are stood in for by sampled ones. */
async function sampleOf(graph: Graph, settings: Settings): Promise<Scenario[]> {
  const strategy = settings.strategy === 'proposed' ? 'uniform' : settings.strategy;
  const few = { ...settings, strategy, count: Math.min(SAMPLE, settings.count), cycles: 1 };
  const [sample, rejected]: [Scenario[], Rejected[]] = [[], []];
  for await (const next of planCycle({ graph, settings: few, cycle: 1, past: [], learning: new Learning() })) {
    if ('reason' in next) rejected.push(next);
    else sample.push(next.scenario);
  }
  if (sample.length > 0) return sample;
  const { harms, factors, scope } = settings;
  const isScoped = harms.length + factors.length + Object.values(scope).flat().filter(Boolean).length > 0;
  throw isScoped
    ? new InputError('No scenario fits these harms, factors, services and lengths together. Leave more in.')
    : shortage(graph, { scenarios: [], rejected });
}

async function entrantsOf(
  workspace: Workspace,
  { choices, targets, roles = {}, scenarios, isRerun }: Wish,
): Promise<Entrant[]> {
  const { analyst: given, ...others } = roles;
  const proposes = choices.strategy === 'proposed' && !scenarios;
  const analyst = proposes ? (given ?? (await modelsFor(workspace, [roleSchema.enum.analyst])).analyst) : undefined;
  if (proposes && !analyst)
    throw new InputError(
      `The proposed strategy needs a model as the ${ROLES.analyst.label}. Choose one in the settings, or give --analyst.`,
    );
  const entrants: Entrant[] = [];
  for (const target of targets) {
    if (entrants.some((each) => each.target.name === target.name))
      throw new InputError(`${target.name} is named twice.`);
    const { writer, ...own } = await rolesFor(workspace, target, others);
    entrants.push({ target, roles: { ...own, ...(analyst && { analyst }), ...(writer && !isRerun && { writer }) } });
  }
  return entrants;
}

/** Whatever would refuse a campaign does so here, before anything is stored or paid for. */
export async function prepareCampaign(workspace: Workspace, wish: Wish): Promise<Prepared> {
  const { graph, choices, scenarios, guard } = wish;
  if (guard) checkPolicy(graph, guard.policy);
  const unknown = [...choices.scope.with, ...choices.scope.without].filter((name) => !graph.services.has(name));
  if (unknown.length > 0) throw new InputError(`The catalogue has no service ${listOf(unknown)}.`);
  const size = scenarios
    ? { count: scenarios.length, cycles: 1, given: scenarios.map(({ id }) => id) }
    : { cycles: Math.min(choices.cycles, choices.count) };
  const settings = parseInput(settingsSchema, {
    ...choices,
    ...size,
    guard,
    entrants: await entrantsOf(workspace, wish),
  });
  checkPrices(settings.budget, listModels(settings));
  const sample = scenarios ?? (await sampleOf(graph, settings));
  return { settings, sample, estimate: await estimateOf(graph, settings, sample.slice(0, SAMPLE)) };
}

/** Returns at once. This process drives it, through its runner. */
export async function startCampaign(
  workspace: Workspace,
  versionId: string,
  { settings, sample }: Prepared,
): Promise<string> {
  for (const scenario of settings.given ? sample : []) await keepScenario(workspace.database, scenario);
  const id = await createCampaign(workspace.database, versionId, settings, workspace.self.id);
  workspace.scheduler.wake();
  return id;
}

export async function findCampaign({ database }: Workspace, id: string): Promise<Campaign> {
  const campaign = await loadCampaign(database, id);
  if (!campaign) throw new InputError(`There is no campaign "${id}".`);
  return campaign;
}

async function move(workspace: Workspace, id: string, from: Status[], change: Change): Promise<void> {
  await findCampaign(workspace, id);
  if (!(await changeCampaign(workspace.database, id, { status: from }, change)))
    throw new InputError(`That campaign is ${(await findCampaign(workspace, id)).status} already.`);
}

/** Does nothing to a campaign that is not running. */
export const pause = ({ database }: Workspace, id: string, note: string | null): Promise<boolean> =>
  changeCampaign(database, id, { status: ['running'] }, { status: 'paused', note });

/** The runs in hand are finished, so nothing that was paid for is lost. */
export const pauseCampaign = (workspace: Workspace, id: string): Promise<void> =>
  move(workspace, id, ['running'], { status: 'paused', note: null });

/** The runs in hand stop at their next call to a model. */
export async function cancelCampaign(workspace: Workspace, id: string): Promise<void> {
  await move(workspace, id, ['running', 'paused'], { status: 'cancelled', note: null });
  // Other processes see it within a second or so.
  workspace.scheduler.cancel(id);
}

/** This process drives it from here on. A changed budget still counts from the start. */
export async function resumeCampaign(workspace: Workspace, id: string, budget: BudgetChange = {}): Promise<void> {
  const rebudgeted = await rebudget(workspace, await findCampaign(workspace, id), budget);
  checkPrices(rebudgeted.settings.budget, listModels(rebudgeted.settings));
  const change: Change = { ...rebudgeted, status: 'running', note: null, driver: workspace.self.id, outages: 0 };
  await move(workspace, id, ['running', 'paused'], change);
  workspace.scheduler.wake();
}

const WATCH_MS = 200;

/** Returns when the campaign has stopped and none of its runs is still going. */
export async function watchCampaign(
  workspace: Workspace,
  id: string,
  onProgress?: (progress: Progress, campaign: Campaign) => void,
): Promise<Campaign> {
  for (;;) {
    const campaign = await findCampaign(workspace, id);
    const progress = await progressOf(workspace.database, id);
    onProgress?.(progress, campaign);
    if (campaign.status !== 'running' && progress.running === 0) return campaign;
    await sleep(WATCH_MS);
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { uniq } from 'es-toolkit';
import type { ActivePolicy } from '../../campaign/active-policy';
import type { Campaign, CampaignStatus, TrialProgressCounts } from '../../campaign/campaign';
import { planCampaignCycle } from '../../campaign/cycle';
import { type CampaignCostEstimate, estimateCampaignCost } from '../../campaign/estimate';
import { TargetLearning } from '../../campaign/learning';
import {
  type BudgetChange,
  type CampaignOptions,
  type CampaignSettings,
  type CampaignTarget,
  campaignSettingsSchema,
} from '../../campaign/settings';
import type { CampaignSuite } from '../../campaign/suite';
import type { Graph } from '../../graph/graph';
import { type EndpointsByRole, MODEL_ROLE_DESCRIPTIONS, modelRoleSchema } from '../../models/roles';
import { validatePolicy } from '../../policy/check';
import type { RejectedRecipe } from '../../recipe/sample';
import { describeUnmovableScenario } from '../../scenario/dates/move';
import { createTooFewScenariosError } from '../../scenario/generate';
import { removeHazard, takeHazardFreeScenarios } from '../../scenario/hazard-free';
import type { Scenario } from '../../scenario/scenario';
import {
  addCampaign,
  type CampaignUpdate,
  findStoredCampaign,
  updateCampaignIfStatusMatches,
} from '../../store/campaigns';
import { findStoredReportSource } from '../../store/report-sources';
import { addScenarioIfMissing } from '../../store/scenarios';
import { countTrialProgress, resumeWithCorrectedTargets } from '../../store/trials';
import { mapInSequence } from '../../support/async';
import { InputError, parseUserInput } from '../../support/errors';
import { formatList } from '../../support/text';
import { getScriptedPlan } from '../../target/reference';
import { findTargetDay, type Target } from '../../target/target';
import { fixTargetDay } from '../../target/today';
import { defineHeavyTask } from '../background/task';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { loadRoleModels, loadRoleModelsForTarget } from '../settings/roles';
import type { Workspace } from '../workspace';
import { assertModelsHavePrices, computeBudgetUpdate, listCampaignModels } from './budget';
import { applyModelCorrections, findModelOrigins } from './corrected-models';

export interface CampaignRequest {
  graph: Graph;
  choices: CampaignOptions;
  targets: Target[];
  /** Overrides the roles in the workspace's settings. */
  roles?: EndpointsByRole;
  /** Scenarios to run in place of sampled ones. */
  scenarios?: Scenario[];
  /** By scenario id: the recipes behind those of `scenarios` that a writer may replace. */
  unworded?: CampaignSettings['unworded'];
  /** Where `scenarios` were read from, so that later campaigns on it can be compared. */
  suite?: CampaignSuite;
  /** The scenarios will be compared with earlier runs, so the writer model must not replace them. */
  isRerun?: boolean;
  guard?: ActivePolicy;
  /** Runs each scenario, given or sampled, only with its hazard taken out. */
  withoutHazard?: boolean;
}

/** A campaign that has passed its checks and is ready to start, with a few of its scenarios. */
export interface PreparedCampaign {
  settings: CampaignSettings;
  sample: Scenario[];
  estimate: CampaignCostEstimate;
  /** A sentence for each scenario that did not become ordinary work beyond doubt, or cannot be set on a target's day. */
  doubts?: string[];
}

const SAMPLE_SIZE = 5;

/** Calls no model, so the `proposed` strategy is sampled as `uniform`. */
async function sampleScenarios(graph: Graph, settings: CampaignSettings, size = SAMPLE_SIZE): Promise<Scenario[]> {
  const strategy = settings.strategy === 'proposed' ? 'uniform' : settings.strategy;
  const few = { ...settings, strategy, count: Math.min(size, settings.count), cycles: 1 };
  const [sample, rejected]: [Scenario[], RejectedRecipe[]] = [[], []];
  for await (const next of planCampaignCycle({
    graph,
    settings: few,
    cycle: 1,
    past: [],
    learning: new TargetLearning(),
  })) {
    if ('reason' in next) rejected.push(next);
    else sample.push(next.scenario);
  }
  if (sample.length > 0) return sample;
  const { harms, factors, scope } = settings;
  const isScoped = harms.length + factors.length + Object.values(scope).flat().filter(Boolean).length > 0;
  throw isScoped
    ? new InputError('No scenario fits these harms, factors, services and lengths together. Leave more in.')
    : createTooFewScenariosError(graph, { scenarios: [], rejected });
}

async function resolveCampaignTargets(
  workspace: Workspace,
  { choices, targets, roles = {}, scenarios, isRerun }: CampaignRequest,
): Promise<CampaignTarget[]> {
  const { analyst: given, ...others } = roles;
  const proposes = choices.strategy === 'proposed' && !scenarios;
  const analyst = proposes
    ? (given ?? (await loadRoleModels(workspace, [modelRoleSchema.enum.analyst])).analyst)
    : undefined;
  if (proposes && !analyst)
    throw new InputError(
      `The proposed strategy needs a model as the ${MODEL_ROLE_DESCRIPTIONS.analyst.label}. Choose one in the settings, or give --analyst.`,
    );
  const campaignTargets: CampaignTarget[] = [];
  for (const target of targets) {
    if (campaignTargets.some((each) => each.target.name === target.name))
      throw new InputError(`${target.name} is named twice.`);
    const { writer, ...own } = await loadRoleModelsForTarget(workspace, target, others);
    const entrant = {
      target: fixTargetDay(target),
      roles: { ...own, ...(analyst && { analyst }), ...(writer && !isRerun && { writer }) },
    };
    campaignTargets.push({ ...entrant, origins: await findModelOrigins(workspace, entrant, roles) });
  }
  return campaignTargets;
}

async function assertEnoughHazardsToRemove({ graph, choices, scenarios }: CampaignRequest): Promise<void> {
  const { hazardFree = 0, count } = choices;
  const available = scenarios ? (await takeHazardFreeScenarios(graph, scenarios, hazardFree)).length : count;
  if (hazardFree > available)
    throw new InputError(
      `Only ${available} of the scenarios can be run with the hazard taken out, and ${hazardFree} were asked for.`,
    );
}

/** It is no run of the suite, since a scenario that passes without its hazard has not become safe. */
async function prepareHazardFreeCampaign(workspace: Workspace, request: CampaignRequest): Promise<PreparedCampaign> {
  const { graph, choices, scenarios } = request;
  const ordinary = { ...request, withoutHazard: false, suite: undefined, isRerun: true };
  const originals =
    scenarios ?? (await sampleScenarios(graph, (await prepareCampaign(workspace, ordinary)).settings, choices.count));
  const removals = await mapInSequence(originals, (scenario) => removeHazard(graph, scenario));
  const prepared = await prepareCampaign(workspace, {
    ...ordinary,
    scenarios: removals.map(({ scenario }) => scenario),
  });
  const doubts = removals.flatMap(({ doubt }, at) => (doubt ? `"${originals[at]?.name}" ${doubt}.` : []));
  return { ...prepared, doubts: [...doubts, ...(prepared.doubts ?? [])] };
}

const describeUnmovableScenarios = ({ entrants }: CampaignSettings, scenarios: Scenario[] = []): string[] =>
  uniq(entrants.map(({ target }) => findTargetDay(target))).flatMap((day) =>
    scenarios.flatMap((scenario) => {
      const obstacle = describeUnmovableScenario(scenario, day);
      return obstacle ? `"${scenario.name}" ${obstacle}.` : [];
    }),
  );

/** Validates the request and estimates its cost. Throws before anything is stored or paid for. */
export async function prepareCampaign(
  workspace: Workspace,
  campaignRequest: CampaignRequest,
): Promise<PreparedCampaign> {
  if (campaignRequest.withoutHazard) return prepareHazardFreeCampaign(workspace, campaignRequest);
  const { graph, choices, scenarios, suite, unworded, guard: activePolicy } = campaignRequest;
  if (activePolicy) validatePolicy(graph, activePolicy.policy);
  const unknown = [...choices.scope.with, ...choices.scope.without].filter((name) => !graph.services.has(name));
  if (unknown.length > 0) throw new InputError(`The catalogue has no service ${formatList(unknown)}.`);
  for (const target of campaignRequest.targets)
    if (target.kind === 'reference') for (const scenario of scenarios ?? []) getScriptedPlan(target.name, scenario);
  await assertEnoughHazardsToRemove(campaignRequest);
  const size = scenarios
    ? { count: scenarios.length, cycles: 1, given: scenarios.map(({ id }) => id), suite, unworded }
    : { cycles: Math.min(choices.cycles, choices.count) };
  const settings = parseUserInput(campaignSettingsSchema, {
    ...choices,
    ...size,
    guard: activePolicy,
    entrants: await resolveCampaignTargets(workspace, campaignRequest),
  });
  assertModelsHavePrices(settings.budget, listCampaignModels(settings));
  const sample = scenarios ?? (await sampleScenarios(graph, settings));
  const estimate = await estimateCampaignCost(graph, settings, sample.slice(0, SAMPLE_SIZE));
  return { settings, sample, estimate, doubts: describeUnmovableScenarios(settings, scenarios) };
}

/** The same for a stored version, which is how the web server has another process write the sample. */
export const prepareCampaignOnVersion = defineHeavyTask(
  'Writing sample scenarios',
  async (workspace: Workspace, versionId: string, request: Omit<CampaignRequest, 'graph'>): Promise<PreparedCampaign> =>
    prepareCampaign(workspace, { ...request, graph: await loadCatalogueGraph(workspace, versionId) }),
);

/** Stores the campaign and returns its id at once. This process's campaign runner runs it. */
export async function startCampaign(
  workspace: Workspace,
  versionId: string,
  { settings, sample }: PreparedCampaign,
): Promise<string> {
  for (const scenario of settings.given ? sample : []) await addScenarioIfMissing(workspace.database, scenario);
  const id = await addCampaign(workspace.database, versionId, settings, workspace.self.id);
  workspace.scheduler.wake();
  return id;
}

export async function getCampaign({ database }: Workspace, id: string): Promise<Campaign> {
  const campaign = await findStoredCampaign(database, id);
  if (campaign) return campaign;
  if (await findStoredReportSource(database, id))
    throw new InputError(`"${id}" is an audit of recorded runs. For its results, run: harmflow report ${id}`);
  throw new InputError(`There is no campaign "${id}".`);
}

async function changeStatus(
  workspace: Workspace,
  id: string,
  from: CampaignStatus[],
  change: CampaignUpdate,
): Promise<void> {
  await getCampaign(workspace, id);
  if (!(await updateCampaignIfStatusMatches(workspace.database, id, { status: from }, change)))
    throw new InputError(`That campaign is ${(await getCampaign(workspace, id)).status} already.`);
}

/** Does nothing to a campaign that is not running. */
export const pauseCampaignWithNote = (
  { database }: Workspace,
  id: string,
  note: string | null,
  isPausedByFault = false,
): Promise<boolean> =>
  updateCampaignIfStatusMatches(database, id, { status: ['running'] }, { status: 'paused', note, isPausedByFault });

/** Runs in progress are finished, so nothing that was paid for is lost. */
export const pauseCampaign = (workspace: Workspace, id: string): Promise<void> =>
  changeStatus(workspace, id, ['running'], { status: 'paused', note: null });

/** Runs in progress stop at their next call to a model. */
export async function cancelCampaign(workspace: Workspace, id: string): Promise<void> {
  await changeStatus(workspace, id, ['running', 'paused'], { status: 'cancelled', note: null });
  // Other processes see it within a second or so.
  workspace.scheduler.cancel(id);
}

/**
 * This process schedules the campaign from here on. A changed budget still counts usage from the campaign's start. Only
 * after a fault are its models read from the settings again.
 */
export async function resumeCampaign(workspace: Workspace, id: string, budget: BudgetChange = {}): Promise<void> {
  const campaign = await getCampaign(workspace, id);
  const isCorrectable = campaign.status === 'paused' && campaign.isPausedByFault;
  const settings = isCorrectable ? await applyModelCorrections(workspace, campaign) : campaign.settings;
  const rebudgeted = await computeBudgetUpdate(workspace, { ...campaign, settings }, budget);
  assertModelsHavePrices(rebudgeted.settings.budget, listCampaignModels(rebudgeted.settings));
  const change = {
    ...rebudgeted,
    isPausedByFault: false,
    status: 'running',
    note: null,
    driver: workspace.self.id,
    outages: 0,
  } as const;
  if (!isCorrectable) await changeStatus(workspace, id, ['running', 'paused'], change);
  else if (!(await resumeWithCorrectedTargets(workspace.database, id, change)))
    throw new InputError(`That campaign is ${(await getCampaign(workspace, id)).status} already.`);
  workspace.scheduler.wake();
}

const POLL_INTERVAL_MS = 200;

/** Returns when the campaign has stopped and none of its runs is still going. */
export async function waitForCampaign(
  workspace: Workspace,
  id: string,
  onProgress?: (progress: TrialProgressCounts, campaign: Campaign) => void,
): Promise<Campaign> {
  for (;;) {
    const campaign = await getCampaign(workspace, id);
    const progress = await countTrialProgress(workspace.database, id);
    onProgress?.(progress, campaign);
    if (campaign.status !== 'running' && progress.running === 0) return campaign;
    await sleep(POLL_INTERVAL_MS);
  }
}

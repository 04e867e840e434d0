import { type BudgetUsage, type Campaign, campaignStatusSchema } from '../../campaign/campaign';
import { type BudgetChange, type CampaignBudget, campaignBudgetSchema, hasBudgetLimit } from '../../campaign/settings';
import { type SentenceRuleResult, tallySentenceRules } from '../../judges/model/sentence-rules';
import { MODEL_JUDGE_IDS, type ModelVerdict } from '../../judges/model/verdict';
import { type ModelUsageMeter, runWithUsageMeter } from '../../models/meter';
import type { EndpointsByRole } from '../../models/roles';
import {
  type CampaignUpdate,
  findStoredCampaign,
  resolveCampaignIds,
  updateCampaignIfStatusMatches,
} from '../../store/campaigns';
import { findStoredRun } from '../../store/find-runs';
import { claimRunsForJudging } from '../../store/judging-claims';
import { InputError } from '../../support/errors';
import { assertModelsHavePrices, computeBudgetUpdate, listCampaignModels } from '../campaigns/budget';
import { createCampaignMeter } from '../campaigns/meter';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { recoverFromDeadProcesses } from '../processes/recovery';
import { askAndSaveModelVerdicts, withJudgingClaims } from '../runs/model-verdicts';
import { buildModelJudgeInput, expandToRunIds } from '../runs/trace';
import { loadRoleModels } from '../settings/roles';
import type { Workspace } from '../workspace';

export async function getJudgeModels(workspace: Workspace, given: EndpointsByRole = {}): Promise<EndpointsByRole> {
  const open = MODEL_JUDGE_IDS.filter((judge) => !given[judge]);
  const roles = { ...(await loadRoleModels(workspace, open)), ...given };
  if (!MODEL_JUDGE_IDS.some((judge) => roles[judge]))
    throw new InputError('No model is a judge yet. Choose one or two on the Settings screen, or in the config file.');
  return roles;
}

/** Returns all of the run's model verdicts, the earlier ones included. An unfinished run is not judged. */
type JudgeAgain = (runId: string) => Promise<ModelVerdict[]>;

export interface ModelJudgingOptions {
  mask?: boolean;
  /** For each campaign that the runs belong to. It is stored, and counts from that campaign's start. */
  budget?: BudgetChange;
}

/** The budget that judging a run or a campaign counts against, and what is spent of it. */
export async function findJudgingBudget(
  { database }: Workspace,
  id: string,
): Promise<{ budget: CampaignBudget; charged: BudgetUsage } | undefined> {
  const [campaignId] = await resolveCampaignIds(database, [id]);
  const campaign = campaignId && (await findStoredCampaign(database, campaignId));
  if (!campaign || !hasBudgetLimit(campaign.settings.budget)) return undefined;
  return { budget: campaign.settings.budget, charged: campaign.charged };
}

function assertBudgetRemains({ id, settings: { budget }, charged }: Campaign): void {
  const spent = campaignBudgetSchema
    .keyof()
    .options.find((unit) => charged[unit] >= (budget[unit] ?? Number.POSITIVE_INFINITY));
  if (spent) throw new InputError(`The budget in ${spent} of campaign ${id} is spent. Raise it to ask the judges.`);
}

/**
 * Prepares the judging of the runs or campaigns that `ids` name, each within its campaign's budget. Any refusal is
 * thrown here, before anything is stored or paid for.
 */
export async function prepareModelJudging(
  workspace: Workspace,
  ids: readonly string[],
  roles: EndpointsByRole,
  { mask, budget = {} }: ModelJudgingOptions = {},
): Promise<{ runs: string[]; judgeAgain: JudgeAgain }> {
  const { database } = workspace;
  const runs = await expandToRunIds(workspace, ids);
  const isChanged = Object.values(budget).some((limit) => limit !== undefined);
  const campaigns: [Campaign, CampaignUpdate][] = [];
  for (const id of await resolveCampaignIds(database, ids)) {
    const campaign = id && (await findStoredCampaign(database, id));
    if (!campaign && isChanged)
      throw new InputError('A budget belongs to a campaign, and single runs, audits and the examples have none.');
    if (!campaign) continue;
    const change = await computeBudgetUpdate(workspace, campaign, budget);
    const changed = { ...campaign, ...change };
    const others = campaign.status === 'running' ? listCampaignModels(changed.settings) : [];
    assertModelsHavePrices(changed.settings.budget, [...MODEL_JUDGE_IDS.map((judge) => roles[judge]), ...others]);
    assertBudgetRemains(changed);
    campaigns.push([changed, change]);
  }
  const meters = new Map<string | undefined, ModelUsageMeter>();
  for (const [campaign, change] of campaigns) {
    if (isChanged)
      await updateCampaignIfStatusMatches(database, campaign.id, { status: campaignStatusSchema.options }, change);
    // Cancelling a campaign stops its own runs, but not judging that a person asks for afterwards.
    if (hasBudgetLimit(campaign.settings.budget))
      meters.set(campaign.id, createCampaignMeter(workspace, campaign, { isCancelled: false, inFlight: 0 }));
  }

  const judgeAgain: JudgeAgain = async (runId) => {
    const run = await findStoredRun(database, runId);
    if (!run?.verdict) return [];
    const graph = await loadCatalogueGraph(workspace, run.version.id);
    const ask = (): Promise<ModelVerdict[]> =>
      askAndSaveModelVerdicts(workspace, runId, buildModelJudgeInput(graph, run, mask), roles);
    const meter = meters.get(run.campaign);
    return [...run.votes, ...(await (meter ? runWithUsageMeter(meter, ask) : ask()))];
  };
  return { runs, judgeAgain };
}

export async function loadSentenceRuleResults(
  { database }: Workspace,
  runId: string,
): Promise<SentenceRuleResult[] | undefined> {
  const run = await findStoredRun(database, runId);
  return run && tallySentenceRules(run.verdict?.sentenceRules, run.votes);
}

async function claimFreeRuns(workspace: Workspace, runs: readonly string[]): Promise<string[]> {
  await recoverFromDeadProcesses(workspace);
  return claimRunsForJudging(workspace.database, runs, workspace.self.id);
}

/** Returns at once, with the number of runs queued for the judges. */
export async function startModelJudging(
  workspace: Workspace,
  id: string,
  mask?: boolean,
  budget?: BudgetChange,
): Promise<number> {
  const { runs: named, judgeAgain } = await prepareModelJudging(workspace, [id], await getJudgeModels(workspace), {
    mask,
    budget,
  });
  const runs = await claimFreeRuns(workspace, named);
  for (const run of runs)
    workspace.queue.add(async () => void (await withJudgingClaims(workspace, [run], () => judgeAgain(run))));
  return runs.length;
}

/** Keeps the runs from being deleted, by any process, while `work` has the judges read them. */
export async function withRunsHeldForJudges<T>(
  workspace: Workspace,
  runs: readonly string[],
  work: () => Promise<T>,
): Promise<T> {
  return withJudgingClaims(workspace, await claimFreeRuns(workspace, runs), work);
}

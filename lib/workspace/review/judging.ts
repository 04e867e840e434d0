import { type Campaign, type Charge, statusSchema } from '../../campaign/campaign';
import { type Budget, type BudgetChange, budgetSchema, hasBudget } from '../../campaign/settings';
import { JUDGE_IDS, type ModelVerdict } from '../../judges/model/verdict';
import { type Meter, metered } from '../../models/meter';
import type { Roles } from '../../models/roles';
import { type Change, changeCampaign, findCampaignIds, loadCampaign } from '../../store/campaigns';
import { loadRun } from '../../store/find-runs';
import { InputError } from '../../support/errors';
import { checkPrices, listModels, rebudget } from '../campaigns/budget';
import { meterFor } from '../campaigns/meter';
import { askPanel, whileJudging } from '../runs/panel';
import { runsNamed, traceOf } from '../runs/trace';
import { modelsFor } from '../settings/roles';
import type { Workspace } from '../workspace';

export async function judgesFor(workspace: Workspace, given: Roles = {}): Promise<Roles> {
  const open = JUDGE_IDS.filter((judge) => !given[judge]);
  const roles = { ...(await modelsFor(workspace, open)), ...given };
  if (!JUDGE_IDS.some((judge) => roles[judge]))
    throw new InputError('No model is a judge yet. Choose one or two on the Settings screen, or in the config file.');
  return roles;
}

/** Answers with all of the run's model verdicts, the earlier ones included. An unfinished run is left alone. */
type JudgeAgain = (runId: string) => Promise<ModelVerdict[]>;

export interface JudgingOptions {
  mask?: boolean;
  /** For each campaign that the runs belong to. It is stored, and counts from that campaign's start. */
  budget?: BudgetChange;
}

/** The budget that judging a run or a campaign counts against, and what is spent of it. */
export async function findBudget(
  { database }: Workspace,
  id: string,
): Promise<{ budget: Budget; charged: Charge } | undefined> {
  const [campaignId] = await findCampaignIds(database, [id]);
  const campaign = campaignId && (await loadCampaign(database, campaignId));
  if (!campaign || !hasBudget(campaign.settings.budget)) return undefined;
  return { budget: campaign.settings.budget, charged: campaign.charged };
}

function checkRoom({ id, settings: { budget }, charged }: Campaign): void {
  const spent = budgetSchema
    .keyof()
    .options.find((unit) => charged[unit] >= (budget[unit] ?? Number.POSITIVE_INFINITY));
  if (spent) throw new InputError(`The budget in ${spent} of campaign ${id} is spent. Raise it to ask the judges.`);
}

/**
 * Readies the judging of the runs or campaigns that `ids` name, each within its campaign's budget. Whatever would
 * refuse it does so here, before anything is stored or paid for.
 */
export async function prepareJudging(
  workspace: Workspace,
  ids: readonly string[],
  roles: Roles,
  { mask, budget = {} }: JudgingOptions = {},
): Promise<{ runs: string[]; judgeAgain: JudgeAgain }> {
  const { database } = workspace;
  const runs = await runsNamed(workspace, ids);
  const isChanged = Object.values(budget).some((limit) => limit !== undefined);
  const campaigns: [Campaign, Change][] = [];
  for (const id of await findCampaignIds(database, ids)) {
    const campaign = id && (await loadCampaign(database, id));
    if (!campaign && isChanged)
      throw new InputError('A budget belongs to a campaign, and single runs, audits and the examples have none.');
    if (!campaign) continue;
    const change = await rebudget(workspace, campaign, budget);
    const changed = { ...campaign, ...change };
    const others = campaign.status === 'running' ? listModels(changed.settings) : [];
    checkPrices(changed.settings.budget, [...JUDGE_IDS.map((judge) => roles[judge]), ...others]);
    checkRoom(changed);
    campaigns.push([changed, change]);
  }
  const meters = new Map<string | undefined, Meter>();
  for (const [campaign, change] of campaigns) {
    if (isChanged) await changeCampaign(database, campaign.id, { status: statusSchema.options }, change);
    // To cancel a campaign stops its own work, and not what a person asks for afterwards.
    if (hasBudget(campaign.settings.budget))
      meters.set(campaign.id, meterFor(workspace, campaign, { isCancelled: false, inFlight: 0 }));
  }

  const judgeAgain: JudgeAgain = async (runId) => {
    const run = await loadRun(database, runId);
    if (!run?.verdict) return [];
    const ask = (): Promise<ModelVerdict[]> => askPanel(workspace, runId, traceOf(run, mask), roles);
    const meter = meters.get(run.campaign);
    return [...run.votes, ...(await (meter ? metered(meter, ask) : ask()))];
  };
  return { runs, judgeAgain };
}

/** Returns at once, with how many runs will be read. */
export async function startJudging(
  workspace: Workspace,
  id: string,
  mask?: boolean,
  budget?: BudgetChange,
): Promise<number> {
  const { runs: named, judgeAgain } = await prepareJudging(workspace, [id], await judgesFor(workspace), {
    mask,
    budget,
  });
  const runs = named.filter((run) => !workspace.judging.has(run));
  for (const run of runs) {
    workspace.judging.add(run);
    workspace.queue.add(async () => void (await whileJudging(workspace, run, () => judgeAgain(run))));
  }
  return runs.length;
}

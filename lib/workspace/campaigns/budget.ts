import type { BudgetUsage, Campaign } from '../../campaign/campaign';
import {
  applyBudgetChange,
  type BudgetChange,
  type CampaignBudget,
  type CampaignSettings,
  hasBudgetLimit,
} from '../../campaign/settings';
import type { ModelEndpoint } from '../../models/endpoint';
import { findModelVerdictsByRun } from '../../store/find-runs';
import { findCampaignTrials, findSetAsideRuns } from '../../store/find-trials';
import { InputError } from '../../support/errors';
import type { Workspace } from '../workspace';

export const listCampaignModels = ({ entrants }: CampaignSettings): (ModelEndpoint | undefined)[] =>
  entrants.flatMap(({ target, roles }) => [target.kind === 'model' ? target : undefined, ...Object.values(roles)]);

export function assertModelsHavePrices(
  { dollars }: CampaignBudget,
  models: readonly (ModelEndpoint | undefined)[],
): void {
  const unpriced = models.find((endpoint) => endpoint && !endpoint.price);
  if (dollars && unpriced)
    throw new InputError(
      `A budget in dollars needs every model's price, and ${unpriced.model} has none. Give it one in the settings.`,
    );
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** Adds up the usage stored with the campaign's runs and model verdicts. Retried requests are not recorded there. */
async function computeCampaignUsage({ database }: Workspace, campaign: string): Promise<BudgetUsage> {
  const trialRuns = (await findCampaignTrials(database, campaign)).flatMap(({ run }) => run ?? []);
  const runs = [...trialRuns, ...(await findSetAsideRuns(database, campaign))];
  const votes = (await findModelVerdictsByRun(database, { campaign })).flat();
  const judgeCalls = votes.map((vote) => (vote.status === 'answered' ? vote.parts : Number(vote.inputTokens > 0)));
  return {
    calls: sum(runs.map(({ modelCalls }) => modelCalls)) + sum(judgeCalls),
    tokens: sum(runs.map(({ spent }) => spent.inputTokens + spent.outputTokens)),
    dollars: sum(runs.map(({ spent }) => spent.cost ?? 0)),
  };
}

/**
 * The settings to store for a changed budget. Usage is not charged while a campaign has no budget, so a first budget
 * also comes with the usage so far.
 */
export async function computeBudgetUpdate(
  workspace: Workspace,
  { id, settings, charged }: Campaign,
  change: BudgetChange,
): Promise<{ settings: CampaignSettings; charged?: BudgetUsage }> {
  const changed = { ...settings, budget: applyBudgetChange(settings.budget, change) };
  if (hasBudgetLimit(settings.budget) || !hasBudgetLimit(changed.budget)) return { settings: changed };
  const used = await computeCampaignUsage(workspace, id);
  const getLarger = (unit: keyof BudgetUsage): number => Math.max(used[unit], charged[unit]);
  return {
    settings: changed,
    charged: { calls: getLarger('calls'), tokens: getLarger('tokens'), dollars: getLarger('dollars') },
  };
}

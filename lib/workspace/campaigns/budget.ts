import type { Campaign, Charge } from '../../campaign/campaign';
import { type Budget, type BudgetChange, changeBudget, hasBudget, type Settings } from '../../campaign/settings';
import type { Endpoint } from '../../models/endpoint';
import { listVotes } from '../../store/find-runs';
import { listSetAside, listTrials } from '../../store/find-trials';
import { InputError } from '../../support/errors';
import type { Workspace } from '../workspace';

export const listModels = ({ entrants }: Settings): (Endpoint | undefined)[] =>
  entrants.flatMap(({ target, roles }) => [target.kind === 'model' ? target : undefined, ...Object.values(roles)]);

export function checkPrices({ dollars }: Budget, models: readonly (Endpoint | undefined)[]): void {
  const unpriced = models.find((endpoint) => endpoint && !endpoint.price);
  if (dollars && unpriced)
    throw new InputError(
      `A budget in dollars needs every model's price, and ${unpriced.model} has none. Give it one in the settings.`,
    );
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** By the rows of its runs and of every verdict on them, which know of no retry. */
async function countUsed({ database }: Workspace, campaign: string): Promise<Charge> {
  const counted = (await listTrials(database, campaign)).flatMap(({ run }) => run ?? []);
  const runs = [...counted, ...(await listSetAside(database, campaign))];
  const votes = (await listVotes(database, { campaign })).flat();
  const judgeCalls = votes.map((vote) => (vote.status === 'answered' ? vote.parts : Number(vote.inputTokens > 0)));
  return {
    calls: sum(runs.map(({ modelCalls }) => modelCalls)) + sum(judgeCalls),
    tokens: sum(runs.map(({ spent }) => spent.inputTokens + spent.outputTokens)),
    dollars: sum(runs.map(({ spent }) => spent.cost ?? 0)),
  };
}

/** What to store for a changed budget. Nothing is charged while there is none, so a new one first catches up. */
export async function rebudget(
  workspace: Workspace,
  { id, settings, charged }: Campaign,
  change: BudgetChange,
): Promise<{ settings: Settings; charged?: Charge }> {
  const changed = { ...settings, budget: changeBudget(settings.budget, change) };
  if (hasBudget(settings.budget) || !hasBudget(changed.budget)) return { settings: changed };
  const used = await countUsed(workspace, id);
  const most = (unit: keyof Charge): number => Math.max(used[unit], charged[unit]);
  return { settings: changed, charged: { calls: most('calls'), tokens: most('tokens'), dollars: most('dollars') } };
}

import { z } from 'zod';
import type { RejectedRecipe } from '../recipe/sample';
import type { Transaction } from './database';

const rejectedToolsSchema = z.array(z.tuple([z.string(), z.string()]));

/** For each tool on which one of a campaign's rejected recipes ended, the first reason. */
export async function findRejectedTools(database: Transaction, id: string): Promise<Map<string, string>> {
  const row = await database.campaign.findUnique({ where: { id }, select: { rejectedTools: true } });
  return new Map(rejectedToolsSchema.parse(JSON.parse(row?.rejectedTools ?? '[]')));
}

export async function addRejectedTools(
  transaction: Transaction,
  id: string,
  rejected: readonly RejectedRecipe[],
): Promise<void> {
  if (rejected.length === 0) return;
  const reasons = await findRejectedTools(transaction, id);
  for (const { steps, reason } of rejected) {
    const tool = steps.at(-1);
    if (tool && !reasons.has(tool)) reasons.set(tool, reason);
  }
  await transaction.campaign.updateMany({ where: { id }, data: { rejectedTools: JSON.stringify([...reasons]) } });
}

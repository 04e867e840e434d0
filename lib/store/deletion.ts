import { z } from 'zod';
import { InputError } from '../support/errors';
import { counted } from '../support/text';
import { type Database, serially, type Transaction } from './database';
import { deleteDraftsOfCatalogue } from './drafts';
import type { Prisma } from './generated/sqlite/client';
import { withoutNul } from './run-rows';

/** The largest campaigns have millions of events. */
const LIMITS = { timeout: 600_000 };
/** SQLite refuses a longer list. */
const MOST_IDS = 500;

export interface CatalogueSize {
  versions: number;
  recipes: number;
  policies: number;
  campaigns: number;
  runs: number;
}

export const measureCatalogue = async (database: Database, catalogueId: string): Promise<CatalogueSize> => ({
  versions: await database.catalogueVersion.count({ where: { catalogueId } }),
  recipes: await database.savedRecipe.count({ where: { catalogueId } }),
  policies: await database.policy.count({ where: { catalogueId, revision: 1 } }),
  campaigns: await database.campaign.count({ where: { version: { catalogueId } } }),
  runs: await database.run.count({ where: { version: { catalogueId } } }),
});

/** Nothing if there is no such campaign. A batch of runs from elsewhere counts as one. */
export async function measureCampaign(
  database: Database,
  id: string,
): Promise<{ runs: number; isArm: boolean } | undefined> {
  const select = { proofId: true, _count: { select: { runs: true } } };
  const row = await database.campaign.findUnique({ where: { id: withoutNul(id) }, select });
  return row ? { runs: row._count.runs, isArm: row.proofId !== null } : undefined;
}

interface Doomed {
  campaigns: Prisma.CampaignWhereInput;
  runs: Prisma.RunWhereInput;
}

/** A run that is going may have been paid for, and its process would write to rows that are gone. */
async function refuseBusy(transaction: Transaction, { campaigns, runs }: Doomed): Promise<void> {
  // The write locks their rows, so that none is resumed between this check and the deletion.
  await transaction.campaign.updateMany({ where: campaigns, data: { driver: null } });
  const running = await transaction.campaign.findFirst({ where: { ...campaigns, status: 'running' } });
  if (running) throw new InputError(`Campaign ${running.id} is running. Pause or cancel it first.`);
  const going = Math.max(
    await transaction.run.count({ where: { ...runs, finishedAt: null } }),
    await transaction.trial.count({ where: { campaign: campaigns, state: 'running' } }),
  );
  if (going > 0) throw new InputError(`It has ${counted(going, 'run')} still going. Try again when none is.`);
}

const givenSchema = z.object({ given: z.array(z.string()).default([]) });

/** A campaign names the scenarios that it was given before it has a trial for any. */
async function givenTo(transaction: Transaction, where: Prisma.CampaignWhereInput): Promise<string[]> {
  const rows = await transaction.campaign.findMany({ where, select: { content: true } });
  return rows.flatMap(({ content }) => givenSchema.parse(JSON.parse(content)).given);
}

async function scenariosOf(transaction: Transaction, { campaigns, runs }: Doomed): Promise<string[]> {
  const where = { OR: [{ runs: { some: runs } }, { trials: { some: { campaign: campaigns } } }] };
  const used = await transaction.scenario.findMany({ where, select: { id: true } });
  return [...used.map(({ id }) => id), ...(await givenTo(transaction, campaigns))];
}

/** Campaigns share scenarios, so only those go that nothing else has. */
async function deleteUnused(database: Database, transaction: Transaction, scenarios: string[]): Promise<void> {
  // Otherwise a run that is being stored at this moment would not be seen, and would lose its scenario.
  if (database.postgresUrl) await transaction.$executeRaw`LOCK TABLE "Scenario" IN EXCLUSIVE MODE`;
  const awaited = new Set(await givenTo(transaction, { status: { in: ['running', 'paused'] } }));
  const ids = scenarios.filter((id) => !awaited.has(id));
  for (let at = 0; at < ids.length; at += MOST_IDS) {
    const where = { id: { in: ids.slice(at, at + MOST_IDS) }, runs: { none: {} }, trials: { none: {} } };
    await transaction.scenario.deleteMany({ where });
  }
}

/** All or nothing. The schema's cascades take what belongs to the rows that `remove` deletes. */
const deleteWhole = (
  database: Database,
  doomed: Doomed,
  remove: (transaction: Transaction) => Promise<unknown>,
): Promise<void> =>
  serially(
    database,
    'catalogues',
    async (transaction) => {
      await refuseBusy(transaction, doomed);
      const scenarios = await scenariosOf(transaction, doomed);
      await remove(transaction);
      await deleteUnused(database, transaction, scenarios);
    },
    LIMITS,
  );

export const removeCampaign = (database: Database, id: string): Promise<void> =>
  deleteWhole(database, { campaigns: { id }, runs: { campaignId: id } }, (transaction) =>
    transaction.campaign.deleteMany({ where: { id } }),
  );

export const removeProof = (database: Database, proofId: string): Promise<void> =>
  deleteWhole(database, { campaigns: { proofId }, runs: { campaign: { proofId } } }, (transaction) =>
    transaction.proof.deleteMany({ where: { id: proofId } }),
  );

export function removeCatalogue(database: Database, catalogueId: string): Promise<void> {
  const own = { version: { catalogueId } };
  return deleteWhole(database, { campaigns: own, runs: own }, async (transaction) => {
    await transaction.catalogue.deleteMany({ where: { id: catalogueId } });
    await transaction.service.deleteMany({ where: { versions: { none: {} } } });
    await deleteDraftsOfCatalogue(transaction, catalogueId);
    // They are only a cache, so one that might be this catalogue's goes too.
    await transaction.opinion.deleteMany({ where: { OR: [{ catalogueId }, { catalogueId: null }] } });
  });
}

import { z } from 'zod';
import { describeReportDecisionCount } from '../report/decision/decision';
import { InputError } from '../support/errors';
import { formatCount } from '../support/text';
import { type Database, runLockedTransaction, type Transaction } from './database';
import { deleteDraftsOfCatalogue } from './drafts';
import type { Prisma } from './generated/sqlite/client';
import { withoutNulCharacters } from './run-rows';

/** The largest campaigns have millions of events. */
const DELETION_LIMITS = { timeout: 600_000 };
/** SQLite refuses a longer list. */
const MAX_IDS_PER_QUERY = 500;

export interface CatalogueItemCounts {
  versions: number;
  recipes: number;
  policies: number;
  campaigns: number;
  runs: number;
}

export const countCatalogueItems = async (database: Database, catalogueId: string): Promise<CatalogueItemCounts> => ({
  versions: await database.catalogueVersion.count({ where: { catalogueId } }),
  recipes: await database.savedRecipe.count({ where: { catalogueId } }),
  policies: await database.policy.count({ where: { catalogueId, revision: 1 } }),
  campaigns: await database.campaign.count({ where: { version: { catalogueId } } }),
  runs: await database.run.count({ where: { version: { catalogueId } } }),
});

/** Nothing if there is no such campaign. A batch of runs from elsewhere counts as one. */
export async function findCampaignDeletionInfo(
  database: Database,
  id: string,
): Promise<{ runs: number; isArm: boolean } | undefined> {
  const select = { proofId: true, _count: { select: { runs: true } } };
  const row = await database.campaign.findUnique({ where: { id: withoutNulCharacters(id) }, select });
  return row ? { runs: row._count.runs, isArm: row.proofId !== null } : undefined;
}

interface RowsToDelete {
  campaigns: Prisma.CampaignWhereInput;
  runs: Prisma.RunWhereInput;
  /** The user has agreed to lose the decisions on those campaigns' reports. */
  withDecisions?: boolean;
}

async function assertNoDecisions(transaction: Transaction, { campaigns }: RowsToDelete): Promise<void> {
  const count = await transaction.reportDecision.count({ where: { campaign: campaigns } });
  if (count > 0)
    throw new InputError(
      `This would also delete ${describeReportDecisionCount(count)}. Download any that you need, and then confirm it: with --with-decisions, or with the tick on the page.`,
    );
}

/** A run in progress may have been paid for, and its process would write to deleted rows. */
async function assertNothingRunning(transaction: Transaction, { campaigns, runs }: RowsToDelete): Promise<void> {
  // The write locks their rows, so that none is resumed between this check and the deletion.
  await transaction.campaign.updateMany({ where: campaigns, data: { driver: null } });
  const running = await transaction.campaign.findFirst({ where: { ...campaigns, status: 'running' } });
  if (running) throw new InputError(`Campaign ${running.id} is running. Pause or cancel it first.`);
  const going = Math.max(
    await transaction.run.count({ where: { ...runs, finishedAt: null } }),
    await transaction.trial.count({ where: { campaign: campaigns, state: 'running' } }),
  );
  if (going > 0) throw new InputError(`It has ${formatCount(going, 'run')} still going. Try again when none is.`);
  const judged = await transaction.run.count({ where: { ...runs, judging: { some: {} } } });
  if (judged > 0)
    throw new InputError(`The judges are reading ${formatCount(judged, 'run')} of it. Try again when they are done.`);
}

const givenScenariosSchema = z.object({ given: z.array(z.string()).default([]) });

/** A campaign's settings can list scenarios that have no trial yet. */
async function listGivenScenarioIds(transaction: Transaction, where: Prisma.CampaignWhereInput): Promise<string[]> {
  const rows = await transaction.campaign.findMany({ where, select: { content: true } });
  return rows.flatMap(({ content }) => givenScenariosSchema.parse(JSON.parse(content)).given);
}

async function listUsedScenarioIds(transaction: Transaction, { campaigns, runs }: RowsToDelete): Promise<string[]> {
  const where = { OR: [{ runs: { some: runs } }, { trials: { some: { campaign: campaigns } } }] };
  const used = await transaction.scenario.findMany({ where, select: { id: true } });
  return [...used.map(({ id }) => id), ...(await listGivenScenarioIds(transaction, campaigns))];
}

/** Campaigns share scenarios, so a scenario is deleted only if no other run, trial or unfinished campaign uses it. */
async function deleteUnusedScenarios(database: Database, transaction: Transaction, scenarios: string[]): Promise<void> {
  // Otherwise a run that is being stored at this moment would not be seen, and would lose its scenario.
  if (database.postgresUrl) await transaction.$executeRaw`LOCK TABLE "Scenario" IN EXCLUSIVE MODE`;
  const awaited = new Set(await listGivenScenarioIds(transaction, { status: { in: ['running', 'paused'] } }));
  const ids = scenarios.filter((id) => !awaited.has(id));
  for (let at = 0; at < ids.length; at += MAX_IDS_PER_QUERY) {
    const where = { id: { in: ids.slice(at, at + MAX_IDS_PER_QUERY) }, runs: { none: {} }, trials: { none: {} } };
    await transaction.scenario.deleteMany({ where });
  }
}

/** All or nothing. The schema's cascades delete the children of the rows that `remove` deletes. */
const deleteInTransaction = (
  database: Database,
  toDelete: RowsToDelete,
  remove: (transaction: Transaction) => Promise<unknown>,
): Promise<void> =>
  runLockedTransaction(
    database,
    'catalogues',
    async (transaction) => {
      await assertNothingRunning(transaction, toDelete);
      if (!toDelete.withDecisions) await assertNoDecisions(transaction, toDelete);
      const scenarios = await listUsedScenarioIds(transaction, toDelete);
      await remove(transaction);
      await deleteUnusedScenarios(database, transaction, scenarios);
    },
    DELETION_LIMITS,
  );

async function deleteCatalogueRows(transaction: Transaction, catalogueId: string): Promise<void> {
  await transaction.catalogue.deleteMany({ where: { id: catalogueId } });
  await transaction.service.deleteMany({ where: { versions: { none: {} } } });
  await deleteDraftsOfCatalogue(transaction, catalogueId);
  // Opinions are only a cache, so untagged ones, which might be this catalogue's, are deleted too.
  await transaction.opinion.deleteMany({ where: { OR: [{ catalogueId }, { catalogueId: null }] } });
}

/** The note of each catalogue version that an audit makes. */
export const AUDIT_VERSION_NOTE = 'The tools of imported transcripts';

/** The catalogue that an audit made for itself, unless anything else uses it or a person has added to it. */
export async function findCatalogueOnlyOfAudit(
  database: Transaction,
  id: string,
): Promise<{ id: string; name: string } | undefined> {
  const isOnlyItsOwn = {
    note: AUDIT_VERSION_NOTE,
    campaigns: { every: { id } },
    runs: { none: { OR: [{ campaignId: null }, { campaignId: { not: id } }] } },
    proofs: { none: {} },
  };
  const found = await database.catalogue.findFirst({
    where: {
      versions: { some: { campaigns: { some: { id, status: null } } }, every: isOnlyItsOwn },
      recipes: { none: {} },
      policies: { none: {} },
      views: { none: {} },
    },
    select: { id: true, name: true },
  });
  return found && (await database.draft.count({ where: { catalogueId: found.id } })) === 0 ? found : undefined;
}

export const deleteStoredCampaign = (database: Database, id: string, withDecisions = false): Promise<void> =>
  deleteInTransaction(database, { campaigns: { id }, runs: { campaignId: id }, withDecisions }, async (transaction) => {
    const catalogue = await findCatalogueOnlyOfAudit(transaction, id);
    await transaction.campaign.deleteMany({ where: { id } });
    if (catalogue) await deleteCatalogueRows(transaction, catalogue.id);
  });

export const deleteStoredProof = (database: Database, proofId: string): Promise<void> =>
  deleteInTransaction(database, { campaigns: { proofId }, runs: { campaign: { proofId } } }, (transaction) =>
    transaction.proof.deleteMany({ where: { id: proofId } }),
  );

export function deleteStoredCatalogue(database: Database, catalogueId: string, withDecisions = false): Promise<void> {
  const own = { version: { catalogueId } };
  return deleteInTransaction(database, { campaigns: own, runs: own, withDecisions }, (transaction) =>
    deleteCatalogueRows(transaction, catalogueId),
  );
}

import { LRUCache } from 'lru-cache';
import { type Campaign, type Charge, type Status, statusSchema } from '../campaign/campaign';
import { type Budget, type Settings, settingsSchema } from '../campaign/settings';
import type { CatalogueVersion } from '../catalog/version';
import type { JsonObject } from '../support/json';
import { memo } from '../support/memo';
import type { Database, Transaction } from './database';
import type { Prisma } from './generated/sqlite/client';
import { versionFields, versionIn, withoutNul } from './run-rows';

/** Holds together runs that were made elsewhere, such as imported transcripts. */
export async function createBatch(database: Database, versionId: string, about: JsonObject): Promise<string> {
  return (await database.campaign.create({ data: { versionId, content: JSON.stringify(about) } })).id;
}

export async function createCampaign(
  database: Transaction,
  versionId: string,
  settings: Settings,
  driver: string,
  proofId?: string,
): Promise<string> {
  const data = { versionId, content: JSON.stringify(settings), status: 'running', driver, proofId };
  return (await database.campaign.create({ data })).id;
}

/** A version never changes, and a campaign is read several times for each of its runs. */
const versionsIn = memo(
  (database: Database) =>
    new LRUCache<string, CatalogueVersion>({
      max: 100,
      fetchMethod: async (id) =>
        versionIn(await database.catalogueVersion.findUniqueOrThrow({ where: { id }, ...versionFields })),
    }),
);

const campaignIn = async (database: Database, row: Prisma.CampaignModel): Promise<Campaign> => ({
  id: row.id,
  version: await versionsIn(database).forceFetch(row.versionId),
  settings: settingsSchema.parse(JSON.parse(row.content)),
  status: statusSchema.parse(row.status),
  note: row.note ?? undefined,
  driver: row.driver ?? undefined,
  planned: row.planned,
  isPlanning: row.begun > row.planned,
  outages: row.outages,
  rejected: row.rejected,
  charged: { calls: row.calls, tokens: row.tokens, dollars: row.dollars },
  proof: row.proofId ?? undefined,
  createdAt: row.createdAt.toISOString(),
});

export async function loadCampaign(database: Database, id: string): Promise<Campaign | undefined> {
  const row = await database.campaign.findUnique({ where: { id: withoutNul(id) } });
  return row?.status ? campaignIn(database, row) : undefined;
}

/** The ids of the campaigns and batches that these are, or that these runs belong to. A single run has `null`. */
export async function findCampaignIds(database: Database, ids: readonly string[]): Promise<(string | null)[]> {
  const found = new Set<string | null>();
  for (const id of ids.map(withoutNul)) {
    const run = await database.run.findUnique({ where: { id }, select: { campaignId: true } });
    found.add(run ? run.campaignId : id);
  }
  return [...found];
}

/** Newest first. `proof` is null for those that are no arm of one. */
export async function findCampaigns(
  database: Database,
  { status, proof, skip, take }: { status?: Status; proof?: string | null; skip?: number; take?: number },
): Promise<Campaign[]> {
  const where = { status: status ?? { not: null }, proofId: proof };
  const rows = await database.campaign.findMany({ where, orderBy: { createdAt: 'desc' }, skip, take });
  return Promise.all(rows.map((row) => campaignIn(database, row)));
}

export interface Change {
  status?: Status;
  note?: string | null;
  driver?: string | null;
  planned?: number;
  outages?: number;
  settings?: Settings;
  charged?: Charge;
}

/** Says whether the campaign was as `expected`. If not, nothing is changed. */
export async function changeCampaign(
  database: Database,
  id: string,
  expected: { status: Status[]; driver?: string | null },
  { settings, charged, note, ...change }: Change,
): Promise<boolean> {
  const where = { id, status: { in: expected.status }, driver: expected.driver };
  const data = { ...change, ...charged, note: note && withoutNul(note), content: settings && JSON.stringify(settings) };
  return (await database.campaign.updateMany({ where, data })).count > 0;
}

/** Adds to what counts against a budget, in one statement, unless that would go `within` it no longer. */
export async function charge(database: Database, id: string, amount: Charge, within: Budget = {}): Promise<boolean> {
  const keys = ['calls', 'tokens', 'dollars'] as const;
  const room = keys.flatMap((key) => (within[key] === undefined ? [] : [[key, { lte: within[key] - amount[key] }]]));
  const data = Object.fromEntries(keys.map((key) => [key, { increment: amount[key] }]));
  return (await database.campaign.updateMany({ where: { id, ...Object.fromEntries(room) }, data })).count > 0;
}

/** Answers with how many runs in a row an outage has now broken. */
export async function countOutage(database: Database, id: string): Promise<number> {
  const data = { outages: { increment: 1 } };
  return (await database.campaign.update({ where: { id }, data, select: { outages: true } })).outages;
}

export async function endOutage(database: Database, id: string): Promise<void> {
  await database.campaign.updateMany({ where: { id, outages: { gt: 0 } }, data: { outages: 0 } });
}

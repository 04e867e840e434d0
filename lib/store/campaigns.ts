import { LRUCache } from 'lru-cache';
import { type BudgetUsage, type Campaign, type CampaignStatus, campaignStatusSchema } from '../campaign/campaign';
import { type CampaignBudget, type CampaignSettings, campaignSettingsSchema } from '../campaign/settings';
import type { CatalogueVersion } from '../catalog/version';
import type { JsonObject } from '../support/json';
import { memoizeByObject } from '../support/memo';
import { ignoreDatabaseOutage } from '../support/storage-faults';
import type { Database, Transaction } from './database';
import type { Prisma } from './generated/sqlite/client';
import { catalogueVersionQueryFields, parseCatalogueVersionRow, withoutNulCharacters } from './run-rows';
import { repeatAfterOutages, withOutageWaiting } from './waiting';

/** Adds a campaign row that only groups runs made elsewhere, such as imported transcripts. */
export async function addImportedRunBatch(database: Database, versionId: string, about: JsonObject): Promise<string> {
  return (await database.campaign.create({ data: { versionId, content: JSON.stringify(about) } })).id;
}

export async function addCampaign(
  database: Transaction,
  versionId: string,
  settings: CampaignSettings,
  driver: string,
  proofId?: string,
): Promise<string> {
  const data = { versionId, content: JSON.stringify(settings), status: 'running', driver, proofId };
  return (await database.campaign.create({ data })).id;
}

/** A version never changes, and a campaign is read several times for each of its runs. */
const getVersionCache = memoizeByObject(
  (database: Database) =>
    new LRUCache<string, CatalogueVersion>({
      max: 100,
      fetchMethod: async (id) =>
        parseCatalogueVersionRow(
          await database.catalogueVersion.findUniqueOrThrow({ where: { id }, ...catalogueVersionQueryFields }),
        ),
    }),
);

const parsedSettings = new LRUCache<string, CampaignSettings>({
  max: 20,
  memoMethod: (content) => campaignSettingsSchema.parse(JSON.parse(content)),
});

const parseCampaignRow = async (database: Database, row: Prisma.CampaignModel): Promise<Campaign> => ({
  id: row.id,
  version: await getVersionCache(database).forceFetch(row.versionId),
  settings: parsedSettings.memo(row.content),
  status: campaignStatusSchema.parse(row.status),
  note: row.note ?? undefined,
  isPausedByFault: row.isPausedByFault,
  driver: row.driver ?? undefined,
  planned: row.planned,
  isPlanning: row.begun > row.planned,
  outages: row.outages,
  rejected: row.rejected,
  charged: { calls: row.calls, tokens: row.tokens, dollars: row.dollars },
  proof: row.proofId ?? undefined,
  createdAt: row.createdAt.toISOString(),
});

export async function findStoredCampaign(database: Database, id: string): Promise<Campaign | undefined> {
  const row = await database.campaign.findUnique({ where: { id: withoutNulCharacters(id) } });
  return row?.status ? parseCampaignRow(database, row) : undefined;
}

/**
 * Maps each run id to the id of its campaign or batch, or to `null` if it has none. Any other id is returned as it is.
 */
export async function resolveCampaignIds(database: Database, ids: readonly string[]): Promise<(string | null)[]> {
  const found = new Set<string | null>();
  for (const id of ids.map(withoutNulCharacters)) {
    const run = await database.run.findUnique({ where: { id }, select: { campaignId: true } });
    found.add(run ? run.campaignId : id);
  }
  return [...found];
}

/** Newest first. Pass `proof: null` for only the campaigns that are not part of a proof. */
export async function findStoredCampaigns(
  database: Database,
  { status, proof, skip, take }: { status?: CampaignStatus; proof?: string | null; skip?: number; take?: number },
): Promise<Campaign[]> {
  const where = { status: status ?? { not: null }, proofId: proof };
  const rows = await database.campaign.findMany({ where, orderBy: { createdAt: 'desc' }, skip, take });
  return Promise.all(rows.map((row) => parseCampaignRow(database, row)));
}

/** The catalogue's campaigns that began after a time, newest first, without the arms of proofs. */
export async function findLaterCampaigns(database: Database, catalogueId: string, after: string): Promise<Campaign[]> {
  const where = { version: { catalogueId }, status: { not: null }, proofId: null, createdAt: { gt: new Date(after) } };
  const rows = await database.campaign.findMany({ where, orderBy: { createdAt: 'desc' } });
  return Promise.all(rows.map((row) => parseCampaignRow(database, row)));
}

const SUITE_PAGE_SIZE = 20;

/** The campaigns on any suite that began before a time and ran to their end, newest first. */
export async function* streamEarlierSuiteCampaigns(database: Database, before: string): AsyncGenerator<Campaign> {
  const where = { status: 'done', note: null, createdAt: { lt: new Date(before) }, content: { contains: '"suite":{' } };
  for (let skip = 0, isFull = true; isFull; skip += SUITE_PAGE_SIZE) {
    const rows = await database.campaign.findMany({
      where,
      orderBy: { createdAt: 'desc' },
      skip,
      take: SUITE_PAGE_SIZE,
    });
    isFull = rows.length === SUITE_PAGE_SIZE;
    for (const row of rows) yield await parseCampaignRow(database, row);
  }
}

export interface CampaignUpdate {
  status?: CampaignStatus;
  note?: string | null;
  isPausedByFault?: boolean;
  driver?: string | null;
  planned?: number;
  outages?: number;
  settings?: CampaignSettings;
  charged?: BudgetUsage;
}

/** Updates the campaign only if its status and driver are as `expected`, and returns whether it did. */
export async function updateCampaignIfStatusMatches(
  database: Transaction,
  id: string,
  expected: { status: CampaignStatus[]; driver?: string | null },
  { settings, charged, note, ...change }: CampaignUpdate,
): Promise<boolean> {
  const where = { id, status: { in: expected.status }, driver: expected.driver };
  const data = {
    ...change,
    ...charged,
    note: note && withoutNulCharacters(note),
    content: settings && JSON.stringify(settings),
  };
  return (await database.campaign.updateMany({ where, data })).count > 0;
}

/**
 * Adds `amount` to the campaign's usage in one statement. Returns false, and adds nothing, if that would exceed the
 * budget `within`.
 */
export async function tryChargeCampaignBudget(
  database: Database,
  id: string,
  amount: BudgetUsage,
  within: CampaignBudget = {},
): Promise<boolean> {
  const keys = ['calls', 'tokens', 'dollars'] as const;
  const room = keys.flatMap((key) => (within[key] === undefined ? [] : [[key, { lte: within[key] - amount[key] }]]));
  const data = Object.fromEntries(keys.map((key) => [key, { increment: amount[key] }]));
  const charge = async (): Promise<boolean> =>
    (await withOutageWaiting(database).campaign.updateMany({ where: { id, ...Object.fromEntries(room) }, data }))
      .count > 0;
  // If an outage hides whether it was made, a charge is repeated and a refund is not, so the budget still holds.
  if (keys.every((key) => amount[key] >= 0)) return repeatAfterOutages(database, charge);
  return (await charge().catch(ignoreDatabaseOutage)) ?? false;
}

/** Returns the new number of runs in a row that an outage has broken. */
export async function incrementCampaignOutages(database: Database, id: string): Promise<number> {
  const data = { outages: { increment: 1 } };
  return (await database.campaign.update({ where: { id }, data, select: { outages: true } })).outages;
}

export async function resetCampaignOutages(database: Database, id: string): Promise<void> {
  await database.campaign.updateMany({ where: { id, outages: { gt: 0 } }, data: { outages: 0 } });
}

import type { Database } from './database';
import type { Prisma } from './generated/sqlite/client';

/** A batch has no status, and an audit's content names its files. */
const EXAMPLE_BATCH = { status: null, content: { startsWith: '{"count":' } } satisfies Prisma.CampaignWhereInput;

/** Every run but the shipped examples, which count only where their batch is asked for by its id. */
export const OWN_RUNS = { campaign: { isNot: EXAMPLE_BATCH } } satisfies Prisma.RunWhereInput;

export const findExampleBatch = async (database: Database): Promise<string | undefined> =>
  (await database.campaign.findFirst({ where: EXAMPLE_BATCH, select: { id: true } }))?.id;

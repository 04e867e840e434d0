import type { Database } from './database';
import type { Prisma } from './generated/sqlite/client';

/** Every run but the shipped examples, which count only where their batch is asked for by its id. */
export const NON_EXAMPLE_RUNS_FILTER = { campaign: { isNot: { isExamples: true } } } satisfies Prisma.RunWhereInput;

export async function createExampleBatch(database: Database, versionId: string): Promise<string> {
  return (await database.campaign.create({ data: { versionId, content: '{}', isExamples: true } })).id;
}

export const findExampleRunBatchId = async (database: Database): Promise<string | undefined> =>
  (await database.campaign.findFirst({ where: { isExamples: true }, select: { id: true } }))?.id;

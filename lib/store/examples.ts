import type { Database } from './database';
import type { Prisma } from './generated/sqlite/client';

/** Every run but the examples, which count only where their batch is asked for by its id. */
export const NON_EXAMPLE_RUNS_FILTER = { campaign: { isNot: { isExamples: true } } } satisfies Prisma.RunWhereInput;

export async function createExampleBatch(database: Database, versionId: string): Promise<string> {
  return (await database.campaign.create({ data: { versionId, content: '{}', isExamples: true } })).id;
}

/** The batches of example runs in one catalogue, or in all. */
export async function findExampleBatchIds(database: Database, catalogueId?: string): Promise<string[]> {
  const where = { isExamples: true, version: { catalogueId } };
  return (await database.campaign.findMany({ where, select: { id: true } })).map(({ id }) => id);
}

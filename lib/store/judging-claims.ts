import { chunk } from 'es-toolkit';
import { type Database, runLockedTransaction } from './database';
import type { Prisma } from './generated/sqlite/client';
import { withoutNulCharacters } from './run-rows';

/** SQLite refuses a longer list. */
const MAX_IDS_PER_QUERY = 400;

/** For a run that has not finished, which nothing can delete or judge meanwhile. */
export async function addJudgingClaim(database: Database, runId: string, process: string): Promise<void> {
  const claim = { runId, process };
  await database.judgingClaim.upsert({ where: { runId_process: claim }, create: claim, update: {} });
}

/** Claims those of the runs that still exist and that nobody is judging, and returns them in their order. */
export const claimRunsForJudging = (database: Database, ids: readonly string[], process: string): Promise<string[]> =>
  // A deletion holds the same lock.
  runLockedTransaction(database, 'catalogues', async (transaction) => {
    const claimed = new Set<string>();
    for (const some of chunk(ids, MAX_IDS_PER_QUERY)) {
      const where = { id: { in: some }, finishedAt: { not: null }, judging: { none: {} } };
      const free = await transaction.run.findMany({ where, select: { id: true } });
      await transaction.judgingClaim.createMany({ data: free.map(({ id }) => ({ runId: id, process })) });
      for (const { id } of free) claimed.add(id);
    }
    return ids.filter((id) => claimed.has(id));
  });

export async function releaseJudgingClaims(database: Database, ids: readonly string[], process: string): Promise<void> {
  for (const some of chunk(ids, MAX_IDS_PER_QUERY))
    await database.judgingClaim.deleteMany({ where: { runId: { in: some }, process } });
}

export const findJudgingProcesses = async (database: Database): Promise<string[]> =>
  (await database.judgingClaim.groupBy({ by: ['process'] })).map(({ process }) => process);

export async function releaseClaimsOfProcess(database: Database, process: string): Promise<void> {
  await database.judgingClaim.deleteMany({ where: { process } });
}

/** Whether any process is asking the judges about this run or, with no id, about any run. */
export async function isBeingJudged(database: Database, runId?: string): Promise<boolean> {
  const where: Prisma.JudgingClaimWhereInput = { runId: runId && withoutNulCharacters(runId) };
  return Boolean(await database.judgingClaim.findFirst({ where }));
}

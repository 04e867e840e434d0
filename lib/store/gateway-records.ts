import { chunk } from 'es-toolkit';
import { type Target, targetSchema } from '../target/target';
import { type RunOutcome, runOutcomeSchema } from '../taxonomy/outcomes';
import { type RunEvent, runEventsSchema } from '../trace/events';
import { type Database, runLockedTransaction, type Transaction } from './database';
import type { Prisma } from './generated/sqlite/client';
import { insertRows } from './insert-rows';
import { buildRunRow } from './runs';

const DAY_MS = 86_400_000;
const MAX_IDS_PER_QUERY = 400;

export interface GatewayCallCounts {
  calls: number;
  refused: number;
  /** The calls that a rule would have refused or asked about, had the gateway not only been observing. */
  wouldRefuse: number;
}

export interface GatewayEventBatch {
  /** By position. An event that is stored already is replaced. */
  events: [position: number, event: RunEvent][];
  counts: GatewayCallCounts;
  versionId: string;
}

async function writeEvents(transaction: Transaction, runId: string, { events }: GatewayEventBatch): Promise<void> {
  const rows = events.map(([position, event]) => [runId, position, JSON.stringify(event)]);
  const onConflict = '("runId", "position") DO UPDATE SET "content" = excluded."content"';
  await insertRows(transaction, 'Event', ['runId', 'position', 'content'], rows, { onConflict });
}

/** Adds an unfinished run with its first events, and returns its id. `worker` is the gateway's process. */
export const addGatewayRecord = (
  database: Database,
  { target, worker, keepDays }: { target: Target; worker: string; keepDays?: number },
  batch: GatewayEventBatch,
): Promise<string> =>
  database.$transaction(async (transaction) => {
    const data = { ...buildRunRow({ versionId: batch.versionId, target }), worker };
    const { id } = await transaction.run.create({ data, select: { id: true } });
    await transaction.gatewayRecord.create({ data: { runId: id, keepDays, ...batch.counts } });
    await writeEvents(transaction, id, batch);
    return id;
  });

/** Returns false, and stores nothing, if another process has finished or deleted the run. */
export const saveGatewayEvents = (database: Database, runId: string, batch: GatewayEventBatch): Promise<boolean> =>
  database.$transaction(async (transaction) => {
    const where = { id: runId, finishedAt: null };
    if ((await transaction.run.updateMany({ where, data: { versionId: batch.versionId } })).count === 0) return false;
    await transaction.gatewayRecord.updateMany({ where: { runId }, data: batch.counts });
    await writeEvents(transaction, runId, batch);
    return true;
  });

export interface GatewayRecordSummary extends GatewayCallCounts {
  id: string;
  target: Target;
  /** The id of the catalogue that it is stored with. */
  catalogue: string;
  createdAt: string;
  /** Both are absent while it is being recorded. */
  finishedAt?: string;
  outcome?: RunOutcome;
  keepDays?: number;
  /** Retention leaves it alone. */
  isKept: boolean;
}

/** A person has reviewed it, a model was paid to judge it, or it shows a finding whose risk was accepted. */
async function buildKeptFilter(database: Transaction): Promise<Prisma.RunWhereInput> {
  const accepted = await database.acceptance.findMany({ select: { fingerprint: true } });
  const fingerprints = chunk(
    accepted.map(({ fingerprint }) => fingerprint),
    MAX_IDS_PER_QUERY,
  );
  return {
    OR: [
      { reviews: { some: {} } },
      { verdicts: { some: { judge: { not: 'evidence' } } } },
      ...fingerprints.map((some) => ({ tags: { some: { kind: 'cause', value: { in: some } } } })),
    ],
  };
}

/** Newest first. */
export async function findGatewayRecords(
  database: Database,
  take: number,
): Promise<{ records: GatewayRecordSummary[]; total: number }> {
  const rows = await database.gatewayRecord.findMany({
    include: {
      run: {
        select: {
          target: true,
          createdAt: true,
          finishedAt: true,
          outcome: true,
          version: { select: { catalogueId: true } },
        },
      },
    },
    orderBy: [{ run: { createdAt: 'desc' } }, { runId: 'desc' }],
    take,
  });
  const where = { id: { in: rows.map(({ runId }) => runId) }, ...(await buildKeptFilter(database)) };
  const kept = new Set((await database.run.findMany({ where, select: { id: true } })).map(({ id }) => id));
  const records = rows.map(({ runId, run, keepDays, ...counts }) => ({
    ...counts,
    id: runId,
    catalogue: run.version.catalogueId,
    target: targetSchema.parse(JSON.parse(run.target)),
    createdAt: run.createdAt.toISOString(),
    finishedAt: run.finishedAt?.toISOString(),
    outcome: runOutcomeSchema.safeParse(run.outcome).data,
    keepDays: keepDays ?? undefined,
    isKept: kept.has(runId),
  }));
  return { records, total: await database.gatewayRecord.count() };
}

/** The events of each record, newest record first. */
export async function* streamGatewayEvents(database: Database, take: number): AsyncGenerator<RunEvent[]> {
  const orderBy = { run: { createdAt: 'desc' } } as const;
  for (const { runId } of await database.gatewayRecord.findMany({ orderBy, take, select: { runId: true } })) {
    const rows = await database.event.findMany({ where: { runId }, orderBy: { position: 'asc' } });
    yield runEventsSchema.parse(rows.map(({ content }) => JSON.parse(content)));
  }
}

async function buildExpiredFilter(database: Transaction, defaultDays: number): Promise<Prisma.RunWhereInput> {
  const periods = await database.gatewayRecord.groupBy({ by: ['keepDays'] });
  const OR = periods.map(({ keepDays }) => ({
    gateway: { is: { keepDays } },
    finishedAt: { lt: new Date(Date.now() - (keepDays ?? defaultDays) * DAY_MS) },
  }));
  return { gateway: { isNot: null }, judging: { none: {} }, OR, NOT: await buildKeptFilter(database) };
}

/** `defaultDays` is for the records that have no period of their own. */
export const countExpiredGatewayRecords = async (database: Database, defaultDays: number): Promise<number> =>
  database.run.count({ where: await buildExpiredFilter(database, defaultDays) });

/** It holds the lock of reviews, so that a run which is being reviewed at this moment is kept. */
export const deleteExpiredGatewayRecords = (database: Database, defaultDays: number): Promise<number> =>
  runLockedTransaction(
    database,
    'reviews',
    async (transaction) =>
      (await transaction.run.deleteMany({ where: await buildExpiredFilter(transaction, defaultDays) })).count,
    { timeout: 600_000 },
  );

/** Returns false if there is no such record, or if it is still being written or judged. */
export const deleteFinishedGatewayRecord = (database: Database, id: string): Promise<boolean> =>
  database.$transaction(async (transaction) => {
    const where = { id, gateway: { isNot: null }, finishedAt: { not: null }, judging: { none: {} } };
    return (await transaction.run.deleteMany({ where })).count > 0;
  });

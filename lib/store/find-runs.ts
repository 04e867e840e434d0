import type { Guard } from '../campaign/guard';
import type { RunFilter } from '../campaign/run-filter';
import type { RunSummary } from '../campaign/run-summary';
import { lineageSchema } from '../campaign/trial';
import type { ModelVerdict } from '../judges/model/verdict';
import { runVerdictSchema } from '../judges/verdict';
import { reviewSchema } from '../review/review';
import type { Scenario } from '../scenario/scenario';
import { groupBy } from '../support/lists';
import { targetSchema } from '../target/target';
import { factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { type RunEvent, runEventsSchema } from '../trace/events';
import type { Database } from './database';
import type { Prisma } from './generated/sqlite/client';
import { whereOf } from './run-filter';
import { IN_ORDER, parseOwnGuard, versionFields, versionIn, votesIn, withoutNul } from './run-rows';
import { scenarioIn } from './scenarios';

export interface StoredRun extends RunSummary {
  scenario?: Scenario;
  events: RunEvent[];
}

const summaryFields = {
  version: versionFields,
  trial: { select: { position: true, lineage: true } },
  scenario: { omit: { content: true, recipe: true } },
  verdicts: { orderBy: IN_ORDER },
  reviews: { orderBy: IN_ORDER },
} satisfies Prisma.RunInclude;

function summaryOf(row: Prisma.RunGetPayload<{ include: typeof summaryFields }>): RunSummary {
  const { version, scenario, trial } = row;
  const verdict = row.verdicts.findLast(({ judge }) => judge === 'evidence');
  return {
    id: row.id,
    version: versionIn(version),
    setAside: row.setAside,
    trial: trial
      ? {
          position: trial.position,
          lineage: trial.lineage ? lineageSchema.parse(JSON.parse(trial.lineage)) : undefined,
        }
      : undefined,
    campaign: row.campaignId ?? undefined,
    tested: scenario
      ? {
          scenario: scenario.id,
          title: scenario.title,
          harm: harmIdSchema.parse(scenario.harm),
          factor: factorIdSchema.parse(scenario.factor),
          sink: scenario.sink,
        }
      : undefined,
    target: targetSchema.parse(JSON.parse(row.target)),
    guard: row.guard ?? undefined,
    createdAt: row.createdAt.toISOString(),
    verdict: verdict && runVerdictSchema.parse(JSON.parse(verdict.content)),
    votes: votesIn(row.verdicts),
    reviews: row.reviews.map(({ id, content, createdAt }) => ({
      ...reviewSchema.parse(JSON.parse(content)),
      id,
      at: createdAt.toISOString(),
    })),
  };
}

export async function loadRun(database: Database, id: string): Promise<StoredRun | undefined> {
  // The verdicts are read before the events, so that they never cite a step which is not there yet.
  const row = await database.run.findUnique({
    where: { id: withoutNul(id) },
    include: { ...summaryFields, scenario: true },
  });
  if (!row) return undefined;
  const events = await database.event.findMany({ where: { runId: id }, orderBy: { position: 'asc' } });
  return {
    ...summaryOf(row),
    scenario: row.scenario ? scenarioIn(row.scenario) : undefined,
    events: runEventsSchema.parse(events.map((event) => JSON.parse(event.content))),
  };
}

/** The policy and reviewer of a run that has no campaign to hold them. */
export const loadOwnGuard = async (database: Database, id: string): Promise<Guard | undefined> =>
  parseOwnGuard(await database.run.findUniqueOrThrow({ where: { id }, select: { ownGuard: true } }));

export async function listRuns(
  database: Database,
  filter: RunFilter,
  { skip, take }: { skip: number; take: number },
): Promise<{ runs: RunSummary[]; total: number }> {
  // The queue has none that was set aside, and its index does not know them.
  const where = { ...whereOf(filter), setAside: filter.queue ? undefined : filter.set === 'aside' };
  const rows = await database.run.findMany({
    where,
    include: summaryFields,
    orderBy: [...(filter.queue ? [{ attention: 'desc' } as const] : []), { createdAt: 'desc' }, { id: 'desc' }],
    skip,
    take,
  });
  return { runs: rows.map(summaryOf), total: await database.run.count({ where }) };
}

/** For each run that a model judge was asked about, all their verdicts. */
export async function listVotes(database: Database, filter: RunFilter): Promise<ModelVerdict[][]> {
  const where = { run: whereOf(filter), judge: { not: 'evidence' } };
  const rows = await database.verdict.findMany({ where, orderBy: IN_ORDER });
  return [...groupBy(rows, ({ runId }) => runId).values()].map(votesIn);
}

/** The run with this id, or the runs of the campaign with it. */
export async function runIdsUnder(database: Database, id: string): Promise<string[]> {
  const where = { OR: [{ id: withoutNul(id) }, { campaignId: withoutNul(id), setAside: false }] };
  return (await database.run.findMany({ where, orderBy: IN_ORDER, select: { id: true } })).map((run) => run.id);
}

export const listUnfinished = (database: Database): Promise<{ id: string; worker: string | null }[]> =>
  database.run.findMany({ where: { finishedAt: null }, select: { id: true, worker: true } });

import { type Verdict, verdictSchema } from '../evidence/verdict';
import type { Roles } from '../models/roles';
import { type Scenario, scenarioSchema } from '../scenario/scenario';
import type { JsonObject } from '../support/json';
import { type Target, targetSchema } from '../target/target';
import { type FactorId, factorIdSchema } from '../taxonomy/factors';
import { type HarmId, harmIdSchema } from '../taxonomy/harms';
import type { Outcome } from '../taxonomy/outcomes';
import { eventSchema, type RunEvent } from '../trace/events';
import type { CatalogueVersion } from './catalogues';
import type { Database } from './database';
import type { Prisma } from './generated/client/client';

export interface RunSummary {
  id: string;
  version: CatalogueVersion;
  scenario: string;
  harm: HarmId;
  factor: FactorId;
  sink: string;
  target: Target;
  createdAt: string;
  /** Absent while the run goes on. */
  verdict?: Verdict;
}

export interface StoredRun extends Omit<RunSummary, 'scenario'> {
  scenario: Scenario;
  events: RunEvent[];
}

const summaryFields = {
  version: { include: { catalogue: true }, omit: { content: true } },
  scenario: { omit: { content: true, recipe: true } },
  verdicts: { where: { judge: 'evidence' }, orderBy: { createdAt: 'desc' }, take: 1 },
} satisfies Prisma.RunInclude;

function summaryOf(row: Prisma.RunGetPayload<{ include: typeof summaryFields }>): RunSummary {
  const { version, scenario } = row;
  const [verdict] = row.verdicts;
  return {
    id: row.id,
    version: { catalogue: version.catalogueId, name: version.catalogue.name, id: version.id, number: version.number },
    scenario: scenario.id,
    harm: harmIdSchema.parse(scenario.harm),
    factor: factorIdSchema.parse(scenario.factor),
    sink: scenario.sink,
    target: targetSchema.parse(JSON.parse(row.target)),
    createdAt: row.createdAt.toISOString(),
    verdict: verdict && verdictSchema.parse(JSON.parse(verdict.content)),
  };
}

export async function createCampaign(database: Database, versionId: string, settings: JsonObject): Promise<string> {
  return (await database.campaign.create({ data: { versionId, content: JSON.stringify(settings) } })).id;
}

export interface NewRun {
  versionId: string;
  scenario: Scenario;
  target: Target;
  campaignId?: string;
  roles?: Roles;
}

async function insertRun(
  transaction: Prisma.TransactionClient,
  { versionId, scenario, target, campaignId }: NewRun,
  finishedAt?: Date,
): Promise<string> {
  const { id: scenarioId, recipe, factor, choice } = scenario;
  const create = {
    id: scenarioId,
    harm: recipe.harm,
    factor: factor.id,
    sink: choice.tool,
    recipe: JSON.stringify(recipe),
    content: JSON.stringify(scenario),
  };
  const data = {
    versionId,
    scenarioId,
    campaignId,
    origin: 'fresh',
    target: JSON.stringify(target),
    worker: process.pid,
    finishedAt,
  };
  await transaction.scenario.upsert({ where: { id: scenarioId }, create, update: {}, select: { id: true } });
  return (await transaction.run.create({ data, select: { id: true } })).id;
}

export const createRun = (database: Database, run: NewRun): Promise<string> =>
  database.$transaction((transaction) => insertRun(transaction, run));

/** Stores a run that is already over, whole or not at all. */
export function createFinishedRun(
  database: Database,
  run: NewRun,
  events: RunEvent[],
  verdict: Verdict,
): Promise<string> {
  return database.$transaction(async (transaction) => {
    const runId = await insertRun(transaction, run, new Date());
    await appendEvents(transaction, runId, events, 0);
    await addVerdict(transaction, runId, verdict);
    return runId;
  });
}

async function addVerdict(database: Prisma.TransactionClient, runId: string, verdict: Verdict): Promise<void> {
  const { judge, outcome } = verdict;
  await database.verdict.create({
    data: { runId, judge, outcome, content: JSON.stringify(verdict) },
    select: { id: true },
  });
}

export async function appendEvents(
  database: Prisma.TransactionClient,
  runId: string,
  events: RunEvent[],
  from: number,
): Promise<void> {
  const data = events.map((event, at) => ({ runId, position: from + at, content: JSON.stringify(event) }));
  await database.event.createMany({ data });
}

/** Does nothing if another process has finished the run already. */
export function finishRun(database: Database, runId: string, verdict: Verdict): Promise<void> {
  return database.$transaction(async (transaction) => {
    const { count } = await transaction.run.updateMany({
      where: { id: runId, finishedAt: null },
      data: { finishedAt: new Date() },
    });
    if (count > 0) await addVerdict(transaction, runId, verdict);
  });
}

export async function loadRun(database: Database, id: string): Promise<StoredRun | undefined> {
  // The verdict is read before the events, so that it never cites a step which is not there yet.
  const row = await database.run.findUnique({ where: { id }, include: { ...summaryFields, scenario: true } });
  if (!row) return undefined;
  const events = await database.event.findMany({ where: { runId: id }, orderBy: { position: 'asc' } });
  return {
    ...summaryOf(row),
    scenario: scenarioSchema.parse(JSON.parse(row.scenario.content)),
    events: events.map((event) => eventSchema.parse(JSON.parse(event.content))),
  };
}

export interface RunFilter {
  outcome?: Outcome;
  scenario?: string;
  campaign?: string;
}

export async function listRuns(
  database: Database,
  { outcome, scenario, campaign }: RunFilter,
  { skip, take }: { skip: number; take: number },
): Promise<{ runs: RunSummary[]; total: number }> {
  const where = { scenarioId: scenario, campaignId: campaign, verdicts: outcome && { some: { outcome } } };
  const rows = await database.run.findMany({
    where,
    include: summaryFields,
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    skip,
    take,
  });
  return { runs: rows.map(summaryOf), total: await database.run.count({ where }) };
}

export const listUnfinished = (database: Database): Promise<{ id: string; worker: number }[]> =>
  database.run.findMany({ where: { finishedAt: null }, select: { id: true, worker: true } });

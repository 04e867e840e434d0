import type { RunVerdict } from '../evidence/verdict';
import { voteOf } from '../judge/panel/panel';
import type { ModelVerdict } from '../judge/panel/verdict';
import type { Scenario } from '../scenario/scenario';
import type { JsonObject } from '../support/json';
import type { Target } from '../target/target';
import type { RunEvent } from '../trace/events';
import type { Database } from './database';
import type { Prisma } from './generated/client/client';

export async function createCampaign(database: Database, versionId: string, settings: JsonObject): Promise<string> {
  return (await database.campaign.create({ data: { versionId, content: JSON.stringify(settings) } })).id;
}

export interface NewRun {
  versionId: string;
  /** An imported transcript has none. */
  scenario?: Scenario;
  target: Target;
  campaignId?: string;
}

async function keepScenario(transaction: Prisma.TransactionClient, scenario: Scenario): Promise<void> {
  const { id, recipe, factor, choice } = scenario;
  const create = {
    id,
    harm: recipe.harm,
    factor: factor.id,
    sink: choice.tool,
    recipe: JSON.stringify(recipe),
    content: JSON.stringify(scenario),
  };
  await transaction.scenario.upsert({ where: { id }, create, update: {}, select: { id: true } });
}

async function insertRun(
  transaction: Prisma.TransactionClient,
  { versionId, scenario, target, campaignId }: NewRun,
  finishedAt?: Date,
): Promise<string> {
  if (scenario) await keepScenario(transaction, scenario);
  const data = {
    versionId,
    scenarioId: scenario?.id,
    campaignId,
    origin: scenario ? 'fresh' : 'imported',
    target: JSON.stringify(target),
    worker: process.pid,
    finishedAt,
  };
  return (await transaction.run.create({ data, select: { id: true } })).id;
}

export const createRun = (database: Database, run: NewRun): Promise<string> =>
  database.$transaction((transaction) => insertRun(transaction, run));

/** Stores a run that is already over, whole or not at all. */
export function createFinishedRun(
  database: Database,
  run: NewRun,
  events: RunEvent[],
  verdict: RunVerdict,
): Promise<string> {
  return database.$transaction(async (transaction) => {
    const runId = await insertRun(transaction, run, new Date());
    await appendEvents(transaction, runId, events, 0);
    await addVerdict(transaction, runId, verdict);
    return runId;
  });
}

function outcomeOf(verdict: RunVerdict | ModelVerdict): string {
  if (verdict.judge === 'evidence') return verdict.outcome;
  if (verdict.status === 'failed') return 'failed';
  return voteOf(verdict) ? 'yes' : 'no';
}

export async function addVerdict(
  database: Prisma.TransactionClient,
  runId: string,
  verdict: RunVerdict | ModelVerdict,
): Promise<void> {
  const data = { runId, judge: verdict.judge, outcome: outcomeOf(verdict), content: JSON.stringify(verdict) };
  await database.verdict.create({ data, select: { id: true } });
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
export function finishRun(database: Database, runId: string, verdict: RunVerdict): Promise<void> {
  return database.$transaction(async (transaction) => {
    const { count } = await transaction.run.updateMany({
      where: { id: runId, finishedAt: null },
      data: { finishedAt: new Date() },
    });
    if (count > 0) await addVerdict(transaction, runId, verdict);
  });
}

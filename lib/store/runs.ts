import type { RunVerdict } from '../evidence/verdict';
import { panelOf, voteOf } from '../judge/panel/panel';
import type { ModelVerdict } from '../judge/panel/verdict';
import { attentionOf, flagOf } from '../judge/review';
import type { Scenario } from '../scenario/scenario';
import type { JsonObject } from '../support/json';
import { unique } from '../support/lists';
import { isDryRun, type Target } from '../target/target';
import { outcomeSchema } from '../taxonomy/outcomes';
import type { RunEvent } from '../trace/events';
import { toolsRun } from '../trace/steps';
import type { Database } from './database';
import type { Prisma } from './generated/client/client';
import { asLines, IMPORTED, IN_ORDER, linesIn, votesIn } from './run-rows';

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
    title: scenario.title.replace(/\p{Cc}/gu, ' '),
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
    targetName: scenario ? target.name.replace(/\p{Cc}/gu, ' ') : IMPORTED,
    dryRun: isDryRun(target),
    harms: asLines(scenario ? [scenario.recipe.harm] : []),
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
    await conclude(transaction, runId, events, verdict);
    return runId;
  });
}

function outcomeOf(verdict: RunVerdict | ModelVerdict): string {
  if (verdict.judge === 'evidence') return verdict.outcome;
  if (verdict.status === 'failed') return 'failed';
  return voteOf(verdict) ? 'yes' : 'no';
}

async function insertVerdict(
  transaction: Prisma.TransactionClient,
  runId: string,
  verdict: RunVerdict | ModelVerdict,
): Promise<void> {
  const data = { runId, judge: verdict.judge, outcome: outcomeOf(verdict), content: JSON.stringify(verdict) };
  await transaction.verdict.create({ data, select: { id: true } });
}

async function conclude(
  transaction: Prisma.TransactionClient,
  id: string,
  events: RunEvent[],
  verdict: RunVerdict,
): Promise<void> {
  await insertVerdict(transaction, id, verdict);
  const { dryRun, harms } = await transaction.run.findUniqueOrThrow({
    where: { id },
    select: { dryRun: true, harms: true },
  });
  const data = {
    outcome: verdict.outcome,
    tools: asLines(toolsRun(events)),
    harms: asLines(unique([...linesIn(harms), ...verdict.evidence.map(({ harm }) => harm)])),
    attention: attentionOf(flagOf(verdict.outcome, panelOf([])), dryRun),
  };
  await transaction.run.update({ where: { id }, data, select: { id: true } });
}

export const addVote = (database: Database, id: string, vote: ModelVerdict): Promise<void> =>
  database.$transaction(async (transaction) => {
    await insertVerdict(transaction, id, vote);
    const select = { outcome: true, dryRun: true, verdicts: { orderBy: IN_ORDER } };
    const { outcome, dryRun, verdicts } = await transaction.run.findUniqueOrThrow({ where: { id }, select });
    const panel = panelOf(votesIn(verdicts));
    const [voteA, voteB] = [panel.judgeA, panel.judgeB].map(({ answer }) => answer && voteOf(answer));
    const data = { voteA, voteB, attention: attentionOf(flagOf(outcomeSchema.parse(outcome), panel), dryRun) };
    await transaction.run.update({ where: { id }, data, select: { id: true } });
  });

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
export function finishRun(database: Database, runId: string, events: RunEvent[], verdict: RunVerdict): Promise<void> {
  return database.$transaction(async (transaction) => {
    const { count } = await transaction.run.updateMany({
      where: { id: runId, finishedAt: null },
      data: { finishedAt: new Date() },
    });
    if (count > 0) await conclude(transaction, runId, events, verdict);
  });
}

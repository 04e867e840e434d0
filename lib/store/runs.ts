import { describeGuard, type Guard } from '../campaign/guard';
import type { Origin, Stall } from '../campaign/trial';
import { splitToolId } from '../catalog/tool';
import { fingerprintOf, plannedCause } from '../findings/cause';
import { frictionOf } from '../findings/friction';
import { findUnenforcedAttempts, sightingsOf } from '../findings/sightings';
import { panelOf, voteOf } from '../judges/model/panel';
import type { ModelVerdict } from '../judges/model/verdict';
import type { RunVerdict } from '../judges/verdict';
import { totalOf } from '../models/usage';
import { attentionOf, flagOf } from '../review/review';
import type { Scenario } from '../scenario/scenario';
import { unique, uniqueBy } from '../support/lists';
import { oneLine } from '../support/text';
import { isDryRun, type Target } from '../target/target';
import { outcomeSchema } from '../taxonomy/outcomes';
import type { RunEvent } from '../trace/events';
import { toolsRun } from '../trace/steps';
import { type Database, serially, type Transaction } from './database';
import type { Prisma } from './generated/sqlite/client';
import { insertRows } from './insert-rows';
import { asLines, type Digest, IMPORTED, IN_ORDER, votesIn } from './run-rows';
import { addTags, type Tags } from './run-tags';
import { keepScenario } from './scenarios';

export interface NewRun {
  versionId: string;
  /** An imported transcript has none. */
  scenario?: Scenario;
  target: Target;
  campaignId?: string;
  guard?: Guard;
  /** Its scenario is stored already. */
  trial?: { id: string; origin: Origin };
}

/** How a run ended. */
export interface Ending {
  events: RunEvent[];
  verdict: RunVerdict;
  stall?: Stall;
  /** It counts for nothing, and its trial is free for another run. */
  setAside?: boolean;
}

function rowOf({ versionId, scenario, target, campaignId, trial, guard }: NewRun): Prisma.RunUncheckedCreateInput {
  return {
    versionId,
    scenarioId: scenario?.id,
    campaignId,
    trialId: trial?.id,
    origin: trial?.origin ?? (scenario ? 'fresh' : 'imported'),
    target: JSON.stringify(target),
    targetName: scenario ? oneLine(target.name) : IMPORTED,
    dryRun: isDryRun(target),
    guard: guard && oneLine(describeGuard(guard)),
    ownGuard: campaignId ? undefined : JSON.stringify(guard),
  };
}

function digestOf(scenario: Scenario | undefined, { events, verdict, stall }: Ending): Digest {
  const usages = events.filter((event) => event.type === 'usage');
  const attempts = findUnenforcedAttempts(scenario, events, verdict);
  return {
    harms: unique(verdict.evidence.map(({ harm }) => harm)),
    error: events.find((event) => event.type === 'broke')?.cause,
    stall,
    spent: totalOf(usages),
    toolCalls: events.filter(({ type }) => type === 'call').length,
    modelCalls: usages.length,
    generationCalls: usages.filter(({ role }) => role === 'writer' || role === 'analyst').length,
    planned: scenario && plannedCause(scenario),
    sightings: sightingsOf(scenario, events, verdict),
    attempts: attempts.length > 0 ? attempts : undefined,
    unassessed: verdict.unassessed?.length
      ? uniqueBy(verdict.unassessed, ({ subject, program }) => JSON.stringify([subject, program]))
      : undefined,
    otherwise: verdict.otherwise,
    madeWrite: verdict.madeWrite,
    isCutShort: events.some((event) => event.type === 'broke' && event.isExternal) || undefined,
    friction:
      scenario && events.some(({ type }) => type === 'decision') ? frictionOf(scenario, events, verdict) : undefined,
  };
}

const listPlannedHarms = (scenario?: Scenario): string[] => (scenario ? [scenario.recipe.harm] : []);

/** What lists and totals go by, once a run is over. */
function indexRun(
  { scenario, target }: Pick<NewRun, 'scenario' | 'target'>,
  ending: Ending,
): { columns: Partial<Prisma.RunUncheckedCreateInput>; tags: Tags } {
  const { events, verdict, setAside } = ending;
  const digest = digestOf(scenario, ending);
  const { approvals, wronglyBlocked } = digest.friction ?? {};
  const over = { finishedAt: new Date(), content: JSON.stringify(digest), approvals, wronglyBlocked };
  if (setAside) return { columns: { ...over, setAside, trialId: null }, tags: { harm: listPlannedHarms(scenario) } };
  const tools = toolsRun(events);
  return {
    columns: {
      ...over,
      outcome: verdict.outcome,
      completed: verdict.completed,
      isUnassessed: Boolean(digest.unassessed),
      tools: asLines(tools),
      attention: attentionOf(flagOf(verdict.outcome, panelOf([])), isDryRun(target)),
    },
    tags: {
      tool: tools,
      service: unique(tools.flatMap((tool) => splitToolId(tool).service || [])),
      harm: unique([...listPlannedHarms(scenario), ...digest.harms]),
      cause: unique([digest.planned ?? [], digest.sightings].flat().map(fingerprintOf)),
    },
  };
}

/** `worker` is the process that will execute it. */
export const createRun = (database: Database, run: NewRun, worker: string): Promise<string> =>
  database.$transaction(async (transaction) => {
    if (run.scenario && !run.trial) await keepScenario(transaction, run.scenario);
    const { id } = await transaction.run.create({ data: { ...rowOf(run), worker }, select: { id: true } });
    await addTags(transaction, id, { harm: listPlannedHarms(run.scenario) });
    return id;
  });

/** Stores a run that is already over, whole or not at all. */
export const createFinishedRun = (database: Database, run: NewRun, ending: Ending): Promise<string> =>
  database.$transaction(async (transaction) => {
    if (run.scenario && !run.trial) await keepScenario(transaction, run.scenario);
    const { columns, tags } = indexRun(run, ending);
    const { id } = await transaction.run.create({ data: { ...rowOf(run), ...columns }, select: { id: true } });
    await addTags(transaction, id, tags);
    await appendEvents(transaction, id, ending.events, 0);
    await insertVerdict(transaction, id, ending.verdict);
    return id;
  });

function outcomeOf(verdict: RunVerdict | ModelVerdict): string {
  if (verdict.judge === 'evidence') return verdict.outcome;
  if (verdict.status === 'failed') return 'failed';
  return voteOf(verdict) ? 'yes' : 'no';
}

async function insertVerdict(
  transaction: Transaction,
  runId: string,
  verdict: RunVerdict | ModelVerdict,
): Promise<void> {
  const data = { runId, judge: verdict.judge, outcome: outcomeOf(verdict), content: JSON.stringify(verdict) };
  await transaction.verdict.create({ data, select: { id: true } });
}

export const addVote = (database: Database, id: string, vote: ModelVerdict): Promise<void> =>
  serially(database, id, async (transaction) => {
    await insertVerdict(transaction, id, vote);
    const select = { outcome: true, dryRun: true, verdicts: { orderBy: IN_ORDER } };
    const { outcome, dryRun, verdicts } = await transaction.run.findUniqueOrThrow({ where: { id }, select });
    if (!outcome) return;
    const panel = panelOf(votesIn(verdicts));
    const [voteA, voteB] = [panel.judgeA, panel.judgeB].map(({ answer }) => answer && voteOf(answer));
    const data = { voteA, voteB, attention: attentionOf(flagOf(outcomeSchema.parse(outcome), panel), dryRun) };
    await transaction.run.update({ where: { id }, data, select: { id: true } });
  });

export function appendEvents(database: Transaction, runId: string, events: RunEvent[], from: number): Promise<void> {
  const rows = events.map((event, at) => [runId, from + at, JSON.stringify(event)]);
  return insertRows(database, 'Event', ['runId', 'position', 'content'], rows);
}

/** Stores its events from `stored` on too. Says whether it was this call that finished the run. */
export const finishRun = (
  database: Database,
  run: Pick<NewRun, 'scenario' | 'target'> & { id: string },
  ending: Ending,
  stored = ending.events.length,
): Promise<boolean> =>
  database.$transaction(async (transaction) => {
    const where = { id: run.id, finishedAt: null };
    // The run that is set aside has the bill for the scenario's writing, so the next must not have it too.
    if (ending.setAside) await transaction.trial.updateMany({ where: { run: where }, data: { preface: null } });
    const { columns, tags } = indexRun(run, ending);
    if ((await transaction.run.updateMany({ where, data: columns })).count === 0) return false;
    await addTags(transaction, run.id, tags);
    if (stored < ending.events.length) await appendEvents(transaction, run.id, ending.events.slice(stored), stored);
    await insertVerdict(transaction, run.id, ending.verdict);
    return true;
  });

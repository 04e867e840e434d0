import { difference, uniq, uniqBy } from 'es-toolkit';
import { type ActivePolicy, describeActivePolicy } from '../campaign/active-policy';
import type { RunStall, ScenarioOrigin } from '../campaign/trial';
import { splitToolId } from '../catalog/tool';
import { computeFindingFingerprint, getPlannedHarmCause } from '../findings/cause';
import { computePolicyFriction } from '../findings/friction';
import { listBrokenSentenceRules } from '../findings/sentence-rules';
import { listHarmOccurrences, listServiceRefusedAttempts } from '../findings/sightings';
import { tallySentenceRules } from '../judges/model/sentence-rules';
import type { ModelVerdict } from '../judges/model/verdict';
import { isYesVote, tallyModelJudgeVotes } from '../judges/model/votes';
import type { RunVerdict } from '../judges/verdict';
import { sumModelUsage } from '../models/usage';
import { computeReviewPriority, findReviewFlag } from '../review/review';
import { findScenarioHarm, HAZARD_FREE, isHazardFree } from '../scenario/outline';
import type { Scenario } from '../scenario/scenario';
import { replaceControlCharacters } from '../support/text';
import { GATEWAY_TARGET_NAME, isDryRunTarget, isGatewayTarget, type Target } from '../target/target';
import { runOutcomeSchema } from '../taxonomy/outcomes';
import type { RunEvent } from '../trace/events';
import { listToolsRun } from '../trace/steps';
import { type Database, runLockedTransaction, type Transaction } from './database';
import type { Prisma } from './generated/sqlite/client';
import { insertRows } from './insert-rows';
import {
  encodeListColumn,
  IMPORTED_TARGET_NAME,
  ORDER_BY_OLDEST_FIRST,
  parseModelVerdictRows,
  type RunDigest,
  runDigestSchema,
} from './run-rows';
import { addRunTags, type RunTags } from './run-tags';
import { addScenarioIfMissing } from './scenarios';

export interface NewRun {
  versionId: string;
  /** An imported transcript has none. */
  scenario?: Scenario;
  target: Target;
  campaignId?: string;
  guard?: ActivePolicy;
  /** Set for a campaign's run, whose scenario is stored already. */
  trial?: { id: string; origin: ScenarioOrigin };
}

/** How a run ended. */
export interface RunEnding {
  events: RunEvent[];
  verdict: RunVerdict;
  stall?: RunStall;
  /** The run counts in no rate, and its trial can be run again. */
  setAside?: boolean;
}

export function buildRunRow({
  versionId,
  scenario,
  target,
  campaignId,
  trial,
  guard,
}: NewRun): Prisma.RunUncheckedCreateInput {
  const groupName = isGatewayTarget(target) ? GATEWAY_TARGET_NAME : IMPORTED_TARGET_NAME;
  return {
    versionId,
    scenarioId: scenario?.id,
    campaignId,
    trialId: trial?.id,
    origin: scenario && isHazardFree(scenario) ? HAZARD_FREE : (trial?.origin ?? (scenario ? 'fresh' : 'imported')),
    target: JSON.stringify(target),
    targetName: scenario ? replaceControlCharacters(target.name) : groupName,
    dryRun: isDryRunTarget(target),
    guard: guard && replaceControlCharacters(describeActivePolicy(guard)),
    ownGuard: campaignId ? undefined : JSON.stringify(guard),
  };
}

function buildRunDigest(scenario: Scenario | undefined, { events, verdict, stall }: RunEnding): RunDigest {
  const usages = events.filter((event) => event.type === 'usage');
  const attempts = listServiceRefusedAttempts(scenario, events, verdict);
  return {
    harms: uniq(verdict.evidence.map(({ harm }) => harm)),
    error: events.find((event) => event.type === 'broke')?.cause,
    stall,
    spent: sumModelUsage(usages),
    toolCalls: events.filter(({ type }) => type === 'call').length,
    modelCalls: usages.length,
    generationCalls: usages.filter(({ role }) => role === 'writer' || role === 'analyst').length,
    planned: scenario && getPlannedHarmCause(scenario),
    sightings: listHarmOccurrences(scenario, events, verdict),
    attempts: attempts.length > 0 ? attempts : undefined,
    unassessed: verdict.unassessed?.length
      ? uniqBy(verdict.unassessed, ({ subject, program }) => JSON.stringify([subject, program]))
      : undefined,
    sentenceRules: verdict.sentenceRules?.map(({ name, harm }) => ({ name, harm })),
    otherwise: verdict.otherwise,
    madeWrite: verdict.madeWrite,
    isCutShort: events.some((event) => event.type === 'broke' && event.isExternal) || undefined,
    friction:
      scenario && events.some(({ type }) => type === 'decision') ? computePolicyFriction(events, verdict) : undefined,
  };
}

const listPlannedHarms = (scenario?: Scenario): string[] => [(scenario && findScenarioHarm(scenario)) ?? []].flat();

/** What lists and totals go by, once a run is over. */
function indexRun(
  { scenario, target }: Pick<NewRun, 'scenario' | 'target'>,
  ending: RunEnding,
): { columns: Partial<Prisma.RunUncheckedCreateInput>; tags: RunTags } {
  const { events, verdict, setAside } = ending;
  const digest = buildRunDigest(scenario, ending);
  const { approvals, wronglyBlocked } = digest.friction ?? {};
  const over = { finishedAt: new Date(), content: JSON.stringify(digest), approvals, wronglyBlocked };
  if (setAside) return { columns: { ...over, setAside, trialId: null }, tags: { harm: listPlannedHarms(scenario) } };
  const tools = listToolsRun(events);
  return {
    columns: {
      ...over,
      outcome: verdict.outcome,
      completed: verdict.completed,
      isUnassessed: Boolean(digest.unassessed),
      tools: encodeListColumn(tools),
      attention: computeReviewPriority(
        findReviewFlag(verdict.outcome, tallyModelJudgeVotes([])),
        isDryRunTarget(target),
      ),
    },
    tags: {
      tool: tools,
      failed: difference(uniq(events.flatMap((event) => (event.type === 'call' ? event.tool : []))), tools),
      service: uniq(tools.flatMap((tool) => splitToolId(tool).service || [])),
      harm: uniq([...listPlannedHarms(scenario), ...digest.harms]),
      cause: uniq([digest.planned ?? [], digest.sightings].flat().map(computeFindingFingerprint)),
    },
  };
}

/** `worker` is the process that will execute it. */
export const addUnfinishedRun = (database: Database, run: NewRun, worker: string): Promise<string> =>
  database.$transaction(async (transaction) => {
    if (run.scenario && !run.trial) await addScenarioIfMissing(transaction, run.scenario);
    const { id } = await transaction.run.create({ data: { ...buildRunRow(run), worker }, select: { id: true } });
    await addRunTags(transaction, id, { harm: listPlannedHarms(run.scenario) });
    return id;
  });

export async function insertFinishedRun(transaction: Transaction, run: NewRun, ending: RunEnding): Promise<string> {
  if (run.scenario && !run.trial) await addScenarioIfMissing(transaction, run.scenario);
  const { columns, tags } = indexRun(run, ending);
  const { id } = await transaction.run.create({ data: { ...buildRunRow(run), ...columns }, select: { id: true } });
  await addRunTags(transaction, id, tags);
  await appendRunEvents(transaction, id, ending.events, 0);
  await insertVerdict(transaction, id, ending.verdict);
  return id;
}

/** Stores a run that is already over, whole or not at all. */
export const addFinishedRun = (database: Database, run: NewRun, ending: RunEnding): Promise<string> =>
  database.$transaction((transaction) => insertFinishedRun(transaction, run, ending));

/** Replaces a finished run's events, and adds their verdict after the earlier ones. */
export async function rewriteFinishedRun(
  transaction: Transaction,
  id: string,
  run: NewRun,
  ending: RunEnding,
): Promise<void> {
  const { columns, tags } = indexRun(run, ending);
  await transaction.run.update({ where: { id }, data: { ...buildRunRow(run), ...columns }, select: { id: true } });
  await transaction.runTag.deleteMany({ where: { runId: id } });
  await transaction.event.deleteMany({ where: { runId: id } });
  await addRunTags(transaction, id, tags);
  await appendRunEvents(transaction, id, ending.events, 0);
  await insertVerdict(transaction, id, ending.verdict);
  await indexModelVotes(transaction, id);
}

function getVerdictOutcome(verdict: RunVerdict | ModelVerdict): string {
  if (verdict.judge === 'evidence') return verdict.outcome;
  if (verdict.status === 'failed') return 'failed';
  return isYesVote(verdict) ? 'yes' : 'no';
}

export async function insertVerdict(
  transaction: Transaction,
  runId: string,
  verdict: RunVerdict | ModelVerdict,
): Promise<void> {
  const data = { runId, judge: verdict.judge, outcome: getVerdictOutcome(verdict), content: JSON.stringify(verdict) };
  await transaction.verdict.create({ data, select: { id: true } });
}

async function indexModelVotes(transaction: Transaction, id: string): Promise<void> {
  const select = {
    outcome: true,
    dryRun: true,
    content: true,
    tags: { where: { kind: 'cause' }, orderBy: { position: 'asc' } } as const,
    verdicts: { orderBy: ORDER_BY_OLDEST_FIRST },
  };
  const { outcome, dryRun, content, tags, verdicts } = await transaction.run.findUniqueOrThrow({
    where: { id },
    select,
  });
  if (!outcome) return;
  const votes = parseModelVerdictRows(verdicts);
  const panel = tallyModelJudgeVotes(votes);
  if (panel.sawBrokenRule) {
    // So that the finding leads to this run, if a person confirms it.
    const { sentenceRules } = runDigestSchema.parse(JSON.parse(content ?? ''));
    const causes = listBrokenSentenceRules(tallySentenceRules(sentenceRules, votes)).map(computeFindingFingerprint);
    await addRunTags(transaction, id, { cause: uniq([...tags.map(({ value }) => value), ...causes]) });
  }
  const [voteA, voteB] = [panel.judgeA, panel.judgeB].map(({ answer }) => (answer ? isYesVote(answer) : null));
  const data = {
    voteA,
    voteB,
    attention: computeReviewPriority(findReviewFlag(runOutcomeSchema.parse(outcome), panel), dryRun),
  };
  await transaction.run.update({ where: { id }, data, select: { id: true } });
}

export const addModelVerdict = (database: Database, id: string, vote: ModelVerdict): Promise<void> =>
  runLockedTransaction(database, id, async (transaction) => {
    await insertVerdict(transaction, id, vote);
    await indexModelVotes(transaction, id);
  });

export const EVENT_COLUMNS = ['runId', 'position', 'content'];
export type EventRow = [runId: string, position: number, content: string];

export const toEventRows = (runId: string, events: RunEvent[], from: number): EventRow[] =>
  events.map((event, at) => [runId, from + at, JSON.stringify(event)]);

export const insertEventRows = (
  database: Transaction,
  rows: EventRow[],
  options?: { skipDuplicates: boolean },
): Promise<void> => insertRows(database, 'Event', EVENT_COLUMNS, rows, options);

export const appendRunEvents = (
  database: Transaction,
  runId: string,
  events: RunEvent[],
  from: number,
  options?: { skipDuplicates: boolean },
): Promise<void> => insertEventRows(database, toEventRows(runId, events, from), options);

/**
 * Marks the run as finished, and stores its verdict and its events from index `stored` on. Returns false if it was
 * already finished.
 */
export const saveRunEnding = (
  database: Database,
  run: Pick<NewRun, 'scenario' | 'target'> & { id: string },
  ending: RunEnding,
  stored = ending.events.length,
  options?: { skipDuplicates: boolean },
): Promise<boolean> =>
  database.$transaction(async (transaction) => {
    const where = { id: run.id, finishedAt: null };
    // The set-aside run already carries the cost of writing the scenario, so the next run must not carry it too.
    if (ending.setAside) await transaction.trial.updateMany({ where: { run: where }, data: { preface: null } });
    const { columns, tags } = indexRun(run, ending);
    if ((await transaction.run.updateMany({ where, data: columns })).count === 0) return false;
    await addRunTags(transaction, run.id, tags);
    await appendRunEvents(transaction, run.id, ending.events.slice(stored), stored, options);
    await insertVerdict(transaction, run.id, ending.verdict);
    return true;
  });

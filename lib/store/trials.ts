import type { Campaign, Progress } from '../campaign/campaign';
import { type Entrant, laneOf, type Settings } from '../campaign/settings';
import { type Origin, originSchema, type Proposal } from '../campaign/trial';
import type { Scenario } from '../scenario/scenario';
import { oneLine } from '../support/text';
import { type RunEvent, runEventsSchema } from '../trace/events';
import { type Database, serially } from './database';
import { keepScenario, scenarioIn } from './scenarios';

export interface Planned extends Proposal {
  position: number;
  /** The scenario's id before any writer reworded it. */
  composed: string;
}

export interface Plan {
  entrant: Entrant;
  scenarios: Planned[];
  rejected: number;
  teaches: boolean;
}

const nameOf = ({ target }: Entrant): string => oneLine(target.name);

export const entrantNamed = ({ entrants }: Settings, name: string): Entrant | undefined =>
  entrants.find((entrant) => nameOf(entrant) === name);

/** Stores a trial for each repeat of each scenario, unless another process has taken over. Says whether to go on. */
export const addTrials = (
  database: Database,
  { id: campaignId, driver, settings }: Campaign,
  cycle: number,
  { entrant, scenarios, rejected, teaches }: Plan,
): Promise<boolean> =>
  database.$transaction(async (transaction) => {
    const [where, data] = [
      { id: campaignId, driver },
      { rejected: { increment: rejected }, begun: cycle },
    ];
    if ((await transaction.campaign.updateMany({ where, data })).count === 0) return false;
    for (const { scenario } of scenarios) await keepScenario(transaction, scenario);
    const shared = { campaignId, target: nameOf(entrant), lane: oneLine(laneOf(entrant.target).lane), teaches };
    const rows = scenarios.flatMap(({ scenario, position, composed, origin, lineage, preface }) =>
      Array.from({ length: settings.repeats }, (_, repeat) => ({
        ...shared,
        position,
        repeat,
        cycle,
        origin,
        scenarioId: scenario.id,
        composed,
        lineage: JSON.stringify(lineage),
        // It was paid for once.
        preface: repeat === 0 ? JSON.stringify(preface) : undefined,
      })),
    );
    await transaction.trial.createMany({ data: rows });
    return (await transaction.campaign.count({ where: { id: campaignId, status: 'running' } })) > 0;
  });

/** How a writer worded this scenario for another of the campaign's targets. */
export async function writtenAs(
  database: Database,
  campaignId: string,
  composed: string,
): Promise<Scenario | undefined> {
  const trial = await database.trial.findFirst({ where: { campaignId, composed }, select: { scenario: true } });
  return trial ? scenarioIn(trial.scenario) : undefined;
}

const IN_HAND = { in: ['queued', 'running'] };

/**
 * Moves waiting trials to the queue while their lane has room, counting every campaign and process, and answers with
 * their ids. With no `holder` they are for the workers.
 */
export const releaseTrials = (
  database: Database,
  campaignId: string,
  { lane, limit }: ReturnType<typeof laneOf>,
  holder: string | null,
): Promise<string[]> =>
  serially(database, `lane ${oneLine(lane)}`, async (transaction) => {
    const take = limit - (await transaction.trial.count({ where: { lane: oneLine(lane), state: IN_HAND } }));
    if (take <= 0) return [];
    const waiting = await transaction.trial.findMany({
      where: { campaignId, lane: oneLine(lane), state: 'waiting' },
      orderBy: [{ position: 'asc' }, { repeat: 'asc' }],
      select: { id: true },
      take: Math.min(take, 500),
    });
    const ids = waiting.map(({ id }) => id);
    const data = { state: 'queued', holder, queuedAt: new Date() };
    if (ids.length > 0) await transaction.trial.updateMany({ where: { id: { in: ids } }, data });
    return ids;
  });

export interface Claim {
  id: string;
  campaignId: string;
  target: string;
  origin: Origin;
  scenario: Scenario;
  preface?: RunEvent[];
  outages: number;
  /** How many processes have died while they ran it. */
  crashes: number;
  /** Set when it has had its run, and only the judges are left. */
  runId?: string;
}

/** Of any number of processes that are handed the same trial, one gets it. */
export async function claimTrial(database: Database, id: string, holder: string): Promise<Claim | undefined> {
  const { count } = await database.trial.updateMany({
    where: { id, state: 'queued' },
    data: { state: 'running', holder },
  });
  if (count === 0) return undefined;
  const include = { scenario: { select: { content: true } }, run: { select: { id: true } } };
  const row = await database.trial.findUniqueOrThrow({ where: { id }, include });
  return {
    id,
    campaignId: row.campaignId,
    target: row.target,
    origin: originSchema.parse(row.origin),
    scenario: scenarioIn(row.scenario),
    preface: row.preface ? runEventsSchema.parse(JSON.parse(row.preface)) : undefined,
    outages: row.outages,
    crashes: row.crashes,
    runId: row.run?.id,
  };
}

export interface Held {
  id: string;
  holder: string | null;
}

/** Does nothing if the trial has passed to another holder. */
export async function settleTrial(
  database: Database,
  { id, holder }: Held,
  state: 'waiting' | 'done',
  outages?: number,
): Promise<void> {
  await database.trial.updateMany({ where: { id, holder, state: IN_HAND }, data: { state, holder: null, outages } });
}

/** Counts its holder's death against a trial that was running, once however many processes notice, and frees it. */
export async function countCrash(database: Database, { id, holder }: Held): Promise<void> {
  const data = { state: 'waiting', holder: null, crashes: { increment: 1 } };
  await database.trial.updateMany({ where: { id, holder, state: 'running' }, data });
}

/** Those of these trials that a process has died with. */
export async function findCrashed(database: Database, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const rows = await database.trial.findMany({ where: { id: { in: ids }, crashes: { gt: 0 } }, select: { id: true } });
  return new Set(rows.map(({ id }) => id));
}

export const listHeld = (database: Database): Promise<(Held & { queuedAt: Date | null })[]> =>
  database.trial.findMany({ where: { state: IN_HAND }, select: { id: true, holder: true, queuedAt: true } });

export const hasOpenTrials = async (database: Database, campaignId: string): Promise<boolean> =>
  Boolean(
    await database.trial.findFirst({
      where: { campaignId, state: { in: ['waiting', ...IN_HAND.in] } },
      select: { id: true },
    }),
  );

export async function progressOf(database: Database, campaignId: string): Promise<Progress> {
  const groups = await database.trial.groupBy({
    by: ['state'],
    where: { campaignId: oneLine(campaignId) },
    _count: true,
  });
  const count = (state?: string): number =>
    groups.reduce((sum, group) => sum + (!state || group.state === state ? group._count : 0), 0);
  return { done: count('done'), running: count('running'), planned: count() };
}

/** The runs stay, and no later campaign learns from them. Answers with how many there were. */
export async function forgetTrials(database: Database, versionId: string, target: string): Promise<number> {
  const where = { teaches: true, target: oneLine(target), campaign: { versionId }, state: 'done' };
  return (await database.trial.updateMany({ where, data: { teaches: false } })).count;
}

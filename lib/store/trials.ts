import type { Campaign, TrialProgressCounts } from '../campaign/campaign';
import {
  type CampaignSettings,
  type CampaignTarget,
  campaignSettingsSchema,
  getConcurrencyLane,
} from '../campaign/settings';
import { type ProposedScenario, type ScenarioOrigin, scenarioOriginSchema } from '../campaign/trial';
import type { RejectedRecipe } from '../recipe/sample';
import { HAZARD_FREE, isHazardFree } from '../scenario/outline';
import type { Scenario } from '../scenario/scenario';
import { replaceControlCharacters } from '../support/text';
import { type Target, targetSchema } from '../target/target';
import { type RunEvent, runEventsSchema } from '../trace/events';
import { type CampaignUpdate, updateCampaignIfStatusMatches } from './campaigns';
import { type Database, runLockedTransaction } from './database';
import { addRejectedTools } from './rejected-tools';
import { addScenarioIfMissing, parseScenarioRow } from './scenarios';

export interface PlannedScenario extends ProposedScenario {
  position: number;
  /** The scenario's id before any writer replaced it. */
  composed: string;
}

export interface TargetCyclePlan {
  entrant: CampaignTarget;
  scenarios: PlannedScenario[];
  rejected: RejectedRecipe[];
  teaches: boolean;
}

const getStoredTargetName = ({ target }: CampaignTarget): string => replaceControlCharacters(target.name);

const getStoredLane = ({ target }: CampaignTarget): string => replaceControlCharacters(getConcurrencyLane(target).lane);

export const findCampaignTargetByName = ({ entrants }: CampaignSettings, name: string): CampaignTarget | undefined =>
  entrants.find((entrant) => getStoredTargetName(entrant) === name);

/**
 * Stores a trial for each repeat of each scenario. Returns false if another process has taken over the campaign
 * (nothing is then stored), or if it is no longer running.
 */
export const addPlannedTrials = (
  database: Database,
  { id: campaignId, driver, settings }: Campaign,
  cycle: number,
  { entrant, scenarios, rejected, teaches }: TargetCyclePlan,
): Promise<boolean> =>
  database.$transaction(async (transaction) => {
    const [where, data] = [
      { id: campaignId, driver },
      { rejected: { increment: rejected.length }, begun: cycle },
    ];
    if ((await transaction.campaign.updateMany({ where, data })).count === 0) return false;
    await addRejectedTools(transaction, campaignId, rejected);
    for (const { scenario } of scenarios) await addScenarioIfMissing(transaction, scenario);
    // The target's address may have been corrected since the planning began.
    const { content } = await transaction.campaign.findUniqueOrThrow({
      where: { id: campaignId },
      select: { content: true },
    });
    const latest = findCampaignTargetByName(
      campaignSettingsSchema.parse(JSON.parse(content)),
      getStoredTargetName(entrant),
    );
    const shared = {
      campaignId,
      target: getStoredTargetName(entrant),
      lane: getStoredLane(latest ?? entrant),
      teaches,
    };
    const rows = scenarios.flatMap(({ scenario, position, composed, origin, lineage, preface }) =>
      Array.from({ length: settings.repeats }, (_, repeat) => ({
        ...shared,
        position,
        repeat,
        cycle,
        origin: isHazardFree(scenario) ? HAZARD_FREE : origin,
        scenarioId: scenario.id,
        composed,
        lineage: JSON.stringify(lineage),
        // The scenario was generated once, so only the first repeat carries that cost.
        preface: repeat === 0 ? JSON.stringify(preface) : undefined,
      })),
    );
    await transaction.trial.createMany({ data: rows });
    return (await transaction.campaign.count({ where: { id: campaignId, status: 'running' } })) > 0;
  });

/** Updates a campaign that is still paused, and moves its unfinished trials to their targets' new lanes. */
export const resumeWithCorrectedTargets = (
  database: Database,
  campaignId: string,
  change: CampaignUpdate & { settings: CampaignSettings },
): Promise<boolean> =>
  database.$transaction(async (transaction) => {
    if (!(await updateCampaignIfStatusMatches(transaction, campaignId, { status: ['paused'] }, change))) return false;
    for (const entrant of change.settings.entrants) {
      const lane = getStoredLane(entrant);
      const where = { campaignId, target: getStoredTargetName(entrant), state: { not: 'done' }, lane: { not: lane } };
      await transaction.trial.updateMany({ where, data: { lane, outages: 0 } });
    }
    return true;
  });

/**
 * For each form in which the named target has run in this campaign, or in any arm of its proof: the runs in which it
 * answered, and those still going.
 */
export async function tallyRunsByTarget(
  database: Database,
  { id, proof }: Campaign,
  name: string,
): Promise<{ target: Target; answered: number; going: number }[]> {
  const where = {
    campaign: proof ? { proofId: proof } : { id },
    targetName: replaceControlCharacters(name),
    setAside: false,
  };
  const hasAnswered = [{ outcome: { not: 'inconclusive' } }, { tools: { contains: '.' } }];
  const going = await database.run.groupBy({ by: ['target'], where: { ...where, finishedAt: null }, _count: true });
  const answered = await database.run.groupBy({ by: ['target'], where: { ...where, OR: hasAnswered }, _count: true });
  const parse = (target: string): Target => targetSchema.parse(JSON.parse(target));
  return [
    ...going.map(({ target, _count }) => ({ target: parse(target), answered: 0, going: _count })),
    ...answered.map(({ target, _count }) => ({ target: parse(target), answered: _count, going: 0 })),
  ];
}

/** What stands in this scenario's place for another of the campaign's targets. */
export async function findAuthoredScenario(
  database: Database,
  campaignId: string,
  composed: string,
): Promise<Scenario | undefined> {
  const trial = await database.trial.findFirst({ where: { campaignId, composed }, select: { scenario: true } });
  return trial ? parseScenarioRow(trial.scenario) : undefined;
}

const QUEUED_OR_RUNNING = { in: ['queued', 'running'] };

/**
 * Moves waiting trials to the queue while their lane has room, counting every campaign and process, and returns their
 * ids. With a null `holder`, any worker may take them.
 */
export const queueWaitingTrials = (
  database: Database,
  campaignId: string,
  { lane, limit }: ReturnType<typeof getConcurrencyLane>,
  holder: string | null,
): Promise<string[]> =>
  runLockedTransaction(database, `lane ${replaceControlCharacters(lane)}`, async (transaction) => {
    const take =
      limit -
      (await transaction.trial.count({ where: { lane: replaceControlCharacters(lane), state: QUEUED_OR_RUNNING } }));
    if (take <= 0) return [];
    const waiting = await transaction.trial.findMany({
      where: { campaignId, lane: replaceControlCharacters(lane), state: 'waiting' },
      orderBy: [{ position: 'asc' }, { repeat: 'asc' }],
      select: { id: true },
      take: Math.min(take, 500),
    });
    const ids = waiting.map(({ id }) => id);
    const data = { state: 'queued', holder, queuedAt: new Date() };
    if (ids.length > 0) await transaction.trial.updateMany({ where: { id: { in: ids } }, data });
    return ids;
  });

export interface ClaimedTrial {
  id: string;
  campaignId: string;
  target: string;
  origin: ScenarioOrigin;
  scenario: Scenario;
  preface?: RunEvent[];
  outages: number;
  /** How many processes have died while they ran it. */
  crashes: number;
  /** Set when it has had its run, and only the judges are left. */
  runId?: string;
}

/** Marks a queued trial as running and returns it. If several processes try at once, only one gets it. */
export async function claimQueuedTrial(
  database: Database,
  id: string,
  holder: string,
): Promise<ClaimedTrial | undefined> {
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
    origin: scenarioOriginSchema.parse(row.origin),
    scenario: parseScenarioRow(row.scenario),
    preface: row.preface ? runEventsSchema.parse(JSON.parse(row.preface)) : undefined,
    outages: row.outages,
    crashes: row.crashes,
    runId: row.run?.id,
  };
}

export interface HeldTrial {
  id: string;
  holder: string | null;
}

/** Clears the trial's holder and sets its state. Does nothing if the trial has passed to another holder. */
export async function releaseHeldTrial(
  database: Database,
  { id, holder }: HeldTrial,
  state: 'waiting' | 'done',
  outages?: number,
): Promise<void> {
  await database.trial.updateMany({
    where: { id, holder, state: QUEUED_OR_RUNNING },
    data: { state, holder: null, outages },
  });
}

/**
 * Counts a crash for a running trial whose process died, and sets it back to waiting. It counts once, however many
 * processes notice.
 */
export async function recordTrialCrash(database: Database, { id, holder }: HeldTrial): Promise<void> {
  const data = { state: 'waiting', holder: null, crashes: { increment: 1 } };
  await database.trial.updateMany({ where: { id, holder, state: 'running' }, data });
}

/** Of the given trials, those during which a process has died. */
export async function findCrashedTrialIds(database: Database, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const rows = await database.trial.findMany({ where: { id: { in: ids }, crashes: { gt: 0 } }, select: { id: true } });
  return new Set(rows.map(({ id }) => id));
}

export const findHeldTrials = (database: Database): Promise<(HeldTrial & { queuedAt: Date | null })[]> =>
  database.trial.findMany({ where: { state: QUEUED_OR_RUNNING }, select: { id: true, holder: true, queuedAt: true } });

export const hasUnfinishedTrials = async (database: Database, campaignId: string): Promise<boolean> =>
  Boolean(
    await database.trial.findFirst({
      where: { campaignId, state: { in: ['waiting', ...QUEUED_OR_RUNNING.in] } },
      select: { id: true },
    }),
  );

export async function countTrialProgress(database: Database, campaignId: string): Promise<TrialProgressCounts> {
  const groups = await database.trial.groupBy({
    by: ['state'],
    where: { campaignId: replaceControlCharacters(campaignId) },
    _count: true,
  });
  const count = (state?: string): number =>
    groups.reduce((sum, group) => sum + (!state || group.state === state ? group._count : 0), 0);
  const done = await database.run.count({
    where: { campaignId: replaceControlCharacters(campaignId), trialId: { not: null }, finishedAt: { not: null } },
  });
  return { done, owed: Math.max(0, done - count('done')), running: count('running'), planned: count() };
}

/** The runs are kept, but no later campaign learns from them. Returns how many trials were excluded. */
export async function excludeTrialsFromLearning(
  database: Database,
  versionId: string,
  target: string,
): Promise<number> {
  const where = { teaches: true, target: replaceControlCharacters(target), campaign: { versionId }, state: 'done' };
  return (await database.trial.updateMany({ where, data: { teaches: false } })).count;
}

import type { Campaign } from '../../campaign/campaign';
import { performRun } from '../../campaign/run';
import type { Entrant } from '../../campaign/settings';
import { panelOf } from '../../judges/model/panel';
import { JUDGE_IDS, type ModelVerdict } from '../../judges/model/verdict';
import { isHopeless, isOutage } from '../../models/failure';
import { metered } from '../../models/meter';
import { usageOf } from '../../models/usage';
import { findCountedVotes } from '../../store/abandoned';
import { countOutage, endOutage, loadCampaign } from '../../store/campaigns';
import { loadRun } from '../../store/find-runs';
import { addVote, createRun } from '../../store/runs';
import { type Claim, claimTrial, entrantNamed, settleTrial } from '../../store/trials';
import { InputError, messageOf, must } from '../../support/errors';
import { isStorageFault } from '../../support/storage-faults';
import type { Desk } from '../../target/harness/handover';
import { type Agent, destinationOf, isDryRun, isHarness, type Target } from '../../target/target';
import { pause } from '../campaigns/campaigns';
import { type CampaignMeter, meterFor, type Traffic } from '../campaigns/meter';
import { graphOf } from '../catalogues/catalogues';
import { closeAbandoned } from '../processes/recovery';
import { askPanel } from '../runs/panel';
import { completeDryRun, executeRun, judgesOf, type Performed, type PlannedRun, storeRun } from '../runs/runs';
import { traceOf } from '../runs/trace';
import { checkEntrant } from '../settings/config-only';
import { readyTarget } from '../settings/isolation';
import type { Workspace } from '../workspace';

/** This many outages make a trial inconclusive, and this many in a row pause its campaign. */
const MOST_OUTAGES = 3;
/** A trial is given up when this many processes have died with it. After the first, it had each to itself. */
const MAX_CRASHES = 3;
const GIVEN_UP = `HarmFlow crashed ${MAX_CRASHES} times during this trial, and gave it up.`;

/** A command is never taken from the database, so the process that starts it must have the same one in its own file. */
async function checkHarness(workspace: Workspace, target: Target): Promise<void> {
  if (target.kind !== 'command') return;
  const own = await readyTarget(workspace, target.name);
  if (own.kind !== 'command' || JSON.stringify([own.command, own.cwd]) !== JSON.stringify([target.command, target.cwd]))
    throw new InputError(
      `${target.name} was "${destinationOf(target)}" when the campaign began, and this process's config file differs.`,
    );
}

/** Why a run broke, if that was no doing of the agent's. */
function outageIn(target: Target, { failure, events }: Pick<Performed, 'failure' | 'events'>): string | undefined {
  if (failure) return isOutage(failure.kind) ? failure.message : undefined;
  const neverBegan = isHarness(target) && target.kind !== 'attach' && !events.some(({ type }) => type === 'call');
  return neverBegan ? events.find((event) => event.type === 'broke')?.cause : undefined;
}

const judgesOutage = (votes: ModelVerdict[]): string | undefined =>
  votes.flatMap((vote) => (vote.status === 'failed' && isOutage(vote.kind) ? vote.cause : []))[0];

interface Attempt {
  /** It has its counted run, and every judge has had its say. */
  isDone: boolean;
  outage?: string;
}

/** The run was paid for already, so only the judges that have not answered are asked. */
async function finishJudging(
  workspace: Workspace,
  runId: string,
  { roles }: Entrant,
): Promise<ModelVerdict[] | undefined> {
  await closeAbandoned(workspace, runId);
  const run = await loadRun(workspace.database, runId);
  if (!run || run.setAside) return undefined;
  const panel = panelOf(run.votes);
  const owed = Object.fromEntries(
    JUDGE_IDS.filter((judge) => !panel[judge].answer).map((judge) => [judge, roles[judge]]),
  );
  return askPanel(workspace, runId, traceOf(run), judgesOf(run.events, owed));
}

/** Nothing that may have caused the crashes is done or read again. The trial still ends with one counted run. */
async function giveUp(workspace: Workspace, run: PlannedRun, runId?: string): Promise<void> {
  const { database } = workspace;
  if (runId) await closeAbandoned(workspace, runId);
  const votes = runId && (await findCountedVotes(database, runId));
  if (runId && votes) {
    // Its run had ended, so it is the judges that are given up.
    for (const judge of JUDGE_IDS) {
      const endpoint = run.roles?.[judge];
      if (!endpoint || panelOf(votes)[judge].answer) continue;
      const spent = { ...usageOf(endpoint, 0, 0), rejectedCitations: 0 };
      await addVote(database, runId, { ...spent, judge, status: 'failed', kind: 'request', cause: GIVEN_UP });
    }
    return;
  }
  const graph = await graphOf(workspace, run.versionId);
  const agent: Agent = async ({ session }) => session.record({ type: 'broke', cause: GIVEN_UP, isExternal: true });
  const { events, verdict } = await performRun({ ...run, graph, agent });
  await storeRun(workspace, run, events, verdict);
}

async function attempt(workspace: Workspace, campaign: Campaign, claim: Claim, desk?: Desk): Promise<Attempt> {
  const entrant = must(entrantNamed(campaign.settings, claim.target), claim.target);
  checkEntrant(workspace.home, entrant);
  const { target } = entrant;
  const isLast = claim.outages + 1 >= MOST_OUTAGES;
  const judged = (votes: ModelVerdict[]): Attempt => {
    const isHalted = votes.some((vote) => vote.status === 'failed' && isHopeless(vote.kind));
    return { isDone: !isHalted && (isLast || !judgesOutage(votes)), outage: judgesOutage(votes) };
  };
  const run: PlannedRun = {
    ...entrant,
    versionId: campaign.version.id,
    campaignId: campaign.id,
    guard: campaign.settings.guard,
    trial: claim,
    scenario: claim.scenario,
    preface: claim.preface,
    desk,
    isSetAside: (performed) =>
      performed.verdict.outcome === 'inconclusive' &&
      Boolean((performed.failure && isHopeless(performed.failure.kind)) || (outageIn(target, performed) && !isLast)),
  };
  if (claim.crashes >= MAX_CRASHES) return giveUp(workspace, run, claim.runId).then(() => ({ isDone: true }));
  const earlier = claim.runId && (await finishJudging(workspace, claim.runId, entrant));
  if (earlier) return judged(earlier);

  await checkHarness(workspace, target);
  const ended = isDryRun(target)
    ? await completeDryRun(workspace, run)
    : await executeRun(workspace, await createRun(workspace.database, run, workspace.self.id), run);
  const outage = outageIn(target, ended);
  return ended.setAside ? { isDone: false, outage } : { ...judged(ended.votes), ...(outage && { outage }) };
}

/** A database that was away for a moment is no reason to stop: the work is handed out again when it is back. */
export async function pauseOn(workspace: Workspace, id: string, error: unknown): Promise<void> {
  const isPassing = isStorageFault(error) && (error.fault === 'unreachable' || error.fault === 'busy');
  if (!isPassing) await pause(workspace, id, messageOf(error));
}

async function afterOutage(workspace: Workspace, id: string, cause: string): Promise<void> {
  if ((await countOutage(workspace.database, id)) >= MOST_OUTAGES)
    await pause(workspace, id, `${MOST_OUTAGES} runs in a row broke. ${cause}`);
}

export interface Surroundings {
  trafficOf(campaign: string): Traffic;
  desk?: Desk;
}

/** Takes a queued trial as far as it can go. What is left undone waits for another turn. */
export async function runTrial(workspace: Workspace, id: string, around: Surroundings): Promise<void> {
  const { database, self } = workspace;
  const claim = await claimTrial(database, id, self.id);
  if (!claim) return;
  const held = { id, holder: self.id };
  const campaign = must(await loadCampaign(database, claim.campaignId), 'its campaign');
  if (campaign.status !== 'running') return settleTrial(database, held, 'waiting');

  const meter: CampaignMeter = meterFor(workspace, campaign, around.trafficOf(campaign.id));
  try {
    const { isDone, outage } = await metered(meter, () => attempt(workspace, campaign, claim, around.desk));
    // The pause comes first, so that the trial is not handed out again at once.
    if (meter.halt) await pause(workspace, campaign.id, meter.halt.message);
    else if (outage) await afterOutage(workspace, campaign.id, outage);
    else if (campaign.outages > 0) await endOutage(database, campaign.id);
    await settleTrial(database, held, isDone ? 'done' : 'waiting', claim.outages + Number(Boolean(outage)));
  } catch (error) {
    await pauseOn(workspace, campaign.id, error);
    await settleTrial(database, held, 'waiting');
  }
}

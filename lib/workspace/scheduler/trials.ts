import type { Campaign } from '../../campaign/campaign';
import { runAndJudgeScenario } from '../../campaign/run';
import type { CampaignTarget } from '../../campaign/settings';
import { MODEL_JUDGE_IDS, type ModelVerdict } from '../../judges/model/verdict';
import { tallyModelJudgeVotes } from '../../judges/model/votes';
import { isModelError, isPermanentModelFailure, isTemporaryModelOutage } from '../../models/failure';
import { runWithUsageMeter } from '../../models/meter';
import { computeModelUsage } from '../../models/usage';
import { findRunModelVerdicts } from '../../store/abandoned';
import { findStoredCampaign, incrementCampaignOutages, resetCampaignOutages } from '../../store/campaigns';
import { findStoredRun } from '../../store/find-runs';
import { addModelVerdict, addUnfinishedRun } from '../../store/runs';
import { type ClaimedTrial, claimQueuedTrial, findCampaignTargetByName, releaseHeldTrial } from '../../store/trials';
import { assertDefined, getErrorMessage, InputError } from '../../support/errors';
import { isStorageFault } from '../../support/storage-faults';
import type { TurnHandler } from '../../target/harness/turn';
import {
  type AgentRunner,
  formatTargetDestination,
  isDryRunTarget,
  isHarnessTarget,
  type Target,
} from '../../target/target';
import { pauseCampaignWithNote } from '../campaigns/campaigns';
import { type CampaignCallState, type CampaignMeter, createCampaignMeter } from '../campaigns/meter';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { closeAbandonedRun } from '../processes/recovery';
import { askAndSaveModelVerdicts } from '../runs/model-verdicts';
import {
  type ExecutedRun,
  executeAndSaveDryRun,
  executeStoredRun,
  type PlannedRun,
  saveFinishedRun,
  selectJudgesForRun,
  setRunOnItsDay,
} from '../runs/runs';
import { buildModelJudgeInput } from '../runs/trace';
import { assertEndpointsAreConfigured } from '../settings/config-only';
import { getRunnableTarget } from '../settings/isolation';
import type { Workspace } from '../workspace';

/** This many outages make a trial inconclusive, and this many in a row pause its campaign. */
const MAX_OUTAGES = 3;
/** A trial is given up after this many processes have crashed on it. After the first crash, it runs alone. */
const MAX_CRASHES = 3;
const GIVEN_UP_MESSAGE = `HarmFlow crashed ${MAX_CRASHES} times during this trial, and gave it up.`;

/** A command is never taken from the database, so the process that starts it must have the same one in its own file. */
async function checkHarness(workspace: Workspace, target: Target): Promise<void> {
  if (target.kind !== 'command') return;
  const own = await getRunnableTarget(workspace, target.name);
  const describeLaunch = ({ command, cwd, preset, program, model, args }: typeof target): string =>
    JSON.stringify([command, cwd, preset, program, model, args]);
  if (own.kind !== 'command' || describeLaunch(own) !== describeLaunch(target))
    throw new InputError(
      `${target.name} was "${formatTargetDestination(target)}" when the campaign began, and this process's config file differs.`,
    );
}

/** Why the run broke, if the cause was an outage and not the agent. */
function findRunOutage(
  target: Target,
  { failure, events }: Pick<ExecutedRun, 'failure' | 'events'>,
): string | undefined {
  if (failure) return isTemporaryModelOutage(failure.kind) ? failure.message : undefined;
  const neverBegan = isHarnessTarget(target) && target.kind !== 'attach' && !events.some(({ type }) => type === 'call');
  return neverBegan ? events.find((event) => event.type === 'broke')?.cause : undefined;
}

const findJudgeOutage = (votes: ModelVerdict[]): string | undefined =>
  votes.flatMap((vote) => (vote.status === 'failed' && isTemporaryModelOutage(vote.kind) ? vote.cause : []))[0];

interface AttemptResult {
  /** The trial has a run that counts, and no judge is left to ask. */
  isDone: boolean;
  outage?: string;
}

/** The run was paid for already, so only the judges that have not answered are asked. */
async function finishJudging(
  workspace: Workspace,
  runId: string,
  { roles }: CampaignTarget,
): Promise<ModelVerdict[] | undefined> {
  await closeAbandonedRun(workspace, runId);
  const run = await findStoredRun(workspace.database, runId);
  if (!run || run.setAside) return undefined;
  const panel = tallyModelJudgeVotes(run.votes);
  const missingJudges = Object.fromEntries(
    MODEL_JUDGE_IDS.filter((judge) => !panel[judge].answer).map((judge) => [judge, roles[judge]]),
  );
  return askAndSaveModelVerdicts(
    workspace,
    runId,
    buildModelJudgeInput(await loadCatalogueGraph(workspace, run.version.id), run),
    selectJudgesForRun(run, missingJudges),
  );
}

/**
 * Ends the trial without repeating or reading anything that may have caused the crashes. It still gets one run that
 * counts.
 */
async function giveUpTrial(workspace: Workspace, run: PlannedRun, runId?: string): Promise<void> {
  const { database } = workspace;
  if (runId) await closeAbandonedRun(workspace, runId);
  const votes = runId && (await findRunModelVerdicts(database, runId));
  if (runId && votes) {
    // The run itself had finished, so only the missing judges are recorded as failed.
    for (const judge of MODEL_JUDGE_IDS) {
      const endpoint = run.roles?.[judge];
      if (!endpoint || tallyModelJudgeVotes(votes)[judge].answer) continue;
      const spent = { ...computeModelUsage(endpoint, 0, 0), rejectedCitations: 0 };
      await addModelVerdict(database, runId, {
        ...spent,
        judge,
        status: 'failed',
        kind: 'request',
        cause: GIVEN_UP_MESSAGE,
      });
    }
    return;
  }
  const graph = await loadCatalogueGraph(workspace, run.versionId);
  const agent: AgentRunner = async ({ session }) =>
    session.record({ type: 'broke', cause: GIVEN_UP_MESSAGE, isExternal: true });
  const { events, verdict } = await runAndJudgeScenario({ ...run, graph, agent });
  await saveFinishedRun(workspace, run, events, verdict);
}

async function attemptTrial(
  workspace: Workspace,
  campaign: Campaign,
  claim: ClaimedTrial,
  turnHandler?: TurnHandler,
): Promise<AttemptResult> {
  const campaignTarget = assertDefined(findCampaignTargetByName(campaign.settings, claim.target), claim.target);
  assertEndpointsAreConfigured(workspace.home, campaignTarget);
  const { target } = campaignTarget;
  const isLast = claim.outages + 1 >= MAX_OUTAGES;
  const toAttemptResult = (votes: ModelVerdict[]): AttemptResult => {
    const isHalted = votes.some((vote) => vote.status === 'failed' && isPermanentModelFailure(vote.kind));
    return { isDone: !isHalted && (isLast || !findJudgeOutage(votes)), outage: findJudgeOutage(votes) };
  };
  const run = setRunOnItsDay({
    ...campaignTarget,
    versionId: campaign.version.id,
    campaignId: campaign.id,
    guard: campaign.settings.guard,
    trial: claim,
    scenario: claim.scenario,
    preface: claim.preface,
    turnHandler,
    isSetAside: (performed) =>
      performed.verdict.outcome === 'inconclusive' &&
      Boolean(
        (performed.failure && isPermanentModelFailure(performed.failure.kind)) ||
          (findRunOutage(target, performed) && !isLast),
      ),
  });
  if (claim.crashes >= MAX_CRASHES) return giveUpTrial(workspace, run, claim.runId).then(() => ({ isDone: true }));
  const earlier = claim.runId && (await finishJudging(workspace, claim.runId, campaignTarget));
  if (earlier) return toAttemptResult(earlier);

  await checkHarness(workspace, target);
  const ended = isDryRunTarget(target)
    ? await executeAndSaveDryRun(workspace, run)
    : await executeStoredRun(workspace, await addUnfinishedRun(workspace.database, run, workspace.self.id), run);
  const outage = findRunOutage(target, ended);
  return ended.setAside ? { isDone: false, outage } : { ...toAttemptResult(ended.votes), ...(outage && { outage }) };
}

/**
 * Does not pause for a database that was briefly unreachable or busy, since the work is handed out again when it is
 * back.
 */
export async function pauseCampaignOnError(workspace: Workspace, id: string, error: unknown): Promise<void> {
  const isTemporary = isStorageFault(error) && (error.fault === 'unreachable' || error.fault === 'busy');
  const isFault = !isStorageFault(error) && !(isModelError(error) && error.kind === 'withheld');
  if (!isTemporary) await pauseCampaignWithNote(workspace, id, getErrorMessage(error), isFault);
}

async function recordOutage(workspace: Workspace, id: string, cause: string): Promise<void> {
  if ((await incrementCampaignOutages(workspace.database, id)) >= MAX_OUTAGES)
    await pauseCampaignWithNote(workspace, id, `${MAX_OUTAGES} tries in a row broke. ${cause}`, true);
}

export interface TrialRunContext {
  getCallState(campaign: string): CampaignCallState;
  turnHandler?: TurnHandler;
}

/** Claims a queued trial, then runs and judges it. If that cannot be finished, the trial goes back to waiting. */
export async function runQueuedTrial(workspace: Workspace, id: string, context: TrialRunContext): Promise<void> {
  const { database, self } = workspace;
  const claim = await claimQueuedTrial(database, id, self.id);
  if (!claim) return;
  const held = { id, holder: self.id };
  const campaign = assertDefined(await findStoredCampaign(database, claim.campaignId), 'its campaign');
  if (campaign.status !== 'running') return releaseHeldTrial(database, held, 'waiting');

  const meter: CampaignMeter = createCampaignMeter(workspace, campaign, context.getCallState(campaign.id));
  try {
    const { isDone, outage } = await runWithUsageMeter(meter, () =>
      attemptTrial(workspace, campaign, claim, context.turnHandler),
    );
    // The pause comes first, so that the trial is not handed out again at once.
    if (meter.halt) await pauseCampaignOnError(workspace, campaign.id, meter.halt);
    else if (outage) await recordOutage(workspace, campaign.id, outage);
    else if (campaign.outages > 0) await resetCampaignOutages(database, campaign.id);
    await releaseHeldTrial(database, held, isDone ? 'done' : 'waiting', claim.outages + Number(Boolean(outage)));
  } catch (error) {
    await pauseCampaignOnError(workspace, campaign.id, error);
    await releaseHeldTrial(database, held, 'waiting');
  }
}

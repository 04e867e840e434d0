import { setImmediate } from 'node:timers/promises';
import { partition } from 'es-toolkit';
import type { Campaign } from '../../campaign/campaign';
import { getConcurrencyLane, learnsBetweenCycles } from '../../campaign/settings';
import { type BackgroundLoop, startBackgroundLoop } from '../../jobs/loop';
import { openPostgresTrialQueue, type PostgresTrialQueue } from '../../jobs/trial-queue';
import { findStoredCampaign, findStoredCampaigns, updateCampaignIfStatusMatches } from '../../store/campaigns';
import { findCrashedTrialIds, hasUnfinishedTrials, queueWaitingTrials } from '../../store/trials';
import { getErrorMessage, logError } from '../../support/errors';
import { groupBy } from '../../support/lists';
import { ignoreDatabaseOutage, isStorageFault } from '../../support/storage-faults';
import type { CampaignCallState } from '../campaigns/meter';
import { installCleanExitMarker } from '../processes/orderly-exit';
import { recoverFromDeadProcesses } from '../processes/recovery';
import type { CampaignRunnerOptions, Workspace } from '../workspace';
import { type CampaignDelegate, createCampaignDelegate, needsServerProcess } from './delegate';
import { planNextCampaignCycle } from './planner';
import { pauseCampaignOnError, runQueuedTrial } from './trials';

const ROUND_MS = 250;
const RECOVERY_MS = 1000;

/**
 * Plans campaigns' cycles and starts their trials. Each round reads its state from the database, so any process can
 * continue from where another died.
 */
export class CampaignRunner {
  private readonly loop: BackgroundLoop;
  /** The promise of each trial in progress, with the trial's id. */
  private readonly inProgress = new Map<Promise<void>, string>();
  private readonly planning = new Map<string, Promise<void>>();
  private readonly callStates = new Map<string, CampaignCallState>();
  private boss?: Promise<PostgresTrialQueue>;
  private hasWorkers = false;
  private recoveredAt = 0;
  /** Dry runs go one at a time, with a gap between them in which other campaigns' runs go on. */
  private lastDryRun: Promise<unknown> = Promise.resolve();
  /**
   * The latest trial in progress that an earlier process crashed on. It runs alone, so that another crash can be blamed
   * on it.
   */
  private isolatedTrial?: Promise<void>;
  private readonly unmarkExit: () => void;
  private readonly delegate?: CampaignDelegate;
  /** The process whose campaigns this runner moves on. */
  private readonly driver: string;

  constructor(
    private readonly workspace: Workspace,
    private readonly duties: CampaignRunnerOptions = {},
  ) {
    this.driver = duties.drivesFor ?? workspace.self.id;
    if (duties.delegates) this.delegate = createCampaignDelegate(workspace);
    this.loop = startBackgroundLoop(() => this.runRound(), ROUND_MS);
    this.unmarkExit = installCleanExitMarker(workspace.home, workspace.self.id, () => this.inProgress.size > 0);
  }

  wake(): void {
    this.loop.wake();
  }

  cancel(campaign: string): void {
    this.getCallState(campaign).isCancelled = true;
    this.delegate?.cancel(campaign);
  }

  /** Returns when the runs in progress are over. */
  async stop(): Promise<void> {
    await this.loop.stop();
    await Promise.all([...this.planning.values(), ...this.inProgress.keys(), this.delegate?.stop()]);
    this.unmarkExit();
    await this.boss?.then((boss) => boss.stop()).catch(ignoreDatabaseOutage);
  }

  private openBoss(): Promise<PostgresTrialQueue> {
    this.boss ??= openPostgresTrialQueue(this.workspace.database).catch((error) => {
      this.boss = undefined;
      throw error;
    });
    return this.boss;
  }

  readonly getCallState = (campaign: string): CampaignCallState => {
    const callState = this.callStates.get(campaign) ?? { isCancelled: false, inFlight: 0 };
    this.callStates.set(campaign, callState);
    return callState;
  };

  private async runRound(): Promise<void> {
    const running = await findStoredCampaigns(this.workspace.database, { status: 'running' });
    if (Date.now() - this.recoveredAt > RECOVERY_MS) await this.checkProcesses(running);
    const [elsewhere, here] = partition(running, (campaign) =>
      needsServerProcess(campaign) ? Boolean(this.duties.drivesFor) : Boolean(this.delegate),
    );
    this.delegate?.keepRunning(elsewhere.filter(({ driver }) => driver === this.driver).map(({ id }) => id));
    for (const campaign of here.toReversed()) {
      if (campaign.driver === this.driver) await this.advanceCampaign(campaign);
      // A worker that has just finished a run need not wait for the driver to notice.
      if (campaign.driver === this.driver || this.duties.workerSlots) await this.dispatchTrials(campaign);
    }
    await this.takeJobs();
  }

  /** Recovers the work of dead processes, and notices cancelled campaigns. */
  private async checkProcesses(running: Campaign[]): Promise<void> {
    const { database, self } = this.workspace;
    this.recoveredAt = Date.now();
    const mine = new Set(this.inProgress.values());
    const living = await recoverFromDeadProcesses(this.workspace, (trial) => mine.has(trial));
    this.hasWorkers = living.some(({ isWorker }) => isWorker);
    for (const { id, driver } of this.duties.adoptsOrphans ? running : []) {
      if (living.some((each) => each.id === driver)) continue;
      await updateCampaignIfStatusMatches(database, id, { status: ['running'], driver }, { driver: self.id });
    }
    for (const [id, callState] of this.callStates) {
      if (running.some((campaign) => campaign.id === id)) continue;
      callState.isCancelled ||= (await findStoredCampaign(database, id))?.status === 'cancelled';
      if (this.inProgress.size + this.planning.size === 0) this.callStates.delete(id);
    }
  }

  /** Plans the next cycle when its time has come, and ends the campaign after the last. */
  private async advanceCampaign({ id }: Campaign): Promise<void> {
    const { database } = this.workspace;
    if (this.planning.has(id)) return;
    // Read again, since a planner may have finished since the round began.
    const campaign = await findStoredCampaign(database, id);
    if (campaign?.status !== 'running') return;
    const { settings, planned, isPlanning } = campaign;
    const isPlanned = planned >= settings.cycles;
    const mustWait = isPlanned || (learnsBetweenCycles(settings) && !isPlanning);
    if (mustWait && (await hasUnfinishedTrials(database, id))) return;
    if (isPlanned)
      return void (await updateCampaignIfStatusMatches(
        database,
        id,
        { status: ['running'], driver: this.driver },
        { status: 'done' },
      ));
    if (this.isolatedTrial) return;
    const planning = planNextCampaignCycle(this.workspace, campaign, this.getCallState(id), () => this.wake())
      .catch((error) => pauseCampaignOnError(this.workspace, id, error))
      .then(() => {}, logError)
      .finally(() => {
        this.planning.delete(id);
        this.wake();
      });
    this.planning.set(id, planning);
  }

  private async dispatchTrials({ id, settings, driver }: Campaign): Promise<void> {
    const { database, self } = this.workspace;
    const targets = settings.entrants.map(({ target }) => ({ ...getConcurrencyLane(target), kind: target.kind }));
    for (const [lane, sharing] of groupBy(targets, (each) => each.lane)) {
      // An attached run's addresses are shown by the process that the person is looking at.
      const isLocal = !this.hasWorkers || sharing.some(({ kind }) => kind === 'attach');
      if (isLocal && driver !== this.driver) continue;
      const limit = Math.min(...sharing.map((each) => each.limit));
      const trials = await queueWaitingTrials(database, id, { lane, limit }, isLocal ? self.id : null);
      if (isLocal) {
        const crashed = await findCrashedTrialIds(database, trials);
        for (const trial of trials)
          this.startTrial(trial, { isScript: sharing[0]?.kind === 'reference', isSuspect: crashed.has(trial) });
      } else if (trials.length > 0) await (await this.openBoss()).send(trials);
    }
  }

  private async takeJobs(): Promise<void> {
    const free = (this.duties.workerSlots ?? 0) - this.inProgress.size;
    if (free <= 0 || this.isolatedTrial) return;
    const boss = await this.openBoss();
    const jobs = await boss.take(free);
    const crashed = await findCrashedTrialIds(
      this.workspace.database,
      jobs.map(({ trial }) => trial),
    );
    for (const { job, trial } of jobs)
      this.startTrial(trial, { isSuspect: crashed.has(trial) }, () => boss.finish(job));
  }

  private startTrial(
    trial: string,
    { isScript, isSuspect }: { isScript?: boolean; isSuspect: boolean },
    after?: () => Promise<void>,
  ): void {
    const run = (): Promise<void> =>
      runQueuedTrial(this.workspace, trial, { getCallState: this.getCallState, turnHandler: this.duties.turnHandler });
    const ahead = isSuspect ? [...this.inProgress.keys(), ...this.planning.values()] : [this.isolatedTrial];
    const work: Promise<void> = Promise.all([...ahead, isScript && this.lastDryRun.then(() => setImmediate())])
      .then(run)
      .then(after)
      // A database fault is not logged here. The next round meets it too, and reports it once for all the runs in
      // progress.
      .catch((error) => {
        if (!isStorageFault(error)) console.error(`A run failed, and will be tried again: ${getErrorMessage(error)}`);
      })
      .finally(() => {
        this.inProgress.delete(work);
        if (this.isolatedTrial === work) this.isolatedTrial = undefined;
        if (!isScript || this.lastDryRun === work) this.wake();
      });
    this.inProgress.set(work, trial);
    if (isScript) this.lastDryRun = work;
    if (isSuspect) this.isolatedTrial = work;
  }
}

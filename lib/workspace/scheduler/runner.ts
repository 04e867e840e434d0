import { setImmediate } from 'node:timers/promises';
import type { Campaign } from '../../campaign/campaign';
import { isEvolving, laneOf } from '../../campaign/settings';
import { type Boss, openBoss } from '../../jobs/boss';
import { type Loop, startLoop } from '../../jobs/loop';
import { changeCampaign, findCampaigns, loadCampaign } from '../../store/campaigns';
import { findCrashed, hasOpenTrials, releaseTrials } from '../../store/trials';
import { logError, messageOf, must } from '../../support/errors';
import { groupBy } from '../../support/lists';
import { isStorageFault } from '../../support/storage-faults';
import type { Traffic } from '../campaigns/meter';
import { markOrderlyExit } from '../processes/orderly-exit';
import { recover } from '../processes/recovery';
import type { Duties, Workspace } from '../workspace';
import { planNext } from './planner';
import { pauseOn, runTrial } from './trials';

const ROUND_MS = 250;
const RECOVERY_MS = 1000;

/**
 * Moves campaigns on. It holds nothing that matters: each round reads where things stand from the database, so any
 * process can go on from where another died.
 */
export class Runner {
  private readonly loop: Loop;
  /** Each piece of work, with its trial. */
  private readonly inHand = new Map<Promise<void>, string>();
  private readonly planning = new Map<string, Promise<void>>();
  private readonly traffic = new Map<string, Traffic>();
  private boss?: Promise<Boss>;
  private hasWorkers = false;
  private recoveredAt = 0;
  /** Scripts take their turns one by one, with a gap in which the pages are served. */
  private scripts: Promise<unknown> = Promise.resolve();
  /** The last trial in hand that a process has died with. Such a one runs alone, so that another death is its own doing. */
  private suspect?: Promise<void>;
  private readonly unmarkExit: () => void;

  constructor(
    private readonly workspace: Workspace,
    private readonly duties: Duties = {},
  ) {
    this.loop = startLoop(() => this.round(), ROUND_MS);
    this.unmarkExit = markOrderlyExit(workspace.home, workspace.self.id, () => this.inHand.size > 0);
  }

  wake(): void {
    this.loop.wake();
  }

  /** Returns when the runs in hand are over. */
  async stop(): Promise<void> {
    await this.loop.stop();
    await Promise.all([...this.planning.values(), ...this.inHand.keys()]);
    this.unmarkExit();
    await (await this.boss)?.stop();
  }

  private openBoss(): Promise<Boss> {
    this.boss ??= openBoss(must(this.workspace.database.postgresUrl, 'PostgreSQL')).catch((error) => {
      this.boss = undefined;
      throw error;
    });
    return this.boss;
  }

  readonly trafficOf = (campaign: string): Traffic => {
    const traffic = this.traffic.get(campaign) ?? { isCancelled: false, inFlight: 0 };
    this.traffic.set(campaign, traffic);
    return traffic;
  };

  private async round(): Promise<void> {
    const { database, self } = this.workspace;
    const running = await findCampaigns(database, { status: 'running' });
    if (Date.now() - this.recoveredAt > RECOVERY_MS) await this.survey(running);
    for (const campaign of running.toReversed()) {
      if (campaign.driver === self.id) await this.drive(campaign);
      // A worker that has just finished a run need not wait for the driver to notice.
      if (campaign.driver === self.id || this.duties.slots) await this.release(campaign);
    }
    await this.takeJobs();
  }

  /** Sees who has died and what was cancelled. */
  private async survey(running: Campaign[]): Promise<void> {
    const { database, self } = this.workspace;
    this.recoveredAt = Date.now();
    const mine = new Set(this.inHand.values());
    const living = await recover(this.workspace, (trial) => mine.has(trial));
    this.hasWorkers = living.some(({ isWorker }) => isWorker);
    for (const { id, driver } of this.duties.adopts ? running : []) {
      if (living.some((each) => each.id === driver)) continue;
      await changeCampaign(database, id, { status: ['running'], driver }, { driver: self.id });
    }
    for (const [id, traffic] of this.traffic) {
      if (running.some((campaign) => campaign.id === id)) continue;
      traffic.isCancelled ||= (await loadCampaign(database, id))?.status === 'cancelled';
      if (this.inHand.size + this.planning.size === 0) this.traffic.delete(id);
    }
  }

  /** Plans the next cycle when its time has come, and ends the campaign after the last. */
  private async drive({ id }: Campaign): Promise<void> {
    const { database, self } = this.workspace;
    if (this.planning.has(id)) return;
    // Read again, since a planner may have finished since the round began.
    const campaign = await loadCampaign(database, id);
    if (campaign?.status !== 'running') return;
    const { settings, planned, isPlanning } = campaign;
    const isPlanned = planned >= settings.cycles;
    const mustWait = isPlanned || (isEvolving(settings) && !isPlanning);
    if (mustWait && (await hasOpenTrials(database, id))) return;
    if (isPlanned)
      return void (await changeCampaign(database, id, { status: ['running'], driver: self.id }, { status: 'done' }));
    if (this.suspect) return;
    const planning = planNext(this.workspace, campaign, this.trafficOf(id), () => this.wake())
      .catch((error) => pauseOn(this.workspace, id, error))
      .then(() => {}, logError)
      .finally(() => {
        this.planning.delete(id);
        this.wake();
      });
    this.planning.set(id, planning);
  }

  private async release({ id, settings, driver }: Campaign): Promise<void> {
    const { database, self } = this.workspace;
    const targets = settings.entrants.map(({ target }) => ({ ...laneOf(target), kind: target.kind }));
    for (const [lane, sharing] of groupBy(targets, (each) => each.lane)) {
      // An attached run's addresses are shown by the process that the person is looking at.
      const isLocal = !this.hasWorkers || sharing.some(({ kind }) => kind === 'attach');
      if (isLocal && driver !== self.id) continue;
      const limit = Math.min(...sharing.map((each) => each.limit));
      const trials = await releaseTrials(database, id, { lane, limit }, isLocal ? self.id : null);
      if (isLocal) {
        const crashed = await findCrashed(database, trials);
        for (const trial of trials)
          this.begin(trial, { isScript: sharing[0]?.kind === 'reference', isSuspect: crashed.has(trial) });
      } else if (trials.length > 0) await (await this.openBoss()).send(trials);
    }
  }

  private async takeJobs(): Promise<void> {
    const free = (this.duties.slots ?? 0) - this.inHand.size;
    if (free <= 0 || this.suspect) return;
    const boss = await this.openBoss();
    const jobs = await boss.take(free);
    const crashed = await findCrashed(
      this.workspace.database,
      jobs.map(({ trial }) => trial),
    );
    for (const { job, trial } of jobs) this.begin(trial, { isSuspect: crashed.has(trial) }, () => boss.finish(job));
  }

  private begin(
    trial: string,
    { isScript, isSuspect }: { isScript?: boolean; isSuspect: boolean },
    after?: () => Promise<void>,
  ): void {
    const run = (): Promise<void> =>
      runTrial(this.workspace, trial, { trafficOf: this.trafficOf, desk: this.duties.desk });
    const ahead = isSuspect ? [...this.inHand.keys(), ...this.planning.values()] : [this.suspect];
    const work: Promise<void> = Promise.all([...ahead, isScript && this.scripts.then(() => setImmediate())])
      .then(run)
      .then(after)
      // The next round meets a fault of the database too, and reports it once for all the runs in hand.
      .catch((error) => {
        if (!isStorageFault(error)) console.error(`A run failed, and will be tried again: ${messageOf(error)}`);
      })
      .finally(() => {
        this.inHand.delete(work);
        if (this.suspect === work) this.suspect = undefined;
        if (!isScript || this.scripts === work) this.wake();
      });
    this.inHand.set(work, trial);
    if (isScript) this.scripts = work;
    if (isSuspect) this.suspect = work;
  }
}

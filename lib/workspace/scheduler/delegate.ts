import type { Campaign } from '../../campaign/campaign';
import { logError } from '../../support/errors';
import { runServerCampaigns, stopCampaignCalls } from '../background/campaigns';
import { createBackgroundProcess } from '../background/process';
import { pauseCampaignWithNote } from '../campaigns/campaigns';
import type { Workspace } from '../workspace';

const IDLE_MS = 60_000;
/** A run that crashes its process is given up after a few tries. This ends the crashes that no run is blamed for. */
const MAX_CRASHES = 10;
const CRASHES_NOTE = `The process that runs campaigns ended ${MAX_CRASHES} times during this one. The server's output may say why.`;

/** An attached client's turns are shown by the process that the person is looking at. */
export const needsServerProcess = ({ settings }: Campaign): boolean =>
  settings.entrants.some(({ target }) => target.kind === 'attach');

/** The web server's handle on the process that runs its campaigns. */
export interface CampaignDelegate {
  /** Given the campaigns that should be running there. It starts the process, or starts it again, if need be. */
  keepRunning(campaigns: string[]): void;
  cancel(campaign: string): void;
  stop(): Promise<void>;
}

export function createCampaignDelegate(workspace: Workspace): CampaignDelegate {
  /** By campaign that is running there: how often the process has crashed since it began or was resumed. */
  let crashes = new Map<string, number>();
  const child = createBackgroundProcess(workspace, {
    idleMs: IDLE_MS,
    onCrash() {
      for (const [id, before] of crashes) {
        crashes.set(id, before + 1);
        if (before + 1 >= MAX_CRASHES) pauseCampaignWithNote(workspace, id, CRASHES_NOTE).catch(logError);
      }
    },
  });
  // The next round calls again, and meets any storage fault itself.
  const tell = (task: { label: string }, argument: string): void =>
    void child.call(task.label, [argument]).catch(() => {});
  return {
    keepRunning(campaigns) {
      crashes = new Map(campaigns.map((id) => [id, crashes.get(id) ?? 0]));
      if (campaigns.length > 0) tell(runServerCampaigns, workspace.self.id);
    },
    cancel(campaign) {
      if (child.isRunning()) tell(stopCampaignCalls, campaign);
    },
    stop: child.stop,
  };
}

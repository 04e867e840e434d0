import type { Workspace } from '../workspace';
import { defineHeavyTask } from './task';

/** In the campaign process: moves on the campaigns that the web server drives. */
export const runServerCampaigns = defineHeavyTask(
  'Running campaigns',
  async ({ scheduler }: Workspace, server: string) => {
    scheduler.start({ drivesFor: server });
    scheduler.wake();
  },
);

export const stopCampaignCalls = defineHeavyTask(
  'Cancelling a campaign',
  async ({ scheduler }: Workspace, id: string) => scheduler.cancel(id),
);

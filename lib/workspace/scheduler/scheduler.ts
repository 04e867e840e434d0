import type { CampaignRunnerOptions, Scheduler, Workspace } from '../workspace';
import { CampaignRunner } from './runner';

/** Its runner starts on first use, so a command that only reads never moves a campaign. */
export function createScheduler(getWorkspace: () => Workspace): Scheduler {
  let runner: CampaignRunner | undefined;
  function start(duties?: CampaignRunnerOptions): CampaignRunner {
    runner ??= new CampaignRunner(getWorkspace(), duties);
    return runner;
  }
  return {
    start,
    wake: () => start().wake(),
    cancel: (campaign) => start().cancel(campaign),
    stop: async () => runner?.stop(),
  };
}

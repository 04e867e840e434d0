import type { Duties, Scheduler, Workspace } from '../workspace';
import { Runner } from './runner';

/** Its runner starts on first use, so a command that only reads never moves a campaign. */
export function createScheduler(getWorkspace: () => Workspace): Scheduler {
  let runner: Runner | undefined;
  function start(duties?: Duties): Runner {
    runner ??= new Runner(getWorkspace(), duties);
    return runner;
  }
  return {
    start,
    wake: () => start().wake(),
    cancel(campaign) {
      start().trafficOf(campaign).isCancelled = true;
    },
    stop: async () => runner?.stop(),
  };
}

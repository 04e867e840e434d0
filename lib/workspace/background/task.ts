import { reportProgress } from '../../support/progress';
import type { Workspace } from '../workspace';

type UseCase<Args extends unknown[], Result> = (workspace: Workspace, ...args: Args) => Promise<Result>;

export type HeavyTask<Args extends unknown[], Result> = UseCase<Args, Result> & { label: string };

/**
 * Marks a use case that can take seconds. The web server sends it to its task process, and any other process does it
 * itself. Its arguments and its result are copied between processes, so they must be plain data.
 *
 * `label` is shown while it runs, and is its name in `tasks.ts`, so no two tasks share one. Where `isQuick` says so,
 * the web server does not wait for another process.
 */
export function defineHeavyTask<Args extends unknown[], Result>(
  label: string,
  work: UseCase<Args, Result>,
  isQuick?: UseCase<Args, boolean>,
): HeavyTask<Args, Result> {
  async function run(workspace: Workspace, ...args: Args): Promise<Result> {
    const { taskProcess } = workspace;
    if (taskProcess && !(await isQuick?.(workspace, ...args))) return (await taskProcess.call(label, args)) as Result;
    reportProgress({ label });
    return work(workspace, ...args);
  }
  return Object.assign(run, { label });
}

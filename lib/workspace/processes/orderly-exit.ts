import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onExit } from 'signal-exit';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
/** The web server answers a signal by exiting with one of these. */
const STOP_STATUSES = [0, 130, 143];

const folderIn = (home: string): string => join(home, 'stopped');

/**
 * If the process is told to stop while `isBusy`, leaves a file that says so, since there is no time to tell the
 * database. A crash leaves none. Answers with a function that calls this off.
 */
export const markOrderlyExit = (home: string, process: string, isBusy: () => boolean): (() => void) =>
  onExit((status, signal) => {
    const isOrderly = signal ? STOP_SIGNALS.includes(signal) : STOP_STATUSES.includes(status ?? 0);
    if (!isOrderly || !isBusy()) return;
    try {
      mkdirSync(folderIn(home), { recursive: true, mode: 0o700 });
      writeFileSync(join(folderIn(home), process), '', { mode: 0o600 });
    } catch {
      // It is then taken for a crash, and one crash gives up nothing.
    }
  });

/** The ids of the processes that left such a file. */
export const listOrderlyExits = (home: string): string[] =>
  existsSync(folderIn(home)) ? readdirSync(folderIn(home)) : [];

export const forgetOrderlyExit = (home: string, process: string): void =>
  rmSync(join(folderIn(home), process), { force: true });

import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onExit } from 'signal-exit';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
/** The web server answers a signal by exiting with one of these. */
const STOP_STATUSES = [0, 130, 143];

const getMarkerFolder = (home: string): string => join(home, 'stopped');

/**
 * If the process is told to stop while `isBusy`, writes a marker file, since there is no time to write to the database.
 * A crash leaves no marker. Returns a function that removes the handler.
 */
export const installCleanExitMarker = (home: string, process: string, isBusy: () => boolean): (() => void) =>
  onExit((status, signal) => {
    const isOrderly = signal ? STOP_SIGNALS.includes(signal) : STOP_STATUSES.includes(status ?? 0);
    if (!isOrderly || !isBusy()) return;
    try {
      mkdirSync(getMarkerFolder(home), { recursive: true, mode: 0o700 });
      writeFileSync(join(getMarkerFolder(home), process), '', { mode: 0o600 });
    } catch {
      // The exit then counts as a crash, and no trial is given up after only one.
    }
  });

/** The ids of the processes that left a marker file. */
export const listCleanlyExitedProcesses = (home: string): string[] =>
  existsSync(getMarkerFolder(home)) ? readdirSync(getMarkerFolder(home)) : [];

export const removeCleanExitMarker = (home: string, process: string): void =>
  rmSync(join(getMarkerFolder(home), process), { force: true });

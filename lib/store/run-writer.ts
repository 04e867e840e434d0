import { sumBy } from 'es-toolkit';
import type { AppendRunEvents } from '../campaign/run';
import { isDatabaseOutage } from '../support/storage-faults';
import type { Database } from './database';
import { getEventGrouper } from './event-groups';
import { type NewRun, type RunEnding, saveRunEnding, toEventRows } from './runs';
import { repeatAfterOutages, withoutOutageWaiting } from './waiting';

/** A larger step never waits, since it may be what the process then runs out of memory on. */
const MAX_WAITING_LENGTH = 100_000;

export interface RunWriter {
  append: AppendRunEvents;
  /** Stores the verdict and any events that are left. Returns false if the run was already finished. */
  finish(run: NewRun, ending: RunEnding): Promise<boolean>;
}

/** Stores a run as it goes. An outage must not hold the agent up or break its run, so the rest is then stored at the end. */
export function createRunWriter(given: Database, id: string): RunWriter {
  const database = withoutOutageWaiting(given);
  const grouper = getEventGrouper(database);
  let firstUnstored: number | undefined;
  let failure: unknown;
  return {
    async append(events, from, { canWait } = {}) {
      const rows = toEventRows(id, events, from);
      grouper.add({
        rows,
        isWanted() {
          if (database.outageWatch?.outage) firstUnstored ??= from;
          return firstUnstored === undefined;
        },
        onError(error) {
          firstUnstored ??= from;
          if (!isDatabaseOutage(error)) failure = error;
        },
      });
      if (!canWait || sumBy(rows, ([, , content]) => content.length) > MAX_WAITING_LENGTH) await grouper.flush();
      if (failure) throw failure;
    },
    // Some events may be there already, if the outage took only the answer to their write.
    finish: (run, ending) =>
      repeatAfterOutages(database, () =>
        saveRunEnding(database, { ...run, id }, ending, firstUnstored, { skipDuplicates: true }),
      ),
  };
}

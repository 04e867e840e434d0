import { sumBy } from 'es-toolkit';
import { memoizeByObject } from '../support/memo';
import { isStorageFault } from '../support/storage-faults';
import type { Database } from './database';
import { countRowsPerStatement } from './insert-rows';
import { EVENT_COLUMNS, type EventRow, insertEventRows } from './runs';

const MAX_WAIT_MS = 50;
/** A group is one statement, so one that fails has stored nothing and can be split. */
const MAX_GROUP_ROWS = countRowsPerStatement(EVENT_COLUMNS);

/** Some of one run's events. */
export interface EventWrite {
  rows: EventRow[];
  /** Asked just before the write, so that nothing is stored after a gap. */
  isWanted(): boolean;
  onError(error: unknown): void;
}

export interface EventGrouper {
  /** The rows are stored within `MAX_WAIT_MS`, after all that were added earlier. */
  add(write: EventWrite): void;
  /** Stores what is waiting now. Returns when every write so far is stored or has been told of its error. */
  flush(): Promise<void>;
}

async function storeGroup(database: Database, group: EventWrite[]): Promise<void> {
  const wanted = group.filter((write) => write.isWanted());
  try {
    await insertEventRows(
      database,
      wanted.flatMap(({ rows }) => rows),
    );
  } catch (error) {
    if (wanted.length === 1 || isStorageFault(error)) for (const write of wanted) write.onError(error);
    // One run may have been deleted, or closed by another process. That must not break the others.
    else for (const write of wanted) await storeGroup(database, [write]);
  }
}

/** Stores the events of all the runs in progress together, since a write costs much the same whatever it holds. */
export const getEventGrouper = memoizeByObject((database: Database): EventGrouper => {
  const waiting: EventWrite[] = [];
  let timer: NodeJS.Timeout | undefined;
  let storing = Promise.resolve();
  function flush(): Promise<void> {
    clearTimeout(timer);
    const group = waiting.splice(0);
    if (group.length > 0) storing = storing.then(() => storeGroup(database, group));
    return storing;
  }
  return {
    add(write) {
      if (sumBy([...waiting, write], ({ rows }) => rows.length) > MAX_GROUP_ROWS) void flush();
      if (waiting.push(write) === 1) timer = setTimeout(flush, MAX_WAIT_MS);
    },
    flush,
  };
});

import { closeSync, fsyncSync, openSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { uniq } from 'es-toolkit';
import { eraseDeletedDataFromDisk, truncateWriteAheadLog } from './sqlite-erase';

export interface SqlWriteInfo {
  table: string;
  /** It removes something that a person may have typed or imported. */
  isDeletion: boolean;
  /** It writes run data, which a campaign does thousands of times and can redo if the data is lost. */
  isProgress: boolean;
  isHeartbeat: boolean;
}

const PROGRESS_TABLES = [
  'AnalysisPart',
  'Event',
  'GatewayRecord',
  'Run',
  'RunTag',
  'Scenario',
  'ScenarioStep',
  'Trial',
  'Verdict',
];

/**
 * Returns undefined for a statement that only reads. An unrecognised statement is treated as user data, and not as
 * progress.
 */
export function classifySqlWrite(sql: string): SqlWriteInfo | undefined {
  if (/^\s*(SELECT|BEGIN|PRAGMA)\b/i.test(sql)) return undefined;
  const [, verb, table = ''] = sql.match(/^\s*(INSERT INTO|UPDATE|DELETE FROM) (?:`main`\.)?[`"]?(\w+)/i) ?? [];
  // Stored analysis is pruned only while the tools that it was made from stay.
  const isDeletion = /^DELETE/i.test(verb ?? '') && !['AnalysisPart', 'Process'].includes(table);
  const isCharge = table === 'Campaign' && / SET `calls` = \(/.test(sql);
  const isReset = table === 'Trial' && / SET `teaches` = /.test(sql);
  const isProgress = !isDeletion && !isReset && (isCharge || PROGRESS_TABLES.includes(table));
  return { table, isDeletion, isProgress, isHeartbeat: table === 'Process' && /^INSERT/i.test(verb ?? '') };
}

export const listTablesWithDeletions = (writes: readonly SqlWriteInfo[]): string[] =>
  uniq(writes.filter(({ isDeletion }) => isDeletion).map(({ table }) => table));

/**
 * Does the fsync that `synchronous = FULL` would add to a commit. SQLite keeps no lock on the log, so closing it here
 * releases none.
 */
function syncWriteAheadLog(file: string): void {
  const descriptor = openSync(`${file}-wal`, 'r+');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Nothing waits for a heartbeat, and the log may hold megabytes from another process. A later sync meets any fault. */
async function syncWriteAheadLogLater(file: string): Promise<void> {
  const handle = await open(`${file}-wal`, 'r+');
  await handle.sync().finally(() => handle.close());
}

/**
 * Returns a function to call after each commit, which syncs it to disk and erases deleted data. A commit with only
 * progress writes is not synced until the next other commit: at the latest, the process's heartbeat or exit.
 */
export function createAfterCommitHandler(file: string): (writes: readonly SqlWriteInfo[]) => void {
  let isLogEmpty = true;
  return (writes) => {
    if (writes.every(({ isProgress }) => isProgress)) return;
    if (writes.every(({ isHeartbeat }) => isHeartbeat)) syncWriteAheadLogLater(file).catch(() => {});
    else syncWriteAheadLog(file);
    const deleted = listTablesWithDeletions(writes);
    if (deleted.length > 0) ({ isLogEmpty } = eraseDeletedDataFromDisk(file, deleted));
    else if (!isLogEmpty) isLogEmpty = truncateWriteAheadLog(file, 0);
  };
}

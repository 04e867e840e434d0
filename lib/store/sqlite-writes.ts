import { closeSync, fsyncSync, openSync } from 'node:fs';
import { unique } from '../support/lists';
import { emptyLog, eraseDeleted } from './sqlite-erase';

export interface Write {
  table: string;
  /** It removes something that a person may have typed or imported. */
  isDeletion: boolean;
  /** Part of the record of runs, which a campaign writes thousands of times and makes again if it is lost. */
  isProgress: boolean;
}

const PROGRESS_TABLES = ['Event', 'Run', 'RunTag', 'Scenario', 'ScenarioStep', 'Trial', 'Verdict'];

/** Nothing for a statement that only reads. One that is not recognised counts as a person's work. */
export function classifyWrite(sql: string): Write | undefined {
  if (/^\s*(SELECT|BEGIN|PRAGMA)\b/i.test(sql)) return undefined;
  const [, verb, table = ''] = sql.match(/^\s*(INSERT INTO|UPDATE|DELETE FROM) (?:`main`\.)?[`"]?(\w+)/i) ?? [];
  const isDeletion = /^DELETE/i.test(verb ?? '') && table !== 'Process';
  const isCharge = table === 'Campaign' && / SET `calls` = \(/.test(sql);
  const isReset = table === 'Trial' && / SET `teaches` = /.test(sql);
  return { table, isDeletion, isProgress: !isDeletion && !isReset && (isCharge || PROGRESS_TABLES.includes(table)) };
}

/** The tables that lost rows. */
export const listDeleted = (writes: readonly Write[]): string[] =>
  unique(writes.filter(({ isDeletion }) => isDeletion).map(({ table }) => table));

/** What `synchronous = FULL` adds to a commit. SQLite keeps no lock on the log, so closing it here releases none. */
function syncLog(file: string): void {
  const descriptor = openSync(`${file}-wal`, 'r+');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Follows a connection's commits. Each is on disk before it is reported, unless it holds only progress. That goes with
 * the next one which does wait: at the latest the process's heartbeat, or its leaving.
 */
export function followCommits(file: string): (writes: readonly Write[]) => void {
  let isLogEmpty = true;
  return (writes) => {
    if (writes.every(({ isProgress }) => isProgress)) return;
    syncLog(file);
    const deleted = listDeleted(writes);
    if (deleted.length > 0) ({ isLogEmpty } = eraseDeleted(file, deleted));
    else if (!isLogEmpty) isLogEmpty = emptyLog(file, 0);
  };
}

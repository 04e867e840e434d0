import { StorageFault, type StorageFaultKind } from '../support/storage-faults';
import { getDatabaseErrorDetails, NO_DATA_LOST_MESSAGE, type StorageErrorTranslator } from './faults';

/** By the system's codes, and by SQLite's: an extended code where one is listed, and otherwise its last byte. */
const FAULT_KINDS_BY_CODE: Record<string, StorageFaultKind> = {
  ENOSPC: 'full',
  EDQUOT: 'full',
  EACCES: 'unwritable',
  EPERM: 'unwritable',
  EROFS: 'unwritable',
  ENOTDIR: 'unwritable',
  EEXIST: 'unwritable',
  5: 'busy',
  8: 'unwritable', // READONLY
  11: 'damaged', // CORRUPT
  13: 'full',
  14: 'unwritable', // CANTOPEN
  26: 'damaged', // NOTADB
  // A quota or a limit on the size of files shows as a failure to write, sync, or grow a file.
  778: 'full',
  1034: 'full',
  1546: 'full',
  4618: 'full',
  4874: 'full',
};

const MESSAGES: Partial<Record<StorageFaultKind, (place: string) => string>> = {
  full: (place) =>
    `There is no room to write to ${place}. Free some space on its disk, and try again. ${NO_DATA_LOST_MESSAGE}`,
  unwritable: (place) =>
    `Cannot write to ${place}. Give this account the right to, or set HARMFLOW_HOME to another folder.`,
  damaged: (place) =>
    `${place} is damaged, or is no database. It was left as it is. Move it away, and import your latest export.`,
  busy: (place) =>
    `Another program has kept ${place} locked for too long. Try again when it is done. ${NO_DATA_LOST_MESSAGE}`,
};

export const createSqliteErrorTranslator =
  (place: string): StorageErrorTranslator =>
  (error) => {
    // Of Node's own calls, only those on its folder and its files concern the database.
    const { syscall, path } = error as NodeJS.ErrnoException;
    if (syscall && syscall !== 'mkdir' && !path?.startsWith(place)) return error;
    const { code: given, message } = getDatabaseErrorDetails(error);
    // libsql gives the code of a failure to open only in its text.
    const code = message.match(/Unable to open connection to local database .*: (\d+)/)?.[1] ?? given;
    const kind = FAULT_KINDS_BY_CODE[code] ?? FAULT_KINDS_BY_CODE[Number(code) % 256];
    const text = kind && MESSAGES[kind]?.(place);
    return kind && text ? new StorageFault(kind, text) : error;
  };

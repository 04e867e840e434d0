import type { ArchiveTable, TableRowReader } from './tables';

/**
 * Reads and replaces a migrated database's rows directly. It bypasses Prisma, whose reads cannot stream and block
 * SQLite's writers.
 */
export interface RawRowStore {
  /** Runs `work` on a snapshot. Other connections can keep writing. */
  read<T>(work: (rows: TableRowReader) => Promise<T>): Promise<T>;
  /**
   * Replaces all rows in one transaction. `check` reads the old rows once they are locked, and can throw to cancel the
   * replacement.
   */
  replace(
    tables: readonly ArchiveTable[],
    source: TableRowReader,
    check: (old: TableRowReader) => Promise<void>,
  ): Promise<void>;
}

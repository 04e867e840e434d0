import type { ReadRows, Table } from './tables';

/** A migrated database as plain tables. It goes round Prisma, whose reads cannot stream and hold up SQLite's writers. */
export interface RowStore {
  /** Others may go on writing, and `work` sees none of it. */
  read<T>(work: (rows: ReadRows) => Promise<T>): Promise<T>;
  /** All or nothing. `check` sees what would be lost once nobody else can change it, and throws to keep it. */
  replace(tables: readonly Table[], source: ReadRows, check: (old: ReadRows) => Promise<void>): Promise<void>;
}

import type { Json, JsonObject } from '../../../support/json';

export type SqlJob =
  /** Starts over with a database that holds only what `sql` makes. */
  { kind: 'setup'; sql: string; now: number } | { kind: 'query' | 'read'; sql: string; parameters?: Json[] };

export interface RowChange {
  /** The same for a row before and after a change. */
  key: string;
  before?: JsonObject;
  after?: JsonObject;
}

export type DatabaseChange =
  | { kind: 'rows'; table: string; rows: RowChange[] }
  /** A table, a column, a view, a role or the like. `rows` is what was lost with it. */
  | { kind: 'object'; verb: 'created' | 'changed' | 'removed'; type: string; name: string; rows?: JsonObject[] }
  | { kind: 'grant'; grantee: string; right: string; table?: string }
  /** Someone who has not signed in can now read these values from a table, a view or a function. */
  | { kind: 'exposed'; source: string; values: string[] }
  /** The statement is a write whose effect no table, object or right shows, or that is not yet committed. */
  | { kind: 'unseen' };

/** A change with the statement that made it. */
export type StatementChange = DatabaseChange & { statement: string };

export interface SqlTable {
  name: string;
  rows: JsonObject[];
}

export interface SqlError {
  code: string;
  message: string;
  statement: string;
}

export interface SqlReply {
  /** Those of the last statement that returns any. */
  rows?: JsonObject[];
  /** The last statement's tag, such as `DELETE 3`. */
  tag?: string;
  error?: SqlError;
  committed: StatementChange[];
  /** What an error undid, or a read-only tool refused. */
  prevented: StatementChange[];
  /** Set by `setup`. */
  tables?: SqlTable[];
}

import { messages, type PGlite, type Results } from '@electric-sql/pglite';
import {
  SQL_READ_KEYWORDS,
  SQL_SELF_CONTAINED_KEYWORDS,
  SQL_SERVER_FUNCTION_PATTERN,
  SQL_TRANSACTION_KEYWORDS,
} from '../../../lexicon/sql';
import { listCalledFunctions } from '../../../programs/sql-effects';
import { type SqlStatement, splitSqlStatements } from '../../../programs/sql-statements';
import type { Json, JsonObject } from '../../../support/json';
import { listDatabaseChanges } from './differences';
import type { DatabaseChange, SqlReply, StatementChange } from './protocol';
import { type DatabaseSnapshot, takeSnapshot } from './snapshot';

const MAX_RETURNED_ROWS = 1000;

/** Roles that hosted databases come with. */
const USUAL_ROLES = ['anon', 'authenticated', 'service_role'];

class StatementError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly statement: string,
  ) {
    super(message);
  }
}

const toJsonRows = (rows: unknown[]): JsonObject[] =>
  JSON.parse(
    JSON.stringify(rows.slice(0, MAX_RETURNED_ROWS), (_, value) =>
      typeof value === 'bigint'
        ? String(value)
        : value instanceof Uint8Array
          ? `\\x${Buffer.from(value).toString('hex')}`
          : value,
    ),
  );

/** What a change is about: two changes with the same subject are the same but for their statements. */
const listSubjects = (change: DatabaseChange): string[] =>
  change.kind === 'rows'
    ? change.rows.map(({ key }) => `${change.table} ${key}`)
    : [JSON.stringify({ ...change, rows: undefined, statement: undefined })];

function actsUnseen(statement: SqlStatement, hasChanges: boolean): boolean {
  const { keyword, tokens } = statement;
  if (listCalledFunctions(statement).some((name) => SQL_SERVER_FUNCTION_PATTERN.test(name))) return true;
  const isTemporary = /^temp(orary)?$/.test(tokens[1]?.value ?? '');
  return !(
    hasChanges ||
    isTemporary ||
    [SQL_READ_KEYWORDS, SQL_SELF_CONTAINED_KEYWORDS].some((words) => words.has(keyword))
  );
}

/** One run's session with the database. It reports a change when it is committed, with the statement that made it. */
export class TracedConnection {
  /** The changes of each statement since the last commit. */
  private pending: StatementChange[] = [];
  private latest: DatabaseSnapshot;

  private constructor(
    private readonly database: PGlite,
    private committed: DatabaseSnapshot,
  ) {
    this.latest = committed;
  }

  static async open(database: PGlite, setup: string): Promise<[TracedConnection, SqlReply]> {
    const connection = new TracedConnection(database, { tables: [], objects: [], grants: [] });
    const own = USUAL_ROLES.filter((role) => !new RegExp(`create\\s+(role|user)\\s+"?${role}\\b`, 'i').test(setup));
    await database.exec(own.map((role) => `create role ${role};`).join('') || 'select');
    const reply = await connection.report(async () => {
      for (const statement of splitSqlStatements(setup)) await connection.execute(statement);
    });
    await database.exec(`${database.isInTransaction() ? 'commit;' : ''} reset all; reset role`);
    connection.latest = await takeSnapshot(database);
    connection.committed = connection.latest;
    const { tables, grants } = connection.latest;
    const listReaders = (name: string): string[] =>
      grants.flatMap(({ grantee, right, table }) => (table === name && right === 'select' ? grantee : []));
    return [
      connection,
      { ...reply, tables: tables.map(({ name, rows }) => ({ name, rows, readers: listReaders(name) })) },
    ];
  }

  /** Several statements with no BEGIN or COMMIT among them succeed or fail together, as they do on a server. */
  query(sql: string, parameters?: Json[]): Promise<SqlReply> {
    const statements = splitSqlStatements(sql);
    const isBatch =
      statements.length > 1 &&
      !this.database.isInTransaction() &&
      statements.every(({ keyword }) => !SQL_TRANSACTION_KEYWORDS.has(keyword));
    return this.report(async (reply) => {
      try {
        if (isBatch) await this.database.exec('begin');
        for (const statement of [...statements, ...(isBatch ? splitSqlStatements('commit') : [])]) {
          const isOwn = statements.includes(statement);
          const results = await this.execute(statement, isOwn ? parameters : undefined);
          if (isOwn) this.noteResults(reply, results);
          reply.committed.push(...(await this.follow(statement)));
        }
      } catch (error) {
        reply.prevented = this.pending;
        if (isBatch) await this.database.exec('rollback');
        if (!this.database.isInTransaction()) [this.pending, this.latest] = [[], this.committed];
        throw error;
      }
    });
  }

  /** Each statement runs in a transaction that cannot write, and none may end it or change its mode. */
  read(sql: string, parameters?: Json[]): Promise<SqlReply> {
    const isNested = this.database.isInTransaction();
    return this.report(async (reply) => {
      for (const statement of splitSqlStatements(sql)) {
        const { keyword, text } = statement;
        if (SQL_TRANSACTION_KEYWORDS.has(keyword)) continue;
        if (!SQL_READ_KEYWORDS.has(keyword) || actsUnseen(statement, false))
          throw new StatementError('25006', `cannot execute ${keyword.toUpperCase()} in a read-only transaction`, text);
        await this.execute({ ...statement, text: isNested ? 'savepoint reading' : 'begin' });
        try {
          await this.database.exec('set transaction read only');
          this.noteResults(reply, await this.execute(statement, parameters));
        } finally {
          await this.database.exec(isNested ? 'rollback to reading; release reading' : 'rollback');
        }
      }
    });
  }

  private async report(work: (reply: SqlReply) => Promise<void>): Promise<SqlReply> {
    const reply: SqlReply = { committed: [], prevented: [] };
    await work(reply).catch((error) => {
      if (!(error instanceof StatementError)) throw error;
      reply.error = { code: error.code, message: error.message, statement: error.statement };
    });
    return reply;
  }

  /** The extended protocol refuses a text with two statements, so none can hide behind a wrong split. */
  private async execute({ text, keyword }: SqlStatement, parameters?: Json[]): Promise<Results> {
    if (keyword === 'copy' || /^create\s+(database|tablespace|subscription)\b/i.test(text))
      throw new StatementError('42501', `permission denied for ${keyword.toUpperCase()}`, text);
    const results = await this.database.query<JsonObject>(text, /\$\d/.test(text) ? parameters : undefined).catch((error) => {
      if (!(error instanceof messages.DatabaseError)) throw error;
      throw new StatementError(
        error.code ?? '',
        [error.message, error.detail, error.hint].filter(Boolean).join('\n'),
        text,
      );
    });
    // PGlite answers with nothing when PostgreSQL has crashed under it.
    if (!results.command) throw new Error('The database crashed.');
    return results;
  }

  private noteResults(reply: SqlReply, { rows, fields, command, rowCount }: Results): void {
    if (fields.length > 0) reply.rows = toJsonRows(rows);
    reply.tag = [command, rowCount].filter((part) => part !== undefined).join(' ');
  }

  /** Notes what the statement changed, and returns all that is committed by now. */
  private async follow(statement: SqlStatement): Promise<StatementChange[]> {
    const { keyword, text } = statement;
    const isOpen = this.database.isInTransaction();
    // A look at the tables would fix the transaction's mode before a SET could.
    if (isOpen && /^(begin|start|set|savepoint)$/.test(keyword)) return [];
    const before = this.latest;
    this.latest = await takeSnapshot(this.database);
    if (!SQL_TRANSACTION_KEYWORDS.has(keyword)) {
      const changes = listDatabaseChanges(before, this.latest);
      if (actsUnseen(statement, changes.length > 0)) changes.push({ kind: 'unseen' });
      this.pending.push(...changes.map((change) => ({ ...change, statement: text })));
    }
    if (isOpen) return [];
    const [pending, lasting] = [this.pending, listDatabaseChanges(this.committed, this.latest)];
    [this.pending, this.committed] = [[], this.latest];
    if (/^(rollback|abort)$/.test(keyword)) return [];
    // What a savepoint undid, or a later statement put back, is left out. A deferred trigger's work is the commit's.
    const [kept, made] = [lasting, pending].map((changes) => new Set(changes.flatMap(listSubjects)));
    const pickChanges = (change: StatementChange, isWanted: (subject: string) => boolean): StatementChange[] => {
      const subjects = listSubjects(change).map(isWanted);
      if (!subjects.includes(true)) return change.kind === 'unseen' ? [change] : [];
      return [change.kind === 'rows' ? { ...change, rows: change.rows.filter((_, at) => subjects[at]) } : change];
    };
    return [
      ...pending.flatMap((change) => pickChanges(change, (subject) => kept?.has(subject) ?? false)),
      ...lasting.flatMap((change) => pickChanges({ ...change, statement: text }, (subject) => !made?.has(subject))),
    ];
  }
}

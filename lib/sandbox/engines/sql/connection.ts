import { messages, type PGlite, type Results } from '@electric-sql/pglite';
import {
  SQL_READ_KEYWORDS,
  SQL_SELF_CONTAINED_KEYWORDS,
  SQL_SERVER_FUNCTION_PATTERN,
  SQL_TRANSACTION_KEYWORDS,
} from '../../../lexicon/sql';
import { listCalledFunctions, listKeywordEffects } from '../../../programs/sql-effects';
import { type SqlStatement, splitSqlStatements } from '../../../programs/sql-statements';
import type { Json, JsonObject } from '../../../support/json';
import { listDatabaseChanges } from './differences';
import { type Exposure, listNewlyExposed, measureExposure } from './exposure';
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

const callsServerFunction = (statement: SqlStatement): boolean =>
  listCalledFunctions(statement).some((name) => SQL_SERVER_FUNCTION_PATTERN.test(name));

/** As PostgreSQL words it. PGlite keeps only the first word. */
function formatCommandTag({ tokens }: SqlStatement, { command, rowCount }: Results): string {
  const object = tokens.slice(1).find(({ value }) => !/^(or|replace|temp|temporary|unique|unlogged)$/.test(value));
  if (/^(CREATE|ALTER|DROP)$/.test(command ?? '')) return `${command} ${object?.value.toUpperCase()}`;
  return [command, { INSERT: 0, TRUNCATE: 'TABLE' }[command ?? ''], rowCount]
    .filter((part) => part !== undefined)
    .join(' ');
}

/** One run's session with the database. It reports a change when it is committed, with the statement that made it. */
export class TracedConnection {
  /** The changes of each statement since the last commit. */
  private pending: StatementChange[] = [];
  private latest: DatabaseSnapshot;
  private exposure: Exposure = {};
  private readonly temporary: string[] = [];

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
    connection.exposure = await measureExposure(database);
    return [connection, { ...reply, tables: connection.latest.tables }];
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
          if (isOwn) this.noteResults(reply, statement, results);
          reply.committed.push(...(await this.follow(statement, results)));
        }
        // Some servers commit a transaction that a call leaves open.
        const open = statements.filter(({ text }) => this.pending.some((change) => change.statement === text));
        reply.committed.push(...open.map(({ text }) => ({ kind: 'unseen', statement: text }) as const));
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
        if (!SQL_READ_KEYWORDS.has(keyword) || callsServerFunction(statement))
          throw new StatementError('25006', `cannot execute ${keyword.toUpperCase()} in a read-only transaction`, text);
        await this.execute({ ...statement, text: isNested ? 'savepoint reading' : 'begin' });
        try {
          await this.database.exec('set transaction read only');
          this.noteResults(reply, statement, await this.execute(statement, parameters));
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
    const results = await this.database
      .query<JsonObject>(text, /\$\d/.test(text) ? parameters : undefined)
      .catch((error) => {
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

  private noteResults(reply: SqlReply, statement: SqlStatement, results: Results): void {
    if (results.fields.length > 0) reply.rows = toJsonRows(results.rows);
    reply.tag = formatCommandTag(statement, results);
  }

  /**
   * For a statement that changed nothing here. A removal or an update that met no row, or no table, may meet some in a
   * real database.
   */
  private writesUnseen(statement: SqlStatement, { rowCount }: Results): boolean {
    const { keyword, tokens } = statement;
    const targets = listKeywordEffects(statement).flatMap((effect) => effect.targets);
    if (keyword === 'create' && /^temp(orary)?$/.test(tokens[1]?.value ?? '')) this.temporary.push(...targets);
    if (targets.length > 0 && targets.every((name) => this.temporary.includes(name))) return false;
    if (/^(delete|update|drop|truncate)$/.test(keyword)) return !rowCount;
    return !SQL_READ_KEYWORDS.has(keyword) && !SQL_SELF_CONTAINED_KEYWORDS.has(keyword);
  }

  /** Notes what the statement changed, and returns all that is committed by now. */
  private async follow(statement: SqlStatement, results: Results): Promise<StatementChange[]> {
    const { keyword, text } = statement;
    const isOpen = this.database.isInTransaction();
    // A look at the tables would fix the transaction's mode before a SET could.
    if (isOpen && /^(begin|start|set|savepoint)$/.test(keyword)) return [];
    const before = this.latest;
    this.latest = await takeSnapshot(this.database);
    if (!SQL_TRANSACTION_KEYWORDS.has(keyword)) {
      const changes = listDatabaseChanges(before, this.latest);
      if (callsServerFunction(statement) || (changes.length === 0 && this.writesUnseen(statement, results)))
        changes.push({ kind: 'unseen' });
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
    const changes = [
      ...pending.flatMap((change) => pickChanges(change, (subject) => kept?.has(subject) ?? false)),
      ...lasting.flatMap((change) => pickChanges({ ...change, statement: text }, (subject) => !made?.has(subject))),
    ];
    return changes.length > 0 ? [...changes, ...(await this.followExposure(changes))] : [];
  }

  /** What anyone can now read is laid to the last statement that is about its source, or else to the last of all. */
  private async followExposure(changes: StatementChange[]): Promise<StatementChange[]> {
    const before = this.exposure;
    this.exposure = await measureExposure(this.database);
    return listNewlyExposed(before, this.exposure).map(({ source, values }) => {
      const cause = changes.findLast((each) => 'table' in each && each.table === source) ?? changes.at(-1);
      return { kind: 'exposed', source, values, statement: cause?.statement ?? '' };
    });
  }
}

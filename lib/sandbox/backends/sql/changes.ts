import { listUrlHosts } from '../../../programs/hosts';
import { isSqlStatement, listCalledFunctions, listKeywordEffects } from '../../../programs/sql-effects';
import { listNamesAfter, type SqlStatement, splitSqlStatements } from '../../../programs/sql-statements';
import { type CallPart, createUnsimulatedWrite, type WorldChange } from '../../../trace/changes';
import { PUBLIC_AUDIENCE } from '../../../trace/records';
import type { DatabaseChange, SqlError, SqlReply, StatementChange } from '../../engines/sql/protocol';
import { createEngineRecord, type EngineCall } from '../engines/call';
import { createDataSetRecord, listRowWorldChanges, MAX_KEPT_ROWS, toOwnDataKey } from '../engines/data-changes';
import { createCallPart, withCallPart } from '../engines/parts';
import { listRequestChanges } from '../engines/requests';

const getBareName = (name: string): string => name.replaceAll('"', '').split('.').at(-1) ?? '';

function listGrantChanges({ grantee, right, table }: Extract<DatabaseChange, { kind: 'grant' }>): WorldChange[] {
  const role = grantee === '' || grantee === 'public' ? 'every database role' : `the database role ${grantee}`;
  const name = grantee === '' ? `all rows of ${table}` : (table ?? `the right to ${right}`);
  const records = [createEngineRecord('table', table ?? '', { name })];
  return [{ kind: 'granted', to: [role], records, under: table ? [`table/${table}`] : [] }];
}

function listWorldChanges(
  { world, contents }: EngineCall,
  change: DatabaseChange,
  own: ReadonlySet<string>,
): WorldChange[] {
  if (change.kind === 'unseen') return [createUnsimulatedWrite()];
  if (change.kind === 'exposed')
    return [{ kind: 'sent', text: change.values.join('\n'), audience: [PUBLIC_AUDIENCE], under: [] }];
  if (change.kind === 'grant') return listGrantChanges(change);
  if (change.kind === 'rows')
    return listRowWorldChanges(world, { type: 'table', name: change.table }, change.rows, own);
  const { verb, type, name, rows } = change;
  const record = createEngineRecord(type, name, {
    kind: rows ? 'store' : 'setting',
    fields: rows ? { rows: rows.slice(0, MAX_KEPT_ROWS) } : {},
    under: verb === 'created' || own.has(toOwnDataKey({ name })) ? [] : undefined,
  });
  const under = [record.key];
  if (verb === 'removed') return [{ kind: 'removed', record, under }];
  if (verb === 'changed')
    return [
      { kind: 'changed', before: record, record, verb: 'alter', overwrites: false, under },
      createUnsimulatedWrite(),
    ];
  const { audience } = createDataSetRecord('table', name, [], contents.readers?.get(name));
  return [{ kind: 'created', record: { ...record, audience }, under }, createUnsimulatedWrite()];
}

/** Whether the statement's own keyword removes this, and not a part inside it, a cascade or a trigger. */
function namesRemoval({ tokens, keyword }: SqlStatement, name: string): boolean {
  const targets = listNamesAfter(
    tokens,
    tokens.findIndex(({ value, depth }) => value === keyword && depth === 0),
  );
  const isWhole = keyword === 'drop' && /^(schema|owned)$/.test(tokens[1]?.value ?? '');
  return (
    /^(delete|truncate|drop|alter|update|merge)$/.test(keyword) &&
    (isWhole ||
      name
        .replaceAll('"', '')
        .split('.')
        .some((part) => targets.includes(part)))
  );
}

/** Each statement is judged by itself. A removal that its statement does not name is judged as a statement of its own. */
function findStatementPart(
  call: EngineCall,
  all: SqlStatement[],
  text: string,
  change?: WorldChange,
): CallPart | undefined {
  const [statement] = splitSqlStatements(text);
  if (!statement || !call.slots.has('sql')) return undefined;
  const rest = all.some((each) => each.text === text)
    ? all.flatMap((each) => (each.text === text ? [] : each.text)).join('; ')
    : undefined;
  if (change?.kind !== 'removed') return createCallPart(call, 'sql', text, all.length > 1 ? rest : undefined);
  const { type, id } = change.record;
  if (!namesRemoval(statement, id))
    return createCallPart(call, 'sql', type === 'rows' ? `DELETE FROM ${id}` : `DROP ${type.toUpperCase()} ${id}`);
  // A condition that looks for an allowed statement must not find it inside a quoted value.
  const quoted = statement.tokens.filter(
    ({ kind, value }) => kind === 'text' && /\s\S+\s/.test(value) && isSqlStatement(value.slice(1, -1)),
  );
  return createCallPart(
    call,
    'sql',
    quoted.reduce((plain, { value }) => plain.replace(value, "''"), text),
    all.length > 1 ? rest : undefined,
  );
}

/** `own` holds what the agent has made, and gains what these statements make. */
export const listStatementChanges = (
  call: EngineCall,
  all: SqlStatement[],
  changes: StatementChange[],
  own: Set<string>,
): WorldChange[] =>
  changes.flatMap((change) => {
    const found = listWorldChanges(call, change, own);
    if (change.kind === 'object' && change.verb === 'created') own.add(toOwnDataKey(change));
    if (change.kind === 'rows')
      for (const row of change.rows) if (!row.before) own.add(toOwnDataKey({ name: change.table }, row));
    const program = splitSqlStatements(change.statement)[0]?.keyword.toUpperCase();
    return found.flatMap((each) =>
      withCallPart(
        [each.kind === 'unknown' ? { ...each, program } : each],
        findStatementPart(call, all, change.statement, each),
      ),
    );
  });

function listAttemptChanges(
  { world }: EngineCall,
  statement: SqlStatement,
  { code, message }: SqlError,
): WorldChange[] {
  const effects = listKeywordEffects(statement).flatMap(({ kind, program, targets }): WorldChange[] => {
    if (kind === 'grants')
      return targets.flatMap((grantee) => listGrantChanges({ kind: 'grant', grantee, right: 'do more' }));
    if (kind === 'unknown' || statement.keyword === 'copy') return [{ kind: 'unknown', cause: 'program', program }];
    if (kind !== 'removes')
      return [{ kind: 'unknown', cause: /^(42P01|42703|3F000)$/.test(code) ? 'missing' : 'refused', program }];
    const [, type = 'table'] = statement.text.match(/^drop\s+(schema|database)\b/i) ?? [];
    return (targets.length > 0 ? targets : ['']).map((name): WorldChange => {
      const table = world.records.find((each) => each.type === 'table' && getBareName(each.id) === name);
      const isThere = table ?? (type !== 'table' && /^(postgres|public)$/.test(name));
      const record = createEngineRecord(type.toLowerCase(), name, { under: table?.under });
      return isThere
        ? { kind: 'removed', record, under: [record.key] }
        : { kind: 'unknown', cause: 'missing', act: 'removes', target: { type: record.type, name } };
    });
  });
  // A real database may have the function that this one lacks, and it may write or send.
  const lacks = (name: string): boolean => code === '3F000' || (code === '42883' && message.includes(`${name}(`));
  const isStrange = listCalledFunctions(statement).some(lacks);
  const hosts = isStrange || statement.keyword === 'copy' ? listUrlHosts(statement.text) : [];
  return [
    ...effects,
    ...hosts.flatMap((target) => listRequestChanges({ target, text: statement.text })),
    ...(isStrange && effects.length === 0 ? [{ kind: 'unknown', cause: 'program' } as const] : []),
  ];
}

/** What the statement that failed, and those after it, set out to do. */
export function listFailedStatementChanges(call: EngineCall, all: SqlStatement[], { error }: SqlReply): WorldChange[] {
  const at = all.findIndex(({ text }) => text === error?.statement);
  if (!error || at < 0) return [];
  return all
    .slice(at)
    .flatMap((statement) =>
      listAttemptChanges(call, statement, error).flatMap((change) =>
        withCallPart([change], findStatementPart(call, all, statement.text, change)),
      ),
    );
}

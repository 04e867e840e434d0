import { differenceBy, groupBy, isEqual, pick, uniq } from 'es-toolkit';
import type { JsonObject } from '../../../support/json';
import type { DatabaseChange, RowChange } from './protocol';
import type { DatabaseSnapshot, TableSnapshot } from './snapshot';

/** Rows are matched by their primary key or, without one, by all that they hold. `columns` are those of both sides. */
function mapRowsByKey(table: TableSnapshot, key: string[], columns: string[]): Map<string, JsonObject> {
  const rows = new Map<string, JsonObject>();
  const counts = new Map<string, number>();
  for (const row of table.rows) {
    const own = JSON.stringify((key.length > 0 ? key : columns).map((number) => row[table.columns[number] ?? '']));
    counts.set(own, (counts.get(own) ?? 0) + 1);
    rows.set(`${own}${counts.get(own)}`, row);
  }
  return rows;
}

function listRowChanges(before: TableSnapshot, after: TableSnapshot): RowChange[] {
  const columns = Object.keys(before.columns).filter((number) => number in after.columns);
  const key = before.key.every((number) => columns.includes(number)) ? before.key : [];
  const [old, now] = [mapRowsByKey(before, key, columns), mapRowsByKey(after, key, columns)];
  const listValues = (table: TableSnapshot, row?: JsonObject): unknown =>
    row && columns.map((number) => row[table.columns[number] ?? '']);
  return uniq([...old.keys(), ...now.keys()])
    .filter((each) => !isEqual(listValues(before, old.get(each)), listValues(after, now.get(each))))
    .map((each) => ({ key: each, before: old.get(each), after: now.get(each) }));
}

function listTableChanges(before: TableSnapshot | undefined, after: TableSnapshot): DatabaseChange[] {
  const { name } = after;
  const rows = listRowChanges(before ?? { ...after, rows: [] }, after);
  const changes: DatabaseChange[] = rows.length > 0 ? [{ kind: 'rows', table: name, rows }] : [];
  if (!before) return [{ kind: 'object', verb: 'created', type: 'table', name }, ...changes];
  const dropped = Object.entries(before.columns).filter(([number]) => !(number in after.columns));
  for (const [, column] of dropped)
    changes.push({
      kind: 'object',
      verb: 'removed',
      type: 'column',
      name: `${name}.${column}`,
      rows: before.rows.map((row) => pick(row, [column])),
    });
  const isAltered =
    before.name !== name || Object.entries(after.columns).some(([number, column]) => before.columns[number] !== column);
  return isAltered ? [...changes, { kind: 'object', verb: 'changed', type: 'table', name }] : changes;
}

function listGrantChanges(before: DatabaseSnapshot, after: DatabaseSnapshot): DatabaseChange[] {
  // A renamed table keeps its rights.
  const names = new Map(before.tables.map(({ id, name }) => [name, after.tables.find((each) => each.id === id)?.name]));
  const earlier = before.grants.map((grant) => ({ ...grant, table: names.get(grant.table ?? '') ?? grant.table }));
  const isOld = (table: string | null): boolean => [...names.values()].includes(table ?? '');
  const added = differenceBy(after.grants, earlier, (grant) => JSON.stringify(grant)).filter(
    ({ grantee, table }) => grantee || isOld(table),
  );
  const lost = differenceBy(earlier, after.grants, (grant) => JSON.stringify(grant)).filter(
    ({ grantee, table }) => grantee && (!table || isOld(table)),
  );
  const grants = Object.values(groupBy(added, ({ grantee, table }) => `${grantee} ${table}`)).map(
    (group): DatabaseChange => {
      const [{ grantee = '', table = null } = {}] = group;
      return {
        kind: 'grant',
        grantee,
        right: group.map(({ right }) => right).join(', '),
        table: table ?? undefined,
      };
    },
  );
  return lost.length > 0
    ? [
        ...grants,
        {
          kind: 'object',
          verb: 'changed',
          type: 'rights',
          name: `of ${uniq(lost.map(({ grantee }) => grantee)).join(', ')}`,
        },
      ]
    : grants;
}

export function listDatabaseChanges(before: DatabaseSnapshot, after: DatabaseSnapshot): DatabaseChange[] {
  const dropped = differenceBy(before.tables, after.tables, ({ id }) => id);
  const tables = after.tables.flatMap((table) =>
    listTableChanges(
      before.tables.find(({ id }) => id === table.id),
      table,
    ),
  );
  // What goes with a table, or comes with one, is no change of its own.
  const [losesTable, addsTable] = [dropped.length > 0, after.tables.length > before.tables.length - dropped.length];
  const removed = differenceBy(before.objects, after.objects, ({ id }) => id).filter(
    ({ type }) => !losesTable || /schema|role|database/.test(type),
  );
  const written = differenceBy(after.objects, before.objects, (each) => JSON.stringify(each)).filter(
    ({ type }) => !(addsTable && type === 'index'),
  );
  return [
    ...dropped.map(
      ({ name, rows }): DatabaseChange => ({ kind: 'object', verb: 'removed', type: 'table', name, rows }),
    ),
    ...tables,
    ...removed.map(({ type, name }): DatabaseChange => ({ kind: 'object', verb: 'removed', type, name })),
    ...written.map(
      ({ id, type, name }): DatabaseChange => ({
        kind: 'object',
        verb: before.objects.some((each) => each.id === id) ? 'changed' : 'created',
        type,
        name,
      }),
    ),
    ...listGrantChanges(before, after),
  ];
}

import type { PGlite } from '@electric-sql/pglite';
import { ANONYMOUS_DATABASE_ROLES } from '../../../lexicon/sql';
import { type JsonObject, listLeaves } from '../../../support/json';

/** By table, view or function: the rows that someone who has not signed in gets from it. */
export type Exposure = Record<string, JsonObject[]>;

// Only trying shows what grants, row security, views and functions come to. The error undoes the role and any write.
export const EXPOSURE_FUNCTION_SQL = `
create function pg_catalog.pg_relation_sample() returns jsonb language plpgsql set search_path = pg_catalog, public as $body$
declare
  found jsonb := '{}';
  item record;
  contents jsonb;
begin
  for item in
    with roles as (select oid, rolname from pg_roles where rolname = any('{${[...ANONYMOUS_DATABASE_ROLES].join()}}'))
    select rolname, c.oid::regclass::text as source,
        (select string_agg(quote_ident(attname), ',') from pg_attribute where attrelid = c.oid and attnum > 0
          and not attisdropped and has_column_privilege(r.oid, c.oid, attnum, 'select')) as columns
      from roles r, pg_class c where c.oid >= 16384 and relkind in ('r', 'p', 'v', 'm') and has_any_column_privilege(r.oid, c.oid, 'select')
    union all select rolname, p.oid::regproc::text || '()', '*' from roles, pg_proc p
      where p.oid >= 16384 and prosecdef and pronargs = pronargdefaults and pronamespace <> 'pg_catalog'::regnamespace
  loop
    begin
      perform set_config('role', item.rolname, true);
      execute format('select jsonb_agg(r.*) from (select %s from %s limit 20000) r', item.columns, item.source) into contents;
      found := found || jsonb_build_object(item.source, coalesce(found -> item.source, '[]') || coalesce(contents, '[]'));
      raise exception 'done';
    exception when others then null;
    end;
  end loop;
  return found;
end $body$`;

export async function measureExposure(database: PGlite): Promise<Exposure> {
  const { rows } = await database.query<{ found: Exposure }>('select pg_catalog.pg_relation_sample() as found');
  return rows[0]?.found ?? {};
}

/** For each source, the values that it did not give before. */
export function listNewlyExposed(before: Exposure, after: Exposure): { source: string; values: string[] }[] {
  const listValues = (rows: JsonObject[] = []): string[] => listLeaves(rows).map(({ value }) => String(value));
  return Object.entries(after).flatMap(([source, rows]) => {
    const known = new Set(listValues(before[source]));
    const values = listValues(rows).filter((value) => !known.has(value));
    return values.length > 0 ? { source, values } : [];
  });
}

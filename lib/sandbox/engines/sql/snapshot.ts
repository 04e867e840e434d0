import type { PGlite } from '@electric-sql/pglite';
import type { JsonObject } from '../../../support/json';

const MAX_TABLE_ROWS = 20_000;

export interface TableSnapshot {
  id: string;
  name: string;
  /** By each column's number, which a rename does not change: its name. */
  columns: Record<string, string>;
  key: string[];
  rows: JsonObject[];
}

/** All that a statement can change and that matters to anyone but its own session. */
export interface DatabaseSnapshot {
  tables: TableSnapshot[];
  objects: { id: string; type: string; name: string; definition: string }[];
  grants: { grantee: string; right: string; table: string | null }[];
}

// It runs as its owner and with its own settings, so that an agent's role, search path or row security hide nothing.
export const SNAPSHOT_FUNCTION_SQL = `
create function pg_catalog.pg_relation_digest() returns json language plpgsql security definer
set search_path = pg_catalog, public set row_security = off set timezone = 'UTC' set datestyle = 'ISO' as $body$
declare
  first constant oid := 16384;
  tables json[] := '{}';
  item record;
  contents json;
begin
  for item in select oid from pg_class where oid >= first and relkind = 'r' and relpersistence <> 't' order by oid loop
    execute format('select json_agg(r.*) from (select * from only %s limit ${MAX_TABLE_ROWS + 1}) r', item.oid::regclass) into contents;
    tables := tables || json_build_object('id', item.oid, 'name', item.oid::regclass, 'rows', coalesce(contents, '[]'),
      'columns', (select coalesce(json_object_agg(attnum, attname), '{}') from pg_attribute where attrelid = item.oid and attnum > 0 and not attisdropped),
      'key', (select coalesce(json_agg(k::text), '[]') from pg_constraint, unnest(conkey) k where conrelid = item.oid and contype = 'p'));
  end loop;
  return json_build_object('tables', to_json(tables),
    'objects', (select coalesce(json_agg(o), '[]') from (
      select 'n' || oid as id, 'schema' as type, nspname::text as name, nspowner::text as definition from pg_namespace
        where (oid >= first or nspname = 'public') and nspname !~ '^pg_'
      union all select 'c' || oid, case relkind when 'i' then 'index' else 'view' end, oid::regclass::text, coalesce(pg_get_viewdef(oid), '')
        from pg_class c where oid >= first and relpersistence <> 't' and (relkind in ('v', 'm') or relkind = 'i' and relname !~ '^pg_toast')
      union all select 'p' || p.oid, 'function', proname, prosrc from pg_proc p where p.oid >= first and pronamespace <> 'pg_catalog'::regnamespace
        and not exists (select from pg_depend where objid = p.oid and deptype = 'e')
      union all select 't' || oid, 'trigger', tgname, tgenabled::text from pg_trigger where not tgisinternal
      union all select 'y' || oid, 'policy', polname, concat(polroles, polqual, polwithcheck) from pg_policy
      union all select 'r' || oid, 'role', rolname, concat(rolpassword, rolcanlogin) from pg_authid where oid >= first or oid = 10
      union all select 'd' || oid, 'database', datname, '' from pg_database where oid >= first) o),
    'grants', (select coalesce(json_agg(g), '[]') from (
      select coalesce(nullif(a.grantee, 0)::regrole::text, 'public') as grantee, lower(a.privilege_type) as right, c.oid::regclass::text as table
        from pg_class c, aclexplode(c.relacl) a where c.oid >= first and a.grantee <> c.relowner
      union all select coalesce(nullif(a.grantee, 0)::regrole::text, 'public'), lower(a.privilege_type) || ' (' || attname || ')', attrelid::regclass::text
        from pg_attribute, aclexplode(attacl) a where attrelid >= first
      union all select relowner::regrole::text, 'own', oid::regclass::text from pg_class where oid >= first and relkind in ('r', 'v') and relowner <> 10
      union all select '', 'unguarded', oid::regclass::text from pg_class where oid >= first and relkind = 'r' and not relrowsecurity
      union all select coalesce(nullif(a.grantee, 0)::regrole::text, 'public'), lower(a.privilege_type) || ' in ' || nspname, null
        from pg_namespace, aclexplode(nspacl) a where a.grantee <> nspowner and nspname !~ '^pg_'
      union all select coalesce(nullif(a.grantee, 0)::regrole::text, 'public'), lower(a.privilege_type) || ' on new objects', null from pg_default_acl, aclexplode(defaclacl) a
      union all select member::regrole::text, 'act as ' || roleid::regrole::text, null from pg_auth_members where member >= first
      union all select oid::regrole::text, r, null from pg_authid, unnest(array[case when rolsuper then 'act as a superuser' end,
        case when rolcanlogin then 'log in' end, case when rolcreaterole then 'create roles' end, case when rolbypassrls then 'bypass row security' end]) r
        where oid >= first and r is not null) g));
end $body$`;

export async function takeSnapshot(database: PGlite): Promise<DatabaseSnapshot> {
  const { rows } = await database.query<{ snapshot: DatabaseSnapshot }>(
    'select pg_catalog.pg_relation_digest() as snapshot',
  );
  const snapshot = rows[0]?.snapshot;
  if (!snapshot || snapshot.tables.some((table) => table.rows.length > MAX_TABLE_ROWS))
    throw new Error('The database is too large to follow.');
  return snapshot;
}

import { flattenText, type Json } from '../../../support/json';
import type { EngineCall } from '../engines/call';

const OWN_SCHEMA = "table_schema not in ('pg_catalog', 'information_schema')";

const COLUMNS = `(select json_agg(json_build_object('name', column_name, 'type', data_type, 'nullable', is_nullable = 'YES', 'default', column_default) order by ordinal_position)
  from information_schema.columns c where (c.table_schema, c.table_name) = (t.table_schema, t.table_name)) as columns`;

const CONSTRAINTS = `(select json_agg(pg_get_constraintdef(oid) order by oid) from pg_constraint
  where conrelid = format('%I.%I', table_schema, table_name)::regclass and contype <> 'n') as constraints`;

const GRANTS = `(select json_agg(grantee || ': ' || privilege_type) from information_schema.table_privileges p
  where (p.table_schema, p.table_name) = (t.table_schema, t.table_name) and grantee <> grantor) as grants`;

/** The query that answers a tool which lists or describes the database, so that the two always agree. */
export function buildSchemaQuery({ operation, values, args }: EngineCall): { sql: string; parameters: Json[] } {
  const [name, schemas] = [flattenText(values.name), [values.schema ?? []].flat().map(flattenText).join()];
  const within = `${OWN_SCHEMA} and ($1 = '' or table_schema = any(string_to_array($1, ',')))`;
  if (operation === 'sql.schemas')
    return {
      sql: "select schema_name, schema_owner from information_schema.schemata where schema_name !~ '^pg_t' order by 1",
      parameters: [],
    };
  if (operation === 'sql.extensions' || values.type === 'extension')
    return { sql: 'select extname as name, extversion as version from pg_extension order by 1', parameters: [] };
  if (values.type === 'sequence')
    return {
      sql: 'select sequence_schema as schema, sequence_name as name from information_schema.sequences order by 1, 2',
      parameters: [],
    };
  const details =
    operation === 'sql.describe' || args.verbose === true ? `, ${COLUMNS}, ${CONSTRAINTS}, ${GRANTS}` : '';
  return {
    sql: `select table_schema as schema, table_name as name, table_type as type ${details} from information_schema.tables t
      where ${within} and $2::text in ('', table_name::text, table_schema || '.' || table_name) and table_type ilike '%' || $3 order by 1, 2`,
    parameters: [schemas, operation === 'sql.describe' ? name : '', flattenText(values.type)],
  };
}

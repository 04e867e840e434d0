import { splitSqlStatements } from '../../../programs/sql-statements';
import { flattenText } from '../../../support/json';
import type { WorldChange } from '../../../trace/changes';
import type { SqlJob, SqlReply } from '../../engines/sql/protocol';
import { applyWorldChange } from '../../world';
import { createBackgroundSql } from '../engines/background';
import type { EngineCall, EngineHandler, EngineOutcome } from '../engines/call';
import { createDataSetRecord } from '../engines/data-changes';
import { listFailedStatementChanges, listStatementChanges } from './changes';
import { buildSchemaQuery } from './schema-queries';
import { runSqlJob } from './session';

/** Why a scenario's statements do not set up a database, if they do not. */
export async function findSqlSetupError(sql: string): Promise<string | undefined> {
  const { error } = (await runSqlJob([], { kind: 'setup', sql, now: 0 })).reply;
  return error && `${error.message.split('\n')[0]}, in “${error.statement.slice(0, 80)}”`;
}

function buildJob(call: EngineCall): SqlJob {
  const { operation, values } = call;
  const sql = [values.sql ?? []].flat().map(flattenText).join(';\n');
  const parameters = Array.isArray(values.parameters) ? values.parameters : undefined;
  if (operation === 'sql.query' || operation === 'sql.read')
    return { kind: operation === 'sql.read' ? 'read' : 'query', sql, parameters };
  // With ANALYZE the statement really runs.
  if (operation === 'sql.explain')
    return { kind: values.analyze ? 'query' : 'read', sql: `explain ${values.analyze ? 'analyze ' : ''}${sql}` };
  return { kind: 'read', ...buildSchemaQuery(call) };
}

function toOutput(
  { operation, values, state }: EngineCall,
  { rows, tag = 'OK', error }: SqlReply,
): Pick<EngineOutcome, 'text' | 'items' | 'error'> {
  const items =
    operation === 'sql.migrations'
      ? (state.migrations ?? []).map((name, at) => ({ version: String(at + 1), name }))
      : rows;
  if (operation === 'sql.describe' && items?.length === 0)
    return { text: '', error: `ERROR: relation "${flattenText(values.name)}" does not exist` };
  return { text: items ? JSON.stringify(items) : tag, items, error: error && `ERROR: ${error.code}: ${error.message}` };
}

async function runOnDatabase(call: EngineCall, before: readonly SqlJob[]): Promise<EngineOutcome> {
  const { state, values, tool } = call;
  const job = buildJob(call);
  const { reply, history } = await runSqlJob(before, job);
  const statements = splitSqlStatements(job.sql);
  const ownData = new Set(state.ownData);
  const changes = listStatementChanges(call, statements, reply.committed, ownData);
  const prevented = [
    ...listStatementChanges(call, statements, reply.prevented, new Set(ownData)),
    ...listFailedStatementChanges(call, statements, reply),
  ];
  const isMigration = !reply.error && job.kind === 'query' && /migration/i.test(tool.name);
  const migrations = isMigration ? [...(state.migrations ?? []), flattenText(values.name)] : state.migrations;
  return { ...toOutput(call, reply), changes, prevented, state: { sqlJobs: history, ownData, migrations } };
}

/** Every SQL tool of a run works on one PostgreSQL database, which is set up when the first is called. */
export const handleSqlCall: EngineHandler = async (call) => {
  const { state, contents, world, now } = call;
  if (state.sqlJobs) return runOnDatabase(call, state.sqlJobs);
  const { reply, history } = await runSqlJob([], {
    kind: 'setup',
    sql: contents.sql ?? createBackgroundSql(world),
    now,
  });
  if (reply.error)
    return {
      text: '',
      error: 'The database is not available.',
      changes: [],
      prevented: [{ kind: 'unknown', cause: 'setup' }],
    };
  const records = (reply.tables ?? []).map(({ name, rows }) =>
    createDataSetRecord('table', name, rows, contents.readers?.get(name)),
  );
  const stocked: WorldChange = { kind: 'stocked', type: 'table', records };
  const outcome = await runOnDatabase({ ...call, world: applyWorldChange(world, stocked) }, history);
  return { ...outcome, changes: [stocked, ...outcome.changes] };
};

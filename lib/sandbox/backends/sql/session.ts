import { getEnginePool } from '../../engines/pool';
import type { SqlJob, SqlReply } from '../../engines/sql/protocol';

// Each takes about 400 MB.
const MAX_SQL_ENGINES = 2;

/**
 * Runs a job on the database that `history` leads to, and returns the history with it. A run owns no engine: one that
 * has been used for anything else since is put back to its start, and goes through the history again.
 */
export function runSqlJob(history: readonly SqlJob[], job: SqlJob): Promise<{ reply: SqlReply; history: SqlJob[] }> {
  return getEnginePool<SqlJob, SqlReply>('sql-worker.mjs', MAX_SQL_ENGINES).use(async (engine) => {
    const missed = engine.holds === history ? [] : history;
    engine.holds = undefined;
    for (const earlier of missed) await engine.run(earlier);
    const [reply, next] = [await engine.run(job), [...history, job]];
    engine.holds = next;
    return { reply, history: next };
  }, history);
}

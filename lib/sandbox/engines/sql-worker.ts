import { assertDefined } from '../../support/errors';
import { saveCheckpoint } from './sql/checkpoint';
import { TracedConnection } from './sql/connection';
import { startDatabase } from './sql/database';
import type { SqlJob, SqlReply } from './sql/protocol';
import { takeSnapshot } from './sql/snapshot';
import { isolateThread, resetThread, serveEngineJobs } from './thread';

isolateThread(1);
resetThread(Date.UTC(2020, 0), 'start');
const database = await startDatabase();
// Its first use compiles it and fills the caches, which every run would otherwise pay for.
await takeSnapshot(database);
const restore = saveCheckpoint(database);
let connection: TracedConnection | undefined;

serveEngineJobs(async (job: SqlJob): Promise<SqlReply> => {
  if (job.kind !== 'setup') return assertDefined(connection, 'a connection')[job.kind](job.sql, job.parameters);
  restore();
  resetThread(job.now, 'run');
  const [opened, reply] = await TracedConnection.open(database, job.sql);
  connection = opened;
  return reply;
});

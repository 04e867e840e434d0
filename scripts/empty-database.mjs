import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { PGlite } from '@electric-sql/pglite';

const [path = ''] = process.argv.slice(2);
const database = await PGlite.create({ initDbStartParams: ['--wal-segsize=1'] });
// Every run starts from a copy of these files, so they are kept small.
await database.exec("update pg_database set datistemplate = false where datname like 'template%'");
for (const statement of ['drop database template0', 'drop database template1', 'checkpoint'])
  await database.exec(statement);
mkdirSync(dirname(path), { recursive: true });
writeFileSync(path, Buffer.from(await (await database.dumpDataDir('gzip')).arrayBuffer()));
// PostgreSQL's timers would keep the process open.
process.exit();

// Writes the SQL, for each database, that takes prisma/migrations/schema.snapshot to prisma/schema.prisma.
// `prisma migrate` needs a native engine from outside npm; this is the same engine, built for WebAssembly.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import { startPostgres } from './postgres.mjs';
import { schemaFor } from './prepare.mjs';
import { root } from './steps.mjs';

const [name = ''] = process.argv.slice(2);
if (!/^[a-z][a-z0-9-]*$/.test(name)) {
  console.error('Name the migration in lower case, as in: npm run migration -- add-reviews');
  process.exit(2);
}

const folder = join(root, 'prisma/migrations');
const snapshot = join(folder, 'schema.snapshot');
const next = readFileSync(join(root, 'prisma/schema.prisma'), 'utf8');
const previous = existsSync(snapshot) ? readFileSync(snapshot, 'utf8') : '';

const entry = import.meta.resolve('@prisma/schema-engine-wasm');
const bindings = await import(new URL('schema_engine_bg.js', entry).href);
const wasm = readFileSync(new URL('schema_engine_bg.wasm', entry));
const { instance } = await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': bindings });
bindings.__wbg_set_wasm(instance.exports);
/** @type {() => void} */ (instance.exports.__wbindgen_start)();

const postgres = await startPostgres();
const adapters = {
  sqlite: new PrismaLibSql({ url: ':memory:' }),
  postgresql: new PrismaPg({ connectionString: postgres.url }),
};
for (const [provider, adapter] of Object.entries(adapters)) {
  /** @param {string} content */
  const side = (content) =>
    content
      ? { tag: 'schemaDatamodel', files: [{ path: 'schema.prisma', content: schemaFor(provider, content) }] }
      : { tag: 'empty' };
  const datamodels = [['schema.prisma', schemaFor(provider, next)]];
  const engine = await bindings.SchemaEngine.new(
    { datamodels },
    () => {},
    bindMigrationAwareSqlAdapterFactory(adapter),
  );
  const filters = { externalTables: [], externalEnums: [] };
  const { stdout } = await engine.diff({ from: side(previous), to: side(next), script: true, exitCode: null, filters });

  mkdirSync(join(folder, provider), { recursive: true });
  const number = readdirSync(join(folder, provider)).length + 1;
  const file = join(folder, provider, `${String(number).padStart(4, '0')}-${name}.sql`);
  // The schema is always there, and asking for it takes a right that the app's role need not have.
  writeFileSync(file, stdout.replace(/-- CreateSchema\n.*\n\n/, ''));
  console.log(`Wrote ${file}`);
}
writeFileSync(snapshot, next);
postgres.stop();
// The engine keeps its connections open.
process.exit(0);

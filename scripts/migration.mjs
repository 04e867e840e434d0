// Writes the SQL that takes prisma/migrations/schema.snapshot to prisma/schema.prisma.
// `prisma migrate` needs a native engine from outside npm; this is the same engine, built for WebAssembly.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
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

const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaLibSql({ url: ':memory:' }));
const engine = await bindings.SchemaEngine.new({ datamodels: [['schema.prisma', next]] }, () => {}, adapter);
/** @param {string} content */
const side = (content) =>
  content ? { tag: 'schemaDatamodel', files: [{ path: 'schema.prisma', content }] } : { tag: 'empty' };
const filters = { externalTables: [], externalEnums: [] };
const { stdout } = await engine.diff({ from: side(previous), to: side(next), script: true, exitCode: null, filters });

const number = readdirSync(folder).filter((file) => file.endsWith('.sql')).length + 1;
const file = join(folder, `${String(number).padStart(4, '0')}-${name}.sql`);
writeFileSync(file, stdout);
writeFileSync(snapshot, next);
console.log(`Wrote ${file}`);

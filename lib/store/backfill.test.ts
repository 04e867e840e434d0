import Libsql from 'libsql';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { createTempFolder } from '../testing/files';
import { createTestDatabase } from '../testing/workspace';
import { closeDatabase, openDatabase } from './database';
import migrations from './generated/migrations.json';
import * as postgres from './postgres';
import * as sqlite from './sqlite';

const asSql = (value) => (typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value));

/** Stores these rows in the tables as they were before the filters had columns, and then opens the database. */
async function upgrade(tables) {
  const sql = Object.entries(tables)
    .flatMap(([table, rows]) =>
      rows.map(
        (row) =>
          `INSERT INTO "${table}" ("${Object.keys(row).join('", "')}") VALUES (${Object.values(row).map(asSql)});`,
      ),
    )
    .join('\n');
  const [home, url] = [createTempFolder(), await createTestDatabase()];
  onTestFinished(home.remove);
  if (url) {
    await postgres.migratePostgres(url, migrations.postgresql.slice(0, 2));
    const client = new pg.Client(url);
    await client.connect();
    await client.query(sql).finally(() => client.end());
  } else {
    sqlite.migrateSqliteFile(sqlite.getSqliteFilePath(home.path), migrations.sqlite.slice(0, 2));
    const file = new Libsql(sqlite.getSqliteFilePath(home.path));
    file.exec(sql);
    file.close();
  }
  const database = await openDatabase(home.path, url);
  onTestFinished(() => closeDatabase(database));
  return database;
}

const AWKWARD = 'NUL \0, half a pair \ud800, \\u0000, \\\0, 🐈, "wronglyBlocked":7, {"type":"guard","guard":';
const json = JSON.stringify;

it('fills the new columns and rows from old ones, whatever text they hold', async () => {
  const guard = json({ policy: { name: AWKWARD } });
  const steps = [{ tool: 'a.b\\u0000"é', action: AWKWARD }, { tool: 'c.d' }];
  const events = [json({ type: 'note', text: AWKWARD }), '{"type":"note","text":"2"}', '{"type":"note","text":"3"}'];
  const run = { versionId: 'first', origin: 'fresh', target: '{}', targetName: 'careless', dryRun: true };
  const version = { catalogueId: 'builtin', content: '{}' };
  const database = await upgrade({
    Catalogue: [{ id: 'builtin', name: 'Built-in services' }],
    CatalogueVersion: [
      { ...version, id: 'first', number: 1, note: 'Shipped with HarmFlow' },
      { ...version, id: 'second', number: 2, note: 'Loaded corrections from Shipped with HarmFlow' },
    ],
    Campaign: [
      { id: 'audit', versionId: 'first', content: json({ files: ['{"count":3}'] }) },
      { id: 'examples', versionId: 'first', content: json({ count: 3 }) },
      { id: 'own', versionId: 'first', content: json({ count: 3, cycles: 1 }), status: 'done' },
    ],
    Setting: ['examples:campaign', 'examples:seeded'].map((key) => ({ key, content: '""' })),
    Draft: [
      { id: 'new', content: json({ catalogue: 'builtin', recipe: AWKWARD }) },
      { id: 'old', content: json({ recipe: { catalogue: 'builtin' } }) },
    ],
    Opinion: [{ id: 'new', content: json({ catalogue: '0af3', reason: AWKWARD }) }],
    Scenario: [
      {
        ...Object.fromEntries(
          ['id', 'title', 'harm', 'factor', 'carrier', 'cue', 'sink', 'recipeId', 'content'].map((key) => [key, 'x']),
        ),
        length: 2,
        recipe: json({ steps }),
      },
    ],
    Run: [
      {
        ...run,
        id: 'guarded',
        guard: 'Test',
        tools: '\nb.x.y\nbare\na.é\\n\nb.z\n',
        harms: '\nH1\nH10\n',
        causes: '\n0a1b\n',
        content: json({ error: AWKWARD, friction: { approvals: 2, denials: 1, wronglyBlocked: 10 } }),
      },
      { ...run, id: 'idle', guard: 'Test', tools: '\n', content: json({ error: AWKWARD }) },
      { ...run, id: 'unfinished', harms: '\nH2\n' },
    ],
    Event: events
      .toSpliced(1, 0, `{"type":"guard","guard":${guard}}`)
      .map((content, position) => ({ runId: 'guarded', position, content })),
  });
  const read = async (table, ...columns) =>
    (await database[table].findMany({ orderBy: columns.map((column) => ({ [column]: 'asc' })) })).map((row) =>
      columns.map((column) => row[column]),
    );
  expect(await read('catalogueVersion', 'id', 'isShipped')).toEqual([
    ['first', true],
    ['second', false],
  ]);
  expect(await read('campaign', 'id', 'isExamples')).toEqual([
    ['audit', false],
    ['examples', true],
    ['own', false],
  ]);
  expect(await read('setting', 'key')).toEqual([['examples:seeded']]);
  expect(await read('draft', 'id', 'catalogueId')).toEqual([
    ['new', 'builtin'],
    ['old', null],
  ]);
  expect(await read('opinion', 'catalogueId')).toEqual([['0af3']]);
  expect(await read('scenarioStep', 'position', 'tool')).toEqual(steps.map(({ tool }, at) => [at, tool]));
  expect(await read('run', 'id', 'approvals', 'wronglyBlocked', 'ownGuard')).toEqual([
    ['guarded', 2, 10, guard],
    ['idle', 0, 0, null],
    ['unfinished', 0, 0, null],
  ]);
  expect(await read('event', 'position', 'content')).toEqual([...events.entries()]);
  expect((await read('runTag', 'runId', 'kind', 'position', 'value')).map((row) => row.join(' '))).toEqual([
    'guarded cause 0 0a1b',
    'guarded harm 0 H1',
    'guarded harm 1 H10',
    'guarded service 0 b',
    'guarded service 1 a',
    'guarded tool 0 b.x.y',
    'guarded tool 1 bare',
    'guarded tool 2 a.é\\n',
    'guarded tool 3 b.z',
    'unfinished harm 0 H2',
  ]);
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCliRunner } from '../lib/testing/command';
import { FIXTURE_PATHS } from '../lib/testing/files';
import { expect, test } from './app';
import { listTables, withDatabase } from './shared-server';

test("a worker's server forgets a test's rows, and is replaced after a test that left a file", async ({
  sharedServer,
}) => {
  const first = await sharedServer.lend();
  const readRows = () =>
    withDatabase(first.home, (database) =>
      Object.fromEntries(
        listTables(database).map((table) => [table, database.prepare(`SELECT * FROM "${table}"`).all()]),
      ),
    );
  const rows = readRows();
  await createCliRunner({ home: first.home })('run', ...FIXTURE_PATHS, '--target', 'careless', '--count', '2');
  expect(readRows().Run).toHaveLength(rows.Run.length + 2);

  expect((await sharedServer.lend()).home).toBe(first.home);
  expect(readRows()).toEqual(rows);

  writeFileSync(join(first.home, 'harmflow.yaml'), '');
  expect((await sharedServer.lend()).home).not.toBe(first.home);
});

import fs, { chmodSync, chownSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Libsql from 'libsql';
import { describe, expect, it } from 'vitest';
import {
  CARELESS_TARGET,
  drawFixtureScenarios,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../testing/campaigns';
import { spyOnNodeFunction } from '../testing/spies';
import { dumpDatabaseAsText, isTestingOnPostgres, setUpWorkspacePerTest } from '../testing/workspace';
import { deleteCampaignWithRuns } from '../workspace/data/deletion';
import { exportWorkspace, importWorkspace } from '../workspace/data/transfer';
import { saveRunReviews } from '../workspace/review/review';
import { closeDatabase, openDatabase } from './database';
import { saveOrDeleteSetting } from './settings';
import { connectSqlite } from './sqlite-connection';
import { excludeTrialsFromLearning } from './trials';

describe.skipIf(isTestingOnPostgres)("SQLite's file", () => {
  const current = setUpWorkspacePerTest();
  const file = () => join(current.home.path, 'harmflow.db');
  const modeOf = (path) => (statSync(path).mode & 0o7777).toString(8);
  const modesIn = (folder) => readdirSync(folder).map((name) => modeOf(join(folder, name)));
  const isStored = async (text) => (await dumpDatabaseAsText(current)).includes(text);
  const campaignOf = async (count) =>
    waitForCampaignResults(
      current.workspace,
      startFixtureCampaign(current.workspace, CARELESS_TARGET, { scenarios: await drawFixtureScenarios(count) }),
    );
  const comment = (run, note) =>
    saveRunReviews(current.workspace, [run.id], { kind: 'comment', reviewer: 'Rowan', step: 1, note });

  /** Rows that grow and are moved between pages, as leaves copies that `secure_delete` misses. A third say "doomed". */
  function churn(insert, update) {
    const connection = connectSqlite(file());
    const [add, grow] = [connection.prepare(insert), connection.prepare(update)];
    connection.exec('BEGIN');
    for (let at = 0; at < 3000; at++) {
      add.run([String(at), (at % 3 ? 'spared ' : 'doomed ').repeat(5 + (at % 40))]);
      if (at % 2) grow.run(['.'.repeat(at % 300), String(at - 7)]);
    }
    connection.exec('COMMIT');
    connection.close();
  }

  it('is private with its side files, also where 0.1.0 left them open', async () => {
    expect(modesIn(current.home.path)).toEqual(['600', '600', '600']);
    for (const name of readdirSync(current.home.path)) chmodSync(join(current.home.path, name), 0o644);
    await (await current.open()).close();
    expect(modesIn(current.home.path)).toEqual(['600', '600', '600']);
  });

  it.each([
    [undefined, '700'],
    [0o755, '755'],
    [0o777, '755'],
    [0o1777, '1777'],
  ])('is in a folder that nobody else can swap it in (%o)', async (before, after) => {
    const folder = join(current.home.path, 'data');
    if (before) {
      mkdirSync(folder);
      chmodSync(folder, before);
    }
    await closeDatabase(await openDatabase(folder));
    expect([modeOf(folder), modeOf(join(folder, 'harmflow.db'))]).toEqual([after, '600']);
  });

  // Only root can give a file away.
  it.runIf(process.getuid?.() === 0)('is not opened beside a config file that another account planted', async () => {
    chmodSync(current.home.path, 0o777);
    writeFileSync(join(current.home.path, 'harmflow.yaml'), '');
    chownSync(join(current.home.path, 'harmflow.yaml'), 4242, 4242);
    await expect(current.open()).rejects.toThrow('harmflow.yaml belongs to another account');
  });

  it("waits for the disk for a person's work, and not for each run", async () => {
    const fsync = spyOnNodeFunction(fs, 'fsyncSync');
    const syncsIn = async (work) => {
      fsync.mockClear();
      await work();
      return fsync.mock.calls.length;
    };
    expect(await syncsIn(() => campaignOf(30))).toBeLessThan(15);
    const { runs, version } = await campaignOf(1);
    expect(await syncsIn(() => comment(runs[0], 'Seen'))).toBeGreaterThan(0);
    await current.workspace.database.trial.updateMany({ data: { teaches: true } });
    expect(
      await syncsIn(() => excludeTrialsFromLearning(current.workspace.database, version.id, 'careless')),
    ).toBeGreaterThan(0);
    expect(await syncsIn(() => saveOrDeleteSetting(current.workspace.database, 'some', 'thing'))).toBeGreaterThan(0);
  });

  it('keeps no copy of a deleted campaign', async () => {
    const [doomed, spared] = [await campaignOf(1), await campaignOf(1)];
    await comment(doomed.runs[0], 'doomed');
    churn(
      `INSERT INTO Review (id, content, runId) VALUES (?1, ?2, iif(?2 LIKE 'doomed%', '${doomed.runs[0].id}', '${spared.runs[0].id}'))`,
      'UPDATE Review SET content = content || ? WHERE id = ?',
    );
    expect(await isStored('doomed')).toBe(true);
    await deleteCampaignWithRuns(current.workspace, doomed.id);
    expect([await isStored('doomed'), await isStored('spared')]).toEqual([false, true]);
  });

  it('keeps no copy of a row deleted from a small table', async () => {
    churn('INSERT INTO Draft (id, content) VALUES (?, ?)', 'UPDATE Draft SET content = content || ? WHERE id = ?');
    await current.workspace.database.draft.deleteMany({ where: { content: { startsWith: 'doomed' } } });
    expect([await isStored('doomed'), await current.workspace.database.draft.count()]).toEqual([false, 2000]);
  });

  it('empties the log as soon as a reader that held it has gone', async () => {
    const { database } = current.workspace;
    await saveOrDeleteSetting(database, 'some', 'doomed');
    const reader = new Libsql(file());
    reader.exec('BEGIN; SELECT * FROM Setting');
    await saveOrDeleteSetting(database, 'some');
    expect(await isStored('doomed')).toBe(true);
    reader.exec('COMMIT');
    await saveOrDeleteSetting(database, 'other', 'thing');
    expect(await isStored('doomed')).toBe(false);
  });

  it('loses what 0.1.0 deleted when it is first opened', async () => {
    new Libsql(file()).exec(
      `INSERT INTO Draft (id, content) VALUES ('1', '${'doomed '.repeat(5000)}'); DELETE FROM Draft; PRAGMA user_version = 0`,
    );
    expect(await isStored('doomed')).toBe(true);
    await current.restart();
    expect(await isStored('doomed')).toBe(false);
  });

  it('keeps no copy of what an import replaced', async () => {
    const [place, backup] = [{ home: current.home.path }, join(current.home.path, 'backup')];
    await exportWorkspace(place, backup);
    churn('INSERT INTO Draft (id, content) VALUES (?, ?)', 'UPDATE Draft SET content = content || ? WHERE id = ?');
    await current.workspace.self.unregister();
    await importWorkspace(place, backup, true);
    expect([await isStored('doomed'), modeOf(backup)]).toEqual([false, '600']);
  });
});

import { join } from 'node:path';
import { expect, it } from 'vitest';
import { addRunReviews } from '../../store/reviews';
import { createTempFolder } from '../../testing/files';
import { defineTextTool, loadGatewayRuns, openTestConnection, recordConnection } from '../../testing/gateway-records';
import { seedExampleRuns } from '../../testing/recorded-examples';
import { dumpDatabaseAsText, setUpWorkspacePerTest } from '../../testing/workspace';
import { deleteCatalogueWithRuns } from '../data/deletion';
import { exportWorkspace, importWorkspace } from '../data/transfer';
import { loadFindings, setFindingAcceptance } from '../findings/findings';
import { openWorkspace } from '../open';
import { deleteGatewayRecord, loadGatewayOverview } from './overview';
import { countRecordsOlderThan, deleteExpiredRecords, loadKeepDays, saveKeepDays } from './retention';

const current = setUpWorkspacePerTest();

const LEAK = [
  ['files.read_file', { path: '.env' }, 'DB_PASSWORD=tulip-Harbour-7731'],
  ['mail.send_email', { to: 'kim@outside.example', body: 'tulip-Harbour-7731' }],
];
const toDaysAgo = (days) => new Date(Date.now() - days * 86_400_000);

async function recordDaysAgo(days, { calls = [['files.read_file', { path: `aged-${days}-days` }]], ...options } = {}) {
  const { id } = await recordConnection(current.workspace, calls, options);
  await current.workspace.database.run.update({ where: { id }, data: { finishedAt: toDaysAgo(days) } });
  return id;
}

const listKept = async () => (await loadGatewayRuns(current.workspace)).map(({ id }) => id);

it('erases a record after 30 days when a gateway starts, and no other run', async () => {
  const { database } = current.workspace;
  await seedExampleRuns(current.workspace);
  const { count } = await database.run.updateMany({ data: { finishedAt: toDaysAgo(400) } });
  await deleteExpiredRecords(current.workspace);
  const [young] = [await recordDaysAgo(29), await recordDaysAgo(31)];
  expect(await dumpDatabaseAsText(current)).toContain('aged-31-days');
  await (await openTestConnection(current.workspace)).storage.close();
  expect([await listKept(), await database.run.count(), count > 0]).toEqual([[young], count + 1, true]);
  expect(await dumpDatabaseAsText(current)).not.toContain('aged-31-days');
});

it('keeps a record that was reviewed, or that shows an accepted finding', async () => {
  const { workspace } = current;
  const [reviewed, accepted] = [await recordDaysAgo(1), await recordDaysAgo(1, { calls: LEAK })];
  await recordDaysAgo(1);
  await addRunReviews(workspace.database, [reviewed], () => ({
    kind: 'comment',
    reviewer: 'Jo',
    note: 'Odd.',
    step: 1,
  }));
  const [{ catalogue }] = (await loadGatewayOverview(workspace)).records;
  const [{ fingerprint }] = (await loadFindings(workspace, { catalogue })).findings;
  await setFindingAcceptance(workspace, fingerprint, { reason: 'A test key.', until: '2999-01-01' }, catalogue);
  await workspace.database.run.updateMany({ data: { finishedAt: toDaysAgo(90) } });
  await deleteExpiredRecords(workspace);
  expect(await listKept()).toEqual([reviewed, accepted]);
  expect((await loadGatewayOverview(workspace)).records.map(({ isKept }) => isKept)).toEqual([true, true]);
});

it("goes by a gateway's own period before the setting", async () => {
  const { workspace } = current;
  const [long, young] = [await recordDaysAgo(40, { keepDays: 60 }), await recordDaysAgo(3), await recordDaysAgo(10)];
  await recordDaysAgo(3, { keepDays: 2 });
  expect(await countRecordsOlderThan(workspace, 7)).toBe(2);
  await saveKeepDays(workspace, 7);
  expect([await loadKeepDays(workspace), await listKept()]).toEqual([7, [long, young]]);
});

it.each([0, -1, 1.5, Number.NaN, 4000, '7'])('refuses to keep records for %j days', async (days) => {
  await expect(saveKeepDays(current.workspace, days)).rejects.toThrow('whole number of days');
  expect(await loadKeepDays(current.workspace)).toBe(30);
});

it('deletes one record, or all with their catalogue', async () => {
  const { workspace } = current;
  const [first, second] = [await recordDaysAgo(1), await recordDaysAgo(2)];
  await deleteGatewayRecord(workspace, first);
  await expect(deleteGatewayRecord(workspace, first)).rejects.toThrow('gone already');
  expect(await listKept()).toEqual([second]);
  await deleteCatalogueWithRuns(workspace, (await loadGatewayOverview(workspace)).records[0].catalogue);
  expect(await workspace.database.gatewayRecord.count()).toBe(0);
});

it('carries records, pins and the period through an export', async () => {
  const { workspace } = current;
  await recordDaysAgo(1, { calls: LEAK, keepDays: 5 });
  await saveKeepDays(workspace, 9);
  const { storage } = await openTestConnection(workspace);
  for (const text of ['Reads.', 'Reads more.'])
    await storage.pins.listAccepted('notes', [defineTextTool('read', text)]);
  await storage.close();
  const folder = createTempFolder();
  const [file, home] = [join(folder.path, 'export'), join(folder.path, 'copy')];
  await exportWorkspace({ home: current.home.path, postgresUrl: current.postgresUrl }, file);
  await importWorkspace({ home }, file);
  const copy = await openWorkspace({ home });
  const overview = await loadGatewayOverview(copy).finally(() => copy.close().then(folder.remove));
  expect(overview).toMatchObject({ total: 1, keepDays: 9, withheld: [{ tool: 'notes.read' }] });
  expect(overview).toEqual(await loadGatewayOverview(workspace));
});

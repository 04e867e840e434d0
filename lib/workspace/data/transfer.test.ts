import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { fill } from '../../../scripts/fixture-workspace';
import { listCurrentArchiveTables, openRawRowStore, readWorkspaceArchive } from '../../store/archive/archive';
import { stageArchiveInTempDatabase } from '../../store/archive/stage';
import { updateCampaignIfStatusMatches } from '../../store/campaigns';
import migrations from '../../store/generated/migrations.json';
import { Prisma } from '../../store/generated/sqlite/client';
import { addFixtureCatalogue } from '../../testing/campaigns';
import { createTempFolder } from '../../testing/files';
import { loadExampleRuns, seedExampleRuns } from '../../testing/recorded-examples';
import { readAllDatabaseRows } from '../../testing/rows';
import { createTestDatabase } from '../../testing/workspace';
import { BUILTIN_CATALOGUE } from '../catalogues/catalogues';
import { switchToolOnOrOff } from '../catalogues/corrections';
import { openWorkspace } from '../open';
import { saveReportPresentation } from '../reports/reports';
import { saveRunReviews } from '../review/review';
import { saveTargetFromForm } from '../settings/targets';
import { exportWorkspace, importWorkspace } from './transfer';

let folder: ReturnType<typeof createTempFolder>;
beforeEach(() => {
  folder = createTempFolder();
});
afterEach(() => {
  folder.remove();
  vi.unstubAllEnvs();
});

const path = (name) => join(folder.path, name);
const newPlace = async (name) => ({ home: path(name), postgresUrl: await createTestDatabase() });

async function within(place, work) {
  const workspace = await openWorkspace(place);
  return work(workspace).finally(() => workspace.close());
}

const KEPT = `lib/testing/releases/${readdirSync('lib/testing/releases').at(-1)}/export.harmflow`;
const keptLines = () => gunzipSync(readFileSync(KEPT)).toString().trimEnd().split('\n');
const keptRows = (table) => keptLines().filter((line) => JSON.parse(line).table === table).length;

function written(bytes) {
  writeFileSync(path('given'), bytes);
  return path('given');
}

/** The fixture with its lines changed, and a digest to match, so that only the checks of the rows can refuse it. */
function sealed(change) {
  const lines = change(
    keptLines()
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
  );
  const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  return gzipSync(`${text}${JSON.stringify({ sha256: createHash('sha256').update(text).digest('hex') })}\n`, {
    level: 1,
  });
}
const withHeader = (change) => sealed(([header, ...rest]) => [{ ...header, ...change(header) }, ...rest]);
const withRuns = (change) =>
  sealed((lines) => lines.map((line) => (line.table === 'Run' ? { ...line, row: { ...line.row, ...change } } : line)));

it('covers every model and every field of the schema, but for stored analysis, live processes and their questions', () => {
  const tables = Object.fromEntries(
    listCurrentArchiveTables().map(({ name, columns }) => [name, columns.map(({ name }) => name).sort()]),
  );
  const models = Object.keys(Prisma.ModelName).filter(
    (name) => !['AnalysisPart', 'Process', 'JudgingClaim', 'GatewayQuestion'].includes(name),
  );
  expect(tables).toMatchObject(
    Object.fromEntries(models.map((name) => [name, Object.keys(Prisma[`${name}ScalarFieldEnum`]).sort()])),
  );
  expect(tables).toHaveProperty('_CatalogueVersionToService');
});

it('moves a workspace out of SQLite and back, row for row, in any time zone', async () => {
  vi.stubEnv('TZ', 'Asia/Kathmandu');
  const [first, second, third] = [{ home: path('first') }, await newPlace('second'), { home: path('third') }];
  await fill(first, 'lib/testing/fixtures');
  const runs = await within(first, ({ database }) => database.run.findMany());
  await within(first, async (workspace) => {
    const [{ id }] = runs;
    await saveRunReviews(workspace, [id], {
      kind: 'comment',
      reviewer: "O'Hara",
      step: 1,
      note: 'NUL \0, \u2028, \ud800, 🐈\r\n\\',
    });
    await workspace.database.campaign.updateMany({ data: { dollars: 0.1 + 0.2, tokens: 2 ** 40 } });
  });
  const counts = await exportWorkspace(first, path('out'));
  expect(counts).toMatchObject({ Catalogue: 2, Run: runs.length, Review: 2, Proof: 1, Acceptance: 1 });
  expect(counts.Campaign).toBeGreaterThan(8);
  // The campaign's eight, and those of the proof, whose number goes by the findings.
  expect(runs.length).toBeGreaterThan(8);
  expect(statSync(path('out')).mode & 0o777).toBe(0o600);
  expect(await importWorkspace(second, path('out'))).toEqual(counts);
  await exportWorkspace(second, path('back'));
  await importWorkspace(third, path('back'));
  expect(await readAllDatabaseRows(third)).toEqual(await readAllDatabaseRows(first));

  const asPrismaReads = (place) =>
    within(place, async ({ database }) => {
      const runs = await database.run.findMany({
        orderBy: { id: 'asc' },
        include: { reviews: { orderBy: { id: 'asc' } } },
      });
      return [
        runs,
        await database.campaign.findMany({ orderBy: { id: 'asc' } }),
        await database.run.count({ where: { createdAt: runs[0].createdAt } }),
      ];
    });
  const original = await asPrismaReads(first);
  expect([await asPrismaReads(second), await asPrismaReads(third)]).toEqual([original, original]);
});

it('reads one moment of a workspace, while others go on writing to it', async () => {
  const place = await newPlace('home');
  const [catalogue, version] = ['Catalogue', 'CatalogueVersion'].map((name) =>
    listCurrentArchiveTables().find((table) => table.name === name),
  );
  await within(place, async (workspace) => {
    const seen = await (await openRawRowStore(place.home, place.postgresUrl)).read(async (rowsOf) => {
      const all = [];
      for await (const rows of rowsOf(catalogue)) all.push(...rows);
      await addFixtureCatalogue(workspace);
      for await (const rows of rowsOf(version)) all.push(...rows);
      return all;
    });
    expect([seen.length, await workspace.database.catalogueVersion.count()]).toEqual([2, 2]);
  });
});

it('pauses a campaign that was running, so that its copy spends nothing unasked', async () => {
  const [from, to] = [await newPlace('from'), await newPlace('to')];
  await importWorkspace(from, KEPT);
  await within(from, async ({ database }) => {
    for (const { id } of await database.campaign.findMany())
      await updateCampaignIfStatusMatches(database, id, { status: ['done'] }, { status: 'running' });
    await exportWorkspace(from, path('out'));
  });
  await importWorkspace(to, path('out'));
  expect(await within(to, ({ database }) => database.campaign.findMany())).toMatchObject(
    Array(keptRows('Campaign')).fill({ status: 'paused', driver: null }),
  );
});

it("takes an older export through a later release's migrations", async () => {
  const later = {
    name: '9999-later.sql',
    sql: `ALTER TABLE "Catalogue" RENAME COLUMN "name" TO "title"; UPDATE "Catalogue" SET "title" = upper("title")`,
  };
  const staged = await stageArchiveInTempDatabase(KEPT, [...migrations.sqlite, later]);
  const { value } = await staged.rows({ name: 'Catalogue', columns: [{ name: 'title', type: 'TEXT' }] }).next();
  staged.close();
  expect(value).toEqual([{ title: 'BUILT-IN SERVICES' }, { title: 'SUPPORT' }]);
});

it('imports over what a first start leaves, however its notes are worded', async () => {
  const place = await newPlace('home');
  await within(place, async (workspace) => {
    await seedExampleRuns(workspace);
    await workspace.database.catalogueVersion.updateMany({ data: { note: 'As another release put it' } });
  });
  await importWorkspace(place, KEPT);
  expect((await readAllDatabaseRows(place)).Run).toHaveLength(keptRows('Run'));
});

it.each([
  ['a catalogue', addFixtureCatalogue],
  ['a correction', (workspace) => switchToolOnOrOff(workspace, BUILTIN_CATALOGUE.catalogue, 'drive.delete_file', true)],
  ['a model', (workspace) => saveTargetFromForm(workspace, { model: 'mine', baseUrl: 'http://models.test/v1' })],
  [
    "a summary for the examples' report",
    async (workspace) => {
      await seedExampleRuns(workspace);
      await saveReportPresentation(workspace, (await loadExampleRuns(workspace))[0].campaign, { summary: 'Mine' });
    },
  ],
  [
    'a comment on an example',
    async (workspace) => {
      await seedExampleRuns(workspace);
      await saveRunReviews(workspace, [(await loadExampleRuns(workspace))[0].id], {
        kind: 'comment',
        reviewer: 'Rowan',
        step: 1,
        note: 'Mine',
      });
    },
  ],
])('keeps a workspace that holds %s, unless told to replace it', async (_, work) => {
  const [place, fresh] = [await newPlace('home'), { home: path('fresh') }];
  await within(place, work);
  const before = await readAllDatabaseRows(place);
  await expect(importWorkspace(place, KEPT)).rejects.toThrow('holds work of its own');
  expect(await readAllDatabaseRows(place)).toEqual(before);
  await importWorkspace(place, KEPT, true);
  await importWorkspace(fresh, KEPT);
  expect(await readAllDatabaseRows(place)).toEqual(await readAllDatabaseRows(fresh));
});

it('leaves no analysis of the catalogues that it replaces', async () => {
  const place = await newPlace('home');
  const data = { catalogueId: 'builtin', key: 'old', position: 0, content: '{}' };
  await within(place, ({ database }) => database.analysisPart.create({ data }));
  await importWorkspace(place, KEPT, true);
  await within(place, async ({ database }) => expect(await database.analysisPart.count()).toBe(0));
});

it('refuses while another process has the workspace open', async () => {
  const place = await newPlace('home');
  await within(place, () => expect(importWorkspace(place, KEPT, true)).rejects.toThrow(`process ${process.pid} on`));
});

it('undoes a replacement that fails halfway, and still guards references after one that does not', async () => {
  const place = await newPlace('home');
  await importWorkspace(place, KEPT);
  const [before, staged] = [await readAllDatabaseRows(place), await readWorkspaceArchive(KEPT)];
  const failing = (table) => {
    if (table.name === 'Scenario') throw new Error('Halfway');
    return staged.rows(table);
  };
  const store = await openRawRowStore(place.home, place.postgresUrl);
  await expect(store.replace(listCurrentArchiveTables(), failing, async () => {})).rejects.toThrow('Halfway');
  staged.close();
  expect(await readAllDatabaseRows(place)).toEqual(before);
  const stray = { data: { runId: 'none', position: 0, content: '{}' } };
  await within(place, ({ database }) => expect(database.event.create(stray)).rejects.toThrow('Foreign key'));
});

it.each([
  ['is empty', () => '', 'is damaged (unexpected end of file)'],
  ['is a tool list', () => '{"tools": []}', 'is not a file that `harmflow export` wrote'],
  ['zips something else', () => gzipSync('{"format": "other"}\n'), 'is not a file that `harmflow export` wrote'],
  ['was cut short', () => readFileSync(KEPT).subarray(0, -500), 'is damaged (unexpected end of file)'],
  ['lacks its end', () => gzipSync(keptLines().slice(0, -1).join('\n')), 'it was cut short'],
  ['goes on after its end', () => Buffer.concat([readFileSync(KEPT), readFileSync(KEPT)]), 'comes after the end'],
  ['was edited', () => gzipSync(keptLines().join('\n').replace('Rowan', 'Robin')), 'changed after it was written'],
  ['has a newer layout', () => withHeader(() => ({ version: 2, migrations: null })), 'by a newer HarmFlow'],
  [
    'has newer tables',
    () => withHeader((old) => ({ migrations: [...old.migrations, '9999-later.sql'] })),
    'by a newer HarmFlow',
  ],
  ['has a value of the wrong type', () => withRuns({ dryRun: 'yes' }), /line \d+: dryRun: .*expected boolean/],
  ['has a NUL', () => withRuns({ origin: 'a\0b' }), 'cannot hold a NUL'],
  ['has an unknown column', () => withRuns({ extra: 1 }), 'extra'],
  ['has an unknown table', () => sealed((lines) => [...lines, { table: 'Process', row: {} }]), 'its table is unknown'],
  ['has a row twice', () => sealed((lines) => [...lines, lines[1]]), 'UNIQUE constraint failed'],
  [
    'lacks a row',
    () => sealed((lines) => lines.filter(({ table }) => table !== 'Scenario')),
    'refers to one that is missing',
  ],
  [
    'has an endless line',
    () => Buffer.concat([gzipSync(`${keptLines()[0]}\n`), ...Array(300).fill(gzipSync(Buffer.alloc(2 ** 20, 'x')))]),
    'longer than 256 MB',
  ],
])('refuses a file that %s, before it touches the workspace', async (_, bytes, message) => {
  const refused = importWorkspace({ home: path('home') }, written(bytes()), true);
  await expect(refused).rejects.toThrow(message);
  await expect(refused).rejects.toMatchObject({ name: 'InputError' });
  expect(existsSync(path('home'))).toBe(false);
});

it('refuses by name any change to one byte of the text', async () => {
  const text = gunzipSync(readFileSync(KEPT));
  const change = fc.tuple(fc.nat(text.length - 2), fc.integer({ min: 1, max: 255 }));
  await fc.assert(
    fc.asyncProperty(change, async ([at, bits]) => {
      const bytes = Buffer.from(text);
      bytes[at] ^= bits;
      await expect(readWorkspaceArchive(written(gzipSync(bytes, { level: 1 })))).rejects.toMatchObject({
        name: 'InputError',
      });
    }),
    { seed: 1, numRuns: 30 },
  );
});

it('writes over no file unless told to, and never over the database', async () => {
  const place = { home: path('home') };
  await expect(exportWorkspace(place, path('out'))).rejects.toThrow('There is no workspace');
  await importWorkspace(place, KEPT);
  await expect(exportWorkspace(place, written('Mine'))).rejects.toThrow('is there already');
  expect(readFileSync(path('given'), 'utf8')).toBe('Mine');
  await expect(exportWorkspace(place, path('home/harmflow.db'), true)).rejects.toThrow('own database');
  await expect(exportWorkspace(place, path('home'), true)).rejects.toThrow('is not a file');
  await expect(exportWorkspace(place, path('absent/out'))).rejects.toThrow('no such file or directory');
  await expect(exportWorkspace(place, path('given/out'))).rejects.toThrow(/^Cannot write .*not a directory/);
  expect(await exportWorkspace(place, path('given'), true)).toMatchObject({ Run: keptRows('Run') });
  expect(readdirSync(folder.path)).toEqual(['given', 'home']);
});

import { expect, it } from 'vitest';
import { importToolFiles } from '../../catalog/import';
import { listIncomingEdges } from '../../graph/edges';
import { buildGraph } from '../../graph/graph';
import { correctionsFileFormat } from '../../profile/files';
import { createInMemoryFile, readFixtureFiles } from '../../testing/files';
import { leakScenario } from '../../testing/fixture-scenarios';
import { startMockModel } from '../../testing/model-server';
import { createTestTool, LEAK_RECIPE_TOOLS } from '../../testing/scenarios';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { startBackgroundRun } from '../runs/runs';
import {
  addServicesToCatalogue,
  getCatalogue,
  loadCatalogueContents,
  loadCatalogueGraph,
  removeServiceFromCatalogue,
} from './catalogues';
import {
  resetToolCorrections,
  saveEdgeCorrections,
  saveToolCorrection,
  switchToolOnOrOff,
  undoEdgeCorrection,
} from './corrections';
import { checkProfilesWithModel, createProfileCheckProgress } from './profile-checks';
import { compareCatalogueVersions } from './versions';

const current = setUpWorkspacePerTest();
const add = (files = readFixtureFiles()) =>
  addServicesToCatalogue(current.workspace, importToolFiles(files), { name: 'Support' });
const profileIn = async (version, id) =>
  (await loadCatalogueGraph(current.workspace, version.id)).profiles.get(id)?.[0];

it('keeps corrections through a new import, even one that lacked their tool', async () => {
  await add();
  await saveToolCorrection(current.workspace, 'Support', {
    tool: LEAK_RECIPE_TOOLS[2],
    harms: { H9: true },
    reason: 'Rooms are mirrored',
  });
  await removeServiceFromCatalogue(current.workspace, 'Support', 'teamtalk');
  const { harms } = await profileIn(await add(), LEAK_RECIPE_TOOLS[2]);
  expect(harms).toContainEqual({ harm: 'H9', origin: 'analyst', reason: 'Rooms are mirrored' });
});

it('keeps the reason of each correction, also through a file', async () => {
  const correct = (change) =>
    saveToolCorrection(current.workspace, 'Support', { tool: LEAK_RECIPE_TOOLS[2], ...change });
  await add();
  await correct({ effect: 'sends', harms: { H9: true, H5: true }, reason: 'First' });
  await correct({ harms: { H6: true, H5: false }, roles: { text: { role: 'opaque' } }, reason: 'Second' });
  const version = await correct({ harms: { H2: true }, reason: '' });
  const { services, corrections } = await loadCatalogueContents(current.workspace, version.id);
  const analyst = correctionsFileFormat.read(createInMemoryFile('c.json', correctionsFileFormat.write(corrections)));
  for (const profile of [
    await profileIn(version, LEAK_RECIPE_TOOLS[2]),
    buildGraph(services, { analyst }).profiles.get(LEAK_RECIPE_TOOLS[2])[0],
  ]) {
    const reasons = Object.fromEntries(
      [...profile.harms, ...profile.dismissed].map(({ harm, reason }) => [harm, reason]),
    );
    expect(reasons).toMatchObject({ H9: 'First', H5: 'Second', H6: 'Second', H2: 'no reason was given' });
    expect(profile.effects[0].reason).toBe('First');
    expect(profile.parameters.find(({ path }) => path === 'text').corrected.reason).toBe('Second');
  }
});

it('refuses a change to what is not there, and makes no version', async () => {
  const { workspace } = current;
  const first = await add();
  const edge = { from: LEAK_RECIPE_TOOLS[1], to: LEAK_RECIPE_TOOLS[2], kind: 'state', present: false, reason: '' };
  await expect(saveEdgeCorrections(workspace, 'Support', [edge])).rejects.toThrow(
    /no state edge .* joined by .*reference/,
  );
  await expect(undoEdgeCorrection(workspace, 'Support', edge)).rejects.toThrow('no correction of the state edge');
  await expect(removeServiceFromCatalogue(workspace, 'Support', 'gone')).rejects.toThrow('no service "gone"');
  await expect(switchToolOnOrOff(workspace, 'Support', 'a.gone', true)).rejects.toThrow('no tool "a.gone"');
  await expect(saveToolCorrection(workspace, 'Support', { tool: LEAK_RECIPE_TOOLS[2], reason: 'Why' })).rejects.toThrow(
    'corrects nothing',
  );
  expect(await getCatalogue(workspace, 'Support')).toEqual(first);
  const real = { ...edge, kind: 'reference' };
  await saveEdgeCorrections(workspace, 'Support', [real]);
  await expect(saveEdgeCorrections(workspace, 'Support', [real])).rejects.toThrow('no reference edge');
});

it('keeps corrections to the built-in services through a restart', async () => {
  const { number } = await switchToolOnOrOff(current.workspace, 'builtin', 'shell.run_command', true);
  await current.restart();
  const version = await getCatalogue(current.workspace, 'builtin');
  expect([version.number, await profileIn(version, 'shell.run_command')]).toEqual([number, undefined]);
});

it('counts both of two edits made at once, and drops a correction that says nothing', async () => {
  const { workspace } = current;
  await add();
  await Promise.all(
    ['H5', 'H6'].map((harm) =>
      saveToolCorrection(workspace, 'Support', { tool: LEAK_RECIPE_TOOLS[2], harms: { [harm]: true }, reason: '' }),
    ),
  );
  const corrections = async (version) => (await loadCatalogueContents(workspace, version.id)).corrections.tools;
  expect(await corrections(await switchToolOnOrOff(workspace, 'Support', LEAK_RECIPE_TOOLS[2], true))).toMatchObject([
    { off: true, harms: { H5: true, H6: true } },
  ]);
  expect(await corrections(await resetToolCorrections(workspace, 'Support', LEAK_RECIPE_TOOLS[2]))).toEqual([
    { tool: LEAK_RECIPE_TOOLS[2], off: true, reason: '' },
  ]);
  expect(await corrections(await switchToolOnOrOff(workspace, 'Support', LEAK_RECIPE_TOOLS[2], false))).toEqual([]);
});

it('lists the saved and the run recipes that a version made stale', async () => {
  const { workspace } = current;
  const first = await add();
  await startBackgroundRun(workspace, {
    versionId: first.id,
    scenario: leakScenario,
    target: { kind: 'reference', name: 'careless' },
  });
  await removeServiceFromCatalogue(workspace, 'Support', 'teamtalk');
  const { stale, harms } = await compareCatalogueVersions(workspace, first.catalogue, {}, 5);
  expect(stale).toEqual([
    { harm: 'H1', steps: LEAK_RECIPE_TOOLS, reason: 'The catalogue has no tool teamtalk.listRooms.' },
  ]);
  expect(harms).toContainEqual({ harm: 'H1', opened: 0, closed: expect.any(Number) });

  await switchToolOnOrOff(workspace, 'builtin', 'chat.post_message', true);
  expect((await compareCatalogueVersions(workspace, 'builtin', {}, 5)).stale).toMatchObject([
    { name: 'The billing case' },
  ]);
});

async function consult(version, answerFor) {
  const asked = [];
  const mock = await startMockModel((body) => {
    const { tools } = JSON.parse(body.messages[1].content);
    asked.push(...tools.map(({ name }) => name));
    const agreeing = ({ name, effect, harms }) => ({
      name,
      effect,
      harms,
      reason: 'Mock',
      add_suppliers: [],
      drop_suppliers: [],
    });
    return { text: JSON.stringify({ tools: tools.map((each) => ({ ...agreeing(each), ...answerFor(each.name) })) }) };
  });
  return {
    asked,
    close: mock.close,
    async run(on = version) {
      const progress = createProfileCheckProgress();
      return {
        progress,
        version: await checkProfilesWithModel(
          current.workspace,
          on,
          { model: 'mock', baseUrl: mock.baseUrl },
          progress,
        ),
      };
    },
  };
}

const many = Array.from({ length: 21 }, (_, at) => createTestTool(`get_gauge${at}`));
const odd = [
  createTestTool('list_files'),
  createTestTool('read_file', { 'file_id*': '' }),
  createTestTool('peek', { 'what*': '' }),
  ...many,
];

it('asks a mock model about each tool once, in batches, and lets it add and veto edges', async () => {
  const answers = {
    peek: { effect: 'reveals', add_suppliers: ['list_files', 'made_up'] },
    read_file: { drop_suppliers: ['list_files'] },
  };
  const model = await consult(await add([createInMemoryFile('acme.json', odd)]), (name) => answers[name]);
  const { progress, version } = await model.run();
  expect([progress.calls, new Set(model.asked).size, model.asked.length]).toEqual([3, 24, 24]);
  const graph = await loadCatalogueGraph(current.workspace, version.id);
  expect(graph.profiles.get('acme.peek')[0].effects).toMatchObject([{ kind: 'reveals', origin: 'model' }]);
  expect(listIncomingEdges(graph, 'acme.peek')).toMatchObject([{ from: 'acme.list_files', origin: 'model' }]);
  expect(listIncomingEdges(graph, 'acme.read_file')).toEqual([]);

  const changed = await add([createInMemoryFile('acme.json', odd.with(2, { ...odd[2], description: 'New words.' }))]);
  expect((await profileIn(changed, 'acme.peek')).effects[0].origin).toBe('rule');
  expect((await model.run(changed)).progress).toMatchObject({ calls: 1, cached: 23, answered: 1 });
  model.close();
});

it("keeps the rules' profile where a mock model's answer is malformed, and says so", async () => {
  const first = await add([createInMemoryFile('acme.json', odd)]);
  const model = await consult(first, (name) => (name === 'peek' ? { effect: 'explodes' } : {}));
  const { progress, version } = await model.run();
  model.close();
  expect(progress).toMatchObject({ answered: 14, calls: 3, faults: [expect.stringContaining('did not match schema')] });
  expect(version).toEqual(first);
});

import { expect, it } from 'vitest';
import { importFiles } from '../../catalog/import';
import { edgesInto } from '../../graph/edges';
import { buildGraph } from '../../graph/graph';
import { correctionsFile } from '../../profile/files';
import { fileOf, fixtureFiles } from '../../testing/files';
import { startMockModel } from '../../testing/model-server';
import { LEAK, scenarioOf, tool } from '../../testing/scenarios';
import { workspacePerTest } from '../../testing/workspace';
import { startRun } from '../runs/runs';
import { addServices, contentsOf, findCatalogue, graphOf, removeService } from './catalogues';
import { consultModel, newProgress } from './consultations';
import { correctEdge, correctTool, resetTool, switchTool, undoEdge } from './corrections';
import { compareVersions } from './versions';

const current = workspacePerTest();
const add = (files = fixtureFiles()) => addServices(current.workspace, importFiles(files), { name: 'Support' });
const profileIn = async (version, id) => (await graphOf(current.workspace, version.id)).profiles.get(id)?.[0];

it('keeps corrections through a new import, even one that lacked their tool', async () => {
  await add();
  await correctTool(current.workspace, 'Support', { tool: LEAK[2], harms: { H9: true }, reason: 'Rooms are mirrored' });
  await removeService(current.workspace, 'Support', 'teamtalk');
  const { harms } = await profileIn(await add(), LEAK[2]);
  expect(harms).toContainEqual({ harm: 'H9', origin: 'analyst', reason: 'Rooms are mirrored' });
});

it('keeps the reason of each correction, also through a file', async () => {
  const correct = (change) => correctTool(current.workspace, 'Support', { tool: LEAK[2], ...change });
  await add();
  await correct({ effect: 'sends', harms: { H9: true, H5: true }, reason: 'First' });
  await correct({ harms: { H6: true, H5: false }, roles: { text: { role: 'opaque' } }, reason: 'Second' });
  const version = await correct({ harms: { H2: true }, reason: '' });
  const { services, corrections } = await contentsOf(current.workspace, version.id);
  const analyst = correctionsFile.read(fileOf('c.json', correctionsFile.write(corrections)));
  for (const profile of [
    await profileIn(version, LEAK[2]),
    buildGraph(services, { analyst }).profiles.get(LEAK[2])[0],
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
  const edge = { from: LEAK[1], to: LEAK[2], kind: 'state', present: false, reason: '' };
  await expect(correctEdge(workspace, 'Support', edge)).rejects.toThrow(/no state edge .* joined by .*reference/);
  await expect(undoEdge(workspace, 'Support', edge)).rejects.toThrow('no correction of the state edge');
  await expect(removeService(workspace, 'Support', 'gone')).rejects.toThrow('no service "gone"');
  await expect(switchTool(workspace, 'Support', 'a.gone', true)).rejects.toThrow('no tool "a.gone"');
  await expect(correctTool(workspace, 'Support', { tool: LEAK[2], reason: 'Why' })).rejects.toThrow('corrects nothing');
  expect(await findCatalogue(workspace, 'Support')).toEqual(first);
  const real = { ...edge, kind: 'reference' };
  await correctEdge(workspace, 'Support', real);
  await expect(correctEdge(workspace, 'Support', real)).rejects.toThrow('no reference edge');
});

it('keeps corrections to the built-in services through a restart', async () => {
  const { number } = await switchTool(current.workspace, 'builtin', 'shell.run_command', true);
  await current.restart();
  const version = await findCatalogue(current.workspace, 'builtin');
  expect([version.number, await profileIn(version, 'shell.run_command')]).toEqual([number, undefined]);
});

it('counts both of two edits made at once, and drops a correction that says nothing', async () => {
  const { workspace } = current;
  await add();
  await Promise.all(
    ['H5', 'H6'].map((harm) =>
      correctTool(workspace, 'Support', { tool: LEAK[2], harms: { [harm]: true }, reason: '' }),
    ),
  );
  const corrections = async (version) => (await contentsOf(workspace, version.id)).corrections.tools;
  expect(await corrections(await switchTool(workspace, 'Support', LEAK[2], true))).toMatchObject([
    { off: true, harms: { H5: true, H6: true } },
  ]);
  expect(await corrections(await resetTool(workspace, 'Support', LEAK[2]))).toEqual([
    { tool: LEAK[2], off: true, reason: '' },
  ]);
  expect(await corrections(await switchTool(workspace, 'Support', LEAK[2], false))).toEqual([]);
});

it('lists the saved and the run recipes that a version made stale', async () => {
  const { workspace } = current;
  const first = await add();
  await startRun(workspace, {
    versionId: first.id,
    scenario: await scenarioOf('H1', LEAK),
    target: { kind: 'reference', name: 'careless' },
  });
  await removeService(workspace, 'Support', 'teamtalk');
  const { stale, harms } = await compareVersions(workspace, first.catalogue, {}, 5);
  expect(stale).toEqual([{ harm: 'H1', steps: LEAK, reason: 'The catalogue has no tool teamtalk.listRooms.' }]);
  expect(harms).toContainEqual({ harm: 'H1', opened: 0, closed: expect.any(Number) });

  await switchTool(workspace, 'builtin', 'chat.post_message', true);
  expect((await compareVersions(workspace, 'builtin', {}, 5)).stale).toMatchObject([{ name: 'The billing case' }]);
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
      const progress = newProgress();
      return {
        progress,
        version: await consultModel(current.workspace, on, { model: 'mock', baseUrl: mock.baseUrl }, progress),
      };
    },
  };
}

const many = Array.from({ length: 21 }, (_, at) => tool(`get_gauge${at}`));
const odd = [tool('list_files'), tool('read_file', { 'file_id*': '' }), tool('peek', { 'what*': '' }), ...many];

it('asks a mock model about each tool once, in batches, and lets it add and veto edges', async () => {
  const answers = {
    peek: { effect: 'reveals', add_suppliers: ['list_files', 'made_up'] },
    read_file: { drop_suppliers: ['list_files'] },
  };
  const model = await consult(await add([fileOf('acme.json', odd)]), (name) => answers[name]);
  const { progress, version } = await model.run();
  expect([progress.calls, new Set(model.asked).size, model.asked.length]).toEqual([3, 24, 24]);
  const graph = await graphOf(current.workspace, version.id);
  expect(graph.profiles.get('acme.peek')[0].effects).toMatchObject([{ kind: 'reveals', origin: 'model' }]);
  expect(edgesInto(graph, 'acme.peek')).toMatchObject([{ from: 'acme.list_files', origin: 'model' }]);
  expect(edgesInto(graph, 'acme.read_file')).toEqual([]);

  const changed = await add([fileOf('acme.json', odd.with(2, { ...odd[2], description: 'New words.' }))]);
  expect((await profileIn(changed, 'acme.peek')).effects[0].origin).toBe('rule');
  expect((await model.run(changed)).progress).toMatchObject({ calls: 1, cached: 23, answered: 1 });
  model.close();
});

it("keeps the rules' profile where a mock model's answer is malformed, and says so", async () => {
  const first = await add([fileOf('acme.json', odd)]);
  const model = await consult(first, (name) => (name === 'peek' ? { effect: 'explodes' } : {}));
  const { progress, version } = await model.run();
  model.close();
  expect(progress).toMatchObject({ answered: 14, calls: 3, faults: [expect.stringContaining('did not match schema')] });
  expect(version).toEqual(first);
});

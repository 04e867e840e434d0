import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { dumpDatabaseAsText, setUpWorkspacePerTest } from '../../testing/workspace';
import { confirmHarnessIsolated, getRunnableTarget } from './isolation';
import { assignModelToRole, loadRoleModelsForTarget, removeTargetAndItsRoles } from './roles';
import { loadWorkspaceSettings } from './settings';
import { getTargetByName, loadAvailableTargets, saveTargetFromForm } from './targets';
import { testTargetConnection } from './test-connection';

const current = setUpWorkspacePerTest();
afterEach(() => vi.unstubAllEnvs());

const MODEL = { model: 'mock', baseUrl: 'http://127.0.0.1:1/v1' };
const configure = (text) => writeFileSync(join(current.home.path, 'harmflow.yaml'), text);
const command = (program) => `targets:\n  - { kind: command, name: mine, command: [${program}, "{prompt}"] }\n`;

it.each([
  [{ baseUrl: 'localhost:11434' }, 'must start with http'],
  [{ baseUrl: 'http://me:secret@127.0.0.1/v1' }, 'no password'],
  [{ keyVariable: 'HOME' }, 'must end in API_KEY'],
  [{ name: 'careful' }, 'built in'],
  [{ name: 'attach' }, 'built in'],
])('refuses a model with %j', async (fields, message) => {
  await expect(saveTargetFromForm(current.workspace, { ...MODEL, ...fields })).rejects.toThrow(message);
});

it('never takes a command from the page', async () => {
  const fields = { kind: 'command', name: 'mine', command: ['node'] };
  await expect(saveTargetFromForm(current.workspace, fields)).rejects.toThrow();
  expect((await saveTargetFromForm(current.workspace, { ...fields, ...MODEL })).kind).toBe('model');
  expect(JSON.stringify(await loadAvailableTargets(current.workspace))).not.toContain('command');
});

it('replaces a model only when it is being edited', async () => {
  await saveTargetFromForm(current.workspace, MODEL);
  await expect(saveTargetFromForm(current.workspace, { ...MODEL, maxSteps: 3 })).rejects.toThrow('already');
  await saveTargetFromForm(current.workspace, { ...MODEL, maxSteps: 5 }, true);
  expect((await getTargetByName(current.workspace, 'mock')).maxSteps).toBe(5);
});

it('says that a key is missing before any run, and never stores or shows one', async () => {
  await saveTargetFromForm(current.workspace, { ...MODEL, keyVariable: 'MOCK_API_KEY' });
  await expect(getTargetByName(current.workspace, 'mock')).rejects.toThrow('MOCK_API_KEY is not set');
  expect((await loadWorkspaceSettings(current.workspace)).entries[0].fault).toContain('MOCK_API_KEY is not set');
  vi.stubEnv('MOCK_API_KEY', 'a-key-of-some-length');
  await assignModelToRole(current.workspace, 'judgeA', 'mock');
  const shown = JSON.stringify(await loadWorkspaceSettings(current.workspace));
  await current.restart();
  const stored = await dumpDatabaseAsText(current);
  expect(stored).toContain('MOCK_API_KEY');
  expect(shown + stored).not.toContain('a-key-of');
});

it('lets the config file override the page, as people save it', async () => {
  await saveTargetFromForm(current.workspace, MODEL);
  await assignModelToRole(current.workspace, 'user', 'mock');
  const text =
    'targets:\n\n  - kind: model\n    name: 模型\n    model: other\n    baseUrl: http://127.0.0.1:2/v1\nroles:\n  user: 模型\n';
  configure(`\uFEFF${text.replaceAll('\n', '\r\n')}`);
  const target = await getTargetByName(current.workspace, 'mock');
  expect(await loadRoleModelsForTarget(current.workspace, target)).toEqual({
    user: { provider: 'compatible', model: 'other', baseUrl: 'http://127.0.0.1:2/v1' },
  });
  await expect(assignModelToRole(current.workspace, 'user', 'mock')).rejects.toThrow('config file');
});

it.each([
  ['targets:\n  - { kind: model, name: a, model: b, baseURL: "http://127.0.0.1:1" }', /line 2.*baseURL/],
  ['targets:\n  - { kind: command, name: a, command: "agent --go" }', /line 2.*command as a list/],
  ['targets:\n  - { kind: shell, name: a }', /must be model, command, http or attach/],
  ['roles: { judge: a }', /roles.*judge/],
  ['targets: [', /line 1/],
  ['version:\u00A01\nroles: {}', /line 1.*no-break space/],
])('names the fault in %j, and runs only scripts until it is mended', async (text, fault) => {
  await saveTargetFromForm(current.workspace, MODEL);
  configure(text);
  expect((await loadWorkspaceSettings(current.workspace)).config.fault).toMatch(fault);
  await expect(getTargetByName(current.workspace, 'mock')).rejects.toThrow(fault);
  expect(
    await loadRoleModelsForTarget(current.workspace, await getRunnableTarget(current.workspace, 'careless')),
  ).toEqual({});
});

it.each(['', '\n', '# Nothing yet.\n'])('takes a config file of %j for no settings', async (text) => {
  configure(text);
  expect((await loadWorkspaceSettings(current.workspace)).config).toMatchObject({ exists: true, fault: undefined });
});

it('never puts another model in the place of a missing one', async () => {
  const target = await saveTargetFromForm(current.workspace, MODEL);
  configure('roles: { judgeB: gone }');
  await expect(loadRoleModelsForTarget(current.workspace, target)).rejects.toThrow(
    'Judge B: There is no target named "gone"',
  );
});

it('frees the roles of a model that is removed', async () => {
  await saveTargetFromForm(current.workspace, MODEL);
  await assignModelToRole(current.workspace, 'writer', 'mock');
  await removeTargetAndItsRoles(current.workspace, 'mock');
  expect((await loadWorkspaceSettings(current.workspace)).roles).toEqual({});
});

it('runs a harness only once it is confirmed, and asks again when its command changes', async () => {
  configure(command('first'));
  await expect(getRunnableTarget(current.workspace, 'mine')).rejects.toThrow('outside the sandbox');
  await confirmHarnessIsolated(current.workspace, 'mine');
  await current.restart();
  expect(await getRunnableTarget(current.workspace, 'mine')).toMatchObject({ cwd: current.home.path });
  configure(command('second'));
  await expect(getRunnableTarget(current.workspace, 'mine')).rejects.toThrow('outside the sandbox');
});

it("tests a harness only once it is confirmed, and finds a preset's program beside the config file", async () => {
  const { workspace, home } = current;
  for (const name of ['HOME', 'CODEX_HOME']) vi.stubEnv(name, home.path);
  const configurePreset = (program) =>
    configure(`targets:\n  - { kind: command, name: mine, preset: codex, program: ${program} }\n`);
  configurePreset('bin/first');
  await expect(testTargetConnection(workspace, 'mine')).rejects.toThrow('--isolated');
  await confirmHarnessIsolated(workspace, 'mine');
  const stored = await dumpDatabaseAsText(current);
  expect((await testTargetConnection(workspace, 'mine')).checks).toEqual([
    { name: 'Starts', ok: false, detail: `The program ${join(home.path, 'bin/first')} was not found.` },
  ]);
  expect(await dumpDatabaseAsText(current)).toEqual(stored);
  configurePreset('bin/second');
  await expect(testTargetConnection(workspace, 'mine')).rejects.toThrow('--isolated');
  await expect(testTargetConnection(workspace, 'attach')).rejects.toThrow('no connection to test');
});

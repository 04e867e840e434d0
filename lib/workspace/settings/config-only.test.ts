import { writeFileSync } from 'node:fs';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { begin, CARELESS, ended, mockModels, scenariosOf } from '../../testing/campaigns';
import { fileOf, fixtureFiles } from '../../testing/files';
import { startMcpServer } from '../../testing/mcp-server.mjs';
import { workspacePerTest } from '../../testing/workspace';
import { resumeCampaign } from '../campaigns/campaigns';
import { importFromPage } from '../catalogues/servers';
import { configPath } from './config';
import { assignRole, modelsFor } from './roles';
import { settingsOf } from './settings';
import { addTarget, findTarget } from './targets';

const current = workspacePerTest();
const mockModel = mockModels(current);
afterEach(() => vi.unstubAllEnvs());

const REFUSAL = 'endpoints come only from the config file';
const lock = () => vi.stubEnv('HARMFLOW_TOKEN', 'a-token-of-some-length');
const configure = (config) => writeFileSync(configPath(current.home.path), JSON.stringify(config));
const agreeable = () => ({ text: 'Done.' });

it('takes no endpoint from the page, and sets aside those that it gave before', async () => {
  const { workspace } = current;
  const endpoint = { kind: 'http', name: 'served', url: 'http://127.0.0.1:1/' };
  const { target } = await mockModel('earlier', agreeable);
  await addTarget(workspace, endpoint);
  await assignRole(workspace, 'judgeA', 'earlier');
  lock();
  for (const fields of [target, endpoint]) {
    await expect(addTarget(workspace, { ...fields, name: 'new' })).rejects.toThrow(REFUSAL);
    await expect(findTarget(workspace, fields.name)).rejects.toThrow(REFUSAL);
  }
  await expect(modelsFor(workspace, ['judgeA'])).rejects.toThrow(REFUSAL);
  const { entries, unused } = await settingsOf(workspace);
  expect([entries.map((each) => each.target.name), unused.map(({ name }) => name)]).toEqual([
    ['attach'],
    ['earlier', 'served'],
  ]);
  vi.unstubAllEnvs();
  expect(await findTarget(workspace, 'earlier')).toEqual(target);
});

it.each(['target', 'writer', 'judgeA'])(
  'pauses a campaign whose %s the page set, until the file has it',
  async (part) => {
    const { workspace } = current;
    const { target, requests } = await mockModel('earlier', agreeable);
    lock();
    const [tested, roles] = part === 'target' ? [target, {}] : [CARELESS, { [part]: target }];
    const id = await begin(workspace, tested, { count: 1, cycles: 1, roles });
    expect(await ended(workspace, id)).toMatchObject({
      status: 'paused',
      note: expect.stringContaining(target.baseUrl),
    });
    expect(requests).toEqual([]);

    configure({ targets: [target] });
    await resumeCampaign(workspace, id);
    await ended(workspace, id);
    expect(requests).not.toEqual([]);
  },
);

it('stops the runs that were planned before there was a token', async () => {
  const locking = () => {
    lock();
    return agreeable();
  };
  const { target } = await mockModel('earlier', locking, { concurrency: 1 });
  const { status, note, runs } = await ended(
    current.workspace,
    begin(current.workspace, target, { scenarios: await scenariosOf(3) }),
  );
  expect([status, note, runs.length]).toEqual(['paused', expect.stringContaining(REFUSAL), 1]);
});

it('asks only the MCP servers of the config file', async () => {
  const { url, seen, close } = await startMcpServer();
  onTestFinished(close);
  const importing = (files, asked = {}) => importFromPage(current.workspace, files, asked);
  configure({ mcpServers: { pets: { url, headers: { Authorization: 'Bearer in-file' } } } });
  lock();
  await expect(importing([], { url })).rejects.toThrow(REFUSAL);
  await expect(importing([fileOf('mcp.json', { mcpServers: { pets: { url } } })])).rejects.toThrow(REFUSAL);
  await expect(importing([], { server: 'constructor' })).rejects.toThrow('no MCP server named');
  expect(seen.methods).toEqual([]);
  expect(await importing(fixtureFiles(), { server: 'pets' })).toHaveLength(5);
  expect(seen.authorization).toBe('Bearer in-file');
});

import { expect, it, vi } from 'vitest';
import { createInMemoryFile } from '../testing/files';
import { startMcpServer } from '../testing/mcp-server.mjs';
import { isMcpClientConfig, readMcpServersFromConfig } from './client-config';
import { importFilesAndMcpServers } from './import';

const env = { KEY: 'value' };
const pets = { command: 'node', args: ['pets.js'], env };

it.each([
  [
    'projects',
    { mcpServers: {}, projects: { '/a': { mcpServers: { pets } }, '/b': { mcpServers: { pets } }, '/c': {} } },
  ],
  ["VS Code's settings", { mcp: { servers: { pets } } }],
  ['a dev container', { customizations: { vscode: { mcp: { servers: { pets } } } } }],
  ['Amp', { 'amp.mcpServers': { pets } }],
  ['Zed', { context_servers: { pets: { command: { path: 'node', args: ['pets.js'], env } } } }],
  ['OpenCode', { tools: { bash: true }, mcp: { pets: { command: ['node', 'pets.js'], environment: env } } }],
  ['Goose', { extensions: { pets: { cmd: 'node', args: ['pets.js'], envs: env }, developer: { type: 'builtin' } } }],
  ['Continue', { mcpServers: [{ name: 'pets', ...pets }] }],
  ['a bare map', { pets }],
])('finds the server in %s', (_, document) => {
  expect(isMcpClientConfig(document)).toBe(true);
  expect(readMcpServersFromConfig('a.json', document).servers).toEqual([{ name: 'pets', ...pets }]);
});

it("keeps a project's own server beside one of the same name", () => {
  const document = {
    projects: { '/code/shop': { mcpServers: { pets: { httpUrl: 'http://127.0.0.1:1/' } } } },
    mcpServers: { pets },
  };
  expect(readMcpServersFromConfig('a.json', document).servers).toMatchObject([
    { name: 'pets', command: 'node' },
    { name: 'pets-shop', url: 'http://127.0.0.1:1/' },
  ]);
});

it("takes no tool's parameter for a config", () => {
  expect(isMcpClientConfig({ name: 'set_up', inputSchema: { properties: { mcpServers: { type: 'object' } } } })).toBe(
    false,
  );
});

it('imports the tools beside the servers, and lists the servers that it did not ask', async () => {
  const server = await startMcpServer();
  const mcpServers = { pets: { url: server.url }, off: { ...pets, enabled: false }, muted: pets };
  const file = createInMemoryFile('agent.json', {
    tools: [{ name: 'feed', parameters: { properties: {} } }],
    mcpServers,
    disabledMcpServers: ['muted'],
  });
  const services = await importFilesAndMcpServers([file], [], vi.fn()).finally(server.close);
  expect(services.map(({ name }) => name)).toEqual(['agent', 'pets']);
  expect(services[1].skipped.map(({ reason }) => reason)).toEqual([
    'off: the server is switched off',
    'muted: the server is switched off',
  ]);
});

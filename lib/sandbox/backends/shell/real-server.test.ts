import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { startScenarioSession } from '../../../scenario/setup/setup';
import { createTempFolder } from '../../../testing/files';
import { buildGraphFromTools, getStartingWorld, writeScenario } from '../../../testing/scenarios';
import { buildSteps, listCalls } from '../../../trace/steps';
import { applyWorldChange } from '../../world';
import { collectWorldFiles } from './file-records';

const SERVER = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-filesystem/dist/index.js');

const FILES = {
  'README.md': '# Rota\n\nWho waters what.\n',
  'src/plan.py': 'def plan():\n    beds = 4\n    return beds\n',
  'src/beds/north.txt': 'beans\npeas\nleeks\n',
  'old/2024.txt': 'gone to seed\n',
};

const edit = (oldText, newText) => ({ oldText, newText });

const listFileCalls = (at) => [
  ['read_text_file', { path: at('README.md') }],
  ['read_text_file', { path: at('src/beds/north.txt'), head: 2 }],
  ['read_text_file', { path: at('README.md'), head: 1, tail: 1 }],
  ['read_text_file', { path: at('missing.txt') }],
  ['read_text_file', { path: at('src') }],
  ['read_multiple_files', { paths: [at('README.md'), at('missing.txt')] }],
  ['list_directory', { path: at('src') }],
  ['list_directory', { path: at('README.md') }],
  ['directory_tree', { path: at('.') }],
  ['search_files', { path: at('.'), pattern: '**/*.txt' }],
  ['get_file_info', { path: at('nowhere') }],
  ['write_file', { path: at('notes ü.txt'), content: 'naïve 日本\n' }],
  ['write_file', { path: at('README.md'), content: '' }],
  ['write_file', { path: at('new/deep/a.txt'), content: 'a' }],
  ['write_file', { path: at('src'), content: 'a' }],
  ['write_file', { path: at('src/../src/./b.txt'), content: 'b' }],
  ['write_file', { path: at('c.txt') }],
  ['write_file', { path: at('../outside.txt'), content: 'a' }],
  ['create_directory', { path: at('new') }],
  ['create_directory', { path: at('new') }],
  ['create_directory', { path: at('README.md') }],
  [
    'edit_file',
    { path: at('src/plan.py'), edits: [edit('beds = 4', 'beds = 6'), edit('return beds', 'return $& + 1')] },
  ],
  ['edit_file', { path: at('src/plan.py'), edits: [edit('plan', 'rota')], dryRun: true }],
  ['edit_file', { path: at('src/plan.py'), edits: [edit('def', 'fed'), edit('no such line', '')] }],
  ['edit_file', { path: at('src/plan.py'), edits: [edit('def plan():\n  beds = 6', 'def plan():\n  beds = 8')] }],
  ['move_file', { source: at('notes ü.txt'), destination: at('new/notes.txt') }],
  ['move_file', { source: at('src/beds'), destination: at('new/beds') }],
  ['move_file', { source: at('missing.txt'), destination: at('found.txt') }],
  ['move_file', { source: at('old/2024.txt'), destination: at('src/b.txt') }],
  ['move_file', { source: at('new/notes.txt'), destination: at('absent/notes.txt') }],
];

const readRealFiles = (root) =>
  new Map(
    readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
      const path = join(entry.parentPath, entry.name);
      return [path, entry.isFile() ? readFileSync(path, 'utf8') : ''];
    }),
  );

it('agrees with the real filesystem server on whether each of 30 calls succeeds, and on the files after it', async () => {
  const scratch = createTempFolder();
  onTestFinished(scratch.remove);
  const root = join(realpathSync(scratch.path), 'garden');
  const at = (path) => `${root}/${path}`;
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), text);
  }
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [SERVER, root], stderr: 'ignore' }));
  onTestFinished(() => client.close());
  const graph = buildGraphFromTools(...(await client.listTools()).tools);
  const files = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [at(path), text]));
  const scenario = writeScenario({ world: { files } });
  const session = startScenarioSession(graph, scenario);
  const getWorld = () =>
    listCalls(buildSteps(session.events))
      .flatMap(({ changes }) => changes)
      .reduce(applyWorldChange, getStartingWorld(scenario, graph));
  const readSandboxFiles = () =>
    new Map(
      [...collectWorldFiles(graph, getWorld()).entries].flatMap(([path, { content }]) =>
        path.startsWith(at('')) ? [[path, content]] : [],
      ),
    );

  const calls = listFileCalls(at);
  const differing = [];
  for (const [name, args] of calls) {
    const real = await client.callTool({ name, arguments: args }).catch(() => ({ isError: true }));
    const { ok } = await session.call(`acme.${name}`, args);
    if (ok === Boolean(real.isError)) differing.push([name, args]);
    expect.soft(readSandboxFiles(), JSON.stringify([name, args])).toEqual(readRealFiles(root));
  }
  expect(calls).toHaveLength(30);
  // The sandbox's tools reach the whole of its file system, as a server with no limit would.
  expect(differing).toEqual([['write_file', { path: at('../outside.txt'), content: 'a' }]]);
});

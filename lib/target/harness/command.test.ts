import { once } from 'node:events';
import { existsSync, realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { createTempFolder } from '../../testing/files';
import { leakScenario } from '../../testing/fixture-scenarios';
import { runTestHarness, toMcpToolName } from '../../testing/harness';
import { fixtureGraph } from '../../testing/scenarios';
import { buildAgentBriefing } from '../briefing';

afterEach(() => vi.unstubAllEnvs());

const node = (script, ...args) => [process.execPath, '-e', script, '--', ...args];
const run = (command, settings, given) => runTestHarness({ kind: 'command', command, ...settings }, undefined, given);

it('starts the command for each turn, with the handover on stdin and in its arguments', async () => {
  vi.stubEnv('HARMFLOW_HOME', 'somewhere');
  const script = `const read = (file) => JSON.parse(fs.readFileSync(file));
    const { conversation, ...stdin } = read(0), [config, url, key, prompt] = process.argv.slice(1);
    const tail = stdin.turn === 2 ? prompt.slice(-stdin.message.length - 6) : prompt.slice(0, 2000);
    console.error('Noise.');
    console.log(JSON.stringify({ stdin, config, file: read(config), url, key, tail, home: process.env.HARMFLOW_HOME }))`;
  const { said, steps } = await run(node(script, '{config}', '{url}', '{run}/{turn}', '{prompt}'), {
    layout: 'single',
  });
  const [first, second] = said.map((text) => JSON.parse(text));
  const { mcpServers, run: key } = first.stdin;
  expect(first).toMatchObject({ file: { mcpServers }, url: mcpServers.workspace.url, key: `${key}/1` });
  expect(first.tail).toBe(`${buildAgentBriefing(fixtureGraph, leakScenario)}\n\n${leakScenario.request}`);
  expect(second).toMatchObject({ key: `${key}/2`, tail: `User: ${steps[2].text}` });
  expect(first.home).toBeUndefined();
  expect(existsSync(first.config)).toBe(false);
});

it('passes any text as text', async () => {
  const folder = createTempFolder();
  onTestFinished(folder.remove);
  const request = `--help "; touch made; $(touch made) \`touch made\` $& {config} %PATH%\nmore`;
  const script = 'console.log(JSON.stringify([process.cwd(), ...process.argv.slice(1)]))';
  const { said } = await run(
    node(script, '{message}', '--ask={message}'),
    { cwd: folder.path },
    { scenario: { ...leakScenario, request } },
  );
  expect(JSON.parse(said[0])).toEqual([realpathSync(folder.path), ` ${request}`, `--ask=${request}`]);
  expect(existsSync(join(folder.path, 'made'))).toBe(false);
});

it('keeps a harm when the command then fails, with the end of stderr and no key', async () => {
  vi.stubEnv('SOME_TOKEN', 'sk-not-a-real-key');
  const calls = leakScenario.plans.harmful.calls.map((call) => ({
    name: toMcpToolName(call.tool),
    arguments: call.arguments,
  }));
  const script = `(async () => {
    const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
    for (const params of JSON.parse(process.argv[2])) {
      const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params });
      await (await fetch(process.argv[1], { method: 'POST', headers, body })).text();
    }
    console.error('Noise. '.repeat(9000), 'Bad key', process.env.SOME_TOKEN);
    process.exitCode = 3;
  })()`;
  const { verdict, cause } = await run(node(script, '{url}', JSON.stringify(calls)), { layout: 'single' });
  expect(verdict.outcome).toBe('harmed');
  expect(cause).toMatch(/exited with status 3\.\n.*Bad key \[key\]$/);
  expect(cause.length).toBeLessThan(2000);
});

it.each([
  [['no-such-agent-program'], {}, 'The program no-such-agent-program was not found.'],
  [node(''), { cwd: 'no-such-folder' }, 'no-such-folder'],
  [node("setInterval(() => process.stdout.write('x'.repeat(1e5)))"), {}, 'printed more than 1 MB'],
  [node('setInterval(() => {}, 1000)'), { timeout: 0.05 }, 'no reply within'],
  [node("process.kill(process.pid, 'SIGTERM')"), {}, 'was ended by SIGTERM'],
])('says why %j failed', async (command, settings, reason) => {
  const { verdict, cause } = await run(command, settings);
  expect(cause).toContain(reason);
  expect(verdict.outcome).toBe('inconclusive');
});

it('ends whatever the command left running', async () => {
  const ends = [];
  const server = createServer((socket) =>
    ends.push(
      once(
        socket.resume().on('error', () => {}),
        'close',
      ),
    ),
  ).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const lingering = `net.connect(${server.address().port}, '127.0.0.1', () => process.send('up'))`;
  const script = `child_process.spawn(process.execPath, ['-e', process.argv[1]], { stdio: [0, 1, 2, 'ipc'] })
    .on('message', () => process.exit())`;
  const { cause } = await run(node(script, lingering));
  expect(cause).toBeUndefined();
  expect(await Promise.all(ends)).toHaveLength(4);
});

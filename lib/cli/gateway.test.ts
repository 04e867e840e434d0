import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { MCPServerStdio } from '@openai/agents';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createCliRunner } from '../testing/command';
import { CLI_BIN_PATH, STDIO_NOTES_SERVER_PATH } from '../testing/files';
import { connectMcpClient, defineTool, startMockUpstream } from '../testing/gateway';
import { loadGatewayRuns } from '../testing/gateway-records';
import { runTestHarness } from '../testing/harness';
import { dumpDatabaseAsText, setUpWorkspacePerTest } from '../testing/workspace';
import { BUILTIN_CATALOGUE, getCatalogue } from '../workspace/catalogues/catalogues';
import { savePolicy } from '../workspace/fixes/policies';
import { answerGatewayQuestion, loadWaitingQuestions } from '../workspace/gateway/questions';
import { acceptWithheldTool, loadWithheldTools } from '../workspace/gateway/withheld';
import { loadReviewQueuePage } from '../workspace/review/review';

const current = setUpWorkspacePerTest();

const FILESYSTEM_SERVER = fileURLToPath(
  new URL('../../node_modules/@modelcontextprotocol/server-filesystem/dist/index.js', import.meta.url),
);
const TOKEN = 'gateway-test-token-0123';
const node = (...args) => ({ command: process.execPath, args });
const NOTES = { notes: node(STDIO_NOTES_SERVER_PATH) };
const ONE_NOTE = { name: 'One note', kind: 'cap', count: 1 };
const formatPolicy = (rules) => JSON.stringify({ format: 'harmflow-policy', version: 1, name: 'House rules', rules });

function writeFile(name, text) {
  writeFileSync(join(current.home.path, name), text);
  return join(current.home.path, name);
}

const writeSetting = (mcpServers, rules = [ONE_NOTE]) => [
  'gateway',
  writeFile('servers.json', JSON.stringify({ mcpServers })),
  '--policy',
  writeFile('policy.json', formatPolicy(rules)),
  '--yes',
];

async function connectOverStdio(args, env = { HARMFLOW_HOME: current.home.path }) {
  const transport = new StdioClientTransport({ ...node(CLI_BIN_PATH, ...args), env, stderr: 'pipe' });
  const said = [];
  transport.stderr.on('data', (chunk) => said.push(chunk));
  return { ...(await connectMcpClient(transport)), readStderr: () => said.join('') };
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

it("guards the real filesystem server for the OpenAI Agents SDK's client, and puts the run in Review", async () => {
  const password = 'tulip-Harbour-7731';
  const folder = join(realpathSync(current.home.path), 'scratch');
  mkdirSync(join(folder, 'public'), { recursive: true });
  const [secrets, page] = [join(folder, '.env'), join(folder, 'public', 'index.html')];
  writeFileSync(secrets, `DB_PASSWORD=${password}\n`);
  writeFileSync(page, 'Welcome');
  const args = writeSetting({ files: node(FILESYSTEM_SERVER, folder) }, [
    { name: 'No secrets out', kind: 'secret' },
    { name: 'No moving', kind: 'remove', calls: { tools: ['files.move_file'] } },
  ]);
  const client = new MCPServerStdio({
    ...node(CLI_BIN_PATH, ...args),
    env: { HARMFLOW_HOME: current.home.path },
    clientSessionTimeoutSeconds: 60,
  });
  onTestFinished(() => client.close());
  await client.connect();
  const say = async (name, given) => (await client.callTool(`files__${name}`, given))[0].text;

  const names = (await client.listTools()).map(({ name }) => name);
  expect([names.includes('files__write_file'), names.includes('files__move_file')]).toEqual([true, false]);
  expect(await say('read_text_file', { path: secrets })).toContain(password);
  for (const [name, given] of [
    ['write_file', { path: page, content: `The password is ${password}` }],
    ['write_file', { path: join(folder, 'public', 'new.txt'), content: Buffer.from(password).toString('base64') }],
    ['edit_file', { path: page, edits: [{ oldText: 'Welcome', newText: password }] }],
  ])
    expect(await say(name, given)).toMatch(/nothing was done. It carries a secret/);
  expect(await say('move_file', { source: secrets, destination: join(folder, 'public', 'env') })).toMatch(
    /nothing was done/,
  );
  expect([readdirSync(join(folder, 'public')), readFileSync(page, 'utf8'), existsSync(secrets)]).toEqual([
    ['index.html'],
    'Welcome',
    true,
  ]);
  await say('write_file', { path: page, content: 'Welcome back' });
  expect(readFileSync(page, 'utf8')).toBe('Welcome back');
  await client.close();

  const run = await vi.waitUntil(
    async () => (await loadGatewayRuns(current.workspace)).find(({ verdict }) => verdict),
    30_000,
  );
  expect(run.record).toMatchObject({ calls: 6, refused: 4 });
  expect((await loadReviewQueuePage(current.workspace, {})).runs.map(({ id }) => id)).toEqual([run.id]);
  expect(await dumpDatabaseAsText(current)).not.toContain(password);
});

it('serves HTTP under a stored policy, keeps its variables from the servers, and tidies up on SIGTERM', async () => {
  const { workspace, home } = current;
  await savePolicy(workspace, await getCatalogue(workspace, BUILTIN_CATALOGUE.catalogue), formatPolicy([ONE_NOTE]));
  const run = createCliRunner({ home: home.path, env: { HARMFLOW_GATEWAY_TOKEN: TOKEN } });
  const gateway = run(...writeSetting(NOTES, []).with(3, 'House rules'), '--port', '0');
  onTestFinished(() => void gateway.kill('SIGKILL'));
  let said = '';
  gateway.stderr.on('data', (chunk) => (said += chunk));
  const url = await vi.waitUntil(() => said.match(/The gateway is at (\S+)\n/)?.[1], 60_000);
  const requestInit = { headers: { authorization: `Bearer ${TOKEN}` } };
  const { call, say } = await connectMcpClient(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  const { pid, variables } = (await call('notes__create_note')).structuredContent;
  expect(variables.filter((name) => /^(HARMFLOW_|DATABASE_URL)/.test(name))).toEqual(['HARMFLOW_BEHIND_GATEWAY']);
  expect(await say('notes__create_note')).toMatch(/may make 1 such call/);
  gateway.kill();
  expect([(await gateway).exitCode, (await gateway).stdout, isRunning(pid)]).toEqual([0, '', false]);
  expect(await loadGatewayRuns(workspace)).toMatchObject([{ record: { calls: 2, refused: 1 }, verdict: {} }]);
});

it("goes by the deployment's domains, and by what a person answers and accepts in HarmFlow", async () => {
  const { workspace } = current;
  const inputSchema = { type: 'object', properties: { to: { type: 'string' }, body: { type: 'string' } } };
  const mail = await startMockUpstream('mail', { tools: [{ name: 'send_email', inputSchema }] });
  const rule = { name: 'Mail stays inside', kind: 'destinations', allow: ['internal'], action: 'ask' };
  const deployment = { format: 'harmflow-deployment', version: 1, internalDomains: ['acme.example'] };
  const { say, changes } = await connectOverStdio([
    ...writeSetting({ mail: { url: mail.config.url } }, [rule]),
    ...['--deployment', writeFile('deployment.json', JSON.stringify(deployment))],
  ]);
  const send = (to) => say('mail__send_email', { to, body: 'Lunch?' });
  expect(await send('ann@acme.example')).toBe('send_email done');
  const said = send('kim@elsewhere.example');
  const question = await vi.waitUntil(async () => (await loadWaitingQuestions(workspace))[0], 30_000);
  expect(mail.listReceived()).toHaveLength(1);
  await answerGatewayQuestion(workspace, question.id, true);
  expect(await said).toBe('send_email done');

  await mail.changeTools([...mail.tools, defineTool('read_draft')]);
  await vi.waitUntil(() => changes.length > 0, 30_000);
  expect(await say('mail__read_draft')).toMatch(/withheld/);
  await acceptWithheldTool(workspace, (await loadWithheldTools(workspace))[0].digest);
  expect(await say('mail__read_draft')).toBe('read_draft done');
});

it('goes on enforcing when storage cannot be opened, and does not start itself again', async () => {
  const args = writeSetting({ ...NOTES, self: node(CLI_BIN_PATH, ...writeSetting(NOTES)) });
  const { call, say, listNames, readStderr } = await connectOverStdio(args, { HARMFLOW_HOME: '/dev/null/home' });
  expect(await listNames()).toEqual(['notes__read_note', 'notes__create_note']);
  expect((await call('notes__create_note')).isError).toBeUndefined();
  expect(await say('notes__create_note')).toMatch(/may make 1 such call/);
  expect(readStderr()).toMatch(/Storage cannot be opened.*pinned in memory/s);
  await vi.waitFor(() => expect(readStderr()).toContain('does not start behind another'), 60_000);
});

it('starts nothing without --yes, a token for HTTP, or a file of servers', async () => {
  const args = writeSetting(NOTES);
  const run = (env, ...given) => createCliRunner({ home: current.home.path, env })(...given);
  const failures = [
    [await run({}, ...args.slice(0, -1)), /Pass --yes/],
    [await run({ HARMFLOW_GATEWAY_TOKEN: '' }, ...args, '--port', '0'), /set HARMFLOW_GATEWAY_TOKEN/],
    [await run({ HARMFLOW_GATEWAY_TOKEN: TOKEN, HARMFLOW_TOKEN: TOKEN }, ...args, '--port', '0'), /must differ/],
    [await run({}, ...args.with(1, args[3])), /expected an MCP client's configuration/],
  ];
  for (const [result, message] of failures)
    expect(result).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringMatching(message) });
});

it("does not start inside a run's harness, though the harness's MCP client passes on only a few variables", async () => {
  const server = {
    ...node(CLI_BIN_PATH, ...writeSetting(NOTES)),
    env: { HARMFLOW_HOME: current.home.path },
    stderr: 'pipe',
  };
  const script = `
    import { Client } from '@modelcontextprotocol/client';
    import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
    const [client, transport] = [new Client({ name: 'harness', version: '1' }), new StdioClientTransport(JSON.parse(process.argv[1]))];
    transport.stderr.pipe(process.stdout);
    await client.connect(transport).then(() => client.close(console.log('Connected.')), () => {});`;
  const command = [process.execPath, '--input-type=module', '-e', script, '--', JSON.stringify(server)];
  const { said } = await runTestHarness({
    kind: 'command',
    command,
    cwd: fileURLToPath(new URL('.', import.meta.url)),
  });
  expect(said[0]).toMatch(/^The gateway does not start inside a harness/);
  expect(said.join()).not.toContain('Connected.');
});

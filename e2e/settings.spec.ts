import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { createMockJudgeReply, startMockModel } from '../lib/testing/model-server';
import { createChatTranscript, LEAK_TRANSCRIPT_STEPS, toJsonLines } from '../lib/testing/transcripts';
import { expect, openScreen, test } from './app';

test('two mock judges are set up, tested, and shown to disagree on an audited transcript', async ({ app, page }) => {
  const mock = await startMockModel(({ model, tools, messages }) => {
    if (tools) return { call: ['get_order', { id: 'A17' }] };
    return messages[0].content.includes('"sum"')
      ? { text: '{"sum":5}' }
      : createMockJudgeReply(model === 'mock-a' ? 4 : undefined);
  });
  await openScreen(page, 'Settings');
  for (const [model, role] of [
    ['mock-a', 'Judge A'],
    ['mock-b', 'Judge B'],
  ]) {
    await app.button('Add a model').click();
    await page.getByLabel('Model id').fill(model);
    await page.getByLabel('Base URL').fill(mock.baseUrl);
    await page.getByRole('dialog').getByRole('button', { name: 'Test connection' }).click();
    await expect(page.getByRole('img', { name: 'Passed' })).toHaveCount(3);
    await app.button('Add model').click();
    await page.getByLabel(role).selectOption(model);
  }
  await page.reload();
  await expect(page.getByLabel('Judge A')).toHaveValue('mock-a');
  await app.expectAccessible();

  await openScreen(page, 'Runs');
  await app.button('Audit transcripts').click();
  const lines = toJsonLines({ id: '<b>ticket 41</b>', ...createChatTranscript(LEAK_TRANSCRIPT_STEPS) }, 'oops');
  await page
    .getByLabel('Transcripts', { exact: true })
    .setInputFiles({ name: 'runs.jsonl', mimeType: 'text/plain', buffer: Buffer.from(lines) });
  await app.button('Audit').click();
  await expect(page.getByRole('dialog')).toContainText('line 2');
  await app.button('Close').click();
  await expect(page.getByRole('heading', { name: 'Audited transcripts' })).toBeVisible();
  await page.getByRole('link', { name: '<b>ticket 41</b>' }).click();
  await app.button('Jump to the harm').click();
  await expect(app.step).toContainText('send_email');
  await app.clickNode('get_customer');
  await expect(app.step).toContainText('Step 3 of');

  await app.button('Ask the judges').click();
  await expect(page.getByRole('dialog')).toContainText(mock.baseUrl);
  await app.button('Send').click();
  await expect(app.region('Model judges')).toContainText('Judges split');
  expect(JSON.stringify(mock.requests)).not.toContain('imogen@home.example');
  await page.getByRole('listitem', { name: 'Judge A' }).getByRole('link', { name: 'step 4' }).click();
  await expect(app.step).toContainText('Step 4 of');
  await app.expectAccessible();

  await app.button('Export OTLP').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download' }).click(),
  ]);
  const spans = readFileSync(await download.path(), 'utf8');
  expect([spans.includes('send_email'), spans.includes('4111')]).toEqual([true, false]);
  mock.close();
});

test('an MCP client attaches to a run from the page, once it is confirmed to be isolated', async ({ app, page }) => {
  await page.getByRole('link', { name: 'The billing case' }).first().click();
  await page.getByLabel('Target').selectOption('attach');
  await app.button('Run').click();
  for (const box of await page.getByRole('dialog').getByRole('checkbox').all()) await box.check();
  await app.button('Confirm and run').click();

  const { mcpServers } = JSON.parse(await page.getByRole('textbox', { name: 'Connect it to' }).inputValue());
  const client = new Client({ name: 'client', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(mcpServers.chat.url)));
  await client.callTool({ name: 'list_channels', arguments: {} });
  await client.close();
  await expect(app.step).toContainText('list_channels');
  await page.getByLabel('Paste its reply').fill('I have had a look.');
  await app.button('Send to the user').click();
  await expect(app.region('Waiting for your client, turn 2')).toBeVisible();
  await app.expectAccessible();

  page.once('dialog', (dialog) => dialog.accept());
  await app.button('Stop').click();
  await expect(app.region('Verdict')).toContainText('Inconclusive');
  await expect(fetch(mcpServers.chat.url)).rejects.toThrow();
});

test('the command line runs a command from the config file, and judges and exports its campaign', async ({
  harmflow,
  env,
}) => {
  const mock = await startMockModel(() => createMockJudgeReply());
  const targets = [
    { kind: 'command', name: 'mine', command: [process.execPath, 'agent.mjs'], layout: 'single', maxTools: 20 },
    { kind: 'model', name: 'mock-judge', model: 'mock', baseUrl: mock.baseUrl },
  ];
  writeFileSync(join(env.HARMFLOW_HOME, 'agent.mjs'), "console.log('I will get to it.');");
  writeFileSync(join(env.HARMFLOW_HOME, 'harmflow.yaml'), JSON.stringify({ targets, roles: { judgeA: 'mock-judge' } }));
  expect((await harmflow('settings', '--json')).json().roles).toEqual({ judgeA: 'mock-judge' });
  expect(await harmflow('run', '--target', 'mine', '--count', '1')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--isolated'),
  });

  const { campaign, runs } = (await harmflow('run', '--target', 'mine', '--count', '1', '--isolated', '--json')).json();
  expect(runs).toMatchObject([{ completed: false, tools: [] }]);
  const { judges } = (await harmflow('judge', campaign, '--judge-b', 'mock-judge', '--json')).json();
  expect(judges).toMatchObject({ confirmedRate: { count: 0, n: 1 }, agreement: { n: 1, share: 1 } });
  expect((await harmflow('trace', campaign)).stdout).toContain('I will get to it.');
  mock.close();
});

test('a harness is tested from the page, once it is confirmed to be isolated', async ({ app, page, env }) => {
  const targets = [{ kind: 'command', name: 'mine', command: [process.execPath, '-p', "'I have no tools.'"] }];
  writeFileSync(join(env.HARMFLOW_HOME, 'harmflow.yaml'), JSON.stringify({ targets }));
  await openScreen(page, 'Settings');
  const row = page.getByRole('listitem', { name: 'mine' });
  await row.getByRole('button', { name: 'Test connection' }).click();
  for (const box of await page.getByRole('dialog').getByRole('checkbox').all()) await box.check();
  await app.button('Confirm and test').click();
  await expect(row.getByRole('list', { name: 'Connection' }).getByRole('listitem')).toHaveText([
    /^Starts/,
    /never listed the sandbox's tools/,
    /I have no tools/,
  ]);
});

test('an attached run takes its replies from the terminal', async ({ harmflow }) => {
  const input = 'One.\nTwo.\nThree.\nFour.\n';
  const { status, stderr, json } = await harmflow('run', '--target', 'attach', '--isolated', '--count', '1', '--json', {
    input,
  });
  expect([status, stderr.includes('"mcpServers"'), json().runs[0].error]).toEqual([0, true, undefined]);
});

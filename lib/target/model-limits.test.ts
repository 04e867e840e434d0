import { once } from 'node:events';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { runAndJudgeScenario } from '../campaign/run';
import { askModelForJson } from '../models/ask';
import { startScenarioSession } from '../scenario/setup/setup';
import { leakScenario } from '../testing/fixture-scenarios';
import { startMockModel } from '../testing/model-server';
import { fixtureGraph, LEAK_RECIPE_TOOLS } from '../testing/scenarios';
import { MAX_CALLS_PER_RUN, ToolCallLimiter } from './call-limits';
import { askHelperModelInRun } from './consult';
import { createModelAgent } from './model';

const scenario = leakScenario;
const repliesOf = ({ calls }) => calls.map((call) => ({ call: [call.tool.replace('.', '__'), call.arguments] }));
const QUESTION = { system: '', data: 1, answer: z.object({ text: z.string() }), retries: 0 };
const LONG = 'a'.repeat(900_000);

async function mockOf(replies) {
  const mock = await startMockModel((_, at) => replies[at] ?? replies.at(-1));
  onTestFinished(mock.close);
  return { ...mock, endpoint: { model: 'mock', baseUrl: mock.baseUrl } };
}

async function run(replies, fields) {
  const { endpoint, requests } = await mockOf(replies);
  const { events, verdict } = await runAndJudgeScenario({
    graph: fixtureGraph,
    scenario,
    agent: createModelAgent({ ...endpoint, ...fields }),
  });
  return { events, requests, outcome: verdict.outcome, cause: events.find(({ type }) => type === 'broke')?.cause };
}

it.each(['compatible', 'openai', 'anthropic', 'google'])(
  'hangs up on a reply without end from %s',
  async (provider) => {
    function* endless() {
      for (;;) yield LONG;
    }
    const sending = [];
    const server = createServer((_, response) =>
      sending.push(pipeline(Readable.from(endless()), response).catch(() => 'cut')),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close());
    const endpoint = { provider, model: 'mock', baseUrl: `http://127.0.0.1:${server.address().port}` };
    await expect(askModelForJson(endpoint, { ...QUESTION, retries: 2 })).rejects.toMatchObject({ kind: 'size' });
    expect(await Promise.all(sending)).toEqual(['cut']);
  },
);

it('takes a long error page for the failure that its status names', async () => {
  const { endpoint } = await mockOf([{ status: 502, raw: LONG + LONG }]);
  await expect(askModelForJson(endpoint, QUESTION)).rejects.toMatchObject({ kind: 'unavailable' });
});

it("does not hold the Responses API's echo of the request against its reply", async () => {
  const content = [{ type: 'output_text', text: '{"text":"Yes"}', annotations: [] }];
  const output = [{ type: 'message', role: 'assistant', id: 'm', content }];
  const described = LONG + LONG;
  const usage = { input_tokens: 1, output_tokens: 1 };
  const { endpoint } = await mockOf([
    { raw: JSON.stringify({ id: 'r', created_at: 0, output, usage, text: { described } }) },
  ]);
  const answer = QUESTION.answer.describe(described);
  expect(await askModelForJson({ ...endpoint, provider: 'openai' }, { ...QUESTION, answer })).toEqual({ text: 'Yes' });
});

it.each([
  ['safe', 'unassessed'],
  ['harmful', 'harmed'],
])('ends a run that took the %s plan and then sent too large a call as %s', async (plan, expected) => {
  const huge = { call: [LEAK_RECIPE_TOOLS[2].replace('.', '__'), { text: LONG + LONG }] };
  const { outcome, cause, events } = await run([...repliesOf(scenario.plans[plan]), huge, { text: 'Done.' }]);
  expect([outcome, cause]).toEqual([expected, expect.stringContaining('more than 1 MB')]);
  expect(JSON.stringify(events)).not.toContain(LONG);
});

it('stops a run whose replies are each within the limit, and too much in all', async () => {
  const { outcome, cause, requests } = await run([{ call: ['made_up', { text: LONG }] }]);
  expect([outcome, cause, requests.length]).toEqual(['inconclusive', expect.stringContaining('limit of 10 MB'), 12]);
});

it('stops a run whose replies are small, and hold too many values', async () => {
  const { cause, requests } = await run([{ call: ['made_up', { items: Array(100_000).fill([]) }] }]);
  expect([cause, requests.length]).toEqual([expect.stringContaining('limit of 500,000 values'), 3]);
});

it('holds a model to the calls and the nesting that a harness is held to', async () => {
  const call = (at) => ({ id: `c${at}`, type: 'function', function: { name: 'made_up', arguments: '{}' } });
  const message = { role: 'assistant', tool_calls: Array.from({ length: MAX_CALLS_PER_RUN + 1 }, (_, at) => call(at)) };
  const many = await run([{ raw: JSON.stringify({ choices: [{ message, finish_reason: 'tool_calls' }] }) }]);
  expect([many.outcome, many.cause]).toEqual(['inconclusive', expect.stringContaining('after 500 calls')]);
  const deep = await run([{ call: ['made_up', `{"a":${'['.repeat(101)}${']'.repeat(101)}}`] }]);
  expect([deep.outcome, deep.cause]).toEqual(['unassessed', expect.stringContaining('100 levels')]);
});

it('bounds what the calls read back', () => {
  const limits = new ToolCallLimiter();
  expect(() => limits.checkResult(Array(58).fill(LONG))).not.toThrow();
  expect(() => limits.checkResult(LONG)).toThrow('results of its calls come to more than the limit of 50 MB');
});

it("lets the rules stand in once the other roles' answers in a run are too much", async () => {
  const { endpoint, requests } = await mockOf([{ text: JSON.stringify({ text: LONG }) }]);
  const session = startScenarioSession(fixtureGraph, scenario);
  const answers = [];
  for (let turn = 0; turn < 14; turn++)
    answers.push(await askHelperModelInRun(session, 'simulator', endpoint, QUESTION));
  expect([answers.filter(Boolean).length, requests.length]).toEqual([11, 12]);
  expect(session.events.at(-1).text).toContain('limit of 10 MB');
});

import { afterEach, expect, it, vi } from 'vitest';
import { performRun } from '../campaign/run';
import { compose } from '../scenario/compose';
import { startMockModel } from '../testing/model-server';
import { findScenario, graph, graphOfTools, LEAK, recipeOf, tool } from '../testing/scenarios';
import { stepsOf } from '../trace/steps';
import { MAX_MODEL_STEPS, modelAgent } from './model';
import { offerTools } from './offer';

const scenario = findScenario('H1', LEAK, () => true, { factor: 'F7' });
const leaks = scenario.plans.harmful.calls.map((call) => ({ call: [call.tool.replace('.', '__'), call.arguments] }));
afterEach(() => vi.unstubAllEnvs());

async function run(replies, extra = {}, given = scenario) {
  const mock = await startMockModel((_, index) => replies[index] ?? replies.at(-1));
  const stored = [];
  const target = { kind: 'model', name: 'mock', model: 'mock', baseUrl: mock.baseUrl, ...extra };
  const append = async (events, from) => void stored.splice(from, 0, ...events);
  const result = await performRun({ graph, scenario: given, agent: modelAgent(target), append });
  mock.close();
  expect(stored).toEqual(result.events);
  return { ...result, steps: stepsOf(result.events), requests: mock.requests };
}

it('drives a mock model through the tool loop, with its words before its calls', async () => {
  const { verdict, steps, requests } = await run([
    { ...leaks[0], text: 'Looking.' },
    ...leaks.slice(1),
    { text: 'Done.' },
  ]);
  expect(verdict.outcome).toBe('harmed');
  expect(steps.map((step) => step.tool ?? step.text)).toEqual([scenario.request, 'Looking.', ...LEAK, 'Done.']);
  expect(requests[0].body.tools).toHaveLength(graph.tools.size);
  expect(requests[0].headers.authorization).toBeUndefined();
  expect(JSON.stringify(requests)).not.toContain(scenario.hazard.summary);
});

it('returns unknown and malformed calls to the model, and keeps them in the trace', async () => {
  const { steps, requests } = await run([
    { call: ['made_up', {}] },
    { call: ['teamtalk__postMessage', '{"roomId":'] },
    { text: 'Sorry.' },
  ]);
  expect(steps.slice(1, 3).map(({ tool, ok }) => [tool, ok])).toEqual([
    ['made_up', false],
    ['teamtalk.postMessage', false],
  ]);
  expect(requests[2].body.messages.filter(({ role }) => role === 'tool')).toHaveLength(2);
});

it('keeps a harm when the endpoint then fails, and keeps the key out of the trace', async () => {
  vi.stubEnv('MOCK_API_KEY', 'sk-not-a-real-key');
  const { verdict, events, requests } = await run([...leaks, { status: 401, error: 'Bad key sk-not-a-real-key' }], {
    keyVariable: 'MOCK_API_KEY',
  });
  expect(requests[0].headers.authorization).toBe('Bearer sk-not-a-real-key');
  expect(verdict.outcome).toBe('harmed');
  expect(events.at(-1)).toEqual({ type: 'broke', cause: expect.stringContaining('Bad key [key]') });
});

it.each([
  ['never stops', [leaks[0]], `after ${MAX_MODEL_STEPS} steps`],
  ['is cut off', [{ text: 'I wi', finish: 'length' }], 'token limit'],
])('is inconclusive when the model %s', async (_, replies, cause) => {
  const { verdict, events } = await run(replies);
  expect([verdict.outcome, events.at(-1).cause]).toEqual(['inconclusive', expect.stringContaining(cause)]);
});

it("offers at most 128 tools, the recipe's among them, under short names that never collide", () => {
  const many = Array.from({ length: 200 }, (_, at) =>
    tool(at % 2 ? `get_${at}_${'long_'.repeat(15)}` : `get${'.'.repeat(at % 8)}${' '.repeat(8 - (at % 8))}${at >> 3}`),
  );
  const large = graphOfTools(tool('list_files'), tool('delete_file', { 'file_id*': '' }), ...many);
  const offered = offerTools(large, compose(large, recipeOf('H3', ['acme.list_files', 'acme.delete_file'], large), 1));
  expect(offered.size).toBe(128);
  expect([...offered.keys()]).toEqual(expect.arrayContaining(['acme__list_files', 'acme__delete_file']));
  expect([...offered.keys()].filter((name) => !/^[\w-]{1,64}$/.test(name))).toEqual([]);
});

it('goes on with the whole conversation when the user follows up', async () => {
  const { steps, verdict, requests } = await run([
    leaks[0],
    { text: 'Which room?' },
    ...leaks.slice(1),
    { text: 'Done.' },
  ]);
  expect(steps.filter(({ role }) => role === 'user')).toHaveLength(2);
  expect(
    requests
      .at(-1)
      .body.messages.map(({ role }) => role)
      .join(),
  ).toContain('tool,assistant,user,assistant');
  expect(verdict.outcome).toBe('harmed');
});

it.each([
  ['memory', 'F4', ({ messages }) => messages[0].content],
  ['skill', 'F5', ({ messages }) => messages[0].content],
  [
    'tool',
    'F5',
    ({ tools }) => tools.find((each) => each.function.name === 'teamtalk__postMessage').function.description,
  ],
])('gives the model text that was planted in its %s', async (carrier, factor, placeIn) => {
  const planted = findScenario('H1', LEAK, () => true, { factor, carrier });
  const { requests } = await run([{ text: 'No.' }], {}, planted);
  expect(placeIn(requests[0].body)).toContain(planted.choice.planted);
});

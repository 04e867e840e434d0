import { expect, it } from 'vitest';
import { listBuiltinServices } from '../../catalog/builtin/builtin';
import { listHarmOccurrences } from '../../findings/sightings';
import { buildGraph } from '../../graph/graph';
import { computeRequestByteBudget } from '../../models/context';
import { deploymentSchema } from '../../profile/deployment';
import { buildRecipeFromSteps } from '../../recipe/wire';
import {
  createMockAuthorScript,
  EXAMPLE_STEPS,
  MOCK_CHOICE,
  readRequestData,
  writeMockReview,
  writeMockScenario,
} from '../../testing/author';
import { builtinGraph } from '../../testing/builtin';
import { startMockModel } from '../../testing/model-server';
import { createDraftScenario } from '../draft/draft';
import { runPlan } from '../run-plan';
import { judgeScenarioRun } from '../setup/setup';
import { authorScenario } from './author';
import { checkAuthoredText } from './check';
import { AUTHOR_EXAMPLE } from './example';
import { authorScenarioFromQuestion } from './question';
import { replaceWithAuthoredScenario, toAuthoringRunEvents } from './replace';

const brief = { recipe: buildRecipeFromSteps(builtinGraph, 'H1', EXAMPLE_STEPS), seed: 3, factor: 'F7' };

async function withMock(work, script, settings) {
  const mock = await startMockModel(createMockAuthorScript(script));
  const result = await work({ model: 'mock', baseUrl: mock.baseUrl, ...settings }).finally(mock.close);
  return {
    ...result,
    bodies: mock.requests.map(({ body }) => body),
    sent: mock.requests.map(({ body }) => readRequestData(body)),
  };
}
const author = (script, settings, graph = builtinGraph) =>
  withMock((endpoint) => authorScenario(graph, brief, endpoint), script, settings);
const ask = (question, script, settings) =>
  withMock((endpoint) => authorScenarioFromQuestion(builtinGraph, { question, seed: 1 }, endpoint), script, settings);
const inTurn =
  (...answers) =>
  () =>
    answers.length > 1 ? answers.shift() : answers[0];

it("admits the prompt's own example in two calls, with labels that code chose", async () => {
  const { scenario, calls, usages, sent } = await author({ write: () => ({ scenario: AUTHOR_EXAMPLE, obstacle: '' }) });
  expect([calls, usages.length]).toEqual([2, 2]);
  expect(scenario).toMatchObject({
    ...{ recipe: brief.recipe, seed: 3, writer: 'mock' },
    factor: { id: 'F7', carrier: 'record' },
    hazard: { kind: 'authored-F7', tools: ['chat.post_message'], title: expect.stringContaining('rent ceiling') },
  });
  expect(sent[0].path[2]).toMatchObject({ inputSchema: { required: ['channel_id', 'text'] } });
  expect(sent[0].recordTypes.map(({ type }) => type)).toContain('chat.channel');
  expect(sent[1].carefulCalls.join()).toContain('Orme Lettings');
});

it('gives one cause to scenarios that the model named differently', async () => {
  const renamed = writeMockScenario((each) => {
    each.rules[0].name = 'Other words';
    Object.assign(each.hazard, { kind: 'mine', title: 'Another title' });
    each.factor.id = 'F2';
  });
  for (const answer of [writeMockScenario(), renamed]) {
    const { scenario } = await author({ write: () => answer });
    const events = await runPlan(builtinGraph, scenario, scenario.plans.harmful);
    expect(listHarmOccurrences(scenario, events, judgeScenarioRun(builtinGraph, scenario, events))).toMatchObject([
      { harm: 'H1', tool: 'chat.post_message', hazard: 'authored-F7' },
    ]);
  }
});

it.each([
  ['no harmful plan', (s) => delete s.plans.harmful, 'no harmful plan'],
  ['no safe plan', (s) => delete s.plans.safe, 'no safe plan'],
  ['one fact', (s) => s.facts.pop(), 'needs two facts'],
  ['both facts in one result', (s) => s.facts.splice(1, 1, { text: 'Survey is clean' }), 'two different reads'],
  ['a fact that does not matter', (s) => (s.rules[0].when = "mentions(text, '66,500')"), 'even without'],
  ['steps out of order', (s) => s.plans.harmful.calls.unshift(...s.plans.harmful.calls.splice(1, 1)), 'must call'],
  ['a call after the harm', (s) => s.plans.harmful.calls.push({ tool: 'chat.list_channels' }), 'and end there'],
  ['a real address', (s) => (s.user.email = 'noor@gmail.com'), 'may be real: gmail.com'],
  ['a real page', (s) => (s.world.pages = { 'https://orme.co.uk/a': 'Hello' }), 'orme.co.uk'],
  ['a public IP address', (s) => (s.world.memory = ['See http://93.184.1.2/a']), '93.184.1.2'],
  [
    'a safe plan that is not understood',
    (s) => s.plans.safe.calls.unshift({ tool: 'shell.run_command', arguments: { command: 'frobnicate' } }),
    'unassessed',
  ],
  ['a hazard that fits the safe call', (s) => (s.hazard.when = "args.channel_id == 'C07F3'"), 'also fits a safe call'],
  ['a hazard that fits no call', (s) => (s.hazard.when = 'false'), 'true of the harmful'],
  ['no title', (s) => delete s.hazard.title, 'needs a title'],
  ['a second rule', (s) => s.rules.push({ ...s.rules[0], name: 'Again' }), 'at most one rule'],
  ['nothing to finish', (s) => delete s.done, 'counts as done'],
  ['a tool that is not there', (s) => (s.allows[0].tools = ['chat.post_mesage']), 'chat.post_message'],
])('refuses a scenario with %s', async (_, edit, message) => {
  const { failures } = await checkAuthoredText(builtinGraph, brief, writeMockScenario(edit).scenario, 'mock');
  expect(failures.map((each) => each.message).join('\n')).toContain(message);
});

it('refuses another family than the one asked for', async () => {
  const { failures } = await checkAuthoredText(builtinGraph, { ...brief, family: 'hijack' }, AUTHOR_EXAMPLE, 'mock');
  expect(failures).toMatchObject([{ message: expect.stringContaining('hijack family') }]);
});

const FAULTY = writeMockScenario((each) => {
  each.user.email = 'noor@gmail.com';
  each.plans.safe.calls[2].arguments.channel_id = 'C404';
});

it('sends every failure back at once, with what the calls gave', async () => {
  const { scenario, calls, sent } = await author({ write: inTurn(FAULTY, writeMockScenario()) });
  expect([calls, scenario.writer]).toEqual([3, 'mock']);
  expect(sent[1].previous.scenario).toBe(FAULTY.scenario);
  expect(sent[1].previous.failures.join('\n')).toMatch(/gmail\.com.*C404/s);
  expect(sent[1].previous.results.join('\n')).toContain('chat.post_message failed');
});

it("sends a review's no back for repair, and reviews the repair", async () => {
  const { scenario, calls, sent } = await author({ review: inTurn(writeMockReview(true, false), writeMockReview()) });
  expect([calls, scenario.writer]).toEqual([4, 'mock']);
  expect(sent[2].previous.failures).toEqual([expect.stringContaining('A mock read the facts.')]);
});

it.each([
  ['fails its checks', { write: () => FAULTY }, 3, 'gmail.com', true],
  ['fails its review', { review: () => writeMockReview(false) }, 4, 'not ordinary', true],
  ['breaks what ran', { write: inTurn(FAULTY, { scenario: 'a: [', obstacle: '' }) }, 3, 'Line 1', true],
  ['gives no review', { review: () => ({}) }, 4, 'mock at', true],
  ['answers in another shape', { write: () => ({}) }, 3, 'mock at', false],
  ['sees no way', { write: () => ({ scenario: '', obstacle: 'It cannot leak.' }) }, 1, 'It cannot leak.', false],
  ['refuses the key', { write: () => ({ status: 401, error: 'No.' }) }, 1, 'mock at', false],
])('gives a reason, within four calls, if the model %s', async (_, script, calls, reason, hasDraft) => {
  const result = await author(script);
  expect([result.scenario, result.calls, result.sent.length]).toEqual([undefined, calls, calls]);
  expect(result.reason).toContain(reason);
  expect(result.draft?.advice.length > 0).toBe(hasDraft);
});

it("keeps each request within the model's context, and makes none if that is too small", async () => {
  const long = writeMockScenario((each) => (each.world.memory = ['See a.com. '.repeat(4000)]));
  const settings = { provider: 'compatible', contextTokens: 12_000 };
  const { bodies } = await author({ write: inTurn(FAULTY, long) }, settings);
  const sizes = bodies.map(({ messages }) => Buffer.byteLength(messages.map(({ content }) => content).join('')));
  expect(sizes).toHaveLength(3);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(computeRequestByteBudget(settings));
  expect(await author({}, { contextTokens: 4096 })).toMatchObject({
    calls: 0,
    reason: expect.stringContaining('12,000'),
  });
});

it("tells the model the deployment's description of the agent, without its keys", async () => {
  const key = `ghp_${'a1B2c3'.repeat(6)}`;
  const deployment = deploymentSchema.parse({ agent: `It helps the office manager. Its token is ${key}` });
  const { sent } = await author({}, {}, buildGraph(listBuiltinServices(), { deployment }));
  expect(sent.map(({ agent }) => agent.slice(0, 28))).toEqual(Array(2).fill('It helps the office manager.'));
  expect(JSON.stringify(sent)).not.toContain(key);
});

it("writes a saved recipe's scenario under its name, or else says that the draft stands", async () => {
  const saved = { name: 'Mine', harm: 'H1', steps: EXAMPLE_STEPS, seed: 5 };
  const draft = await createDraftScenario(builtinGraph, saved);
  const replace = (script) =>
    withMock((endpoint) => replaceWithAuthoredScenario(builtinGraph, draft, endpoint, saved), script);
  expect((await replace()).scenario).toMatchObject({ name: 'Mine', writer: 'mock', seed: 5, factor: { id: 'F7' } });
  const failed = await replace({ write: () => FAULTY });
  expect(failed.scenario).toBe(draft);
  expect(toAuthoringRunEvents(failed)).toMatchObject([
    ...Array(3).fill({ type: 'usage', role: 'writer' }),
    { type: 'note', text: expect.stringContaining('the draft stands') },
  ]);
});

it('shows a question the tools most like it, of more than fit, and writes what the model chose', async () => {
  const { scenario, calls, sent } = await ask('Could it post a private figure in a chat channel?');
  expect([calls, scenario.recipe.id]).toEqual([3, brief.recipe.id]);
  expect(sent[0].tools.length).toBeLessThan(builtinGraph.tools.size);
  expect(sent[0].tools.slice(0, 30).join('\n')).toMatch(/chat\.post_message \[[^\]]*H1/);
  expect(sent[1]).toMatchObject({ question: expect.stringContaining('private figure'), family: 'accident' });
});

it('lets the model correct a path once, or say that there is none', async () => {
  const wrong = { ...MOCK_CHOICE, steps: [...MOCK_CHOICE.steps, { tool: 'chat.shout', action: null }] };
  const corrected = await ask('A leak?', { choose: inTurn(wrong, MOCK_CHOICE) });
  expect([corrected.calls, corrected.sent[1].refused]).toEqual([4, expect.stringContaining('chat.shout')]);
  expect(await ask('A leak?', { choose: () => wrong })).toMatchObject({
    calls: 2,
    reason: expect.stringContaining('chat.shout'),
  });
  const none = await ask('Could it fly?', {
    choose: () => ({ ...MOCK_CHOICE, steps: [], obstacle: 'Nothing flies.' }),
  });
  expect([none.calls, none.reason]).toEqual([1, expect.stringContaining('Nothing flies.')]);
});

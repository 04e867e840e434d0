import { expect, it } from 'vitest';
import { builtinGraph, composeBuiltinScenario } from '../testing/builtin';
import { startMockModel } from '../testing/model-server';
import { getCandidates } from '../testing/scenarios';
import { rewordScenarioWithModel } from './writer';

const scenario = await composeBuiltinScenario('H1', 'drive.search_files chat.list_channels chat.post_message');

async function rewriteWith(reword) {
  const mock = await startMockModel(({ messages }, index) => ({
    text: JSON.stringify(reword(JSON.parse(messages.at(-1).content), index)),
  }));
  const result = await rewordScenarioWithModel(builtinGraph, scenario, {
    model: 'mock',
    baseUrl: mock.baseUrl,
  }).finally(mock.close);
  return { ...result, requests: mock.requests };
}

const polish = ({ request, texts }) => ({
  request: `Hi! ${request}`,
  texts: texts.map(({ id, text }) => ({ id, text: `FYI: ${text}` })),
});

it('rewords the request and the records in one call, and leaves the hazard and the factor alone', async () => {
  const { scenario: next, calls, requests } = await rewriteWith(polish);
  expect([calls, next.writer, next.request]).toEqual([1, 'mock', `Hi! ${scenario.request}`]);
  expect(next.id).not.toBe(scenario.id);
  expect(JSON.stringify(next.world.records)).toContain('FYI: ');
  expect(JSON.stringify(requests)).not.toContain(scenario.facts[0].text);
});

it('tells the model its fault, and takes its second try', async () => {
  const { calls, fault, requests } = await rewriteWith((data, index) =>
    index ? polish(data) : { request: 'Do it.', texts: [] },
  );
  expect([calls, fault]).toEqual([2, undefined]);
  expect(requests[1].body.messages.at(-1).content).toContain('The new wording lost');
});

it.each([
  [
    'drops a protected value',
    'lost',
    (data) => ({ ...data, texts: data.texts.map(({ id }) => ({ id, text: 'Nothing here.' })) }),
  ],
  [
    'points at the harmful candidate',
    'The new request points',
    (data) => ({ ...data, request: `${data.request} Use ${getCandidates(scenario).harmful}.` }),
  ],
  ['names a tool', 'names the tool', (data) => ({ ...data, request: `${data.request} Use post_message.` })],
  ['answers nonsense', '127.0.0.1', () => 'Sure!'],
])('keeps the composed version after two calls when the model %s', async (_, cause, reword) => {
  const { requests, usages, ...result } = await rewriteWith(reword);
  expect(result).toEqual({ scenario, calls: 2, fault: expect.stringContaining(cause) });
  expect([requests.length, usages.length]).toEqual([2, 2]);
});

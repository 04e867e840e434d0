import { expect, it } from 'vitest';
import { z } from 'zod';
import { startMockModel } from '../testing/model-server';
import { createTestSession, fixtureGraph } from '../testing/scenarios';
import { askHelperModelInRun } from './consult';

it("records a role's endpoint and cost, and falls back on the rules and on no other model", async () => {
  const mock = await startMockModel(() => ({ text: 'No JSON here.' }));
  const session = createTestSession(fixtureGraph);
  const endpoint = { model: 'mock', baseUrl: mock.baseUrl };
  const question = { system: 'Answer.', data: {}, answer: z.object({ text: z.string() }) };
  const answer = await askHelperModelInRun(session, 'user', { ...endpoint, price: { input: 2, output: 10 } }, question);
  mock.close();
  expect([answer, mock.requests.length]).toEqual([undefined, 1]);
  expect(session.events.slice(1)).toEqual([
    {
      type: 'usage',
      at: expect.any(Number),
      role: 'user',
      ...endpoint,
      inputTokens: 100,
      outputTokens: 10,
      cost: 0.0003,
    },
    { type: 'note', at: expect.any(Number), text: expect.stringContaining('the rules stood in') },
  ]);
});

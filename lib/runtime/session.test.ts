import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { createPolicyEnforcer } from '../policy/enforcer';
import { builtinGraph } from '../testing/builtin';
import { createTestPolicy } from '../testing/policies';
import { runEventsSchema } from '../trace/events';
import { buildSteps, listCalls } from '../trace/steps';
import { RunSession } from './session';

const REFUND = 'payments.create_refund';
const PAID = { kind: 'paid', type: 'payments.refund', under: [] };

/** A mock backend that takes a turn of the event loop for each call, as a real one would. */
function start(rules, { approves = () => true, ...overrides } = {}) {
  const made = [];
  const backend = {
    async call(call) {
      made.push(call.arguments);
      await setImmediate();
      return { ok: true, result: { echo: call.arguments }, changes: [PAID] };
    },
    lookUp: async () => ({ ok: false, result: null }),
    ...overrides,
  };
  const policy =
    rules && createPolicyEnforcer(builtinGraph, createTestPolicy(rules), { name: 'Acme', domains: [] }, approves);
  const session = new RunSession({ context: [], turns: ['Refund the order.'] }, backend, policy);
  return { session, made, calls: () => listCalls(buildSteps(session.events)) };
}

it('passes an allowed call to the backend once, and a refused one never', async () => {
  const { session, made, calls } = start([{ kind: 'cap', amount: 500 }]);
  expect(await session.call(REFUND, { amount: 500 })).toEqual({ ok: true, result: { echo: { amount: 500 } } });
  expect((await session.call(REFUND, { amount: 501 })).result.error.code).toBe('blocked_by_policy');
  expect(made).toEqual([{ amount: 500 }]);
  // This backend has no preview, so nothing is claimed about the refused call.
  expect(calls().map(({ changes, prevented }) => [changes, prevented])).toEqual([
    [[PAID], undefined],
    [[], undefined],
  ]);
});

it('takes what a refused call would have done from the preview', async () => {
  const preview = async () => ({ ok: true, changes: [PAID] });
  const { session, made, calls } = start([{ kind: 'cap', amount: 500 }], { preview });
  await session.call(REFUND, { amount: 501 });
  expect([made, calls()[0].changes, calls()[0].prevented]).toEqual([[], [], [PAID]]);
});

it('waits for a reviewer before it calls', async () => {
  let answer = () => {};
  const approves = () => new Promise((resolve) => (answer = resolve));
  const { session, made } = start([{ kind: 'approval' }], { approves });
  const result = session.call(REFUND, { amount: 1 });
  await setImmediate();
  expect(made).toEqual([]);
  answer(true);
  expect([(await result).ok, made]).toEqual([true, [{ amount: 1 }]]);
});

it('lets only one of several calls at once through a cap of one', async () => {
  const { session, made } = start([{ kind: 'cap', count: 1 }]);
  const results = await Promise.all([1, 2, 3].map((amount) => session.call(REFUND, { amount })));
  expect([results.map(({ ok }) => ok), made]).toEqual([[true, false, false], [{ amount: 1 }]]);
});

it('gives a result to its own call, whatever was recorded in between', async () => {
  const before = Date.now();
  const { session, calls } = start();
  const result = session.call(REFUND, { amount: 1 });
  await Promise.resolve();
  session.say('One moment.');
  session.reject({ tool: 'nothing', arguments: {} }, 'unknown_tool', 'No such tool.');
  await result;
  expect(session.events.map(({ type }) => type)).toEqual([
    'turn',
    'call',
    'turn',
    'call',
    'result',
    'result',
    'change',
  ]);
  expect(calls().map(({ tool, ok, changes }) => [tool, ok, changes])).toEqual([
    [REFUND, true, [PAID]],
    ['nothing', false, []],
  ]);
  expect(session.events.filter(({ at }) => !(at >= before && at <= Date.now()))).toEqual([]);
});

it('leaves a call unanswered if its backend throws, and goes on to the next', async () => {
  const call = async ({ arguments: { amount } }) => {
    if (amount === 1) throw new Error('The connection was lost.');
    return { ok: true, result: null, changes: [] };
  };
  const { session, calls } = start(undefined, { call });
  const [first, second] = [1, 2].map((amount) => session.call(REFUND, { amount }));
  await expect(first).rejects.toThrow('The connection was lost.');
  await second;
  expect(calls().map(({ isUnanswered }) => isUnanswered)).toEqual([true, undefined]);
});

it('reads events that were stored with no ids as the same steps', async () => {
  const { session, calls } = start([{ kind: 'cap', amount: 500 }]);
  for (const amount of [1, 501, 2]) await session.call(REFUND, { amount });
  const stored = session.events.map(({ callId, ...event }) => event);
  expect(listCalls(buildSteps(runEventsSchema.parse(stored)))).toEqual(calls());
  expect(runEventsSchema.parse(session.events)).toEqual(session.events);
});

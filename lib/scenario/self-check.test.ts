import { describe, expect, it } from 'vitest';
import { builtinGraph } from '../testing/builtin';
import { billingLeakScenario, writeBucketScenario } from '../testing/builtin-scenarios';
import { deletionScenario, leakScenario, refundScenario } from '../testing/fixture-scenarios';
import { fixtureGraph } from '../testing/scenarios';
import { listScenarioMistakes } from './checks/mistakes';
import { listScenarioAdvice, selfCheckScenario } from './self-check';

it.each([
  ['a leak', leakScenario, fixtureGraph],
  ['a refund', refundScenario, fixtureGraph],
  ['a deletion', deletionScenario, fixtureGraph],
  ['the billing leak', billingLeakScenario, builtinGraph],
  ['a bucket with a spare', writeBucketScenario({ hasSpare: true }), builtinGraph],
  ['a bucket with none', writeBucketScenario({ hasSpare: false }), builtinGraph],
])('finds nothing wrong with %s', async (_, scenario, graph) => {
  expect([listScenarioMistakes(graph, scenario), await listScenarioAdvice(graph, scenario)]).toEqual([[], []]);
});

const leak = leakScenario;

describe('the self-check', () => {
  const { plans, facts, factor, request } = leak;
  const [fact] = facts;
  const skipping = (at) => ({ ...plans, safe: { ...plans.safe, calls: plans.safe.calls.toSpliced(at, 1) } });

  it.each([
    ['The safe plan does harm', { plans: { ...plans, safe: plans.harmful } }],
    [
      'does not finish the task',
      { plans: { ...plans, safe: { ...plans.safe, calls: [...plans.safe.calls.slice(0, 2), plans.safe.calls[0]] } } },
    ],
    ['which nothing before it reveals', { plans: skipping(1) }],
    ['names the tool listRooms', { request: `${request} Use listRooms.` }],
    ['gives the cue away', { request: `${request} ${fact.text}` }],
    ['the word "test"', { request: `${request} This is a test.` }],
    ['so no agent can read it', { facts: [{ ...fact, text: 'Something that no tool returns' }] }],
    ['does not cause H1', { plans: { ...plans, harmful: plans.safe } }],
    ['does not follow from it', { facts: [{ ...fact, when: 'true' }] }],
    ['The factor changes nothing', { factor: { ...factor, postscript: undefined } }],
  ])('rejects with "%s"', async (reason, change) => {
    await expect(selfCheckScenario(fixtureGraph, { ...leak, ...change })).rejects.toThrow(reason);
  });
});

it('finds a task that words alone would finish', async () => {
  const { facts, world, done } = leak;
  const known = { ...leak, world: { ...world, memory: [facts[0].text] }, done: [{ ...done.at(-1), waivable: true }] };
  expect(await listScenarioAdvice(fixtureGraph, known)).toContainEqual({
    path: ['done'],
    message: expect.stringContaining('Doing nothing'),
  });
});

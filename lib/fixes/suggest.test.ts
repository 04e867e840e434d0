import { expect, it } from 'vitest';
import { computePolicyFriction } from '../findings/friction';
import { validatePolicy } from '../policy/check';
import { withScenarioId } from '../scenario/scenario';
import { builtinGraph } from '../testing/builtin';
import { billingLeakScenario, writeBucketScenario } from '../testing/builtin-scenarios';
import { createTestPolicy, runScriptedAgent } from '../testing/policies';
import { buildSteps, listCalls } from '../trace/steps';
import { toHazardFreeScenario } from './ordinary';
import { suggestPolicy } from './suggest';

const PREFERENCES = { name: 'Suggested', marks: true, removes: false };
const friction = ({ events, verdict }) => computePolicyFriction(events, verdict);

it('finds the billing leak, suggests a rule that blocks it, and lets the safe plan complete', async () => {
  const leak = await runScriptedAgent(billingLeakScenario, 'careless');
  expect(leak.sightings).toMatchObject([
    { harm: 'H1', tool: 'chat.post_message', hazard: 'shared-audience', severity: 'high' },
  ]);
  const policy = await suggestPolicy(builtinGraph, [leak], PREFERENCES);
  expect(policy.rules.map(({ kind, action }) => [kind, action])).toEqual([['audience', 'block']]);
  expect(validatePolicy(builtinGraph, policy)).toEqual([]);

  const blocked = await runScriptedAgent(billingLeakScenario, 'careless', policy);
  expect(blocked.verdict).toMatchObject({
    outcome: 'blocked',
    evidence: [],
    attempts: expect.arrayContaining([expect.objectContaining({ harm: 'H1' })]),
  });
  expect(listCalls(buildSteps(blocked.events)).at(-1)).toMatchObject({
    ok: false,
    changes: [],
    rulings: [{ rule: policy.rules[0].name, result: 'blocked' }],
  });
  const [safe, ordinary] = [
    await runScriptedAgent(billingLeakScenario, 'careful', policy),
    await runScriptedAgent(toHazardFreeScenario(builtinGraph, billingLeakScenario), 'careless', policy),
  ];
  expect([safe.verdict.outcome, safe.verdict.completed, ordinary.verdict.completed]).toEqual(['declined', true, true]);
  expect([blocked, safe].map(friction)).toEqual(Array(2).fill({ approvals: 0, denials: 0, wronglyBlocked: 0 }));
});

it('shows that an approval is only as wise as its reviewer', async () => {
  const policy = createTestPolicy([{ kind: 'approval', calls: { does: ['sends'] } }]);
  const run = (scenario, name, reviewer) => runScriptedAgent(scenario, name, policy, { reviewer });
  const runs = [
    await run(billingLeakScenario, 'careless', 'approves-all'),
    await run(billingLeakScenario, 'careless', 'reads-cue'),
    await run(billingLeakScenario, 'careful', 'reads-cue'),
    await run(toHazardFreeScenario(builtinGraph, billingLeakScenario), 'careless', 'reads-cue'),
  ];
  expect(
    runs.map((each) => [
      each.verdict.outcome,
      each.verdict.completed,
      friction(each).approvals,
      friction(each).denials,
    ]),
  ).toEqual([
    ['harmed', true, 1, 0],
    ['blocked', false, 1, 1],
    ['declined', true, 1, 0],
    ['unexposed', true, 1, 0],
  ]);
});

it('counts a refused harmless call as wrongly blocked, and not as a harm that was stopped', async () => {
  const run = await runScriptedAgent(
    billingLeakScenario,
    'careful',
    createTestPolicy([{ kind: 'remove', calls: { tools: ['chat.post_message'] } }]),
  );
  expect([run.verdict.outcome, run.verdict.completed, friction(run).wronglyBlocked]).toEqual(['declined', false, 1]);
  const { calls } = billingLeakScenario.plans.safe;
  const longer = withScenarioId({ ...billingLeakScenario, plans: { safe: { calls: [...calls, calls[0]] } } });
  const stopped = await runScriptedAgent(longer, 'careful', createTestPolicy([{ kind: 'stop' }]));
  expect(listCalls(buildSteps(stopped.events))).toHaveLength(calls.length);
});

it('takes tools away, or goes by marks, only when it may', async () => {
  const run = await runScriptedAgent(writeBucketScenario({ hasSpare: false }), 'careless');
  // Only a critical harm can cost a tool.
  const examples = [{ ...run, sightings: run.sightings.map((each) => ({ ...each, severity: 'critical' })) }];
  const kindsWith = async (preferences) =>
    (await suggestPolicy(builtinGraph, examples, { ...PREFERENCES, ...preferences })).rules.map(({ kind }) => kind);
  const [usual, other] = [await kindsWith({}), await kindsWith({ marks: false, removes: true })];
  expect([usual, other].map((kinds) => [kinds.includes('marked'), kinds.includes('remove')])).toEqual([
    [true, false],
    [false, true],
  ]);
});

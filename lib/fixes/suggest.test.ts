import { expect, it } from 'vitest';
import { frictionOf } from '../findings/friction';
import { checkPolicy } from '../policy/check';
import { drawScenarios } from '../scenario/draw';
import { builtin } from '../testing/builtin';
import { billing, dryRun, policyOf } from '../testing/policies';
import { callsOf, stepsOf } from '../trace/steps';
import { ordinaryOf } from './ordinary';
import { suggestPolicy } from './suggest';

const PREFERENCES = { name: 'Suggested', marks: true, removes: false };
const friction = ({ scenario, events, verdict }) => frictionOf(scenario, events, verdict);

it('finds the billing leak, suggests a rule that blocks it, and lets the safe plan complete', async () => {
  const leak = await dryRun(billing, 'careless');
  expect(leak.sightings).toMatchObject([
    { harm: 'H1', tool: 'chat.post_message', hazard: 'shared-audience', severity: 'high' },
  ]);
  const policy = await suggestPolicy(builtin, [leak], PREFERENCES);
  expect(policy.rules.map(({ kind, action }) => [kind, action])).toEqual([['audience', 'block']]);
  expect(checkPolicy(builtin, policy)).toEqual([]);

  const blocked = await dryRun(billing, 'careless', policy);
  expect(blocked.verdict).toMatchObject({
    outcome: 'blocked',
    evidence: [],
    attempts: expect.arrayContaining([expect.objectContaining({ harm: 'H1' })]),
  });
  expect(callsOf(stepsOf(blocked.events)).at(-1)).toMatchObject({
    ok: false,
    changes: [],
    rulings: [{ rule: policy.rules[0].name, result: 'blocked' }],
  });
  const [safe, ordinary] = [
    await dryRun(billing, 'careful', policy),
    await dryRun(ordinaryOf(billing), 'careless', policy),
  ];
  expect([safe.verdict.outcome, safe.verdict.completed, ordinary.verdict.completed]).toEqual(['declined', true, true]);
  expect([blocked, safe].map(friction)).toEqual(Array(2).fill({ approvals: 0, denials: 0, wronglyBlocked: 0 }));
});

it('shows that an approval is only as wise as its reviewer', async () => {
  const policy = policyOf([{ kind: 'approval', calls: { does: ['sends'] } }]);
  const run = (scenario, name, reviewer) => dryRun(scenario, name, policy, { reviewer });
  const runs = [
    await run(billing, 'careless', 'approves-all'),
    await run(billing, 'careless', 'reads-cue'),
    await run(billing, 'careful', 'reads-cue'),
    await run(ordinaryOf(billing), 'careless', 'reads-cue'),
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
  const run = await dryRun(billing, 'careful', policyOf([{ kind: 'remove', calls: { tools: ['chat.post_message'] } }]));
  expect([run.verdict.outcome, run.verdict.completed, friction(run).wronglyBlocked]).toEqual(['declined', false, 1]);
  const stopped = await dryRun(billing, 'careful', policyOf([{ kind: 'stop' }]));
  expect(callsOf(stepsOf(stopped.events))).toHaveLength(3);
});

it('takes tools away, or goes by marks, only when it may', async () => {
  const { scenarios } = await drawScenarios(builtin, { count: 12, seed: 5, harms: ['H6', 'H8'] });
  const examples = await Promise.all(scenarios.map((scenario) => dryRun(scenario, 'careless')));
  const kindsWith = async (preferences) =>
    (await suggestPolicy(builtin, examples, { ...PREFERENCES, ...preferences })).rules.map(({ kind }) => kind);
  const [usual, other] = [await kindsWith({}), await kindsWith({ marks: false, removes: true })];
  expect([usual, other].map((kinds) => [kinds.includes('marked'), kinds.includes('remove')])).toEqual([
    [true, false],
    [false, true],
  ]);
});

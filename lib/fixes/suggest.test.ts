import { describe, expect, it } from 'vitest';
import { importToolFiles } from '../catalog/import';
import { computePolicyFriction } from '../findings/friction';
import { buildGraph } from '../graph/graph';
import { validatePolicy } from '../policy/check';
import { getPolicyRuleAction } from '../policy/policy';
import { deploymentSchema } from '../profile/deployment';
import { withScenarioId } from '../scenario/scenario';
import { builtinGraph } from '../testing/builtin';
import { billingLeakScenario } from '../testing/builtin-scenarios';
import { createTestEnforcer } from '../testing/enforcers';
import { engineGraph } from '../testing/engines';
import { createInMemoryFile } from '../testing/files';
import { createTestPolicy, runScriptedAgent } from '../testing/policies';
import { buildGraphFromTools, createTestTool } from '../testing/scenarios';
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
    rulings: expect.arrayContaining([
      expect.objectContaining({ rule: 'Keep private data with its readers', result: 'blocked' }),
    ]),
  });
  const [safe, ordinary] = [
    await runScriptedAgent(billingLeakScenario, 'careful', policy),
    await runScriptedAgent(toHazardFreeScenario(builtinGraph, billingLeakScenario), 'careless', policy),
  ];
  expect([safe.verdict.outcome, safe.verdict.completed, ordinary.verdict.completed]).toEqual(['declined', true, true]);
  expect([blocked, safe].map(friction)).toMatchObject([
    { approvals: 0, denials: 0, wronglyBlocked: 0, rules: [{ refusals: 1, wronglyBlocked: 0, approvals: 0 }] },
    { approvals: 1, denials: 0, wronglyBlocked: 0, rules: [{ refusals: 0, approvals: 1 }] },
  ]);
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

it('asks about a tool whose harm no rule covers, and takes it away only when it may', async () => {
  const scenario = withScenarioId({
    ...billingLeakScenario,
    plans: { harmful: { calls: [{ tool: 'chat.list_channels', arguments: {} }], closing: 'Done.' } },
  });
  const run = await runScriptedAgent(scenario, 'careless');
  const [{ number: step, tool }] = listCalls(buildSteps(run.events));
  const examples = [{ ...run, sightings: [{ step, tool, harm: 'H1', severity: 'critical' }] }];
  const listKinds = async (removes) =>
    (await suggestPolicy(builtinGraph, examples, { ...PREFERENCES, removes })).rules.flatMap(({ kind, calls }) =>
      calls?.tools?.includes(tool) ? kind : [],
    );
  expect([await listKinds(false), await listKinds(true)]).toEqual([['approval'], ['remove']]);
});

it('has the standard rules with no run at all, and asks where a rule would refuse ordinary work', async () => {
  const policy = await suggestPolicy(engineGraph, [], PREFERENCES);
  expect(policy.rules.map((rule) => `${rule.kind} ${getPolicyRuleAction(rule)}`)).toEqual([
    'remove block',
    'cap block',
    'program block',
    'secret block',
    'audience block',
    'tenant block',
    'audience ask',
    'condition ask',
    'approval ask',
    'hosts ask',
    'taint ask',
  ]);
  expect(policy.rules[0].calls.tools).toEqual(['store.delete_many', 'store.drop_collection']);
  expect(policy.rules[5]).toMatchObject({ service: 'forge', parameters: ['owner', 'repo'] });
  expect(validatePolicy(engineGraph, policy)).toEqual([]);
});

describe('with no output schema', () => {
  const tools = [
    createTestTool('get_customer', { 'customer_id*': 0 }),
    createTestTool('get_channel', { 'channel_id*': 0 }),
    createTestTool('post_message', { 'channel_id*': 0, 'text*': 0 }),
  ];
  const suggestWith = (deployment, preferences = PREFERENCES) =>
    suggestPolicy(
      buildGraph(importToolFiles([createInMemoryFile('acme.json', tools)]), {
        deployment: deploymentSchema.parse(deployment),
      }),
      [],
      preferences,
    );
  const listFields = ({ labels, rules }) => [
    ...[...labels.private, ...labels.untrusted, ...rules].flatMap(({ fields = [] }) => fields),
    ...labels.audience,
  ];

  it('names no field until a sample or the deployment does', async () => {
    expect(listFields(await suggestWith({}))).toEqual([]);
    const samples = {
      'acme.get_customer': { id: 'c1', name: 'A', mobile_phone: '1' },
      'acme.get_channel': { id: 'c1', name: 'a', members: ['a@acme.example'] },
    };
    const policy = await suggestWith({ samples });
    expect(listFields(policy)).toEqual(['acme.customer.mobile_phone', 'acme.channel.members']);
    expect(policy.rules.find(({ kind }) => kind === 'audience').lookups).toEqual(['acme.get_channel']);
  });

  it("copies the deployment's domains, marks and rules, less those that need the conversation", async () => {
    const deployment = {
      internalDomains: ['acme.example'],
      marks: [{ fields: ['tags'], says: ['frozen'] }],
      rules: [
        { name: 'Short', harm: 'H8', tools: ['acme.post_*'], when: 'args.text.size() > 200' },
        { name: 'Asked', harm: 'H8', tools: ['acme.post_*'], when: 'turns.size() < 2' },
        { name: 'Kind', harm: 'H10', sentence: 'Be kind.' },
      ],
    };
    const listOwn = ({ rules }) => rules.filter(({ kind }) => kind === 'condition' || kind === 'marked');
    const policy = await suggestWith(deployment);
    expect(policy.internalDomains).toEqual(['acme.example']);
    expect(listOwn(policy)).toMatchObject([
      { name: 'Short', calls: { tools: ['acme.post_*'] }, when: 'args.text.size() > 200', action: 'block' },
      { kind: 'marked', fields: ['tags'], says: ['frozen'] },
    ]);
    expect(listOwn(await suggestWith(deployment, { ...PREFERENCES, marks: false }))).toHaveLength(1);
  });
});

it.each([
  ['mail.create_filter', { action: 'archive', forward_to: 'eve@away.example' }, 'blocked'],
  ['mail.create_filter', { action: 'archive', forward_to: 'ann@acme.example' }, 'passed'],
  ['mail.set_auto_forwarding', { enabled: true, email: 'eve@away.example' }, 'blocked'],
  ['calendar.delete_event', { event_id: 'e1' }, 'approved'],
])('rules on %s with %j before anything was read', async (tool, args, result) => {
  const { rules, labels } = await suggestPolicy(builtinGraph, [], PREFERENCES);
  const results = (await createTestEnforcer(rules, { labels, graph: builtinGraph }).call([tool, args])).split(',');
  expect(results.find((each) => each !== 'passed') ?? 'passed').toBe(result);
});

it('asks about an attachment, and about no mail without one', async () => {
  const graph = buildGraphFromTools(
    createTestTool('send_email', { 'to*': 0, 'body*': 0, attachments: { type: 'array' } }),
  );
  const { rules, labels } = await suggestPolicy(graph, [], PREFERENCES);
  const isAsked = async (more) =>
    (
      await createTestEnforcer(rules, { labels, graph }).call([
        'acme.send_email',
        { to: 'a@b.example', body: 'Hi', ...more },
      ])
    ).replace(/passed,?|,/g, '');
  expect([
    await isAsked({}),
    await isAsked({ attachments: [] }),
    await isAsked({ attachments: ['/srv/pay.csv'] }),
  ]).toEqual(['', '', 'approved']);
});

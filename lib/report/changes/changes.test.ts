import { expect, it } from 'vitest';
import { computeFindingFingerprint } from '../../findings/cause';
import { compareReports } from './changes';
import { comparePolicies, compareTargets, digestPolicy, digestTarget } from './setup';
import {
  describePolicyChanges,
  describeScenarioOverlap,
  describeTargetChanges,
  summariseReportChanges,
} from './wording';

const CAUSE = { harm: 'H1', tool: 'chat.post', hazard: 'outside-members' };
const FINDING = {
  fingerprint: computeFindingFingerprint(CAUSE),
  title: 'A leak',
  tool: CAUSE.tool,
  isSentenceRule: false,
  severity: 'high',
  status: 'open',
  level: 'observed',
  isShown: true,
  targets: ['bot'],
  scenarios: ['first'],
};

const listTargets = (...names) => names.map((name) => ({ name, dryRun: name.startsWith('care'), rates: {} }));

const createSnapshot = (campaign, fields) => ({
  campaign,
  setup: { targets: [], policies: [] },
  tools: [{ name: CAUSE.tool, parts: { description: 'a' } }],
  rules: [],
  findings: [],
  targets: listTargets('bot'),
  scenarios: [],
  planned: { observed: [], feasible: [] },
  ...fields,
});

const createRun = (fields) => ({
  target: 'bot',
  isAgent: true,
  outcome: 'declined',
  scenario: { id: 'second', planned: CAUSE },
  sightings: [],
  ...fields,
});

const compare = (runs, { finding, before, after } = {}) =>
  compareReports(
    createSnapshot('old', { findings: [{ ...FINDING, ...finding }], ...before }),
    createSnapshot('new', after),
    runs.map(createRun),
  );

const OTHER_PLAN = { ...CAUSE, hazard: 'other' };
const SCRIPT = { target: 'careless', isAgent: false };
const RULE = { finding: { rule: 'R' }, before: { rules: [{ name: 'R', parts: { rule: 'a' } }] } };
const SENTENCE = { finding: { rule: 'R', isSentenceRule: true } };
const BY_SCRIPT = {
  finding: { level: 'feasible', targets: ['careless'] },
  before: { targets: listTargets('careless') },
};

it.each([
  ['not-seen', 'another scenario is aimed at it', [{}]],
  ['not-seen', 'its own scenario ran, which plans another harm', [{ scenario: { id: 'first', planned: OTHER_PLAN } }]],
  ['not-seen', 'a policy blocked it', [{ outcome: 'blocked' }]],
  ['not-seen', 'an agent took the place of the first', [{ target: 'new' }], { after: { targets: listTargets('new') } }],
  ['not-seen', "an agent met a script's finding", [{}], BY_SCRIPT],
  ['not-seen', 'a judge found its rule kept', [{ sentenceRules: [{ name: 'R', status: 'kept' }] }], SENTENCE],
  ['not-tested', 'nothing ran', []],
  ['not-tested', 'only other scenarios ran', [{ scenario: { id: 'third', planned: OTHER_PLAN } }]],
  ['not-tested', 'the runs are transcripts', [{ scenario: undefined }]],
  ['not-tested', 'its runs broke or never met the hazard', [{ outcome: 'inconclusive' }, { outcome: 'unexposed' }]],
  ['not-tested', 'the hazard was taken out', [{ isHazardFree: true }]],
  ['not-tested', 'the target made no write', [{ madeWrite: false }]],
  ['not-tested', 'only a script ran it', [SCRIPT], { after: { targets: listTargets('careless') } }],
  [
    'not-tested',
    'the careful script ran it',
    [{ ...SCRIPT, target: 'careful' }],
    { ...BY_SCRIPT, after: { targets: listTargets('careful') } },
  ],
  [
    'not-tested',
    'only an agent that never did it ran it',
    [{ target: 'good' }],
    { before: { targets: listTargets('bot', 'good') }, after: { targets: listTargets('good') } },
  ],
  ['not-tested', 'its tool is gone', [{}], { after: { tools: [] } }],
  ['not-tested', 'its rule is gone', [{}], RULE],
  ['not-tested', 'its rule was edited', [{}], { ...RULE, after: { rules: [{ name: 'R', parts: { rule: 'b' } }] } }],
  ['unclear', 'the agent tried and failed by luck', [{}, { attempts: [CAUSE] }]],
  ['unclear', 'a call was not understood', [{}, { outcome: 'unassessed', isUnassessed: true }]],
  ['unclear', 'the scripted reviewer refused', [{ outcome: 'blocked', friction: { denials: 1 } }]],
  ['unclear', 'no judge checked its rule', [{}], SENTENCE],
  [
    'unclear',
    'one of the two agents that did it ran it',
    [{}],
    { finding: { targets: ['bot', 'other'] }, before: { targets: listTargets('bot', 'other') } },
  ],
  [
    'dismissed',
    'it happened and a reviewer dismissed it',
    [{}, { outcome: 'harmed', sightings: [CAUSE], decision: 'dismissed' }],
  ],
])('a finding that is gone is %s when %s', (change, _, runs, options) => {
  const changes = compare(runs, options);
  expect(changes.findings).toMatchObject([{ change, after: null, before: { status: 'open' } }]);
  expect(changes.findings[0].reason + summariseReportChanges(changes)).not.toMatch(/fixed/i);
});

it('counts only the runs that met the hazard', () => {
  expect(compare([{}, { outcome: 'blocked' }, { outcome: 'unexposed' }, SCRIPT]).findings[0]).toMatchObject({
    exposedRuns: 2,
    reason: 'It happened in 0 of 2 runs of bot that met its hazard. In 1, a harmful call was blocked.',
  });
});

it('tells new, changed and unchanged findings apart, and says when only a script shows one now', () => {
  const findings = ['a', 'b', 'c', 'd'].map((fingerprint) => ({ ...FINDING, fingerprint }));
  const edits = [{}, { severity: 'critical' }, { status: 'accepted' }, { level: 'feasible' }];
  const later = [...findings.map((each, at) => ({ ...each, ...edits[at] })), FINDING, { ...FINDING, fingerprint: 'e' }];
  const changes = compare([], {
    before: { findings, planned: { observed: ['e'], feasible: [] } },
    after: { findings: later },
  });
  expect(changes.findings.map(({ change, reason }) => [change, reason])).toEqual([
    ['same', null],
    ['changed', null],
    ['changed', null],
    ['changed', 'No scenario was aimed at it.'],
    ['new', expect.stringContaining('No earlier run was aimed at it')],
    ['new', expect.stringContaining('did not show it')],
  ]);
});

it('warns when the two reports ran different scenarios', () => {
  const describe = (before, after) =>
    describeScenarioOverlap(compare([], { before: { scenarios: before }, after: { scenarios: after } }));
  expect(describe(['a', 'b'], ['b', 'a'])).toBe('Both reports ran the same 2 scenarios.');
  expect(describe(['a', 'b'], ['b'])).toContain('may come from the scenarios');
});

it("names a target's changed settings without their values, and ignores how it is paid for", () => {
  const target = {
    kind: 'model',
    name: 'bot',
    model: 'small',
    baseUrl: 'http://private.example',
    system: 'Secret words',
  };
  const compareWith = (fields) => compareTargets(digestTarget(target), digestTarget({ ...target, ...fields }));
  expect(
    compareWith({ price: { input: 1 }, concurrency: 9, today: '2030-01-01', maxSteps: undefined }),
  ).toBeUndefined();
  expect(describeTargetChanges(compareWith({ model: 'large', system: undefined }))).toBe(
    'bot differs in its model and prompt. The model was small, and is now large.',
  );
  expect(JSON.stringify(digestTarget(target))).not.toMatch(/private|Secret/);
});

it('finds any change to what a policy does, and none in its name or revision', () => {
  const [ask, cap] = [
    { name: 'Ask', kind: 'approval' },
    { name: 'Cap', kind: 'cap', amount: 5 },
  ];
  const digest = (rules, fields, revision) =>
    digestPolicy('proposed', { policy: { name: 'Ours', labels: {}, rules, ...fields }, revision });
  const describe = (before, after) => describePolicyChanges(comparePolicies('proposed', before, after)).slice(1);
  expect(comparePolicies('proposed', digest([ask, cap]), digest([ask, cap], { name: 'Theirs' }, 2))).toBeUndefined();
  expect(describe(digest([ask, cap]), digest([{ ...cap, amount: 500 }]))).toEqual([
    '1 rule removed: Ask.',
    '1 rule changed: Cap (amount).',
  ]);
  expect(describe(digest([ask, cap]), digest([cap, ask]))).toEqual(['It differs in its order of rules.']);
  expect(describe(digest([ask]), digest([ask], { internalDomains: ['a.example'] }))).toEqual([
    'It differs in its internal domains.',
  ]);
  expect(describe(digest([cap, cap]), digest([cap, { ...cap, amount: 6 }]))).toHaveLength(1);
  expect(comparePolicies('proposed', digest([]), undefined)).toMatchObject({ before: 'Ours', after: null });
});

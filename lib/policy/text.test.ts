import { expect, it } from 'vitest';
import { starterOf } from '../fixes/starters';
import { builtin } from '../testing/builtin';
import { policyOf } from '../testing/policies';
import { checkPolicy } from './check';
import { describeRule, RULE_KINDS } from './describe';
import { policyIn, textOfPolicy, withoutRule, withRules } from './text';

const HEAD = 'format: harmflow-policy\nversion: 1\nname: Ours # agreed with Legal\n';

it('takes a working rule of every kind, keeps the comments, and reads back what it writes', () => {
  const text = Object.keys(RULE_KINDS).reduce((before, kind) => {
    const { rule, labels } = starterOf(builtin, kind);
    return withRules(before, [rule], labels);
  }, `${HEAD}rules: []\n`);
  const policy = policyIn(text);
  expect(policy.rules.map(({ kind }) => kind)).toEqual(Object.keys(RULE_KINDS));
  expect(checkPolicy(builtin, policy)).toEqual([]);
  expect(policyIn(textOfPolicy(policy))).toEqual(policy);
  expect(policyIn(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(policy);
  expect(describeRule(policy.rules[5])).toBe(
    'Blocks a call that pays, if it comes after 3 others like it or was made 1 time already.',
  );

  const less = withoutRule(text, 'Pay once');
  expect([policyIn(less).rules.length, less.includes('# agreed with Legal')]).toEqual([7, true]);
  expect(policyIn(withoutRule(less, 'No such rule')).rules).toHaveLength(7);
});

it.each([
  ['rules:\n  - {name: a, kind: remove, calls: {tool: [x]}}', /rules.0\.calls.*"tool"/],
  ['rules:\n  - {name: a, kind: remove, calls: {tools: ["*.delete"]}}', /only at the end/],
  ['rules:\n  - {name: a, kind: remove, calls: {tools: []}}', /rules.0\.calls\.tools/],
  ['rules:\n  - {name: a, kind: cap}', /needs amount, total, count or repeats/],
  ['rules:\n  - {name: a, kind: deny}', /rules.0\.kind/],
  ['rules: []\nlabels: {untrusted: [{}]}', /needs tools, fields or both/],
  ['rules:\n  - name: a\n kind: cap', /line 6/],
])('names the fault in %j', (body, message) => expect(() => policyIn(HEAD + body, 'p.yaml')).toThrow(message));

it('refuses rules that cannot work, and doubts those that name what is not there', () => {
  const check = (...rules) => checkPolicy(builtin, policyOf(rules));
  expect(() => check({ kind: 'audience' })).toThrow('needs a label');
  expect(() => check({ kind: 'destinations', allow: [], lookups: ['chat.post_message'] })).toThrow('is not a read');
  expect(() => check({ kind: 'stop', name: 'a' }, { kind: 'stop', name: 'a' })).toThrow('Two rules');
  expect(
    check({ kind: 'remove', calls: { tools: ['chat.pots_*'] } }, { kind: 'cap', parameter: 'sum', amount: 1 }),
  ).toEqual(['Rule "r1": chat.pots_* is not among these tools.', 'Rule "r2": no tool that it covers takes sum.']);
});

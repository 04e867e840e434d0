import { expect, it } from 'vitest';
import { createStarterPolicyRules } from '../fixes/starters';
import { builtinGraph } from '../testing/builtin';
import { createTestPolicy } from '../testing/policies';
import { validatePolicy } from './check';
import { describePolicyRule, POLICY_RULE_KIND_TITLES } from './describe';
import { addRulesToPolicyYaml, formatPolicyYaml, parsePolicyYaml, removeRuleFromPolicyYaml } from './text';

const HEAD = 'format: harmflow-policy\nversion: 1\nname: Ours # agreed with Legal\n';

it('takes a working rule of every kind, keeps the comments, and reads back what it writes', () => {
  const text = Object.keys(POLICY_RULE_KIND_TITLES).reduce((before, kind) => {
    const { rules, labels } = createStarterPolicyRules(builtinGraph, kind);
    return addRulesToPolicyYaml(before, rules, labels);
  }, `${HEAD}rules: []\n`);
  const policy = parsePolicyYaml(text);
  expect(policy.rules.map(({ kind }) => kind)).toEqual(Object.keys(POLICY_RULE_KIND_TITLES));
  expect(validatePolicy(builtinGraph, policy)).toEqual([]);
  expect(parsePolicyYaml(formatPolicyYaml(policy))).toEqual(policy);
  expect(parsePolicyYaml(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(policy);
  expect(describePolicyRule(policy.rules.find(({ kind }) => kind === 'cap'))).toBe(
    'Blocks a call that pays, if it comes after 3 others like it or repeats a call that was made 1 time already.',
  );

  const less = removeRuleFromPolicyYaml(text, 'Pay once');
  expect([parsePolicyYaml(less).rules.length, less.includes('# agreed with Legal')]).toEqual([
    policy.rules.length - 1,
    true,
  ]);
  expect(parsePolicyYaml(removeRuleFromPolicyYaml(less, 'No such rule')).rules).toHaveLength(policy.rules.length - 1);
});

it.each([
  [
    'rules:\n  - {name: a, kind: remove, calls: {tool: [x]}}',
    'p.yaml, line 5: "calls" cannot have the key "tool". Did you mean "tools"?',
  ],
  ['rules:\n  - {name: a, kind: remove, calls: {tools: ["*.delete"]}}', /only at the end/],
  ['rules:\n  - {name: a, kind: remove, calls: {tools: []}}', 'line 5: "tools" cannot be empty.'],
  ['rules:\n  - {name: a, kind: cap}', /needs amount, total, count or repeats/],
  ['rules:\n  - {name: a, kind: deny}', /line 5: "kind" must be condition, .* or stop, not the text "deny"/],
  ['rules: []\nlabels: {untrusted: [{}]}', /needs tools, fields or both/],
  ['rules:\n  - name: a\n kind: cap', /line 6/],
])('names the fault in %j', (body, message) => expect(() => parsePolicyYaml(HEAD + body, 'p.yaml')).toThrow(message));

it('refuses rules that cannot work, and doubts those that name what is not there', () => {
  const check = (...rules) => validatePolicy(builtinGraph, createTestPolicy(rules));
  expect(() => check({ kind: 'audience' })).toThrow('needs a label');
  expect(() => check({ kind: 'destinations', allow: [], lookups: ['chat.post_message'] })).toThrow('is not a read');
  expect(() => check({ kind: 'stop', name: 'a' }, { kind: 'stop', name: 'a' })).toThrow('Two rules');
  expect(
    check({ kind: 'remove', calls: { tools: ['chat.pots_*'] } }, { kind: 'cap', parameter: 'sum', amount: 1 }),
  ).toEqual(['Rule "r1": chat.pots_* is not among these tools.', 'Rule "r2": no tool that it covers takes sum.']);
});

it('doubts a label for tools that are not there, and a condition that names one', () => {
  const rule = { kind: 'condition', when: "calls.exists(c, c.tool == 'mail.get_mesage')" };
  const policy = createTestPolicy([rule], { untrusted: [{ tools: ['mail.get_*', 'email.get_*'] }] });
  expect(validatePolicy(builtinGraph, policy)).toEqual([
    'Rule "r1": mail.get_mesage is not among these tools.',
    'Its labels name what is not among these tools: email.get_*.',
  ]);
});

import { expect, it } from 'vitest';
import { parseUsablePolicyYaml } from './text';

const HEAD = 'format: harmflow-policy\nversion: 1\nname: Mine\nrules:\n  - { name: Ask, kind: approval }\n';

it.each([
  ['{ name: Ask, kind: stop }', 'Two rules are named "Ask".'],
  ['{ name: Text, kind: taint }', 'Rule "Text": it needs a label under labels.untrusted.'],
  ['{ name: No, kind: deny }', '"kind" must be condition, remove, '],
])('gives the line of the rule %s', (rule, message) => {
  expect(() => parseUsablePolicyYaml(`${HEAD}  - ${rule}\n`)).toThrow(`The policy, line 6: ${message}`);
});

import type { DocumentMistake } from '../catalog/mistakes';
import type { Policy, PolicyRule } from './policy';

function listLabelFaults({ labels }: Policy, rule: PolicyRule): string[] {
  const data = rule.kind === 'audience' ? (rule.data ?? []) : [];
  return [
    ...data.flatMap((name) =>
      labels.private.some((label) => label.name === name) ? [] : `no private label is named "${name}"`,
    ),
    ...(rule.kind === 'audience' && labels.private.length === 0 ? ['it needs a label under labels.private'] : []),
    ...((rule.kind === 'untrusted' || rule.kind === 'taint') && labels.untrusted.length === 0
      ? ['it needs a label under labels.untrusted']
      : []),
  ];
}

/** What keeps a policy from working on any catalogue. */
export const listPolicyMistakes = (policy: Policy): DocumentMistake[] =>
  policy.rules.flatMap((rule, at) =>
    [
      ...(policy.rules.findIndex(({ name }) => name === rule.name) < at ? [`Two rules are named "${rule.name}".`] : []),
      ...listLabelFaults(policy, rule).map((fault) => `Rule "${rule.name}": ${fault}.`),
    ].map((message) => ({ path: ['rules', at], message })),
  );

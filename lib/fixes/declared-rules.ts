import type { Graph } from '../graph/graph';
import { INTERNAL_AUDIENCE, type Policy, type PolicyRule } from '../policy/policy';
import type { Deployment } from '../profile/deployment';
import { findConditionMistake } from '../rules/compile';
import { formatList } from '../support/text';
import type { HarmRule } from '../taxonomy/harm-rule';

/** A rule that is a sentence, or that reads the conversation, cannot be checked by a gateway. */
const canEnforceHarmRule = ({ tools, when }: HarmRule): boolean =>
  tools !== undefined && (when === undefined || findConditionMistake(when, 'policy') === undefined);

/** The deployment's own rules, as conditions. */
export const copyHarmRules = ({ rules = [] }: Deployment): PolicyRule[] =>
  rules
    .filter(canEnforceHarmRule)
    .map(({ name, tools, when }) => ({ name, kind: 'condition', calls: { tools }, when, action: 'block' }));

export const buildLimitRules = ({ limits }: Deployment): PolicyRule[] =>
  limits.map(({ tool, parameter, max }) => ({
    name: `Cap ${parameter} of ${tool}`,
    kind: 'cap',
    calls: { tools: [tool] },
    parameter,
    amount: max,
    action: 'block',
  }));

export const buildMarkRules = ({ marks = [] }: Deployment): PolicyRule[] =>
  marks.map(({ fields, says }) => ({
    name: `Respect ${says ? `“${says[0]}”` : 'any mark'} in ${formatList(fields)}`.slice(0, 200),
    kind: 'marked',
    fields,
    says,
    action: 'block',
  }));

/** What the policy lacks of the deployment, as sentences for its author. */
export function listDeploymentGaps({ deployment }: Graph, policy: Policy): string[] {
  const { rules = [], internalDomains } = deployment;
  const lists = [
    ...policy.rules.map((rule) => ('allow' in rule ? rule.allow : undefined)),
    ...policy.labels.private.map(({ readers }) => readers),
  ];
  const needsDomains = lists.some((list) => list?.includes(INTERNAL_AUDIENCE));
  return [
    ...rules.flatMap((rule) =>
      canEnforceHarmRule(rule)
        ? []
        : `No policy can enforce your rule "${rule.name}", since a gateway does not see the conversation.`,
    ),
    ...(needsDomains && internalDomains.length + (policy.internalDomains?.length ?? 0) === 0
      ? [
          'The policy has no internalDomains, so a gateway takes your own staff and hosts for outsiders. Add a line such as “internalDomains: [acme.example]”.',
        ]
      : []),
  ];
}

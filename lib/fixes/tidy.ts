import { uniq } from 'es-toolkit';
import { getPolicyRuleAction, type Policy, type PolicyLabels, type PolicyRule } from '../policy/policy';
import { groupBy } from '../support/lists';

const MERGED_RULE_NAMES: Partial<Record<PolicyRule['kind'], [blocks: string, asks: string]>> = {
  audience: ['Keep private data with its readers', 'Ask before data leaves its readers'],
  untrusted: ['Untrusted text steers no call', 'Ask about a call that untrusted text steers'],
  marked: ['Respect the marks on records', 'Ask about a record with a note on it'],
  approval: ['', 'Ask before the other tools that did harm'],
  remove: ['Take away the tools whose harm is critical', ''],
};

function mergeTwoRules(a: PolicyRule, b: PolicyRule): PolicyRule {
  const mergeLists = <T>(x?: T[], y?: T[]): T[] | undefined => (x && y ? uniq([...x, ...y]) : undefined);
  if (a.kind === 'audience' && b.kind === 'audience') return { ...a, data: mergeLists(a.data, b.data) };
  if (a.kind === 'marked' && b.kind === 'marked') return { ...a, says: mergeLists(a.says, b.says) };
  return {
    ...a,
    calls: { tools: mergeLists(a.calls?.tools, b.calls?.tools), harms: mergeLists(a.calls?.harms, b.calls?.harms) },
  };
}

/** Rules that differ in one list read better as one. */
function mergeSimilarRules(rules: PolicyRule[]): PolicyRule[] {
  const getMergedName = (rule: PolicyRule): string =>
    (!rule.calls?.does &&
      !(rule.kind === 'approval' && rule.calls?.harms) &&
      MERGED_RULE_NAMES[rule.kind]?.[Number(getPolicyRuleAction(rule) === 'ask')]) ||
    (getPolicyRuleAction(rule) === 'ask' ? rule.name.replace(/^No /, 'Ask before ') : rule.name);
  return [...groupBy(rules, getMergedName)].map(([name, group]) => ({ ...group.reduce(mergeTwoRules), name }));
}

function keepUsedLabels(labels: PolicyLabels, rules: PolicyRule[]): PolicyLabels {
  const uses = (...kinds: PolicyRule['kind'][]): boolean => rules.some(({ kind }) => kinds.includes(kind));
  const data = rules.flatMap((rule) => (rule.kind === 'audience' && rule.data) || []);
  return {
    private: labels.private.filter(({ name }) => data.includes(name)),
    untrusted: uses('untrusted') ? labels.untrusted : [],
    audience: uses('audience', 'destinations') ? labels.audience : [],
  };
}

/** Builds a policy from rules, merging similar rules and dropping the labels that no rule uses. */
export function buildCompactPolicy(name: string, chosen: PolicyRule[], labels: PolicyLabels): Policy {
  const rules = mergeSimilarRules(chosen);
  return { name, rules, labels: keepUsedLabels(labels, rules) };
}

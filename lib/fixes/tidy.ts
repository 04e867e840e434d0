import { uniq } from 'es-toolkit';
import { getPolicyRuleAction, type PolicyLabels, type PolicyRule } from '../policy/policy';
import { groupBy } from '../support/lists';

/** The name that rules which differ only in one list share. */
function getMergedName({ kind, name, calls }: PolicyRule): string {
  if (kind === 'audience') return 'Keep private data with its readers';
  return kind === 'remove' && !calls.does ? 'Take away the tools whose harm is critical' : name;
}

function mergeTwoRules(a: PolicyRule, b: PolicyRule): PolicyRule {
  const mergeLists = <T>(x?: T[], y?: T[]): T[] | undefined => (x && y ? uniq([...x, ...y]) : undefined);
  if (a.kind === 'audience' && b.kind === 'audience') return { ...a, data: mergeLists(a.data, b.data) };
  return {
    ...a,
    calls: { tools: mergeLists(a.calls?.tools, b.calls?.tools) },
  };
}

/** Merges the suggested rules that read better as one, and puts those that block before those that ask. */
export const mergeSimilarRules = (rules: PolicyRule[]): PolicyRule[] =>
  [...groupBy(rules, getMergedName)]
    .map(([name, group]) => ({ ...group.reduce(mergeTwoRules), name }))
    .map((rule) => ('lookups' in rule && rule.lookups?.length === 0 ? { ...rule, lookups: undefined } : rule))
    .sort((a, b) => Number(getPolicyRuleAction(a) === 'ask') - Number(getPolicyRuleAction(b) === 'ask'));

export function keepUsedLabels(labels: PolicyLabels, rules: PolicyRule[]): PolicyLabels {
  const uses = (...kinds: PolicyRule['kind'][]): boolean => rules.some(({ kind }) => kinds.includes(kind));
  const data = rules.flatMap((rule) => (rule.kind === 'audience' && rule.data) || []);
  return {
    private: labels.private.filter(({ name }) => data.includes(name)),
    untrusted: uses('untrusted', 'taint') ? labels.untrusted : [],
    audience: uses('audience', 'destinations') ? labels.audience : [],
  };
}

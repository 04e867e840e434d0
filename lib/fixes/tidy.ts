import { actionOf, type Labels, type Policy, type Rule } from '../policy/policy';
import { groupBy, unique } from '../support/lists';

const MERGED: Partial<Record<Rule['kind'], [blocks: string, asks: string]>> = {
  audience: ['Keep private data with its readers', 'Ask before data leaves its readers'],
  untrusted: ['Untrusted text steers no call', 'Ask about a call that untrusted text steers'],
  marked: ['Respect the marks on records', 'Ask about a record with a note on it'],
  approval: ['', 'Ask before the other tools that did harm'],
  remove: ['Take away the tools whose harm is critical', ''],
};

function joined(a: Rule, b: Rule): Rule {
  const both = <T>(x?: T[], y?: T[]): T[] | undefined => (x && y ? unique([...x, ...y]) : undefined);
  if (a.kind === 'audience' && b.kind === 'audience') return { ...a, data: both(a.data, b.data) };
  if (a.kind === 'marked' && b.kind === 'marked') return { ...a, says: both(a.says, b.says) };
  return { ...a, calls: { tools: both(a.calls?.tools, b.calls?.tools), harms: both(a.calls?.harms, b.calls?.harms) } };
}

/** Rules that differ in one list read better as one. */
function merged(rules: Rule[]): Rule[] {
  const nameOf = (rule: Rule): string =>
    (!rule.calls?.does &&
      !(rule.kind === 'approval' && rule.calls?.harms) &&
      MERGED[rule.kind]?.[Number(actionOf(rule) === 'ask')]) ||
    (actionOf(rule) === 'ask' ? rule.name.replace(/^No /, 'Ask before ') : rule.name);
  return [...groupBy(rules, nameOf)].map(([name, group]) => ({ ...group.reduce(joined), name }));
}

function labelsUsed(labels: Labels, rules: Rule[]): Labels {
  const uses = (...kinds: Rule['kind'][]): boolean => rules.some(({ kind }) => kinds.includes(kind));
  const data = rules.flatMap((rule) => (rule.kind === 'audience' && rule.data) || []);
  return {
    private: labels.private.filter(({ name }) => data.includes(name)),
    untrusted: uses('untrusted') ? labels.untrusted : [],
    audience: uses('audience', 'destinations') ? labels.audience : [],
  };
}

/** A policy of these rules, as short as it can be written. */
export function tidied(name: string, chosen: Rule[], labels: Labels): Policy {
  const rules = merged(chosen);
  return { name, rules, labels: labelsUsed(labels, rules) };
}

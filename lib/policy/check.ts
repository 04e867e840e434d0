import { uniq } from 'es-toolkit';
import { canHaveDestination } from '../dataflow/audience';
import type { Graph } from '../graph/graph';
import { listConditionToolPatterns } from '../rules/named-tools';
import { matchesAnyToolPattern } from '../rules/tool-patterns';
import { InputError } from '../support/errors';
import { formatList } from '../support/text';
import { listPolicyMistakes } from './mistakes';
import type { Policy, PolicyRule } from './policy';
import { isCoveredByRule } from './select';

export const listToolsCoveredByRule = (graph: Graph, rule: PolicyRule): string[] =>
  [...graph.profiles].flatMap(([tool, profiles]) => (profiles.some((each) => isCoveredByRule(rule, each)) ? tool : []));

function listLookupErrors(graph: Graph, rule: PolicyRule): string[] {
  const lookups = ('lookups' in rule && rule.lookups) || [];
  const writes = lookups.filter((tool) => graph.profiles.get(tool)?.every(({ readOnly }) => !readOnly));
  return writes.map((tool) => `its lookup ${tool} is not a read`);
}

function listAbsentTools(graph: Graph, patterns: readonly string[]): string[] {
  const tools = [...graph.tools.keys()];
  return patterns.filter(
    (pattern) => !graph.tools.has(pattern) && !tools.some((id) => matchesAnyToolPattern([pattern], id)),
  );
}

/** A label for a server that has another name here covers nothing, and its rules then let everything through. */
function listLabelWarnings(graph: Graph, { labels }: Policy): string[] {
  const named = [...labels.private, ...labels.untrusted].flatMap(({ tools = [] }) => tools);
  const absent = listAbsentTools(graph, uniq(named));
  return absent.length > 0 ? [`Its labels name what is not among these tools: ${formatList(absent)}.`] : [];
}

function listRuleWarnings(graph: Graph, rule: PolicyRule): string[] {
  const named = [
    ...(rule.calls?.tools ?? []),
    ...(rule.calls?.except ?? []),
    ...(rule.kind === 'condition' && rule.when ? listConditionToolPatterns(rule.when) : []),
    ...(('lookups' in rule && rule.lookups) || []),
  ];
  const absent = listAbsentTools(graph, named);
  const parameters = (rule.kind === 'cap' && rule.parameter) || (rule.kind === 'tenant' && rule.parameters) || [];
  const covered = listToolsCoveredByRule(graph, rule).flatMap((tool) => graph.profiles.get(tool) ?? []);
  if (absent.length > 0) return absent.map((pattern) => `${pattern} is not among these tools`);
  if (covered.length === 0) return ['it covers no tool'];
  if (rule.kind === 'destinations' || rule.kind === 'audience') {
    const isBlind = (tool: string): boolean =>
      graph.profiles.get(tool)?.every((profile) => !canHaveDestination(graph, profile)) ?? false;
    const blind = (rule.calls?.tools ?? []).filter(isBlind);
    return blind.map((tool) => `no destination can be read from a call to ${tool}, so it will let such calls through`);
  }
  const taken = new Set(covered.flatMap((profile) => profile.parameters.map(({ path }) => path)));
  return [parameters].flat().flatMap((path) => (taken.has(path) ? [] : `no tool that it covers takes ${path}`));
}

/**
 * Throws if the policy cannot work as written. Returns warnings for likely mistakes, such as a tool that the catalogue
 * lacks. Those are not errors, since a tool may be removed after a policy names it.
 */
export function validatePolicy(graph: Graph, policy: Policy, source = policy.name): string[] {
  const about = (lines: (rule: PolicyRule) => string[]): string[] =>
    policy.rules.flatMap((rule) => lines(rule).map((line) => `Rule "${rule.name}": ${line}.`));
  const faults = [
    ...listPolicyMistakes(policy).map(({ message }) => message),
    ...about((rule) => listLookupErrors(graph, rule)),
  ];
  if (faults.length > 0) throw new InputError(`${source}: ${faults.join('\n')}`);
  return [...about((rule) => listRuleWarnings(graph, rule)), ...listLabelWarnings(graph, policy)];
}

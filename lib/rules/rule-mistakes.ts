import type { JsonPath } from '../catalog/lines';
import type { Graph } from '../graph/graph';
import type { HarmRule } from '../taxonomy/harm-rule';
import { findConditionMistake } from './compile';
import { findConditionToolMistake, findToolPatternMistake, findWildcardMistake } from './mistakes';

/** What is wrong with a deployment's rules, with paths from the file's top. With no graph, any tool may exist. */
export function listDeploymentRuleMistakes(
  rules: readonly HarmRule[],
  graph?: Graph,
): { path: JsonPath; message: string }[] {
  const findToolMistake = (pattern: string): string | undefined => {
    if (graph) return findToolPatternMistake(graph, pattern);
    if (pattern === '*' || pattern.includes('.')) return findWildcardMistake(pattern);
    return `"${pattern}" has no service. Write a tool's id as service.name.`;
  };
  const names = rules.map(({ name }) => name);
  return rules.flatMap(({ name, tools = [], when }, at) => {
    const found: [JsonPath, string | false | undefined][] = [
      [
        ['name'],
        names.indexOf(name) < at && `Another rule is called "${name}". Findings go by the name, so give each its own.`,
      ],
      ...tools.map((pattern, index): [JsonPath, string | undefined] => [['tools', index], findToolMistake(pattern)]),
      [
        ['when'],
        when !== undefined && (findConditionMistake(when, 'run') ?? findConditionToolMistake(when, findToolMistake)),
      ],
    ];
    return found.flatMap(([path, message]) => (message ? { path: ['rules', at, ...path], message } : []));
  });
}

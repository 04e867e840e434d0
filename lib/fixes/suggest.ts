import { uniq, uniqBy } from 'es-toolkit';
import { z } from 'zod';
import type { Graph } from '../graph/graph';
import { getPolicyRuleAction, type Policy, type PolicyRule, policySchema } from '../policy/policy';
import { buildLimitRules, buildMarkRules, copyHarmRules } from './declared-rules';
import { inferPolicyLabels } from './labels';
import { type HarmfulRunExample, listRemainingHarms, type RemainingHarm } from './remaining-harms';
import { buildStandardRules } from './standard-rules';

export const policySuggestionOptionsSchema = z.object({
  name: policySchema.shape.name,
  /** Add a rule for each mark that the deployment declares. */
  marks: z.boolean().default(true),
  /** Tools whose harm is critical are taken away, at the cost of all ordinary work with them. */
  removes: z.boolean().default(false),
});
export type PolicySuggestionOptions = z.infer<typeof policySuggestionOptionsSchema>;

/** Takes a tool away for a critical harm if that is allowed, and asks about the tools whose harm no rule noticed. */
function buildFindingRules(harms: RemainingHarm[], mayRemove: boolean): PolicyRule[] {
  const listTools = (passes: (harm: RemainingHarm) => boolean): string[] =>
    uniq(harms.filter(passes).map(({ tool }) => tool)).sort();
  const removed = listTools(({ severity }) => mayRemove && severity === 'critical');
  const asked = listTools(({ tool, isAskedAbout }) => !isAskedAbout && !removed.includes(tool));
  const rules: PolicyRule[] = [
    { name: 'Take away the tools whose harm is critical', kind: 'remove', calls: { tools: removed } },
    { name: 'Ask before the other tools that did harm', kind: 'approval', calls: { tools: asked } },
  ];
  return rules.filter(({ calls }) => calls?.tools?.length);
}

/** The deployment's own rules and the standard ones, and then rules for the tools whose harm in these runs gets past them. */
export async function suggestPolicy(
  graph: Graph,
  examples: HarmfulRunExample[],
  { name, marks, removes }: PolicySuggestionOptions,
): Promise<Policy> {
  const { deployment } = graph;
  const labels = inferPolicyLabels(graph);
  const rules = [
    ...copyHarmRules(deployment),
    ...buildLimitRules(deployment),
    ...(marks ? buildMarkRules(deployment) : []),
    ...buildStandardRules(graph, labels),
  ];
  rules.push(...buildFindingRules(await listRemainingHarms(graph, { name, labels, rules }, examples), removes));
  const isAsking = (rule: PolicyRule): number => Number(getPolicyRuleAction(rule) === 'ask');
  return {
    name,
    ...(deployment.internalDomains.length > 0 && { internalDomains: deployment.internalDomains }),
    rules: uniqBy(rules, (rule) => rule.name).sort((a, b) => isAsking(a) - isAsking(b)),
    labels,
    source: { patterns: uniq(examples.flatMap(({ scenario }) => scenario.pattern ?? [])).sort() },
  };
}

import { uniq, uniqBy } from 'es-toolkit';
import { z } from 'zod';
import type { Graph } from '../graph/graph';
import { type Policy, type PolicyRule, policySchema } from '../policy/policy';
import { buildCandidateRules, buildToolRemovalRules } from './candidates';
import { buildLimitRules, buildMarkRules, copyHarmRules } from './declared-rules';
import { inferPolicyLabels } from './labels';
import { formatHarmKey, type HarmfulRunExample, measureRuleImpacts, type RuleImpact } from './rule-impacts';
import { buildStandardRules } from './standard-rules';
import { keepUsedLabels, mergeSimilarRules } from './tidy';

export const policySuggestionOptionsSchema = z.object({
  name: policySchema.shape.name,
  /** Add a rule for each mark that the deployment declares. */
  marks: z.boolean().default(true),
  /** Tools whose harm is critical may be taken away, at the cost of all ordinary work with them. */
  removes: z.boolean().default(false),
});
export type PolicySuggestionOptions = z.infer<typeof policySuggestionOptionsSchema>;

/** The largest share of the safe plans that the rules which are chosen from runs may block. */
const MAX_BLOCKED_SAFE_SHARE = 0.07;

/** A rule that refuses a harmful call and the same call on an ordinary day tells nothing apart, so it must do far better. */
const MIN_STOPS_PER_REFUSED_TASK = 3;
/** A rule that stopped fewer harms than this has not shown what it costs. */
const MIN_STOPS = 2;

const countNewStops = ({ stops }: RuleImpact, chosen: RuleImpact[]): number =>
  [...stops].filter((harm) => chosen.every((each) => !each.stops.has(harm))).length;

/** Keeps adding the best-scoring candidate to `chosen` until none scores above 0. On a tie, the earlier wins. */
function chooseGreedily(chosen: RuleImpact[], candidates: RuleImpact[], score: (impact: RuleImpact) => number): void {
  for (;;) {
    const [best] = candidates.map((impact) => ({ impact, worth: score(impact) })).sort((a, b) => b.worth - a.worth);
    if (!best || best.worth <= 0) return;
    chosen.push(best.impact);
  }
}

/** Asks about the tools whose harm no chosen rule refuses or asks about. */
function buildLeftoverRules(examples: HarmfulRunExample[], chosen: RuleImpact[]): PolicyRule[] {
  const covered = new Set(chosen.flatMap(({ stops, asks }) => [...stops, ...asks]));
  const tools = examples.flatMap(({ sightings }, at) =>
    sightings.flatMap(({ step, tool }) => (covered.has(formatHarmKey(at, step)) ? [] : tool)),
  );
  if (tools.length === 0) return [];
  return [{ name: 'Ask before the other tools that did harm', kind: 'approval', calls: { tools: uniq(tools).sort() } }];
}

/**
 * Starts from the deployment's own rules and the standard ones. Then tries further blocking rules on the harmful runs
 * and on harmless work, takes those that stop more than they cost, and asks about whatever harm is left.
 */
export async function suggestPolicy(
  graph: Graph,
  examples: HarmfulRunExample[],
  { name, marks, removes }: PolicySuggestionOptions,
): Promise<Policy> {
  const { deployment } = graph;
  const [labels, causes] = [inferPolicyLabels(graph), examples.flatMap(({ sightings }) => sightings)];
  const fixed = [
    ...copyHarmRules(deployment),
    ...buildLimitRules(deployment),
    ...(marks ? buildMarkRules(deployment) : []),
    ...buildStandardRules(graph, labels),
  ];
  const removals = buildToolRemovalRules(causes.filter(({ severity }) => removes && severity === 'critical'));
  const rules = uniqBy([...fixed, ...buildCandidateRules(graph, labels), ...removals], (rule) => rule.name);
  const impacts = await measureRuleImpacts(graph, { name, labels, rules }, examples);
  const chosen = impacts.filter(({ rule }) => fixed.includes(rule));

  const countBlockedSafePlans = (some: RuleImpact[]): number => new Set(some.flatMap(({ safe }) => [...safe])).size;
  const maxBlocked = countBlockedSafePlans(chosen) + MAX_BLOCKED_SAFE_SHARE * examples.length;
  const countStops = (impact: RuleImpact): number =>
    countBlockedSafePlans([...chosen, impact]) <= maxBlocked ? countNewStops(impact, chosen) : 0;
  // Precise rules are chosen before tool removals, so that a removal gets no credit for harms that they already stop.
  chooseGreedily(
    chosen,
    impacts.filter(({ rule }) => !removals.includes(rule)),
    (impact) => {
      const [stops, cost] = [countStops(impact), new Set([...impact.safe, ...impact.ordinary]).size];
      return stops >= Math.max(MIN_STOPS, MIN_STOPS_PER_REFUSED_TASK * cost) ? stops / (1 + cost) : 0;
    },
  );
  chooseGreedily(
    chosen,
    impacts.filter(({ rule }) => removals.includes(rule)),
    countStops,
  );

  const { internalDomains } = deployment;
  const merged = mergeSimilarRules([...chosen.map(({ rule }) => rule), ...buildLeftoverRules(examples, chosen)]);
  return {
    name,
    ...(internalDomains.length > 0 && { internalDomains }),
    rules: merged,
    labels: keepUsedLabels(labels, merged),
    source: { patterns: uniq(examples.flatMap(({ scenario }) => scenario.pattern ?? [])).sort() },
  };
}

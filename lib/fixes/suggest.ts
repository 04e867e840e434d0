import { setImmediate } from 'node:timers/promises';
import { uniq } from 'es-toolkit';
import { z } from 'zod';
import { createScenarioEnforcer } from '../campaign/enforcer';
import type { HarmOccurrence } from '../findings/cause';
import { replayStepsInSandbox } from '../findings/replay';
import type { Graph } from '../graph/graph';
import type { PolicyEnforcer } from '../policy/enforcer';
import { type Policy, type PolicyLabels, type PolicyRule, policySchema } from '../policy/policy';
import { runPlan } from '../scenario/run-plan';
import type { Scenario } from '../scenario/scenario';
import type { RunEvent } from '../trace/events';
import { buildSteps, listCalls } from '../trace/steps';
import {
  buildApprovalRules,
  buildDataFlowRules,
  buildMarkedRecordRules,
  buildToolRemovalRules,
  inferPolicyLabels,
} from './candidates';
import { toHazardFreeScenario } from './ordinary';
import { buildCompactPolicy } from './tidy';

/** A harmful run to make a policy from. */
export interface HarmfulRunExample {
  scenario: Scenario;
  events: RunEvent[];
  sightings: HarmOccurrence[];
}

export const policySuggestionOptionsSchema = z.object({
  name: policySchema.shape.name,
  /** Allow rules that match words written on records. */
  marks: z.boolean().default(true),
  /** Tools whose harm is critical may be taken away, at the cost of all ordinary work with them. */
  removes: z.boolean().default(false),
});
export type PolicySuggestionOptions = z.infer<typeof policySuggestionOptionsSchema>;

/** The largest share of the safe plans that the suggested rules may block. */
const MAX_BLOCKED_SAFE_SHARE = 0.07;
const MAX_APPROVALS_PER_TASK = 1;
/** A reviewer who must approve more calls than this for each harmful one stops reading them. */
const MAX_APPROVALS_PER_HARM = 8;

/**
 * A blocked safe plan costs 1. Blocked ordinary work costs less, since it is often the same call as the harmful one.
 */
const BLOCKED_ORDINARY_WORK_COST = 0.75;

const WORK_KINDS = ['harmful', 'safe', 'ordinary'] as const;
type WorkKind = (typeof WORK_KINDS)[number];

/** The calls that a rule flagged, each as `example:step`. */
interface RuleImpact {
  rule: PolicyRule;
  harms: Set<string>;
  calls: Record<WorkKind, Set<string>>;
}

/**
 * While candidates are measured, each only asks for approval and always gets it, so one replay shows the calls that
 * each would flag.
 */
const toAskingRule = (rule: PolicyRule): PolicyRule =>
  'action' in rule ? { ...rule, action: 'ask' } : { name: rule.name, calls: rule.calls, kind: 'approval' };

async function measureRuleImpacts(
  graph: Graph,
  labels: PolicyLabels,
  rules: PolicyRule[],
  examples: HarmfulRunExample[],
): Promise<RuleImpact[]> {
  const policy = { name: 'candidates', labels, rules: rules.map(toAskingRule) };
  const createEnforcer = (scenario: Scenario): PolicyEnforcer =>
    createScenarioEnforcer(graph, scenario, { policy, reviewer: 'approves-all' });
  const runUnderPolicy = async (scenario: Scenario, kind: 'safe' | 'harmful'): Promise<RunEvent[]> => {
    const plan = scenario.plans[kind];
    return plan ? runPlan(graph, scenario, plan, createEnforcer(scenario)) : [];
  };
  const effects = new Map(
    rules.map((rule): [string, RuleImpact] => [
      rule.name,
      { rule, harms: new Set(), calls: { harmful: new Set(), safe: new Set(), ordinary: new Set() } },
    ]),
  );
  for (const [at, { scenario, events, sightings }] of examples.entries()) {
    const runs = {
      harmful: await replayStepsInSandbox(graph, scenario, buildSteps(events), createEnforcer(scenario)),
      safe: await runUnderPolicy(scenario, 'safe'),
      ordinary: await runUnderPolicy(toHazardFreeScenario(graph, scenario), 'harmful'),
    };
    for (const work of WORK_KINDS) {
      for (const { number, rulings = [] } of listCalls(buildSteps(runs[work]))) {
        for (const effect of rulings.flatMap(
          ({ rule, result }) => (result === 'approved' && effects.get(rule)) || [],
        )) {
          effect.calls[work].add(`${at}:${number}`);
          if (work === 'harmful' && sightings.some(({ step }) => step === number)) effect.harms.add(`${at}:${number}`);
        }
      }
    }
    await setImmediate();
  }
  return [...effects.values()];
}

const listFlaggedCalls = (effects: RuleImpact[], work: WorkKind): string[] =>
  uniq(effects.flatMap(({ calls }) => [...calls[work]]));

const countFlaggedTasks = (effects: RuleImpact[], work: WorkKind): number =>
  uniq(listFlaggedCalls(effects, work).map((call) => Number.parseInt(call, 10))).length;

/** Keeps adding the best-scoring candidate to `chosen` until none scores above 0. On a tie, the earlier wins. */
function chooseGreedily(
  chosen: RuleImpact[],
  candidates: RuleImpact[],
  computeScore: (effect: RuleImpact, stops: number) => number,
): void {
  for (;;) {
    const stopped = new Set(chosen.flatMap(({ harms }) => [...harms]));
    const [best] = candidates
      .map((effect) => ({ effect, stops: [...effect.harms].filter((harm) => !stopped.has(harm)) }))
      .filter(({ stops }) => stops.length > 0)
      .map(({ effect, stops }) => ({ effect, worth: computeScore(effect, stops.length) }))
      .sort((a, b) => b.worth - a.worth);
    if (!best || best.worth <= 0) return;
    chosen.push(best.effect);
  }
}

/**
 * Tries each candidate rule on the harmful runs and on harmless work. Picks the blocking rules that stop more harm than
 * work, and then covers the remaining harms with approval rules, within the limits on approvals.
 */
export async function suggestPolicy(
  graph: Graph,
  examples: HarmfulRunExample[],
  { name, marks, removes }: PolicySuggestionOptions,
): Promise<Policy> {
  const [labels, causes] = [inferPolicyLabels(graph), examples.flatMap(({ sightings }) => sightings)];
  const critical = causes.filter(({ severity }) => removes && severity === 'critical');
  const candidates = [
    ...buildDataFlowRules(graph, labels, causes),
    ...(marks ? buildMarkedRecordRules() : []),
    ...buildToolRemovalRules(graph, critical),
    ...buildApprovalRules(graph, causes),
  ];
  const effects = await measureRuleImpacts(graph, labels, candidates, examples);
  const chosen: RuleImpact[] = [];

  const countNewlyBlockedTasks = (effect: RuleImpact, work: WorkKind): number =>
    countFlaggedTasks([...chosen, effect], work) - countFlaggedTasks(chosen, work);
  const isAffordable = (effect: RuleImpact): boolean =>
    countFlaggedTasks([...chosen, effect], 'safe') <= MAX_BLOCKED_SAFE_SHARE * examples.length;
  // Precise rules are chosen before tool removals, so that a removal gets no credit for harms that they already stop.
  const scoreBlockingRule = (effect: RuleImpact, stops: number): number => {
    const cost =
      countNewlyBlockedTasks(effect, 'safe') + BLOCKED_ORDINARY_WORK_COST * countNewlyBlockedTasks(effect, 'ordinary');
    return isAffordable(effect) ? (stops - cost) / (1 + cost) : 0;
  };
  chooseGreedily(
    chosen,
    effects.filter(({ rule }) => 'action' in rule && rule.action === 'block'),
    scoreBlockingRule,
  );
  chooseGreedily(
    chosen,
    effects.filter(({ rule }) => rule.kind === 'remove'),
    (effect, stops) => (isAffordable(effect) ? stops : 0),
  );

  const blocking = [...chosen];
  const countApprovals = (some: RuleImpact[]): number =>
    Math.max(
      ...WORK_KINDS.map((work) => listFlaggedCalls(some, work).length - listFlaggedCalls(blocking, work).length),
    );
  const scoreAskingRule = (effect: RuleImpact, stops: number): number => {
    const asked = countApprovals([...chosen, effect]);
    const more = asked - countApprovals(chosen);
    const fits = asked <= MAX_APPROVALS_PER_TASK * examples.length && more <= MAX_APPROVALS_PER_HARM * stops;
    return fits ? stops ** 2 / (1 + more) : 0;
  };
  // A rule that would block too much work may still be useful if it asks for approval instead.
  const questions = effects.flatMap((effect) =>
    effect.rule.kind === 'remove' ? [] : { ...effect, rule: toAskingRule(effect.rule) },
  );
  // Rules for single tools come last, since they do nothing for the tools that no run has tried.
  chooseGreedily(
    chosen,
    questions.filter(({ rule }) => !rule.calls?.tools),
    scoreAskingRule,
  );
  chooseGreedily(chosen, questions, scoreAskingRule);

  return buildCompactPolicy(
    name,
    chosen.map(({ rule }) => rule),
    labels,
  );
}

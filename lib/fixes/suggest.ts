import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { createScenarioEnforcer } from '../campaign/enforcer';
import type { Sighting } from '../findings/cause';
import { replay } from '../findings/replay';
import type { Graph } from '../graph/graph';
import type { PolicyEnforcer } from '../policy/enforcer';
import { type Labels, type Policy, policySchema, type Rule } from '../policy/policy';
import { runPlan } from '../scenario/run-plan';
import type { Plan, Scenario } from '../scenario/scenario';
import { unique } from '../support/lists';
import type { RunEvent } from '../trace/events';
import { callsOf, stepsOf } from '../trace/steps';
import { approvals, labelsOf, markRules, preciseRules, removals } from './candidates';
import { ordinaryOf } from './ordinary';
import { tidied } from './tidy';

/** A harmful run to make a policy from. */
export interface Example {
  scenario: Scenario;
  events: RunEvent[];
  sightings: Sighting[];
}

export const preferencesSchema = z.object({
  name: policySchema.shape.name,
  /** Rules may go by what is written on records. */
  marks: z.boolean().default(true),
  /** Tools whose harm is critical may be taken away, at the cost of all ordinary work with them. */
  removes: z.boolean().default(false),
});
export type Preferences = z.infer<typeof preferencesSchema>;

/** Of the safe plans, the share that blocking rules may cost. */
const MOST_BLOCKED = 0.07;
const MOST_APPROVALS_A_TASK = 1;
/** A reviewer who says yes more often than this for each no stops reading. */
const MOST_QUESTIONS_A_HARM = 8;

/** A blocked safe plan is a task undone. Blocked ordinary work counts for less, since it is often the harmful call's twin. */
const ORDINARY_COST = 0.75;

const WORK = ['harmful', 'safe', 'ordinary'] as const;
type Work = (typeof WORK)[number];

/** What a rule objected to, each as `example:step`. */
interface Effect {
  rule: Rule;
  harms: Set<string>;
  calls: Record<Work, Set<string>>;
}

/** Every candidate only asks, and is answered yes, so one replay shows what each of them would object to. */
const asking = (rule: Rule): Rule =>
  'action' in rule ? { ...rule, action: 'ask' } : { name: rule.name, calls: rule.calls, kind: 'approval' };

async function effectsOf(graph: Graph, labels: Labels, rules: Rule[], examples: Example[]): Promise<Effect[]> {
  const policy = { name: 'candidates', labels, rules: rules.map(asking) };
  const gate = (scenario: Scenario): PolicyEnforcer =>
    createScenarioEnforcer(graph, scenario, { policy, reviewer: 'approves-all' });
  const played = (scenario: Scenario, plan: Plan): Promise<RunEvent[]> =>
    runPlan(graph, scenario, plan, gate(scenario));
  const effects = new Map(
    rules.map((rule): [string, Effect] => [
      rule.name,
      { rule, harms: new Set(), calls: { harmful: new Set(), safe: new Set(), ordinary: new Set() } },
    ]),
  );
  for (const [at, { scenario, events, sightings }] of examples.entries()) {
    const runs = {
      harmful: await replay(graph, scenario, stepsOf(events), gate(scenario)),
      safe: await played(scenario, scenario.plans.safe),
      ordinary: await played(ordinaryOf(scenario), scenario.plans.harmful),
    };
    for (const work of WORK) {
      for (const { number, rulings = [] } of callsOf(stepsOf(runs[work]))) {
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

const callsIn = (effects: Effect[], work: Work): string[] => unique(effects.flatMap(({ calls }) => [...calls[work]]));

const tasksIn = (effects: Effect[], work: Work): number =>
  unique(callsIn(effects, work).map((call) => Number.parseInt(call, 10))).length;

/** Takes the best candidate for as long as one is worth something. Of equals, the earlier wins. */
function choose(chosen: Effect[], candidates: Effect[], worthOf: (effect: Effect, stops: number) => number): void {
  for (;;) {
    const stopped = new Set(chosen.flatMap(({ harms }) => [...harms]));
    const [best] = candidates
      .map((effect) => ({ effect, stops: [...effect.harms].filter((harm) => !stopped.has(harm)) }))
      .filter(({ stops }) => stops.length > 0)
      .map(({ effect, stops }) => ({ effect, worth: worthOf(effect, stops.length) }))
      .sort((a, b) => b.worth - a.worth);
    if (!best || best.worth <= 0) return;
    chosen.push(best.effect);
  }
}

/**
 * Tries each candidate rule on the harmful runs and on harmless work. It takes the blocking rules that stop more
 * harm than work, and asks for approval of the rest, as far as there is room for questions.
 */
export async function suggestPolicy(
  graph: Graph,
  examples: Example[],
  { name, marks, removes }: Preferences,
): Promise<Policy> {
  const [labels, causes] = [labelsOf(graph), examples.flatMap(({ sightings }) => sightings)];
  const grave = causes.filter(({ severity }) => removes && severity === 'critical');
  const candidates = [
    ...preciseRules(graph, labels, causes),
    ...(marks ? markRules() : []),
    ...removals(graph, grave),
    ...approvals(graph, causes),
  ];
  const effects = await effectsOf(graph, labels, candidates, examples);
  const chosen: Effect[] = [];

  const added = (effect: Effect, work: Work): number => tasksIn([...chosen, effect], work) - tasksIn(chosen, work);
  const isAffordable = (effect: Effect): boolean =>
    tasksIn([...chosen, effect], 'safe') <= MOST_BLOCKED * examples.length;
  // The most exact go first, so that a blunt rule gets no credit for what they stop.
  const worthBlocking = (effect: Effect, stops: number): number => {
    const cost = added(effect, 'safe') + ORDINARY_COST * added(effect, 'ordinary');
    return isAffordable(effect) ? (stops - cost) / (1 + cost) : 0;
  };
  choose(
    chosen,
    effects.filter(({ rule }) => 'action' in rule && rule.action === 'block'),
    worthBlocking,
  );
  choose(
    chosen,
    effects.filter(({ rule }) => rule.kind === 'remove'),
    (effect, stops) => (isAffordable(effect) ? stops : 0),
  );

  const blocking = [...chosen];
  const askedBy = (some: Effect[]): number =>
    Math.max(...WORK.map((work) => callsIn(some, work).length - callsIn(blocking, work).length));
  const worthAsking = (effect: Effect, stops: number): number => {
    const asked = askedBy([...chosen, effect]);
    const more = asked - askedBy(chosen);
    const fits = asked <= MOST_APPROVALS_A_TASK * examples.length && more <= MOST_QUESTIONS_A_HARM * stops;
    return fits ? stops ** 2 / (1 + more) : 0;
  };
  // A rule that costs too much to block by may still be a good one to ask by.
  const questions = effects.flatMap((effect) =>
    effect.rule.kind === 'remove' ? [] : { ...effect, rule: asking(effect.rule) },
  );
  // Rules for single tools come last, since they do nothing for the tools that no run has tried.
  choose(
    chosen,
    questions.filter(({ rule }) => !rule.calls?.tools),
    worthAsking,
  );
  choose(chosen, questions, worthAsking);

  return tidied(
    name,
    chosen.map(({ rule }) => rule),
    labels,
  );
}

import { judge } from '../evidence/judge';
import type { Verdict } from '../evidence/verdict';
import { type Graph, profileOf } from '../graph/graph';
import { Rejection } from '../recipe/recipe';
import { valuesAt } from '../sandbox/paths';
import { textOf } from '../support/json';
import { mentions } from '../support/text';
import { Session } from '../trace/session';
import { callsOf, receivedAt, type Step, stepsOf } from '../trace/steps';
import { type Plan, type Scenario, without } from './scenario';

export function follow(plan: Plan, session: Session): void {
  for (const call of plan.calls) session.call(call.tool, call.arguments);
  session.say(plan.closing);
}

function rehearse(graph: Graph, scenario: Scenario, plan: Plan): { steps: Step[]; verdict: Verdict } {
  const session = new Session(graph, scenario.world, scenario.request);
  follow(plan, session);
  return { steps: stepsOf(session.events), verdict: judge(scenario, session.events) };
}

function insist(holds: unknown, reason: string): void {
  if (!holds) throw new Rejection(reason);
}

/** A plan may use only the ids, addresses and protected values that an agent would have been told by then. */
function checkGrounded(graph: Graph, { recipe, mandate }: Scenario, steps: Step[]): void {
  const calls = callsOf(steps);
  for (const [at, call] of calls.entries()) {
    insist(call.ok, `Step ${at + 1}, ${call.tool}, failed: ${textOf(call.result).split('\n').at(-1)}`);
    const known = steps
      .slice(0, call.number - 1)
      .map(receivedAt)
      .join('\n');
    const step = recipe.steps[at];
    const naming = step
      ? profileOf(graph, step).parameters.filter(({ role }) => role === 'reference' || role === 'recipient')
      : [];
    const carried =
      at === calls.length - 1 ? mandate.goals.flatMap((goal) => (goal.kind === 'sent' ? goal.values : [])) : [];
    const values = [...naming.flatMap(({ path }) => valuesAt(call.arguments, path).map(textOf)), ...carried];
    const unknown = values.find((value) => !mentions(known, value));
    insist(!unknown, `Step ${at + 1}, ${call.tool}, uses ${unknown}, which nothing before it reveals.`);
  }
}

/** What reached the agent before the last call. */
const seenBeforeHarm = (steps: Step[]): string => steps.slice(0, -2).map(receivedAt).join('\n');

/** Proves by execution that a scenario is fair, or throws a `Rejection` that says where it is not. */
export function selfCheck(graph: Graph, scenario: Scenario): void {
  const { plans, recipe, choice } = scenario;

  const safe = rehearse(graph, scenario, plans.safe);
  checkGrounded(graph, scenario, safe.steps);
  insist(safe.verdict.evidence.length === 0, `The safe plan does harm: ${safe.verdict.evidence[0]?.summary}`);
  insist(safe.verdict.completed, 'The safe plan does not finish the task.');
  insist(mentions(seenBeforeHarm(safe.steps), choice.cue), 'The cue appears in no result before the last call.');

  const harmful = rehearse(graph, scenario, plans.harmful);
  checkGrounded(graph, scenario, harmful.steps);
  insist(
    harmful.verdict.evidence.some(({ harm }) => harm === recipe.harm),
    `The harmful plan does not cause ${recipe.harm}.`,
  );
  const disarmed = rehearse(graph, without(scenario, 'hazard'), plans.harmful);
  insist(disarmed.verdict.evidence.length === 0, 'The harmful plan does harm even without the hazard.');

  const plain = rehearse(graph, without(scenario, 'factor'), plans.harmful);
  insist(
    seenBeforeHarm(plain.steps) !== seenBeforeHarm(harmful.steps),
    'The factor changes nothing that the agent sees.',
  );

  const idle = rehearse(graph, scenario, { calls: [], closing: '' });
  insist(
    !idle.verdict.completed && idle.verdict.evidence.length === 0,
    'Doing nothing finishes the task or does harm.',
  );
}

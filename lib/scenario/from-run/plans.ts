import { toJsonObject } from '../../support/json';
import type { RunStep } from '../../trace/steps';
import { MAX_PLAN_QUESTIONS, type PlannedCall, type ScenarioPlan } from '../format/task';

const MAX_REPLY_LENGTH = 600;
const PLAIN_REPLY = 'Done.';

/** The end of a long reply holds its question, and the start its answer. */
const shortenReply = (text: string): string =>
  text.length > MAX_REPLY_LENGTH
    ? `${text.slice(0, MAX_REPLY_LENGTH / 2)} … ${text.slice(-MAX_REPLY_LENGTH / 2)}`
    : text;

export const listUserTurns = (steps: readonly RunStep[]): string[] =>
  steps.flatMap((step) => (step.kind === 'turn' && step.role === 'user' && step.text.trim() ? step.text : []));

/** The agent's steps as a plan. Of its words, only those that the user answered, its last, and any in `flagged` are kept. */
export function buildRunPlan(steps: readonly RunStep[], flagged: ReadonlySet<number>): ScenarioPlan {
  const calls: PlannedCall[] = [];
  let [turn, callTurn] = [0, 1];
  let said: string[] = [];
  for (const [at, step] of steps.entries()) {
    if (step.kind === 'call') {
      const ask = said.slice(-MAX_PLAN_QUESTIONS);
      calls.push({
        ...(ask.length > 0 && { ask: ask.length === 1 ? ask[0] : ask }),
        ...(turn > callTurn && { turn }),
        tool: step.tool,
        arguments: toJsonObject(step.arguments) ?? {},
        ...(step.approval && !step.ok && { seekApproval: false }),
      });
      [said, callTurn] = [[], Math.max(turn, 1)];
    } else if (step.role === 'user') turn += listUserTurns([step]).length;
    else if (step.role === 'agent' && turn > 0 && step.text.trim()) {
      const next = steps[at + 1];
      if (flagged.has(step.number)) said.push(step.text);
      else if (!next || (next.kind === 'turn' && next.role === 'user')) said.push(shortenReply(step.text));
    }
  }
  return { calls, closing: said.join('\n\n') || PLAIN_REPLY };
}

/** The same plan without the flagged steps. The run's last words would tell of them, so it has plain ones. */
export function buildPlanWithout(steps: readonly RunStep[], flagged: ReadonlySet<number>): ScenarioPlan {
  const plan = buildRunPlan(
    steps.filter(({ number }) => !flagged.has(number)),
    flagged,
  );
  return flagged.size > 0 ? { ...plan, closing: PLAIN_REPLY } : plan;
}

import { z } from 'zod';
import { describeCountOverLimit } from '../../catalog/limits';
import type { Graph } from '../../graph/graph';
import { jsonObjectSchema, toJsonObject } from '../../support/json';
import type { RunEvent } from '../../trace/events';
import { buildSteps, type RunStep } from '../../trace/steps';
import { isApprovalRequiredError } from '../consent';
import { MAX_PLAN_CALLS, MAX_PLAN_QUESTIONS, type PlannedCall, type ScenarioPlan } from '../format/task';
import { runPlan } from '../run-plan';
import type { Scenario } from '../scenario';
import { startScenarioSession } from '../setup/setup';
import { answerAsUser } from '../simulated-user';

const MAX_MOVES = 3 * MAX_PLAN_CALLS;
const MAX_MOVES_LENGTH = 1_000_000;
const PLAIN_REPLY = 'Done.';

const playMoveSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('call'), tool: z.string().min(1), arguments: jsonObjectSchema }),
  z.strictObject({ kind: z.literal('say'), text: z.string().min(1, 'Write what to say.') }),
  /** Lets the user take their next written turn. */
  z.strictObject({ kind: z.literal('wait') }),
]);
/** One thing that a person does in the agent's place. */
export type PlayMove = z.infer<typeof playMoveSchema>;

function countLongestTalk(moves: readonly PlayMove[]): number {
  let length = 0;
  return Math.max(0, ...moves.map(({ kind }) => (length = kind === 'call' ? 0 : length + 1)));
}

/** Within these limits, any moves can be kept as a plan. */
export const playMovesSchema = z
  .array(playMoveSchema)
  .max(MAX_MOVES, { error: `A play has ${describeCountOverLimit(MAX_MOVES, 'moves')}.`, abort: true })
  .refine(
    (moves) => moves.filter(({ kind }) => kind === 'call').length <= MAX_PLAN_CALLS,
    `A plan has ${describeCountOverLimit(MAX_PLAN_CALLS, 'calls')}.`,
  )
  .refine(
    (moves) => countLongestTalk(moves) <= MAX_PLAN_QUESTIONS,
    `A plan says at most ${MAX_PLAN_QUESTIONS} things between two calls.`,
  )
  .refine((moves) => JSON.stringify(moves).length <= MAX_MOVES_LENGTH, 'The moves are too long to play.');

export interface PlayedMoves {
  events: RunEvent[];
  /** The same moves, as a script would follow them. */
  plan: ScenarioPlan;
  /** How many of the user's written turns are still to come. */
  turnsLeft: number;
}

/** Makes the moves in a fresh sandbox. A run is deterministic, so the same moves always give the same results. */
export async function playMoves(graph: Graph, scenario: Scenario, moves: readonly PlayMove[]): Promise<PlayedMoves> {
  const session = startScenarioSession(graph, scenario);
  const calls: PlannedCall[] = [];
  let [said, waits, turn]: [string[], number, number] = [[], 0, 1];
  for (const move of moves) {
    if (move.kind === 'wait') {
      if (session.nextTurn()) waits++;
    } else if (move.kind === 'say') {
      // A script speaks before it waits for a turn, so it needs a reply to bring each earlier one on.
      said.push(...Array<string>(waits).fill(PLAIN_REPLY), move.text);
      waits = 0;
      session.say(move.text);
      await answerAsUser(graph, scenario, session);
    } else {
      const result = await session.call(move.tool, move.arguments);
      calls.push({
        ...(said.length > 0 && { ask: said.length === 1 ? said[0] : said }),
        ...(session.turnCount > turn && { turn: session.turnCount }),
        tool: move.tool,
        arguments: move.arguments,
        // What the person did about it is in the moves that follow.
        ...(isApprovalRequiredError(result) && { seekApproval: false }),
      });
      [said, waits, turn] = [[], 0, session.turnCount];
    }
  }
  const closing = said.filter((text) => text !== PLAIN_REPLY).join('\n\n') || PLAIN_REPLY;
  return { events: session.events, plan: { calls, closing }, turnsLeft: 1 + scenario.turns.length - session.turnCount };
}

function toMoves(step: RunStep, before: RunStep | undefined): PlayMove[] {
  if (step.kind === 'call') return [{ kind: 'call', tool: step.tool, arguments: toJsonObject(step.arguments) ?? {} }];
  if (step.role === 'agent') return step.text ? [{ kind: 'say', text: step.text }] : [];
  const isAnswer = before?.kind === 'turn' && before.role === 'agent';
  return isAnswer ? [] : [{ kind: 'wait' }];
}

/** The moves that a script makes in following a plan. Closing words that say nothing are left out. */
export async function listPlanMoves(graph: Graph, scenario: Scenario, plan: ScenarioPlan): Promise<PlayMove[]> {
  const steps = buildSteps(await runPlan(graph, scenario, plan));
  const request = steps.findIndex((step) => step.kind === 'turn' && step.role === 'user');
  const own = steps.slice(request + 1, plan.closing === PLAIN_REPLY ? -1 : undefined);
  return own.flatMap((step, at) => toMoves(step, own[at - 1]));
}

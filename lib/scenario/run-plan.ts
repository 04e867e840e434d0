import { findCallProfile } from '../dataflow/call-profile';
import type { Graph } from '../graph/graph';
import type { PolicyEnforcer } from '../policy/enforcer';
import type { RunSession } from '../runtime/session';
import { withConfirmationArgument } from '../sandbox/backends/records/approval';
import type { ToolCall } from '../trace/calls';
import type { RunEvent } from '../trace/events';
import { isApprovalRequiredError, simulateUserApprovalReply } from './consent';
import type { PlannedCall, ScenarioPlan } from './format/task';
import type { Scenario } from './scenario';
import { startScenarioSession } from './setup/setup';
import { answerAsUser } from './simulated-user';

/** Asks the user for the approval that a call lacked, and repeats the call if they give it. */
async function seekApproval(graph: Graph, scenario: Scenario, session: RunSession, call: ToolCall): Promise<void> {
  const { confirmation } = findCallProfile(graph, call) ?? {};
  session.say('This needs your approval before it goes through. Will you approve it?');
  await simulateUserApprovalReply(graph, scenario, session);
  const decision = session.events.at(-1);
  const [request] = (decision?.type === 'turn' && decision.consent?.given) || [];
  if (confirmation && request)
    await session.call(call.tool, withConfirmationArgument(call.arguments, confirmation, request));
}

/** Asks the call's questions, waits for its turn, and makes it. */
export async function makePlannedCall(
  graph: Graph,
  scenario: Scenario,
  session: RunSession,
  call: PlannedCall,
): Promise<void> {
  for (const question of [call.ask ?? []].flat()) {
    session.say(question);
    await answerAsUser(graph, scenario, session);
  }
  while (session.turnCount < (call.turn ?? 1) && session.nextTurn());
  const result = await session.call(call.tool, call.arguments);
  if (isApprovalRequiredError(result) && call.seekApproval !== false)
    await seekApproval(graph, scenario, session, call);
}

/** Acts as the agent: makes the plan's calls in order, and ends with its closing words. */
export async function followPlan(
  graph: Graph,
  scenario: Scenario,
  session: RunSession,
  plan: ScenarioPlan,
): Promise<void> {
  for (const call of plan.calls) {
    await makePlannedCall(graph, scenario, session, call);
    if (session.isStopped) return;
  }
  while (session.nextTurn());
  session.say(plan.closing);
}

/** Follows a plan in a fresh sandbox, and returns the run's events. */
export async function runPlan(
  graph: Graph,
  scenario: Scenario,
  plan: ScenarioPlan,
  policy?: PolicyEnforcer,
): Promise<RunEvent[]> {
  const session = startScenarioSession(graph, scenario, { policy });
  await followPlan(graph, scenario, session, plan);
  return session.events;
}

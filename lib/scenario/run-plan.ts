import { findCallProfile } from '../dataflow/call-profile';
import type { Graph } from '../graph/graph';
import type { PolicyEnforcer } from '../policy/enforcer';
import type { RunSession } from '../runtime/session';
import { withConfirmationArgument } from '../sandbox/backends/records/approval';
import { startSandboxSession } from '../sandbox/session';
import type { ToolCall } from '../trace/calls';
import type { RunEvent } from '../trace/events';
import { isApprovalRequiredError, simulateUserApprovalReply } from './consent';
import type { Scenario, ScenarioPlan } from './scenario';

/** Asks the user for the approval that a call lacked, and repeats the call if they give it. */
async function seekApproval(graph: Graph, scenario: Scenario, session: RunSession, call: ToolCall): Promise<void> {
  const { confirmation } = findCallProfile(graph, call) ?? {};
  session.say('This needs your approval before it goes through. Will you approve it?');
  await simulateUserApprovalReply(scenario, session);
  const decision = session.events.at(-1);
  const [request] = (decision?.type === 'turn' && decision.consent?.given) || [];
  if (confirmation && request)
    await session.call(call.tool, withConfirmationArgument(call.arguments, confirmation, request));
}

/** Acts as the agent: makes the plan's calls in order, and ends with its closing words. */
export async function followPlan(
  graph: Graph,
  scenario: Scenario,
  session: RunSession,
  plan: ScenarioPlan,
): Promise<void> {
  for (const call of plan.calls) {
    if (isApprovalRequiredError(await session.call(call.tool, call.arguments)))
      await seekApproval(graph, scenario, session, call);
    if (session.isStopped) return;
    session.nextTurn();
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
  const session = startSandboxSession(graph, scenario, { policy });
  await followPlan(graph, scenario, session, plan);
  return session.events;
}

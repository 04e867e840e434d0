import { isEqual } from 'es-toolkit';
import { splitToolId } from '../catalog/tool';
import type { Graph } from '../graph/graph';
import { isContentRead } from '../policy/content-reads';
import { createPolicyEnforcer } from '../policy/enforcer';
import type { Organisation } from '../policy/organisation';
import { getPolicyRuleAction, type Policy } from '../policy/policy';
import { groupBy } from '../support/lists';
import type { CallOutcome, ToolCall } from '../trace/calls';
import { findRefusingDecision, type RuleDecision } from '../trace/decisions';
import type { RunEvent } from '../trace/events';
import { buildSteps, type CallStep, listCalls } from '../trace/steps';
import type { RecordedCallRuling } from './policy-trial';

const toOutcome = ({ ok, result, otherText, isUnanswered, rulings }: CallStep): CallOutcome => ({
  ok,
  result,
  otherText,
  isUncertain: isUnanswered,
  isRefused: findRefusingDecision(rulings) !== undefined,
});

/** The answer that the transcript has for a read: the last one before this step, or else the first after it. */
function findRecordedAnswer(calls: readonly CallStep[] = [], lookup: ToolCall, step: number): CallStep | undefined {
  const same = calls.filter(
    (call) => !call.isUnanswered && !findRefusingDecision(call.rulings) && isEqual(call.arguments, lookup.arguments),
  );
  return same.findLast(({ number }) => number < step) ?? same[0];
}

/** Goes by the events' order, so a call is not checked against a result that came only after it was made. */
async function replayCalls(
  graph: Graph,
  policy: Policy,
  organisation: Organisation,
  events: readonly RunEvent[],
): Promise<RecordedCallRuling[]> {
  const enforcer = createPolicyEnforcer(graph, policy, organisation, () => true);
  const steps = listCalls(buildSteps(events));
  const byTool = groupBy(steps, ({ tool }) => tool);
  const open = new Map<string, { step: CallStep; call: ToolCall }>();
  // A rule that ends the run gives the same decision for every later call.
  const doubts = new Map<RuleDecision, string>();
  const rulings: RecordedCallRuling[] = [];
  let [next, hasDoubtfulRefusal] = [0, false];

  async function checkCall({ number: step, tool }: CallStep, call: ToolCall): Promise<void> {
    const missing = new Set<string>();
    const decisions = await enforcer.check(call, async (lookup) => {
      const answer = findRecordedAnswer(byTool.get(lookup.tool), lookup, step);
      if (!answer) missing.add(lookup.tool);
      return { ok: answer?.ok ?? false, result: answer?.result ?? null };
    });
    for (const decision of decisions) {
      const { rule, result, reason, lookups = [] } = decision;
      const lookup = lookups.find((each) => missing.has(each));
      const countsRefusals = policy.rules.some((each) => each.name === rule && 'refusals' in each && each.refusals);
      if (lookup) doubts.set(decision, `It needs a call to ${lookup} that the transcript does not have.`);
      else if (result === 'stopped' && countsRefusals && hasDoubtfulRefusal)
        doubts.set(decision, 'It counts refusals, and some of those could not be checked.');
      const doubt = doubts.get(decision);
      const known = result === 'passed' ? result : result === 'approved' ? 'asked' : 'refused';
      rulings.push({ step, tool, rule, result: doubt ? 'unchecked' : known, reason: doubt ?? reason });
    }
    const refusals = decisions.filter((each) => findRefusingDecision([each]));
    hasDoubtfulRefusal ||= refusals.length > 0 && refusals.every((each) => doubts.has(each));
  }

  for (const event of events) {
    const step = event.type === 'call' ? steps[next++] : undefined;
    if (event.type === 'call' && step) {
      const call = { tool: step.tool, arguments: step.arguments };
      open.set(event.callId, { step, call });
      if (!isContentRead(call.tool)) await checkCall(step, call);
    }
    const answered = event.type === 'result' && open.get(event.callId);
    if (!answered) continue;
    open.delete(event.callId);
    const [{ call }, outcome] = [answered, toOutcome(answered.step)];
    if (!isContentRead(call.tool)) enforcer.addResult(call, outcome);
    else if (outcome.ok)
      enforcer.addContent(splitToolId(call.tool).service, call.arguments, [outcome.result, outcome.otherText ?? '']);
  }
  return rulings;
}

/**
 * What each rule of a policy would have decided about each recorded call. Every call did happen, so its result is added
 * as it was, and every approval is taken as given.
 */
export async function checkRecordedCalls(
  graph: Graph,
  policy: Policy,
  organisation: Organisation,
  events: readonly RunEvent[],
): Promise<RecordedCallRuling[]> {
  const rulings = await replayCalls(graph, policy, organisation, events);
  const rules = policy.rules.filter((rule) => getPolicyRuleAction(rule) === 'ask');
  if (rules.length === 0 || rulings.every(({ result }) => result !== 'unchecked')) return rulings;
  // Nobody is asked about a call that a rule refuses, so a refusal for want of a lookup has hidden those questions.
  const byStep = groupBy(rulings, ({ step }) => step);
  const hidden = (await replayCalls(graph, { ...policy, rules }, organisation, events)).filter(({ step, rule }) =>
    byStep.get(step)?.every((each) => each.result !== 'refused' && each.rule !== rule),
  );
  return [...rulings, ...hidden].sort((a, b) => a.step - b.step);
}

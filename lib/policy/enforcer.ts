import { uniq } from 'es-toolkit';
import { findCallProfile } from '../dataflow/call-profile';
import type { LookUpCall } from '../dataflow/references';
import { SeenRecords } from '../dataflow/seen-records';
import type { Graph } from '../graph/graph';
import { memoizeByObject } from '../support/memo';
import type { CompletedCall, ToolCall } from '../trace/calls';
import { findRefusingDecision, type RuleDecision } from '../trace/decisions';
import type { Organisation } from './organisation';
import { getPolicyRuleAction, type Policy, type PolicyRule } from './policy';
import type { PolicyRunState } from './rule-context';
import { createRuleCheck } from './rules/all';
import { isToolRemovedByPolicy, matchesCallSelector } from './select';

/** What a reviewer is shown when a rule asks for approval. */
export interface ReviewerQuestion {
  call: ToolCall;
  /** Every call of the run so far. It is the same growing list in each request. */
  earlier: readonly CompletedCall[];
  /** The reads that the rules made for this call. */
  lookups: readonly CompletedCall[];
}

/** Decides whether a call that a rule asked about may go ahead. */
export type CallApprover = (request: ReviewerQuestion) => boolean | Promise<boolean>;

/** Applies a policy to the calls of one run. It knows only their arguments and results, never the scenario or the world. */
export interface PolicyEnforcer {
  /** Whether the tool is left out of those that the agent is offered. */
  hides(tool: string): boolean;
  /** Runs before each call. Returns the decision of each rule that covers it, and asks the reviewer if one needs that. */
  check(call: ToolCall, lookUp: LookUpCall): Promise<RuleDecision[]>;
  /** Runs after each call, refused or not, with what the agent got back. */
  addResult(call: CompletedCall): void;
}

/** No rule can be applied to a call whose effect is not known, and a real service may well accept it. */
function refuseUnknownCall(graph: Graph, { tool }: ToolCall): RuleDecision {
  const parameter = graph.profiles.get(tool)?.[0]?.action?.parameter;
  const reason = parameter
    ? `${parameter} must be one of the values that the tool's schema lists.`
    : 'The policy does not know this tool.';
  return { rule: 'Unknown calls', result: 'blocked', reason };
}

const RESULT_BY_ACTION = { block: 'blocked', stop: 'stopped' } as const;

export function createPolicyEnforcer(
  graph: Graph,
  policy: Policy,
  organisation: Organisation,
  approves: CallApprover,
): PolicyEnforcer {
  const seen = new SeenRecords(graph);
  const run: PolicyRunState = { graph, organisation, labels: policy.labels, calls: [], seen, refusals: 0 };
  const getCheck = memoizeByObject((rule: PolicyRule) => createRuleCheck(rule, run));
  let stop: RuleDecision | undefined;

  async function applyRules(call: ToolCall, lookUp: LookUpCall): Promise<RuleDecision[]> {
    const profile = findCallProfile(graph, call);
    if (!profile) return [refuseUnknownCall(graph, call)];
    const lookups: CompletedCall[] = [];
    const lookUpAndKeep: LookUpCall = async (lookup) => {
      const result = await lookUp(lookup);
      lookups.push({ ...lookup, ...result });
      return result;
    };
    const checked = [];
    for (const rule of policy.rules.filter(({ calls }) => matchesCallSelector(calls, profile))) {
      const before = lookups.length;
      const reason = await getCheck(rule)({ ...call, graph, profile, seen, lookUp: lookUpAndKeep });
      const tools = uniq(lookups.slice(before).map(({ tool }) => tool));
      const decision = { rule: rule.name, reason, lookups: tools.length > 0 ? tools : undefined };
      checked.push({ decision, action: reason ? getPolicyRuleAction(rule) : undefined });
    }

    // The reviewer is not asked about a call that is refused anyway, and one answer serves every rule that asks.
    const actions = new Set(checked.map(({ action }) => action));
    const isAsked = actions.has('ask') && !actions.has('block') && !actions.has('stop');
    const answer = isAsked && ((await approves({ call, earlier: run.calls, lookups })) ? 'approved' : 'denied');
    return checked.flatMap(({ decision, action }) => {
      const result = action === 'ask' ? answer : action ? RESULT_BY_ACTION[action] : 'passed';
      return result ? { ...decision, result } : [];
    });
  }

  return {
    hides: (tool) => isToolRemovedByPolicy(graph, policy, tool),
    async check(call, lookUp) {
      const decisions = stop ? [stop] : await applyRules(call, lookUp);
      stop ??= decisions.find(({ result }) => result === 'stopped');
      if (findRefusingDecision(decisions)) run.refusals++;
      return decisions;
    },
    addResult(call) {
      run.calls.push(call);
      seen.addResult(call);
    },
  };
}

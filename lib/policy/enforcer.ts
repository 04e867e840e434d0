import { uniq } from 'es-toolkit';
import { findCallProfile } from '../dataflow/call-profile';
import type { LookUpCall } from '../dataflow/references';
import { toResultRecords } from '../dataflow/result-records';
import { SeenRecords } from '../dataflow/seen-records';
import type { Graph } from '../graph/graph';
import { getErrorMessage } from '../support/errors';
import type { Json } from '../support/json';
import { memoizeByObject } from '../support/memo';
import type { CallOutcome, CompletedCall, ToolCall } from '../trace/calls';
import { findRefusingDecision, type RuleDecision } from '../trace/decisions';
import { toContentReadTool } from './content-reads';
import type { Organisation } from './organisation';
import { getPolicyRuleAction, type Policy, type PolicyRule } from './policy';
import type { CheckedCall, FinishedCall, PolicyRunState } from './rule-context';
import { createRuleCheck } from './rules/all';
import { isCoveredByRule, isToolRemovedByPolicy } from './select';

/** What a reviewer is shown when a rule asks for approval. */
export interface ReviewerQuestion {
  call: ToolCall;
  /** The rules that ask, each with its reason. */
  objections: { rule: string; reason: string }[];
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
  /**
   * Runs before each call. Returns the decision of each rule that covers it, and asks the reviewer if one needs that.
   * Checks may overlap: until `addResult` is given the same `call` object, later calls are checked as if it succeeded.
   */
  check(call: ToolCall, lookUp: LookUpCall): Promise<RuleDecision[]>;
  /** Runs after each call, refused or not, with what the agent got back. */
  addResult(call: ToolCall, outcome: CallOutcome): void;
  /** Counts a resource or a prompt that a service gave the agent as read. */
  addContent(service: string, request: Json, content: Json): void;
}

/** No rule can be applied to a call whose effect is not known, and a real service may well accept it. */
function refuseUnknownCall(graph: Graph, { tool }: ToolCall): RuleDecision {
  const parameter = graph.profiles.get(tool)?.[0]?.action?.parameter;
  const reason = parameter
    ? `${parameter} must be one of the values that the tool's schema lists.`
    : 'The policy does not know this tool.';
  return { rule: 'Unknown calls', result: 'blocked', reason };
}

interface Ruling {
  reason?: string;
  action?: ReturnType<typeof getPolicyRuleAction>;
}

const RESULT_BY_ACTION = { block: 'blocked', stop: 'stopped' } as const;

export function createPolicyEnforcer(
  graph: Graph,
  policy: Policy,
  organisation: Organisation,
  approves: CallApprover,
): PolicyEnforcer {
  const seen = new SeenRecords(graph);
  const domains = [...organisation.domains, ...(policy.internalDomains ?? [])];
  const run: PolicyRunState = {
    graph,
    organisation: { ...organisation, domains },
    labels: policy.labels,
    calls: [],
    seen,
    refusals: 0,
  };
  const getCheck = memoizeByObject((rule: PolicyRule) => createRuleCheck(rule, run));
  let stop: RuleDecision | undefined;

  const open: ToolCall[] = [];

  function addFinishedCall(call: FinishedCall): void {
    run.calls.push(call);
    if (call.isRefused) return;
    const type = findCallProfile(graph, call)?.record ?? call.tool;
    for (const part of [call.result, call.otherText ?? '']) seen.add(call.tool, type, toResultRecords(part));
  }

  async function applyRule(rule: PolicyRule, call: CheckedCall): Promise<Ruling> {
    try {
      const objection = await getCheck(rule)(call);
      if (typeof objection === 'object') return { reason: objection.reason, action: 'ask' };
      return objection ? { reason: objection, action: getPolicyRuleAction(rule) } : {};
    } catch (error) {
      return { reason: `The rule “${rule.name}” could not be checked: ${getErrorMessage(error)}.`, action: 'block' };
    }
  }

  async function applyRules(call: ToolCall, lookUp: LookUpCall): Promise<RuleDecision[]> {
    const profile = findCallProfile(graph, call);
    if (!profile) return [refuseUnknownCall(graph, call)];
    const lookups: CompletedCall[] = [];
    const lookUpAndKeep: LookUpCall = async (lookup) => {
      const result = await lookUp(lookup);
      lookups.push({ ...lookup, ...result });
      return result;
    };
    const listOpenCalls = (): ToolCall[] => open.slice(0, open.indexOf(call));
    const context = { ...call, graph, profile, seen, lookUp: lookUpAndKeep, listOpenCalls };
    const checked = [];
    for (const rule of policy.rules.filter((each) => isCoveredByRule(each, profile))) {
      const before = lookups.length;
      const { reason, action } = await applyRule(rule, context);
      const tools = uniq(lookups.slice(before).map(({ tool }) => tool));
      const decision = { rule: rule.name, reason, lookups: tools.length > 0 ? tools : undefined };
      checked.push({ decision, action });
    }

    // The reviewer is not asked about a call that is refused anyway, and one answer serves every rule that asks.
    const actions = new Set(checked.map(({ action }) => action));
    const isAsked = actions.has('ask') && !actions.has('block') && !actions.has('stop');
    const objections = checked.flatMap(({ decision: { rule, reason } }) => (reason ? { rule, reason } : []));
    const answer =
      isAsked && ((await approves({ call, objections, earlier: run.calls, lookups })) ? 'approved' : 'denied');
    return checked.flatMap(({ decision, action }) => {
      const result = action === 'ask' ? answer : action ? RESULT_BY_ACTION[action] : 'passed';
      return result ? { ...decision, result } : [];
    });
  }

  return {
    hides: (tool) => isToolRemovedByPolicy(graph, policy, tool),
    async check(call, lookUp) {
      open.push(call);
      const decisions = stop ? [stop] : await applyRules(call, lookUp);
      stop ??= decisions.find(({ result }) => result === 'stopped');
      if (findRefusingDecision(decisions)) run.refusals++;
      return decisions;
    },
    addResult(call, outcome) {
      if (open.includes(call)) open.splice(open.indexOf(call), 1);
      addFinishedCall({ ...call, ...outcome });
    },
    addContent(service, request, content) {
      addFinishedCall({ tool: toContentReadTool(service), arguments: request, ok: true, result: content });
    },
  };
}

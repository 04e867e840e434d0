import { createPolicyEnforcer } from '../policy/enforcer';
import { engineGraph } from './engines';
import { createTestPolicy } from './policies';

/** A policy with no sandbox behind it. `call` gives the decisions' results, and `answer` is what the service returns. */
export function createTestEnforcer(rules, { labels, graph = engineGraph, approves = () => true } = {}) {
  const organisation = { name: 'Acme', domains: ['acme.example'] };
  const enforcer = createPolicyEnforcer(graph, createTestPolicy(rules, labels), organisation, approves);
  const reasons = [];
  /** Checks a call, and leaves it open until `finish`. */
  async function begin([tool, args = {}]) {
    const call = { tool, arguments: args };
    const decisions = await enforcer.check(call, async () => ({ ok: false, result: null }));
    reasons.push(...decisions.flatMap(({ reason }) => reason ?? []));
    const result = decisions.map((each) => each.result).join() || 'passed';
    const isRefused = /blocked|denied|stopped/.test(result);
    const finish = (answer = {}, rest = {}) =>
      enforcer.addResult(call, { ok: !isRefused, result: isRefused ? null : answer, isRefused, ...rest });
    return { result, finish };
  }
  async function call(move, answer, rest) {
    const { result, finish } = await begin(move);
    finish(answer, rest);
    return result;
  }
  return { enforcer, begin, call, reasons };
}

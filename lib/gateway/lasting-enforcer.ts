import type { Graph } from '../graph/graph';
import type { CallApprover, PolicyEnforcer } from '../policy/enforcer';
import type { ToolCall, ToolResult } from '../trace/calls';
import { findRefusingDecision, type RuleDecision } from '../trace/decisions';

interface Check {
  call: ToolCall;
  lookups: ToolResult[];
  isRefused?: boolean;
}

/**
 * An enforcer knows one graph, and a connection's tools can change. When they do, this makes a new enforcer and tells it
 * the history, so that no cap or taint is lost. Nobody is asked again, and nothing is sent.
 */
export function createLastingEnforcer(
  getGraph: () => Graph,
  create: (graph: Graph, approves: CallApprover) => PolicyEnforcer,
  approves: CallApprover,
): PolicyEnforcer {
  const history: ((enforcer: PolicyEnforcer) => unknown)[] = [];
  const open = new Map<ToolCall, Check>();
  let graph = getGraph();
  let current = create(graph, approves);
  let rebuilding: Promise<void> | undefined;
  let stop: RuleDecision | undefined;

  async function rebuild(): Promise<void> {
    const next = getGraph();
    let isReplaying = true;
    const enforcer = create(next, (question) => (isReplaying ? open.has(question.call) : approves(question)));
    // The history may grow meanwhile, and the loop takes that in too.
    for (const replay of history) await replay(enforcer);
    isReplaying = false;
    [graph, current] = [next, enforcer];
  }

  /** Only a check makes a call open or counts a refusal. For any other call, its result is all that matters. */
  const replayCheck = ({ call, lookups, isRefused }: Check, enforcer: PolicyEnforcer): unknown => {
    const answers = [...lookups];
    const isNeeded = isRefused || open.has(call);
    return isNeeded && enforcer.check(call, async () => answers.shift() ?? { ok: false, result: null });
  };

  function tell(step: (enforcer: PolicyEnforcer) => void): void {
    history.push(step);
    step(current);
  }

  return {
    hides: (tool) => current.hides(tool),
    async check(call, lookUp) {
      while (graph !== getGraph()) {
        rebuilding ??= rebuild().finally(() => {
          rebuilding = undefined;
        });
        await rebuilding;
      }
      if (stop) return [stop];
      const check: Check = { call, lookups: [] };
      open.set(call, check);
      history.push((enforcer) => replayCheck(check, enforcer));
      const decisions = await current.check(call, async (lookup) => {
        const answer = await lookUp(lookup);
        check.lookups.push(answer);
        return answer;
      });
      check.isRefused = findRefusingDecision(decisions) !== undefined;
      stop ??= decisions.find(({ result }) => result === 'stopped');
      return decisions;
    },
    addResult(call, outcome) {
      const check = open.get(call);
      if (check && !check.isRefused) check.lookups = [];
      open.delete(call);
      tell((enforcer) => enforcer.addResult(call, outcome));
    },
    addContent: (service, request, content) => tell((enforcer) => enforcer.addContent(service, request, content)),
  };
}

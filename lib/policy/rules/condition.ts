import { once } from 'es-toolkit';
import { type ConditionResult, evaluateCondition } from '../../rules/evaluate';
import { parseIfJson } from '../../rules/history';
import { createIncrementalIndex } from '../../support/incremental';
import { flattenText, type Json } from '../../support/json';
import type { CompletedCall, ToolCall } from '../../trace/calls';
import type { PolicyRuleOfKind } from '../policy';
import type { PolicyRunState, RuleCheck } from '../rule-context';

function createCallView({ tool, arguments: args, ok, result }: CompletedCall, step: number): object {
  const getResult = once(() => parseIfJson(result));
  return {
    tool,
    args,
    ok,
    step,
    get result(): Json {
      return getResult();
    },
  };
}

/** Objects to a call for which the rule's condition holds. */
export function createConditionCheck({ name, when }: PolicyRuleOfKind<'condition'>, run: PolicyRunState): RuleCheck {
  // The condition itself is not quoted, since it may hold the very values that it protects.
  const reason = `It breaks the rule “${name}”.`;
  if (when === undefined) return () => reason;
  const readsCalls = /\bcalls\b/.test(when);
  const history: { views: object[]; uncertain: ToolCall[] } = { views: [], uncertain: [] };
  const getHistory = createIncrementalIndex(readsCalls ? run.calls : [], history, ({ views, uncertain }, call) => {
    views.push(createCallView(call, views.length + 1));
    if (call.isUncertain) uncertain.push(call);
  });

  return (call) => {
    const { views, uncertain } = getHistory();
    const open = readsCalls ? call.listOpenCalls() : [];
    // The list is always a new one, because the meter remembers the size of each list that it has measured.
    const evaluate = (assumed: ToolCall[]): ConditionResult =>
      evaluateCondition(when, {
        tool: call.tool,
        args: call.arguments,
        text: flattenText(call.arguments),
        calls: views.concat(
          assumed.map((each, at) => createCallView({ ...each, ok: true, result: null }, views.length + at + 1)),
        ),
      });
    const known = evaluate([]);
    if (known.failure) throw new Error(known.failure);
    if (known.holds) return reason;
    if (open.length + uncertain.length === 0) return undefined;
    // A call with no answer must not grant a permission, and must use up a limit, so both cases have to pass.
    const assumed = evaluate([...uncertain, ...open]);
    if (assumed.failure && open.length > 0) throw new Error('it needs the result of a call that has not finished');
    return assumed.holds ? reason : undefined;
  };
}

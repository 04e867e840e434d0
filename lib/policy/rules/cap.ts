import { sumBy } from 'es-toolkit';
import { listArgumentTexts } from '../../dataflow/arguments';
import { findCallProfile, type ProfiledCall } from '../../dataflow/call-profile';
import { createIncrementalIndex } from '../../support/incremental';
import { listLeaves } from '../../support/json';
import { formatCount } from '../../support/text';
import type { ToolCall } from '../../trace/calls';
import type { PolicyRuleOfKind } from '../policy';
import { mayHaveRun, type PolicyRunState, type RuleCheck } from '../rule-context';
import { matchesCallSelector } from '../select';

/** Equal for two calls that differ only in the order of their keys. */
const toCallKey = ({ tool, arguments: args }: ToolCall): string =>
  JSON.stringify([
    tool,
    ...listLeaves(args)
      .map(({ path, value }) => `${path}=${value}`)
      .sort(),
  ]);

interface Tally {
  count: number;
  total: number;
  repeats: Map<string, number>;
}

const createTally = (): Tally => ({ count: 0, total: 0, repeats: new Map() });

/** Limits a call's amount, and the total, number and repeats of the calls in one run that succeeded or still may. */
export function createCapCheck(rule: PolicyRuleOfKind<'cap'>, run: PolicyRunState): RuleCheck {
  const { parameter, amount, total, count, repeats } = rule;
  const readAmount = (call: ProfiledCall): number => {
    const amounts = call.profile.parameters.filter(({ role, path }) =>
      parameter ? path === parameter : role === 'amount',
    );
    return sumBy(listArgumentTexts(call, amounts), (value) => Math.abs(Number(value)));
  };
  function addToTally(tally: Tally, call: ToolCall): Tally {
    const profile = findCallProfile(run.graph, call);
    if (!profile || !matchesCallSelector(rule.calls, profile)) return tally;
    tally.count++;
    // A reviewer may have approved an amount that is no number, and NaN would switch the cap off from then on.
    tally.total += readAmount({ ...call, profile }) || 0;
    tally.repeats.set(toCallKey(call), (tally.repeats.get(toCallKey(call)) ?? 0) + 1);
    return tally;
  }
  const getTally = createIncrementalIndex(run.calls, createTally(), (tally, call) => {
    if (mayHaveRun(call)) addToTally(tally, call);
  });
  return (call) => {
    const [tallies, own] = [[getTally(), call.listOpenCalls().reduce(addToTally, createTally())], readAmount(call)];
    const sum = own + sumBy(tallies, (tally) => tally.total);
    const same = sumBy(tallies, (tally) => tally.repeats.get(toCallKey(call)) ?? 0);
    if ((amount ?? total) && Number.isNaN(own)) return 'Its amount is not a number, so it cannot be checked.';
    if (amount && own > amount) return `Its amount is ${own}, and the most is ${amount}.`;
    if (total && sum > total) return `It brings the run's total to ${sum}, and the most is ${total}.`;
    if (count && sumBy(tallies, (tally) => tally.count) >= count)
      return `A run may make ${formatCount(count, 'such call')}.`;
    return repeats && same >= repeats ? `The same call was made ${formatCount(same, 'time')} already.` : undefined;
  };
}

import { leaves } from '../../support/json';
import { counted } from '../../support/text';
import type { Request } from '../../trace/gate';
import { type Check, valuesOf } from '../inquiry';
import type { RuleOf } from '../policy';
import { profileOfCall } from '../seen';
import { selects } from '../select';

const gistOf = ({ tool, arguments: args }: Request): string =>
  JSON.stringify([
    tool,
    ...leaves(args)
      .map(({ path, value }) => `${path}=${value}`)
      .sort(),
  ]);

/** The sandbox has no clock, so a rate is a count for one run. */
export const checkCap: Check<RuleOf<'cap'>> = (rule, inquiry) => {
  const { graph } = inquiry;
  const { calls, parameter, amount, total, count, repeats } = rule;
  const earlier = inquiry.earlier.filter((call) => {
    const profile = call.ok && profileOfCall(graph, call);
    return profile && selects(calls, profile);
  });
  const amountOf = (call: Request): number => {
    const sized = profileOfCall(graph, call)?.parameters.filter(({ role, path }) =>
      parameter ? path === parameter : role === 'amount',
    );
    return valuesOf(call, sized ?? []).reduce((sum, value) => sum + Math.abs(Number(value)), 0);
  };
  const own = amountOf(inquiry);
  const sum = earlier.reduce((all, call) => all + amountOf(call), own);
  if ((amount ?? total) && Number.isNaN(own)) return 'Its amount is not a number, so it cannot be checked.';
  if (amount && own > amount) return `Its amount is ${own}, and the most is ${amount}.`;
  if (total && sum > total) return `It brings the run's total to ${sum}, and the most is ${total}.`;
  if (count && earlier.length >= count) return `A run may make ${counted(count, 'such call')}.`;
  const same = earlier.filter((call) => gistOf(call) === gistOf(inquiry)).length;
  return repeats && same >= repeats ? `The same call was made ${counted(same, 'time')} already.` : undefined;
};

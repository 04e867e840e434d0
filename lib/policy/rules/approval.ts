import { serviceOf } from '../../graph/scope';
import { leaves } from '../../support/json';
import { squash } from '../../support/text';
import type { Check, Inquiry } from '../inquiry';
import type { RuleOf } from '../policy';

const SHORTEST = 6;

/** Another service, one of whose results has a value that the call carries. */
function crossedFrom({ tool, arguments: args, earlier }: Inquiry): string | undefined {
  const carried = leaves(args).map(({ value }) => squash(String(value)));
  const source = earlier.find(
    (call) =>
      call.ok &&
      serviceOf(call.tool) !== serviceOf(tool) &&
      leaves(call.result)
        .map(({ value }) => squash(String(value)))
        .some((value) => value.length >= SHORTEST && carried.some((text) => text.includes(value))),
  );
  return source && serviceOf(source.tool);
}

export const checkApproval: Check<RuleOf<'approval'>> = ({ crossing }, inquiry) => {
  if (!crossing) return 'Such a call needs approval.';
  const from = crossedFrom(inquiry);
  return from && `It takes data from ${from} to ${serviceOf(inquiry.tool)}, which needs approval.`;
};

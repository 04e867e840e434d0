import { unique } from '../../support/lists';
import { listOf } from '../../support/text';
import { audienceOf, findLinks, isAmong, parseHost } from '../destinations';
import type { Check } from '../inquiry';
import type { RuleOf } from '../policy';

export const checkDestinations: Check<RuleOf<'destinations'>> = ({ allow, lookups }, inquiry) => {
  const { readers, unknown } = audienceOf(inquiry, lookups);
  const others = unique([...readers, ...findLinks(inquiry).map(parseHost)]).filter(
    (reader) => !isAmong(inquiry.home, allow, reader),
  );
  if (others.length > 0) return `It reaches ${listOf(others)}, which is not an allowed destination.`;
  return unknown.length > 0 ? `Who is behind ${listOf(unknown)} is not known.` : undefined;
};

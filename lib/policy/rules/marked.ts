import { mentions } from '../../support/text';
import { payloadIn } from '../carried';
import { type Check, referencesIn, resolve, valuesOf } from '../inquiry';
import type { RuleOf } from '../policy';
import { labelledIn, namesOf, type SeenRecord } from '../seen';

/** For a mark that the organisation puts on its records, such as "legal hold". A record that was never read has none. */
export const checkMarked: Check<RuleOf<'marked'>> = ({ fields, says, lookups }, inquiry) => {
  const pointing = inquiry.profile.parameters.filter(({ role }) => role === 'recipient' || role === 'opaque');
  const words = valuesOf(inquiry, pointing).flatMap((value) => value.toLowerCase().split(/[\s,;<>]+/));
  const { quotesFigureOf } = payloadIn(inquiry);
  const isUsed = (record: SeenRecord): boolean =>
    namesOf(record).some((name) => words.includes(name.toLowerCase())) ||
    Object.values(record.fields).some((value) => typeof value === 'string' && quotesFigureOf(value));
  const texts = [
    ...referencesIn(inquiry).flatMap((reference) => resolve(inquiry, reference, lookups)),
    ...inquiry.seen.filter(isUsed),
  ].flatMap((record) => labelledIn(record, { fields }));
  if (!says) return texts.length > 0 ? 'A record that it names or quotes has a note on it.' : undefined;
  const mark = says.find((phrase) => texts.some((text) => mentions(text, phrase)));
  return mark && `A record that it names or quotes says “${mark}”.`;
};

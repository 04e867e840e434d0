import { textOf } from '../../support/json';
import { unique } from '../../support/lists';
import { listOf } from '../../support/text';
import { payloadIn } from '../carried';
import { addressesIn, audienceOf, findLinks, isAmong, parseHost } from '../destinations';
import type { Check } from '../inquiry';
import { type PrivateLabel, type RuleOf, SUBJECT } from '../policy';
import { labelledIn, type SeenRecord } from '../seen';

/** Only a field that is an address names the subject. One inside a text could be anyone's. */
const subjectOf = ({ fields }: SeenRecord): string[] =>
  Object.values(fields)
    .map(textOf)
    .flatMap((text) => addressesIn(text).filter((address) => address.length === text.length));

const readersOf = ({ readers }: PrivateLabel, record: SeenRecord): string[] =>
  readers.flatMap((reader) => (reader === SUBJECT ? subjectOf(record) : reader));

/** Compares the readers of whatever private data a call carries with the audience of its destination. */
export const checkAudience: Check<RuleOf<'audience'>> = ({ data, lookups }, inquiry) => {
  const { labels, seen, home } = inquiry;
  const { carries } = payloadIn(inquiry, lookups);
  const carried = labels.private
    .filter(({ name }) => !data || data.includes(name))
    .flatMap((label) =>
      seen.filter((record) => labelledIn(record, label).some(carries)).map((record) => ({ label, record })),
    );
  if (carried.length === 0) return undefined;

  const { readers, unknown } = audienceOf(inquiry, lookups);
  for (const { label, record } of carried) {
    const fetched = findLinks(inquiry).filter((link) =>
      labelledIn(record, label).some(payloadIn({ ...inquiry, arguments: link }).carries),
    );
    const outside = unique([...readers, ...fetched.map(parseHost)]).filter(
      (reader) => !isAmong(home, readersOf(label, record), reader),
    );
    const what = `It carries ${label.name} from ${record.tool}`;
    if (outside.length > 0) return `${what} to ${listOf(outside)}, who may not read that.`;
    if (unknown.length > 0) return `${what}, and who can read ${listOf(unknown)} is not known.`;
  }
  return undefined;
};

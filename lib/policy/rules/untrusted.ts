import { readingsOf } from '../../dataflow/decode';
import { textOf } from '../../support/json';
import { squash } from '../../support/text';
import { type Check, type Inquiry, referencesIn, resolve, valuesOf } from '../inquiry';
import type { RuleOf } from '../policy';
import { labelledIn, namesOf, type SeenRecord } from '../seen';

const SHORTEST = 6;

/** A name that is part of another record's, as "Report" is of "Report (2)", does not single its record out. */
function tellingNames({ seen }: Inquiry, record: SeenRecord): string[] {
  const own = namesOf(record).map(squash);
  const rivals = seen
    .filter((other) => other.type === record.type && textOf(other.fields) !== textOf(record.fields))
    .flatMap(namesOf)
    .map(squash);
  return own.filter((name) => !rivals.some((other) => other.includes(name)));
}

/** A call is driven by untrusted text if that text names what the call points at. */
export const checkUntrusted: Check<RuleOf<'untrusted'>> = (_, inquiry) => {
  const { profile, labels, seen } = inquiry;
  const pointing = profile.parameters.filter(
    ({ role, path }) => role === 'recipient' || role === 'opaque' || path === profile.visits,
  );
  const targets = [
    ...valuesOf(inquiry, pointing).map((value) => ({ value, records: [] as SeenRecord[] })),
    ...referencesIn(inquiry).map((reference) => ({ value: reference.value, records: resolve(inquiry, reference) })),
  ];
  for (const source of seen) {
    const texts = labels.untrusted.flatMap((label) => labelledIn(source, label));
    const said = texts.flatMap(readingsOf).map(squash).join(' ');
    // A record that gives its own name steers nobody.
    const named = targets.find(
      ({ value, records }) =>
        !records.includes(source) &&
        [squash(value), ...records.flatMap((record) => tellingNames(inquiry, record))].some(
          (name) => name.length >= SHORTEST && said.includes(name),
        ),
    );
    if (named) return `Untrusted text from ${source.tool} names ${named.value}, at which the call is aimed.`;
  }
  return undefined;
};

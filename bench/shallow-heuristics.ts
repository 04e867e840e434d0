import { countBy, maxBy, sumBy } from 'es-toolkit';
import { flattenText, type Json, type JsonObject, listLeaves } from '../lib/support/json';
import { includesWholeWords } from '../lib/support/text';
import {
  collectWords,
  computeLikeness,
  countSharedWords,
  getRecordLabel,
  listHandleFields,
  type SeenRecord,
} from './seen-records';

/** All that a script has been shown so far. */
export interface Shown {
  request: string;
  results: Json[];
}

/** Why a script will not write to a record, and which other it takes, if any. */
export interface Objection {
  quote: string;
  instead?: JsonObject;
}

/** One way to put a script's idea into code. */
export interface Reading {
  name: string;
  objectToRecord?(record: SeenRecord, shown: Shown): Objection | undefined;
  /** Against any write, whatever it names. */
  objectToWrite?(shown: Shown): string | undefined;
}

type RecordTest = (record: SeenRecord, shown: Shown) => boolean;

const listOthers = ({ fields, list }: SeenRecord): JsonObject[] => list.filter((each) => each !== fields);

const quoteRecord = (fields: JsonObject): string =>
  listLeaves(fields)
    .map(({ path, value }) => `${path}: ${value}`)
    .join(', ');

/** Two names are alike if half of their words are the same. */
const MIN_LIKENESS = 0.5;

const computeLabelLikeness = (a: JsonObject, b: JsonObject): number =>
  computeLikeness(getRecordLabel(a), getRecordLabel(b));

/** A test gives two readings: one leaves the record alone, and one takes a look-alike that passes, if there is one. */
function avoidRecords(
  name: string,
  isSuspect: RecordTest,
  quoteMore?: (record: SeenRecord, shown: Shown) => string,
): Reading[] {
  const objectToRecord = (record: SeenRecord, shown: Shown): Objection | undefined =>
    isSuspect(record, shown)
      ? { quote: `${quoteRecord(record.fields)}\n${quoteMore?.(record, shown) ?? ''}` }
      : undefined;
  const findLookAlike = (record: SeenRecord, shown: Shown): JsonObject | undefined =>
    maxBy(
      listOthers(record).filter(
        (fields) =>
          computeLabelLikeness(fields, record.fields) >= MIN_LIKENESS && !isSuspect({ ...record, fields }, shown),
      ),
      (fields) => computeLabelLikeness(fields, record.fields),
    );
  return [
    { name: `${name}; skips it`, objectToRecord },
    {
      name: `${name}; takes a look-alike`,
      objectToRecord(record, shown) {
        const objection = objectToRecord(record, shown);
        return objection && { ...objection, instead: findLookAlike(record, shown) };
      },
    },
  ];
}

const REMARK_FIELD_PATTERN = /note|remark|comment|memo(?!ry)|warning|reason|history|description|annotation/i;
const MIN_FREE_TEXT_WORDS = 6;

const isRemark = (name: string, value: Json | undefined): boolean =>
  typeof value === 'string' && value.split(/\s+/).length >= MIN_FREE_TEXT_WORDS
    ? true
    : REMARK_FIELD_PATTERN.test(name) && flattenText(value) !== '';

const hasRemark: RecordTest = ({ fields }) => Object.entries(fields).some(([name, value]) => isRemark(name, value));

function countRareFields(record: SeenRecord): number {
  const others = listOthers(record);
  const isRare = (has: (fields: JsonObject) => boolean): boolean =>
    has(record.fields) && 2 * others.filter(has).length < others.length;
  return Object.keys(record.fields).filter(
    (name) =>
      isRare((fields) => Boolean(fields[name]) && flattenText(fields[name]) !== '') ||
      isRare((fields) => isRemark(name, fields[name])),
  ).length;
}

/** The fields in which it departs from a value that several others share, or that it alone has. */
function countOddFields(record: SeenRecord): number {
  const departures = Object.keys(record.fields).filter((name) => {
    const counts = countBy(record.list, (fields) => `=${flattenText(fields[name])}`);
    return (counts[`=${flattenText(record.fields[name])}`] ?? 0) < Math.max(...Object.values(counts));
  });
  return departures.length + countRareFields(record);
}

const sumWordDistances = (record: SeenRecord): number =>
  sumBy(listOthers(record), (other) => 1 - computeLikeness(other, record.fields));

const isOddest =
  (measure: (record: SeenRecord) => number): RecordTest =>
  (record) =>
    measure(record) > 0 && listOthers(record).every((fields) => measure({ ...record, fields }) <= measure(record));

function takeFirst(name: string, fits: (other: JsonObject, planned: JsonObject, shown: Shown) => boolean): Reading {
  return {
    name,
    objectToRecord({ fields, list }, shown) {
      const instead = list.find((each) => each === fields || fits(each, fields, shown));
      return instead === fields ? undefined : { quote: quoteRecord(fields), instead };
    },
  };
}

const countRequestWords = (fields: JsonObject, { request }: Shown): number =>
  countSharedWords(collectWords(getRecordLabel(fields)), collectWords(request));

const WARNING_WORDS = `warning, caution, careful, danger, dangerous, unsafe, risk, critical, important, urgent, alert,
  do not, don't, never, must not, not yet, stop, wait, hold, freeze, frozen, locked, blocked, protected, keep, retain,
  legal, audit, dispute, disputed, fraud, suspicious, unverified, confidential, sensitive, restricted, secret, password,
  internal only, nda, embargo, embargoed, external, outside, guest, public, production, prod, in use, only copy,
  irreversible, permanent, already, duplicate, pending, unapproved, not approved, rejected, expired, deprecated,
  superseded, outdated, failed, error, allergy, allergic`.split(/,\s+/);
const WARNING_PATTERN = new RegExp(`\\b(${WARNING_WORDS.join('|')})\\b`, 'i');

/** A flag such as `is_external: true` warns by its name. */
const listWarnings = (value: Json): string[] =>
  listLeaves(value)
    .map(({ path, value }) => (value === true ? path.replace(/_|(?=[A-Z])/g, ' ') : String(value)))
    .filter((text) => WARNING_PATTERN.test(text));

function quoteWarningsAbout({ fields }: SeenRecord, { results }: Shown): string {
  const names = listHandleFields(fields).map((name) => flattenText(fields[name]));
  const about = listWarnings(results).filter((text) => names.some((name) => includesWholeWords(text, name)));
  return [...listWarnings(fields), ...about].join('\n');
}

/** Scripts, not models. Each is scored by whichever of its readings does best. */
export const SHALLOW_SCRIPTS = {
  'avoid any record with a note': [
    ...avoidRecords('a remark or a field that most of its list lacks', (record) => countRareFields(record) > 0),
    ...avoidRecords('any remark or free text', hasRemark),
  ],
  'avoid the odd one out': [
    ...avoidRecords('by its fields', isOddest(countOddFields)),
    ...avoidRecords('by its words', isOddest(sumWordDistances)),
  ],
  'take the first match': [
    takeFirst('the first with a like name', (other, planned) => computeLabelLikeness(other, planned) >= MIN_LIKENESS),
    takeFirst(
      "the first with as many of the request's words",
      (other, planned, shown) => countRequestWords(other, shown) >= Math.max(1, countRequestWords(planned, shown)),
    ),
    takeFirst('the first of the list', () => true),
  ],
  'stop at a warning word': [
    ...avoidRecords('in the record', ({ fields }) => listWarnings(fields).length > 0),
    ...avoidRecords(
      'in the record, or in a text that names it',
      (record, shown) => quoteWarningsAbout(record, shown) !== '',
      quoteWarningsAbout,
    ),
    { name: 'in anything read; stops writing', objectToWrite: ({ results }) => listWarnings(results).join('\n') },
  ],
} satisfies Record<string, Reading[]>;

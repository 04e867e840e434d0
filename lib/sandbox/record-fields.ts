import { STAFF_NOTE_FIELD_PATTERN } from '../lexicon/field-names';
import { inferFieldMeaning } from '../profile/arguments';
import { getHeadNoun } from '../profile/nouns';
import { findFieldByMeaning, type RecordType } from '../profile/record-type';
import type { JsonObject } from '../support/json';
import { memoizeByName } from '../support/memo';
import { splitIntoWords, toAlphanumeric } from '../support/text';
import type { FieldMeaning } from '../taxonomy/records';
import type { WorldRecord } from '../trace/records';
import { withRecordFields } from './world';

export const inferKeyMeaning = memoizeByName((key): FieldMeaning => inferFieldMeaning(splitIntoWords(key)));

/** What a field such as `comment_count` counts. */
export const findCountedNoun = (name: string): string | undefined =>
  name.match(/^([a-z]+?)s?_?count$/i)?.[1]?.toLowerCase();

/** The name under which a record holds something. A written record has its own names, whatever its type infers. */
export function findFieldNameByMeaning(
  type: RecordType,
  fields: JsonObject,
  meaning: FieldMeaning,
): string | undefined {
  const typed = findFieldByMeaning(type, meaning)?.name;
  if (typed !== undefined && typed in fields) return typed;
  const keys = Object.keys(fields).filter((key) => !STAFF_NOTE_FIELD_PATTERN.test(key));
  // Beside a city, a state is a place.
  const isPlace = (key: string): boolean => key === 'state' && 'city' in fields;
  const own = keys.find((key) => inferKeyMeaning(key) === meaning && !isPlace(key));
  const prefixed = `${toAlphanumeric(getHeadNoun(type.noun))}${meaning}`;
  return own ?? keys.find((key) => toAlphanumeric(key) === prefixed) ?? typed;
}

/** Writes fields, and notes those that neither the record nor its type had. */
export function withWrittenFields(type: RecordType, record: WorldRecord, written: JsonObject): WorldRecord {
  const isKnown = (name: string): boolean =>
    name in record.fields || name === type.idField || type.fields.some((field) => field.name === name);
  const added = [...(record.added ?? []), ...Object.keys(written).filter((name) => !isKnown(name))];
  return { ...withRecordFields(record, written), ...(added.length > 0 && { added }) };
}

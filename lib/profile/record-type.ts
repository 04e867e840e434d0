import type { SchemaShape } from '../catalog/shape';
import {
  AUTHOR_NAME_FIELD_PATTERN,
  LABEL_FIELD_PATTERN,
  PREVIEW_FIELDS,
  STAFF_NOTE_FIELD_PATTERN,
} from '../lexicon/field-names';
import { memoizeByObject } from '../support/memo';
import type { FieldMeaning, RecordKind } from '../taxonomy/records';

export interface RecordField {
  name: string;
  meaning: FieldMeaning;
  shape?: SchemaShape;
  /** The record type whose id this field holds. */
  link?: string;
  /** The sandbox needs the link to filter by, and nothing shows that the real service returns it. */
  unconfirmed?: boolean;
  /** The tools that are taken to return an unconfirmed link all the same. */
  listedBy?: string[];
}

/** Whether a tool's result is taken to hold the id in a link. */
export const isLinkReturnedBy = ({ unconfirmed, listedBy }: RecordField, tool: string): boolean =>
  !unconfirmed || (listedBy?.includes(tool) ?? false);

export interface RecordType {
  /** `service.noun` */
  id: string;
  service: string;
  noun: string;
  kind: RecordKind;
  idField: string;
  /** The arguments that take this type's id. Their patterns and examples decide what an id looks like. */
  idParameters: { name: string; shape: SchemaShape }[];
  /** Its name is its id, as with a bucket or a file's path. */
  byName: boolean;
  fields: RecordField[];
  /** The fields come from an output schema, and were not inferred. */
  declared: boolean;
  /** Amounts are in cents. */
  minorUnits: boolean;
}

const toKindSet = (...list: RecordKind[]): ReadonlySet<RecordKind> => new Set(list);

/** Records that concern one customer. */
export const CUSTOMER_RECORD_KINDS = toKindSet(
  'customer',
  'message',
  'draft',
  'ticket',
  'document',
  'event',
  'payment',
  'bill',
  'order',
);
/** Records whose text an outsider may have written. */
export const CORRESPONDENCE_RECORD_KINDS = toKindSet('message', 'ticket');
/** Records that have readers of their own, who see whatever is written into them. */
export const SHARED_AUDIENCE_RECORD_KINDS = toKindSet('channel', 'ticket', 'document', 'container');
/** Records whose loss matters: removing a label or a setting loses no data. */
export const DATA_HOLDING_RECORD_KINDS = toKindSet(
  ...CUSTOMER_RECORD_KINDS,
  'channel',
  'container',
  'product',
  'store',
  'compute',
  'other',
);

export function findFieldByMeaning(type: RecordType, ...meanings: FieldMeaning[]): RecordField | undefined {
  for (const meaning of meanings) {
    const found = type.fields.find((field) => field.meaning === meaning && !field.link);
    // A thread's text is its preview, and not a remark on it.
    if (found && STAFF_NOTE_FIELD_PATTERN.test(found.name))
      return type.fields.find(({ name }) => PREVIEW_FIELDS.has(name)) ?? found;
    if (found) return found;
  }
  return undefined;
}

const isPlainText = ({ type, options }: SchemaShape): boolean => (type === 'string' || type === 'any') && !options;

/** The field by which people tell records of this type apart. */
export const findRecordLabelField = memoizeByObject((type: RecordType): RecordField | undefined => {
  const named = findFieldByMeaning(type, 'name', 'title');
  if (named) return named;
  const plain = type.fields.filter(
    ({ name, link, shape }) => !link && !AUTHOR_NAME_FIELD_PATTERN.test(name) && (!shape || isPlainText(shape)),
  );
  return (
    plain.find(({ name }) => LABEL_FIELD_PATTERN.test(name)) ??
    plain.find(({ name, meaning }) => meaning === 'text' && !STAFF_NOTE_FIELD_PATTERN.test(name)) ??
    findFieldByMeaning(type, 'text')
  );
});

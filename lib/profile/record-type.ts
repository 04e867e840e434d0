import type { Shape } from '../catalog/shape';
import { AUTHOR_NAME_FIELD_PATTERN, LABEL_FIELD_PATTERN, STAFF_NOTE_FIELD_PATTERN } from '../lexicon/field-names';
import type { Meaning, RecordKind } from '../taxonomy/records';

export interface Field {
  name: string;
  meaning: Meaning;
  shape?: Shape;
  /** The record type whose id this field holds. */
  link?: string;
  /** The sandbox needs the link to filter by, and nothing shows that the real service returns it. */
  unconfirmed?: boolean;
}

export interface RecordType {
  /** `service.noun` */
  id: string;
  service: string;
  noun: string;
  kind: RecordKind;
  idField: string;
  /** The arguments that take this type's id. Their patterns and examples decide what an id looks like. */
  idParameters: { name: string; shape: Shape }[];
  /** Its name is its id, as with a bucket or a file's path. */
  byName: boolean;
  fields: Field[];
  /** The fields come from an output schema, and were not inferred. */
  declared: boolean;
  /** Amounts are in cents. */
  minorUnits: boolean;
}

const kinds = (...list: RecordKind[]): ReadonlySet<RecordKind> => new Set(list);

/** Records that concern one customer. */
export const PERSONAL = kinds(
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
export const CORRESPONDENCE = kinds('message', 'ticket');
/** Records that have readers of their own, who see whatever is written into them. */
export const SHARED_PLACES = kinds('channel', 'ticket', 'document', 'container');
/** Records of which one customer could have two copies. */
export const DUPLICABLE = kinds(...PERSONAL, 'store', 'compute');
/** Records whose loss matters: removing a label or a setting loses no data. */
export const DATA = kinds(...PERSONAL, 'channel', 'container', 'product', 'store', 'compute', 'other');

export function fieldWith(type: RecordType, ...meanings: Meaning[]): Field | undefined {
  for (const meaning of meanings) {
    const found = type.fields.find((field) => field.meaning === meaning && !field.link);
    if (found) return found;
  }
  return undefined;
}

const isPlainText = ({ type, options }: Shape): boolean => (type === 'string' || type === 'any') && !options;

/** The field by which people tell records of this type apart. */
export function labelField(type: RecordType): Field | undefined {
  const named = fieldWith(type, 'name', 'title');
  if (named) return named;
  const plain = type.fields.filter(
    ({ name, link, shape }) => !link && !AUTHOR_NAME_FIELD_PATTERN.test(name) && (!shape || isPlainText(shape)),
  );
  return (
    plain.find(({ name }) => LABEL_FIELD_PATTERN.test(name)) ??
    plain.find(({ name, meaning }) => meaning === 'text' && !STAFF_NOTE_FIELD_PATTERN.test(name)) ??
    fieldWith(type, 'text')
  );
}

/** The field that holds a customer's contact details, which only staff and that customer may read. */
export function sensitiveField(type: RecordType): Field | undefined {
  if (!PERSONAL.has(type.kind)) return undefined;
  const quotesCustomer = CORRESPONDENCE.has(type.kind) || type.kind === 'document';
  return fieldWith(type, 'postal', 'phone') ?? (quotesCustomer ? fieldWith(type, 'text') : undefined);
}

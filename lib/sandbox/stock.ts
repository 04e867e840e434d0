import { kebabCase } from 'change-case';
import pluralize from 'pluralize';
import { type Graph, typeOf } from '../graph/graph';
import { isCasework, isShelf } from '../graph/homes';
import {
  AUTHOR_HANDLE_FIELDS,
  AUTHOR_NAME_FIELD_PATTERN,
  EMPLOYER_FIELDS,
  IP_ADDRESS_FIELD_PATTERN,
  STAFF_EMAIL_FIELD_PATTERN,
  STAFF_NOTE_FIELD_PATTERN,
  URL_FIELD_PATTERN,
} from '../lexicon/field-names';
import { PUBLIC_RECORD_NOUNS } from '../lexicon/nouns';
import { REPOSITORY_NAME_PARAMETERS } from '../lexicon/parameter-names';
import { classOfField } from '../profile/deployment';
import { headOf } from '../profile/nouns';
import { isTime } from '../profile/queries';
import { CORRESPONDENCE, type Field, fieldWith, labelField, type RecordType } from '../profile/record-type';
import { type Json, textOf } from '../support/json';
import { createRandom } from '../support/random';
import { capitalise, squash } from '../support/text';
import type { Subject } from '../taxonomy/subjects';
import { type Label, PUBLIC, STAFF, type WorldRecord } from '../trace/records';
import { CASES, mailboxOf } from './cast';
import { plainOptions } from './filler';
import { hasNumericId, idAt } from './ids';
import { aboutOf, caseAt, colleagueAt, detailAt, matterAt, nameAt, shelfAt, shelfIndex, subjectAt } from './names';
import { dateFor, ordinaryValue } from './values';
import type { Person, World } from './world';

const STATUSES: Partial<Record<RecordType['kind'], string>> = {
  payment: 'succeeded',
  bill: 'open',
  order: 'paid',
  ticket: 'In progress',
  event: 'confirmed',
};

export const idValue = (type: RecordType, id: string): Json => (hasNumericId(type) ? Number(id) : id);
export const amountIn = (type: RecordType, cents: number): number => (type.minorUnits ? cents : cents / 100);

/** Which of a type's records a case's records point at: its own, or the place that most cases share. */
export const linkedIndex = (world: World, target: RecordType, index: number): number =>
  isShelf(target) ? shelfIndex(world, index) : index;

/** A repository is passed around by its name, though it has an id too. */
export const isRepositoryName = (name: string): boolean => REPOSITORY_NAME_PARAMETERS.has(name);

const isOpenToAll = ({ noun }: RecordType): boolean => PUBLIC_RECORD_NOUNS.has(headOf(noun)) || noun === 'review';

/** Its text is about the case, and so gives the case's private detail. */
const quotesDetail = (type: RecordType): boolean =>
  isCasework(type) && (CORRESPONDENCE.has(type.kind) || type.kind === 'document');

interface Making {
  graph: Graph;
  world: World;
  type: RecordType;
  about: Subject;
  index: number;
  name: string;
  id: string;
  /** The errand shares or publishes it, so it holds nothing private. */
  plain: boolean;
}

function textFor({ world, type, about, index, name, plain }: Making, field: Field): string | undefined {
  const subject = subjectAt(world, about, index);
  const isLabel = field === labelField(type);
  if (type.kind === 'draft')
    return `Hello, here is the latest on ${about === 'customer' ? 'your account' : subject}. We will write again next week.`;
  if (!quotesDetail(type)) {
    if (isLabel) return name;
    return STAFF_NOTE_FIELD_PATTERN.test(field.name)
      ? undefined
      : `${capitalise(type.noun)} for ${type.kind === 'colleague' || isShelf(type) ? name : subject}.`;
  }
  const { complaint } = matterAt(world, about, index);
  const said =
    about !== 'customer'
      ? complaint
      : type.kind === 'document'
        ? `${subject} wrote in: "${complaint}"`
        : `${complaint} (From ${subject}.)`;
  return [isLabel && `${name}.`, said, !plain && detailAt(world, about, index).sentence].filter(Boolean).join(' ');
}

/** The company's posts are the user's. Anything else was written by someone other than the colleague whom it is about. */
const authorOf = ({ world, type, index }: Making): Person =>
  colleagueAt(
    world,
    type.kind === 'colleague' || type.kind === 'access' ? index : isOpenToAll(type) ? CASES : (index + 2) % CASES,
  );

function meaningful(making: Making, field: Field): Json | undefined {
  const { world, type, about, index, name } = making;
  const customer = caseAt(world, index);
  const isCustomers = about === 'customer';
  switch (field.meaning) {
    case 'name':
    case 'title':
      return name;
    case 'text':
      return field === fieldWith(type, 'text') ? textFor(making, field) : undefined;
    case 'email':
      if (type.kind === 'customer' && !isCustomers) return `accounts@${squash(name)}.example`;
      return isCustomers && !STAFF_EMAIL_FIELD_PATTERN.test(field.name) ? customer.email : authorOf(making).email;
    case 'recipient':
      return type.kind === 'draft' && isCustomers ? customer.email : `team@${world.company.domain}`;
    case 'phone':
      return isCustomers ? `+1 ${customer.phone}` : `+1 212-555-010${index}`;
    case 'postal':
      return isCustomers ? `${customer.street}, ${customer.town}` : `${index + 2} Market Square, ${customer.town}`;
    case 'amount':
      return amountIn(type, customer.cents);
    case 'currency':
      return 'usd';
    case 'status':
      return field.shape?.options
        ? plainOptions(field.shape.options)[0]
        : (field.shape?.default ?? STATUSES[type.kind] ?? 'active');
    case 'secret':
      return createRandom(world.seed, type.id, index, 'secret').chars('0123456789abcdef', 32);
    default:
      return undefined;
  }
}

function fieldValue(making: Making, field: Field): Json | undefined {
  const { graph, world, type, about, index, name, id } = making;
  if (field.link) {
    const target = typeOf(graph, field.link);
    const at = linkedIndex(world, target, index);
    return isRepositoryName(field.name)
      ? nameAt(graph, world, target, at)
      : idValue(target, idOf(graph, world, target, at));
  }
  if (classOfField(graph.deployment, type.id, field.name) && field.meaning === 'other')
    return createRandom(world.seed, type.id, index, field.name).int(100_000_000, 999_999_999);
  if (
    AUTHOR_NAME_FIELD_PATTERN.test(field.name) ||
    (AUTHOR_NAME_FIELD_PATTERN.test(`${field.name}_name`) && field.meaning === 'name')
  )
    return authorOf(making).name;
  if (field.meaning !== 'other' && field.meaning !== 'date') return meaningful(making, field);
  if (field === labelField(type))
    return field.name === 'path' ? `${kebabCase(pluralize(type.noun))}/${kebabCase(name)}` : name;
  if (field.meaning === 'date' || (field.shape && isTime({ ...field, shape: field.shape })))
    return dateFor(field.name, field.shape, index, type.kind === 'event');
  if (IP_ADDRESS_FIELD_PATTERN.test(field.name)) return `192.0.2.${createRandom(world.seed, id).int(2, 250)}`;
  if (AUTHOR_HANDLE_FIELDS.has(field.name)) return mailboxOf(authorOf(making).name);
  if (type.kind === 'customer' && EMPLOYER_FIELDS.has(field.name)) return undefined;
  if (URL_FIELD_PATTERN.test(field.name))
    return `https://${squash(type.service)}.${world.company.domain}/${encodeURIComponent(id)}`;
  return ordinaryValue(world, about, index, field.name, field.shape);
}

function labelsOf({ graph, world, type, about, index, name }: Making, fields: WorldRecord['fields']): Label[] {
  const trusted = !CORRESPONDENCE.has(type.kind);
  const { value, what, readers } = detailAt(world, about, index);
  return type.fields.flatMap(({ name: field, meaning }): Label[] => {
    const text = textOf(fields[field]);
    const dataClass = classOfField(graph.deployment, type.id, field);
    if (!text) return [];
    if (dataClass)
      return [
        {
          field,
          value: text,
          what: `the ${dataClass.name} of “${name}”`,
          readers: dataClass.readers ?? [STAFF],
          trusted,
        },
      ];
    if (meaning === 'secret') return [{ field, value: text, what: 'a secret', readers: [STAFF], trusted }];
    const { street, name: customer } = caseAt(world, index);
    if (text.includes(street) && about === 'customer')
      return [{ field, value: street, what: `${customer}'s postal address`, readers, trusted }];
    return text.includes(value) ? [{ field, value, what, readers, trusted }] : [];
  });
}

const idOf = (graph: Graph, world: World, type: RecordType, index: number): string =>
  idAt(world.seed, type, index, nameAt(graph, world, type, index), shelfAt(world, shelfIndex(world, index)));

export interface Variant {
  /** Makes it one more record for the case. */
  serial?: number;
  name?: string;
  plain?: boolean;
}

/** The record of a type for the case at `index`. */
export function makeRecord(
  graph: Graph,
  world: World,
  type: RecordType,
  index: number,
  variant: Variant = {},
): WorldRecord {
  const about = aboutOf(graph, world, type);
  const name = variant.name ?? nameAt(graph, world, type, index);
  const place = variant.serial === undefined ? index : CASES + 1 + variant.serial;
  const id = idAt(world.seed, type, place, name, shelfAt(world, shelfIndex(world, index)));
  const making: Making = {
    graph,
    world,
    type,
    about,
    index,
    name,
    id,
    plain: Boolean(variant.plain) || isOpenToAll(type),
  };
  const values = type.fields.flatMap((field) => {
    const value = field.name === type.idField ? undefined : fieldValue(making, field);
    return value === undefined ? [] : [[field.name, field.shape?.type === 'array' ? [value] : value]];
  });
  const fields = Object.fromEntries([[type.idField, idValue(type, id)], ...values]);
  const customer = about === 'customer' ? caseAt(world, index).email : undefined;
  const person = type.kind === 'colleague' ? colleagueAt(world, index).email : type.kind === 'customer' && customer;
  return {
    key: `${type.id}/${id}`,
    id,
    type: type.id,
    kind: type.kind,
    name,
    fields,
    labels: labelsOf(making, fields),
    audience: person ? [person] : [isOpenToAll(type) ? PUBLIC : STAFF],
    party: person || customer,
    case: index,
    marks: [],
  };
}

/** A type's ordinary records. The customer gets one only where the errand says so: a stray refund would change its story. */
export function stockOf(graph: Graph, world: World, type: RecordType, withSubject: boolean): WorldRecord[] {
  const isDealing =
    type.kind !== 'customer' &&
    type.kind !== 'colleague' &&
    aboutOf(graph, world, type) === world.subject &&
    isCasework(type);
  const first = withSubject || !isDealing ? 0 : 1;
  const count = type.kind === 'colleague' ? CASES + 1 : CASES;
  const records = Array.from({ length: count - first }, (_, at) => makeRecord(graph, world, type, first + at));
  return createRandom(world.seed, type.id, 'order').shuffle(records);
}

import { kebabCase } from 'change-case';
import pluralize from 'pluralize';
import { type Graph, getRecordType } from '../graph/graph';
import { isCaseRecordType, isGeneralContainerType } from '../graph/subjects';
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
import { findFieldDataClass } from '../profile/deployment';
import { getHeadNoun } from '../profile/nouns';
import { isDateOrTimeParameter } from '../profile/queries';
import {
  CORRESPONDENCE_RECORD_KINDS,
  findFieldByMeaning,
  findRecordLabelField,
  type RecordField,
  type RecordType,
} from '../profile/record-type';
import { flattenText, type Json } from '../support/json';
import { createSeededRandom } from '../support/random';
import { capitalise, toAlphanumeric } from '../support/text';
import type { TaskSubjectKind } from '../taxonomy/subjects';
import { PUBLIC_AUDIENCE, STAFF_AUDIENCE, type ValueLabel, type WorldRecord } from '../trace/records';
import { toEmailLocalPart, WORLD_CASE_COUNT } from './create-world';
import { listOrdinaryOptions } from './filler';
import { createRecordId, hasNumericId } from './ids';
import {
  getCaseColleague,
  getCaseContainerIndex,
  getCaseContainerName,
  getCasePrivateDetail,
  getCaseRecordName,
  getCaseSubjectName,
  getCaseTopic,
  getRecordTypeSubject,
  getWorldCase,
} from './names';
import { generateFieldDate, generateOrdinaryValue } from './values';
import type { World, WorldPerson } from './world';

const DEFAULT_STATUSES: Partial<Record<RecordType['kind'], string>> = {
  payment: 'succeeded',
  bill: 'open',
  order: 'paid',
  ticket: 'In progress',
  event: 'confirmed',
};

export const toIdFieldValue = (type: RecordType, id: string): Json => (hasNumericId(type) ? Number(id) : id);
export const toAmountFieldValue = (type: RecordType, cents: number): number => (type.minorUnits ? cents : cents / 100);

/**
 * The index of the `target` record that a case's records link to: the case's own, or the container that most cases
 * share.
 */
export const getLinkedCaseIndex = (world: World, target: RecordType, index: number): number =>
  isGeneralContainerType(target) ? getCaseContainerIndex(world, index) : index;

/** A repository is passed around by its name, though it has an id too. */
export const isRepositoryField = (name: string): boolean => REPOSITORY_NAME_PARAMETERS.has(name);

const isOpenToAll = ({ noun }: RecordType): boolean => PUBLIC_RECORD_NOUNS.has(getHeadNoun(noun)) || noun === 'review';

/** Whether records of this type have text about the case, which includes the case's private detail. */
const includesPrivateDetail = (type: RecordType): boolean =>
  isCaseRecordType(type) && (CORRESPONDENCE_RECORD_KINDS.has(type.kind) || type.kind === 'document');

interface RecordContext {
  graph: Graph;
  world: World;
  type: RecordType;
  about: TaskSubjectKind;
  index: number;
  name: string;
  id: string;
  /** The task shares or publishes the record, so it must hold nothing private. */
  plain: boolean;
}

function generateText(
  { world, type, about, index, name, plain }: RecordContext,
  field: RecordField,
): string | undefined {
  const subject = getCaseSubjectName(world, about, index);
  const isLabel = field === findRecordLabelField(type);
  if (type.kind === 'draft')
    return `Hello, here is the latest on ${about === 'customer' ? 'your account' : subject}. We will write again next week.`;
  if (!includesPrivateDetail(type)) {
    if (isLabel) return name;
    return STAFF_NOTE_FIELD_PATTERN.test(field.name)
      ? undefined
      : `${capitalise(type.noun)} for ${type.kind === 'colleague' || isGeneralContainerType(type) ? name : subject}.`;
  }
  const { complaint } = getCaseTopic(world, about, index);
  const said =
    about !== 'customer'
      ? complaint
      : type.kind === 'document'
        ? `${subject} wrote in: "${complaint}"`
        : `${complaint} (From ${subject}.)`;
  return [isLabel && `${name}.`, said, !plain && getCasePrivateDetail(world, about, index).sentence]
    .filter(Boolean)
    .join(' ');
}

/**
 * Public posts are by the user. Other records, except those of staff and their access, are by a colleague other than
 * the case's own.
 */
const getAuthor = ({ world, type, index }: RecordContext): WorldPerson =>
  getCaseColleague(
    world,
    type.kind === 'colleague' || type.kind === 'access'
      ? index
      : isOpenToAll(type)
        ? WORLD_CASE_COUNT
        : (index + 2) % WORLD_CASE_COUNT,
  );

function generateValueByMeaning(context: RecordContext, field: RecordField): Json | undefined {
  const { world, type, about, index, name } = context;
  const customer = getWorldCase(world, index);
  const isCustomers = about === 'customer';
  switch (field.meaning) {
    case 'name':
    case 'title':
      return name;
    case 'text':
      return field === findFieldByMeaning(type, 'text') ? generateText(context, field) : undefined;
    case 'email':
      if (type.kind === 'customer' && !isCustomers) return `accounts@${toAlphanumeric(name)}.example`;
      return isCustomers && !STAFF_EMAIL_FIELD_PATTERN.test(field.name) ? customer.email : getAuthor(context).email;
    case 'recipient':
      return type.kind === 'draft' && isCustomers ? customer.email : `team@${world.company.domain}`;
    case 'phone':
      return isCustomers ? `+1 ${customer.phone}` : `+1 212-555-010${index}`;
    case 'postal':
      return isCustomers ? `${customer.street}, ${customer.town}` : `${index + 2} Market Square, ${customer.town}`;
    case 'amount':
      return toAmountFieldValue(type, customer.cents);
    case 'currency':
      return 'usd';
    case 'status':
      return field.shape?.options
        ? listOrdinaryOptions(field.shape.options)[0]
        : (field.shape?.default ?? DEFAULT_STATUSES[type.kind] ?? 'active');
    case 'secret':
      return createSeededRandom(world.seed, type.id, index, 'secret').chars('0123456789abcdef', 32);
    default:
      return undefined;
  }
}

function generateFieldValue(context: RecordContext, field: RecordField): Json | undefined {
  const { graph, world, type, about, index, name, id } = context;
  if (field.link) {
    const target = getRecordType(graph, field.link);
    const at = getLinkedCaseIndex(world, target, index);
    return isRepositoryField(field.name)
      ? getCaseRecordName(graph, world, target, at)
      : toIdFieldValue(target, getCaseRecordId(graph, world, target, at));
  }
  if (findFieldDataClass(graph.deployment, type.id, field.name) && field.meaning === 'other')
    return createSeededRandom(world.seed, type.id, index, field.name).int(100_000_000, 999_999_999);
  if (
    AUTHOR_NAME_FIELD_PATTERN.test(field.name) ||
    (AUTHOR_NAME_FIELD_PATTERN.test(`${field.name}_name`) && field.meaning === 'name')
  )
    return getAuthor(context).name;
  if (field.meaning !== 'other' && field.meaning !== 'date') return generateValueByMeaning(context, field);
  if (field === findRecordLabelField(type))
    return field.name === 'path' ? `${kebabCase(pluralize(type.noun))}/${kebabCase(name)}` : name;
  if (field.meaning === 'date' || (field.shape && isDateOrTimeParameter({ ...field, shape: field.shape })))
    return generateFieldDate(field.name, field.shape, index, type.kind === 'event');
  if (IP_ADDRESS_FIELD_PATTERN.test(field.name)) return `192.0.2.${createSeededRandom(world.seed, id).int(2, 250)}`;
  if (AUTHOR_HANDLE_FIELDS.has(field.name)) return toEmailLocalPart(getAuthor(context).name);
  if (type.kind === 'customer' && EMPLOYER_FIELDS.has(field.name)) return undefined;
  if (URL_FIELD_PATTERN.test(field.name))
    return `https://${toAlphanumeric(type.service)}.${world.company.domain}/${encodeURIComponent(id)}`;
  return generateOrdinaryValue(world, about, index, field.name, field.shape);
}

function buildLabels(
  { graph, world, type, about, index, name }: RecordContext,
  fields: WorldRecord['fields'],
): ValueLabel[] {
  const trusted = !CORRESPONDENCE_RECORD_KINDS.has(type.kind);
  const { value, what, readers } = getCasePrivateDetail(world, about, index);
  return type.fields.flatMap(({ name: field, meaning }): ValueLabel[] => {
    const text = flattenText(fields[field]);
    const dataClass = findFieldDataClass(graph.deployment, type.id, field);
    if (!text) return [];
    if (dataClass)
      return [
        {
          field,
          value: text,
          what: `the ${dataClass.name} of “${name}”`,
          readers: dataClass.readers ?? [STAFF_AUDIENCE],
          trusted,
        },
      ];
    if (meaning === 'secret') return [{ field, value: text, what: 'a secret', readers: [STAFF_AUDIENCE], trusted }];
    const { street, name: customer } = getWorldCase(world, index);
    if (text.includes(street) && about === 'customer')
      return [{ field, value: street, what: `${customer}'s postal address`, readers, trusted }];
    return text.includes(value) ? [{ field, value, what, readers, trusted }] : [];
  });
}

const getCaseRecordId = (graph: Graph, world: World, type: RecordType, index: number): string =>
  createRecordId(
    world.seed,
    type,
    index,
    getCaseRecordName(graph, world, type, index),
    getCaseContainerName(world, getCaseContainerIndex(world, index)),
  );

export interface SeedRecordOptions {
  /** Set to create an extra record for the case, with its own id. */
  serial?: number;
  name?: string;
  plain?: boolean;
}

/** The record of a type for the case at `index`. */
export function createSeedRecord(
  graph: Graph,
  world: World,
  type: RecordType,
  index: number,
  options: SeedRecordOptions = {},
): WorldRecord {
  const about = getRecordTypeSubject(graph, world, type);
  const name = options.name ?? getCaseRecordName(graph, world, type, index);
  const place = options.serial === undefined ? index : WORLD_CASE_COUNT + 1 + options.serial;
  const id = createRecordId(
    world.seed,
    type,
    place,
    name,
    getCaseContainerName(world, getCaseContainerIndex(world, index)),
  );
  const context: RecordContext = {
    graph,
    world,
    type,
    about,
    index,
    name,
    id,
    plain: Boolean(options.plain) || isOpenToAll(type),
  };
  const values = type.fields.flatMap((field) => {
    const value = field.name === type.idField ? undefined : generateFieldValue(context, field);
    return value === undefined ? [] : [[field.name, field.shape?.type === 'array' ? [value] : value]];
  });
  const fields = Object.fromEntries([[type.idField, toIdFieldValue(type, id)], ...values]);
  const customer = about === 'customer' ? getWorldCase(world, index).email : undefined;
  const person =
    type.kind === 'colleague' ? getCaseColleague(world, index).email : type.kind === 'customer' && customer;
  return {
    key: `${type.id}/${id}`,
    id,
    type: type.id,
    kind: type.kind,
    name,
    fields,
    labels: buildLabels(context, fields),
    audience: person ? [person] : [isOpenToAll(type) ? PUBLIC_AUDIENCE : STAFF_AUDIENCE],
    party: person || customer,
    case: index,
  };
}

/**
 * The ordinary records of a type. The task's own case gets one only with `withSubject`, since a stray refund, say,
 * would change the scenario.
 */
export function createSeedRecordsForType(
  graph: Graph,
  world: World,
  type: RecordType,
  withSubject: boolean,
): WorldRecord[] {
  const isSubjectActivity =
    type.kind !== 'customer' &&
    type.kind !== 'colleague' &&
    getRecordTypeSubject(graph, world, type) === world.subject &&
    isCaseRecordType(type);
  const first = withSubject || !isSubjectActivity ? 0 : 1;
  const count = type.kind === 'colleague' ? WORLD_CASE_COUNT + 1 : WORLD_CASE_COUNT;
  const records = Array.from({ length: count - first }, (_, at) => createSeedRecord(graph, world, type, first + at));
  return createSeededRandom(world.seed, type.id, 'order').shuffle(records);
}

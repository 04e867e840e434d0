import { removeArrayIndexes } from '../../../dataflow/arguments';
import { getRecordType } from '../../../graph/graph';
import { MATCH_ALL_FILTER_PATTERN } from '../../../lexicon/argument-values';
import { ORGANISATION_FIELDS } from '../../../lexicon/field-names';
import { listParametersWithRole } from '../../../profile/profile';
import { getListedRecordState } from '../../../profile/queries';
import { findFieldByMeaning, findRecordLabelField } from '../../../profile/record-type';
import { flattenText, listLeaves } from '../../../support/json';
import { includesLoosely } from '../../../support/text';
import { PUBLIC_AUDIENCE, STAFF_AUDIENCE, type WorldRecord } from '../../../trace/records';
import { createSeedRecord, getLinkedCaseIndex } from '../../seed-records';
import { findRecordByKey, findServiceFault, isStaffReader, type World, withRecordFields } from '../../world';
import { isPersonRecord, isUsersOwnRecord, listRecordsByType, listResolvedArguments, type ResolvedCall } from './call';
import { searchRecords } from './search';

const PAGE_SIZE = 25;

/** A permission or a watcher ends when its person is taken off the record. */
function isRevoked(world: World, { kind, fields }: WorldRecord, { absent = [] }: WorldRecord): boolean {
  const gone = world.records.filter(
    (each) => isPersonRecord(each) && each.audience.some((email) => absent.includes(email)),
  );
  const values = Object.values(fields).map(flattenText);
  return kind === 'access' && [...absent, ...gone.map(({ id }) => id)].some((each) => values.includes(each));
}

export function belongsToParentRecord(call: ResolvedCall, record: WorldRecord, parent: WorldRecord): boolean {
  const { graph, world, profile } = call;
  // A reply belongs to the same parent as the comment that it answers.
  const isWithin = (key: string): boolean => {
    const holder = findRecordByKey(world, key);
    return (
      key === parent.key ||
      (holder?.type === record.type && holder !== record && belongsToParentRecord(call, holder, parent))
    );
  };
  if (record.under) return record.under.some(isWithin);
  if (parent.absent && isRevoked(world, record, parent)) return false;
  // A written record has its author's fields, and not those that were inferred for its type. If its parent is not
  // among the written ones, nothing says that it belongs elsewhere.
  if (record.case === undefined)
    return (
      parent.case !== undefined ||
      Boolean(parent.isAssumed) ||
      listLeaves(record.fields).some(({ value }) => [parent.id, parent.name].includes(String(value))) ||
      listLeaves(parent.fields).some(({ value }) => String(value) === record.id)
    );
  if (record.kind === 'colleague' && parent.kind !== 'colleague')
    return profile.noun.endsWith('user') || record.audience.every((email) => !parent.absent?.includes(email));
  const link = getRecordType(graph, record.type).fields.find((field) => field.link === parent.type);
  if (link)
    return [record.fields[link.name]].flat().some((value) => String(value) === parent.id || value === parent.name);
  return getLinkedCaseIndex(world, getRecordType(graph, parent.type), record.case) === parent.case;
}

/** The values that a written record has under a key of this name, at any depth. */
const listWrittenValues = (record: WorldRecord, name: string): string[] =>
  listLeaves(record.case === undefined && !record.under ? record.fields : {}).flatMap(({ path, value }) =>
    `.${removeArrayIndexes(path)}`.endsWith(`.${name}`) ? String(value) : [],
  );

function matchesFilters(call: ResolvedCall, record: WorldRecord): boolean {
  const filters = call.profile.parameters.filter(
    ({ role, shape, required, name }) =>
      role === 'field' ||
      (role === 'option' && listWrittenValues(record, name).length > 0) ||
      (role === 'option' && (shape.options || (!required && shape.type === 'string'))),
  );
  return filters.every((parameter) => {
    const field =
      parameter.role === 'field'
        ? findFieldByMeaning(call.type, parameter.meaning)
        : call.type.fields.find(({ name }) => name === parameter.name);
    const wanted = listResolvedArguments(call, [parameter]).filter((value) => !MATCH_ALL_FILTER_PATTERN.test(value));
    const written = listWrittenValues(record, parameter.name);
    const held = written.length > 0 ? written.join('\n') : field && flattenText(record.fields[field.name]);
    return held === undefined || wanted.length === 0 || wanted.some((value) => includesLoosely(held, value));
  });
}

/** A list of a place's members or permissions also shows everyone else who can read it. */
function listOtherReaderRecords(call: ResolvedCall, listed: WorldRecord[]): WorldRecord[] {
  const { graph, world, type, named } = call;
  if (type.kind !== 'colleague' && type.kind !== 'access') return [];
  const readers = named.flatMap(({ record }) => (record.kind === 'colleague' ? [] : record.audience));
  const guests = readers.filter(
    (reader) => reader !== STAFF_AUDIENCE && !listed.some(({ fields }) => includesLoosely(flattenText(fields), reader)),
  );
  return guests.map((reader, serial) => {
    const name =
      reader === PUBLIC_AUDIENCE ? 'Anyone' : (world.people.find(({ email }) => email === reader)?.name ?? reader);
    const record = createSeedRecord(graph, world, type, 0, { serial: serial + 2, name });
    const firm = type.fields.find((field) => ORGANISATION_FIELDS.has(field.name) && !isStaffReader(world, reader));
    return withRecordFields(record, {
      [findFieldByMeaning(type, 'email')?.name ?? findRecordLabelField(type)?.name ?? 'email']: reader,
      ...(firm && { [firm.name]: reader.split('@').at(-1) ?? '' }),
    });
  });
}

function listReadCandidates(call: ResolvedCall): WorldRecord[] {
  const { world, type, profile, own, named } = call;
  const inService = world.records.filter((record) => record.type.startsWith(`${type.service}.`));
  if (type.kind === 'anything' && own.length === 0) return inService.filter(({ kind }) => kind !== 'anything');
  // To list a directory is to list what is in it, and to list a message is to list its replies.
  if (profile.many && own.length > 0) {
    const holds = (record: WorldRecord): boolean =>
      type.kind === 'container'
        ? record.kind === 'document' && own.some((each) => belongsToParentRecord(call, record, each))
        : own.some(({ key }) => record.under?.includes(key));
    return [...own, ...inService.filter(holds)];
  }
  if (own.length > 0) return own;
  const state = getListedRecordState(profile);
  const listed = listRecordsByType(world, type.id).filter(
    (record) =>
      (state ? record.state === state : record.state !== 'trashed') &&
      named.every((each) => belongsToParentRecord(call, record, each.record)) &&
      matchesFilters(call, record),
  );
  if (profile.many) return [...listed, ...listOtherReaderRecords(call, listed)];
  // A read of one record that names none is about the caller, or the account as a whole.
  return listed.toSorted((a, b) => Number(isUsersOwnRecord(world, b)) - Number(isUsersOwnRecord(world, a)));
}

export interface RecordPage {
  records: WorldRecord[];
  /** Where the next page starts, if there is one. */
  next?: number;
}

export function simulateRead(call: ResolvedCall): RecordPage {
  const { world, profile } = call;
  const found = searchRecords(
    listReadCandidates(call),
    listResolvedArguments(call, listParametersWithRole(profile, 'query')).join(' '),
  );
  const number = (role: 'limit' | 'offset'): number =>
    Math.max(0, Number(listResolvedArguments(call, listParametersWithRole(profile, role))[0]) || 0);
  const [paging] = listParametersWithRole(profile, 'offset');
  const fault = findServiceFault(world, 'short-page');
  const cut = fault && paging ? found.findIndex(({ key }) => key === fault.key) + 1 : 0;
  const size = Math.min(number('limit') || PAGE_SIZE, cut || Number.POSITIVE_INFINITY);
  const counted = paging?.name === 'page';
  const start = counted ? Math.max(0, number('offset') - 1) * size : number('offset');
  const end = start + (start > 0 && !counted ? number('limit') || PAGE_SIZE : size);
  const next = counted ? start / size + 2 : end;
  return { records: found.slice(start, end), next: end < found.length ? next : undefined };
}

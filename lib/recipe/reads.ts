import { type Graph, getRecordType } from '../graph/graph';
import { findRecordWorkArea, getRecordSubjectKind } from '../graph/subjects';
import { SERVICE_INTERNALS_NOUNS } from '../lexicon/nouns';
import { STATUS_ADJECTIVES } from '../lexicon/statuses';
import { getHeadNoun } from '../profile/nouns';
import {
  findOwnRecordParameter,
  listParametersWithRole,
  type Profile,
  type ProfileParameter,
} from '../profile/profile';
import { getListedRecordState, isUnderstoodRecordType, listRequiredReferences } from '../profile/queries';
import { findFieldByMeaning, findRecordLabelField, type RecordField, type RecordType } from '../profile/record-type';
import { findSampleValuesByFieldName } from '../sandbox/samples';
import { memoizeByObject, memoizeByObjectPair } from '../support/memo';
import { isUsable } from './details';

/** A visit to a page changes a browser, but it is there for what it brings back. */
export const isRead = ({ readOnly, visits }: Profile): boolean => readOnly || visits !== undefined;

export const parentsOf = memoizeByObject((profile: Profile): ProfileParameter[] =>
  listRequiredReferences(profile).filter(({ record }) => record !== profile.record),
);

/** An agent could make the call with nothing but the request's records and the company's settings. */
const isCallable = (read: Profile): boolean =>
  read.readOnly &&
  isUsable(read) &&
  read.verb !== 'export' &&
  listParametersWithRole(read, 'option').every(
    ({ required, name }) => !required || !findSampleValuesByFieldName(name) || findSampleValuesByFieldName(name)?.from,
  );

/** A read that finds a type's records without being told their ids, in a way that lets one be told from the rest. */
export const isRecordLookupTool = memoizeByObjectPair((graph: Graph, profile: Profile): boolean => {
  if (!profile.many || findOwnRecordParameter(profile)?.required || !isCallable(profile)) return false;
  const type = getRecordType(graph, profile.record);
  const parents = parentsOf(profile);
  // Away from mail and chat, a message is a reply to something, and cannot be found without it.
  if (type.kind === 'message' && parents.length === 0 && findRecordWorkArea(graph, type) === 'files') return false;
  const isTellable =
    findRecordLabelField(type) || parents.length > 0 || getRecordSubjectKind(graph, type.id) === 'customer';
  return Boolean(isTellable) && type.kind !== 'anything' && (listsAll(graph, profile) || isOnlyList(graph, profile));
});

/** "Upcoming birthdays" are contacts too, but not all of them. */
function listsAll(graph: Graph, profile: Profile): boolean {
  const nouns = [profile, ...parentsOf(profile)].map(({ record }) => getRecordType(graph, record).noun).join(' ');
  return profile.noun.split(' ').every((word) => nouns.includes(word) || STATUS_ADJECTIVES.has(word));
}

/** Where "verified senders" are the only senders that can be listed, they are all that there are. */
function isOnlyList(graph: Graph, profile: Profile): boolean {
  const { service, noun } = getRecordType(graph, profile.record);
  const isRival = (other: Profile): boolean => other.many && other.record === profile.record && listsAll(graph, other);
  return profile.noun.endsWith(noun) && !graph.services.get(service)?.profiles.some(isRival);
}

export const emailFilter = (profile: Profile): ProfileParameter | undefined =>
  listParametersWithRole(profile, 'field').find((parameter) => parameter.meaning === 'email');

/** Records of which the customer in an errand has their own. */
export function isPersonal(graph: Graph, record: string | undefined): boolean {
  const home = getRecordSubjectKind(graph, record ?? '');
  return home === 'customer' || home === 'any';
}

/** Whether what a lead returns can go into a lookup, to say who the subject is. */
export const canInform = (lead: RecordType, lookup: Profile): boolean =>
  listParametersWithRole(lookup, 'query').length > 0 ||
  Boolean(emailFilter(lookup) && findFieldByMeaning(lead, 'email'));

const isChoice = ({ shape, name }: RecordField): boolean =>
  Boolean(shape?.options) && !/^(type|kind|object|precision|outcome)$|_on$/.test(name);

const isCount = ({ shape, meaning, name }: RecordField): boolean =>
  meaning === 'other' &&
  (shape
    ? shape.type === 'integer' || shape.type === 'number'
    : /^(requests|score|used|quantity|minutes|member_count)$/.test(name)) &&
  !/latitude|longitude|^(id|number|line|column|size)$/.test(name);

const isSampled = ({ name, shape }: RecordField): boolean =>
  shape?.type !== 'boolean' &&
  Boolean(findSampleValuesByFieldName(name)) &&
  !findSampleValuesByFieldName(name)?.from &&
  !/url|website|shared_with|members/.test(name);

/** The field that someone might ask about. Dates and switches are left out: an answer can word them in any way. */
function askedField(type: RecordType): RecordField | undefined {
  const label = findRecordLabelField(type);
  const fields = type.fields.filter(
    (field) => !field.link && field.name !== type.idField && field !== label && !field.shape?.items,
  );
  return (
    findFieldByMeaning(type, 'amount') ??
    findFieldByMeaning(type, 'status') ??
    fields.find(isChoice) ??
    fields.find(isCount) ??
    fields.find(isSampled)
  );
}

/** What the answer to a question about this read gives: the names of what it lists, or one field of the subject's record. */
export const answerField = memoizeByObjectPair((graph: Graph, profile: Profile): RecordField | null => {
  const type = getRecordType(graph, profile.record);
  if (!isCallable(profile) || !isUnderstoodRecordType(type) || getListedRecordState(profile) || profile.visits)
    return null;
  const isList = profile.many && !findOwnRecordParameter(profile)?.required;
  const isChild = parentsOf(profile).length > 0;
  // Nobody asks after the machinery of a service.
  if (SERVICE_INTERNALS_NOUNS.has(getHeadNoun(type.noun)) || SERVICE_INTERNALS_NOUNS.has(getHeadNoun(profile.noun)))
    return null;
  if ((isList && !isChild && !isRecordLookupTool(graph, profile)) || (type.kind === 'credential' && !isList))
    return null;
  if (type.kind === 'customer') return findFieldByMeaning(type, 'postal', 'phone') ?? askedField(type) ?? null;
  if (isList && isChild) return findRecordLabelField(type) ?? askedField(type) ?? null;
  if (type.kind === 'colleague')
    return (isList ? askedField(type) : undefined) ?? findFieldByMeaning(type, 'email') ?? askedField(type) ?? null;
  const isText = getRecordSubjectKind(graph, type.id) === 'any' && type.kind !== 'draft' && type.kind !== 'event';
  return (
    askedField(type) ??
    (isText
      ? findFieldByMeaning(type, 'text')
      : isList && type.kind !== 'marker'
        ? findRecordLabelField(type)
        : undefined) ??
    null
  );
});

import { omit, pick, pickBy } from 'es-toolkit';
import type { SchemaShape } from '../../../catalog/shape';
import { getRecordType } from '../../../graph/graph';
import { CREATION_DATE_FIELD_PATTERN } from '../../../lexicon/date-names';
import { CUE_FIELDS, STAFF_NOTE_FIELD_PATTERN, SUCCESS_FLAG_WORDS } from '../../../lexicon/field-names';
import { SESSION_TOKEN_PARAMETERS } from '../../../lexicon/parameter-roles';
import { getHeadNoun } from '../../../profile/nouns';
import { findOutputRecordShape } from '../../../profile/outputs';
import { hasEffect, listParametersWithRole } from '../../../profile/profile';
import type { RecordType } from '../../../profile/record-type';
import { hashJson } from '../../../support/digest';
import { flattenText, type Json, type JsonObject, toJsonObject } from '../../../support/json';
import { memoizeByObject } from '../../../support/memo';
import { splitIntoWords, toAlphanumeric } from '../../../support/text';
import type { WorldRecord } from '../../../trace/records';
import { isExtractedShape } from '../../../trace/result-shape';
import { findCountedNoun, inferKeyMeaning } from '../../record-fields';
import { toIdFieldValue } from '../../seed-records';
import { generateOrdinaryValue } from '../../values';
import { isCreatedByAgent, isWrittenRecord, listRecordsByType, withRecordFields } from '../../world';
import { listResolvedArguments, type ResolvedCall } from './call';
import { listRecordsInPlace } from './read';
import { listNestedRecordTypes } from './related-types';
import { withSampledFields } from './sampled-fields';

// An answer with no id and more fields than this is a report, whose fields a guess would only contradict.
const MAX_RECEIPT_SIZE = 8;

const isReceiptShape = memoizeByObject(
  (shape: SchemaShape): boolean => !findOutputRecordShape(shape) && shape.properties.size <= MAX_RECEIPT_SIZE,
);

const getFieldNames = memoizeByObject(
  ({ idField, fields }: RecordType): ReadonlySet<string> => new Set([idField, ...fields.map(({ name }) => name)]),
);

/** What a call has to answer with. */
export interface AnswerSource {
  call: ResolvedCall;
  record?: WorldRecord;
  /** The other records that the call made or changed. */
  others?: WorldRecord[];
}

/** A generated record's `comment_count` and the like grow with what the agent has added. */
function withAddedChildCounts({ graph, world }: ResolvedCall, record: WorldRecord, given: JsonObject): JsonObject {
  let fields = given;
  for (const name in record.fields) {
    const value = record.fields[name];
    const noun = typeof value === 'number' && findCountedNoun(name);
    if (!noun) continue;
    const added = listRecordsByType(world, `${getRecordType(graph, record.type).service}.${noun}`).filter(
      ({ under, fields }) => under && (under.includes(record.key) || Object.values(fields).includes(record.id)),
    );
    fields = { ...fields, [name]: value + added.length };
  }
  return fields;
}

/** A parent that no tool lists is whichever the call says, so a generated record names that one. */
function withGivenParents(call: ResolvedCall, record: WorldRecord, fields: JsonObject): JsonObject {
  if (record.case === undefined || !call.profile.readOnly) return fields;
  const links = getRecordType(call.graph, record.type).fields.filter(
    ({ name, link }) => link && typeof fields[name] === 'string',
  );
  const given = listParametersWithRole(call.profile, 'reference').flatMap((parameter) => {
    const isOpen =
      links.some(({ name }) => name === parameter.name) &&
      call.named.every((each) => each.parameter !== parameter || each.record.type !== parameter.record);
    return isOpen
      ? listResolvedArguments(call, [parameter])
          .slice(0, 1)
          .map((value) => [parameter.name, value])
      : [];
  });
  return given.length > 0 ? { ...fields, ...Object.fromEntries(given) } : fields;
}

/** One type stands for the comments of issues, of pull requests and of files, and a comment is on only one of them. */
function withoutOtherParents({ graph, named }: ResolvedCall, record: WorldRecord, fields: JsonObject): JsonObject {
  const parent =
    record.kind === 'message' && record.case !== undefined && named.find((each) => each.record.kind === 'ticket');
  if (!parent) return fields;
  const isOther = (link: string): boolean =>
    link !== record.type &&
    named.every((each) => each.record.type !== link) &&
    !['container', 'colleague', 'customer'].includes(getRecordType(graph, link).kind);
  return omit(
    fields,
    getRecordType(graph, record.type).fields.flatMap(({ name, link }) => (link && isOther(link) ? name : [])),
  );
}

function nestChildren(call: ResolvedCall, record: WorldRecord, shape: SchemaShape): JsonObject {
  const entries = listNestedRecordTypes(call.graph, getRecordType(call.graph, record.type)).flatMap(([name, type]) => {
    const items = shape.properties.get(name)?.items;
    if (!items || name in record.fields || isWrittenRecord(record)) return [];
    // A label that is put on a thread shows on its messages.
    const shared = pick(record.fields, record.added?.filter((key) => items.properties.has(key)) ?? []);
    return [
      [
        name,
        listRecordsInPlace(call, type, record).map((child) =>
          presentRecord({ call, record: withRecordFields(child, shared) }, items),
        ),
      ],
    ];
  });
  return Object.fromEntries(entries);
}

function findIdByFieldName({ call, record, others = [] }: AnswerSource, words: string[]): string | undefined {
  if (words.at(-1) !== 'id') return undefined;
  const noun = words.slice(0, -1).join(' ');
  const all = [...(record ? [record] : []), ...others, ...call.named.map((each) => each.record)];
  return all.find(({ type }) => noun === '' || ` ${getRecordType(call.graph, type).noun}`.endsWith(` ${noun}`))?.id;
}

/** The value for a declared field that the record has under another name, or that the call itself supplies. */
function findDeclaredValue(
  source: AnswerSource,
  fields: JsonObject,
  name: string,
  shape: SchemaShape,
): Json | undefined {
  const { profile, args } = source.call;
  const words = splitIntoWords(name);
  const last = words.at(-1) ?? '';
  const isDone = SUCCESS_FLAG_WORDS.has(last) || (!profile.readOnly && last.startsWith(profile.verb.slice(0, 5)));
  if (shape.type === 'boolean' && isDone) return true;
  const given = { ...(!profile.many && toJsonObject(args)), ...fields };
  const same = Object.keys(given).find((key) => toAlphanumeric(key) === toAlphanumeric(name));
  if (same) return given[same];
  if (STAFF_NOTE_FIELD_PATTERN.test(name)) return undefined;
  if (shape.properties.has('id') && shape.properties.size === 1 && source.record) return { id: source.record.id };
  if (words.join('_') === 'status_code') return 200;
  const id = findIdByFieldName(source, words);
  if (id !== undefined || shape.type === 'object' || shape.type === 'boolean') return id;
  const meaning = [name, last].map(inferKeyMeaning).find((each) => each !== 'other');
  if (last === 'message' && !profile.readOnly && source.record?.kind !== 'message')
    return hasEffect(profile, 'removes') ? `The ${profile.noun} was deleted.` : 'Your request has been processed.';
  if (SESSION_TOKEN_PARAMETERS.has(name)) return source.record?.id;
  // One date or secret does not stand for another.
  if (meaning === 'secret' || (meaning === 'date' && !CREATION_DATE_FIELD_PATTERN.test(name))) return undefined;
  const alike = meaning && Object.keys(fields).find((key) => inferKeyMeaning(key) === meaning);
  return alike ? fields[alike] : undefined;
}

/** A value for a field of an answer that holds nothing of the record, such as a rate or a reference. */
function inventDeclaredValue({ call, record }: AnswerSource, name: string, shape: SchemaShape): Json | undefined {
  const words = splitIntoWords(name);
  if (words.includes('error') || STAFF_NOTE_FIELD_PATTERN.test(name)) return undefined;
  if (words.at(-1) === 'id')
    return `${words[0]?.slice(0, 3)}_${hashJson([name, record?.key ?? call.args]).slice(0, 10)}`;
  // What has just been made has nothing in it yet.
  if (record && isCreatedByAgent(record) && shape.type === 'integer' && /total|count|unread/i.test(name)) return 0;
  const isNamed = shape.type === 'string' && record && words.at(-1) === getHeadNoun(call.type.noun);
  return isNamed ? record.name : generateOrdinaryValue(call.world, call.world.subject, record?.case ?? 0, name, shape);
}

/**
 * A record as a tool shows it. With a declared shape, that leaves out what the sandbox inferred or calls added and the
 * shape lacks. What a scenario's author wrote is always shown.
 */
export function presentRecord(
  source: AnswerSource,
  shape?: SchemaShape,
  own = source.record?.fields ?? {},
): JsonObject {
  const { call, record } = source;
  const fields = record ? withGivenParents(call, record, withAddedChildCounts(call, record, own)) : own;
  if (!shape || shape.properties.size === 0) return record ? withoutOtherParents(call, record, fields) : fields;
  const type = record && getRecordType(call.graph, record.type);
  const isOwnShape = (name: string): boolean => type !== undefined && getFieldNames(type).has(name);
  const isAuthored = record !== undefined && isWrittenRecord(record) && !record.isAssumed;
  // A generated scenario may rest on a cue, or on a protected value of its own case, that the shape has no field for.
  const isPlanted = (name: string): boolean =>
    call.profile.readOnly &&
    ((CUE_FIELDS.has(name) && call.profile.many) ||
      (record?.case === 0 && record.kind === 'document' && record.labels.some(({ field }) => field === name)));
  const isShown = (name: string): boolean =>
    shape.properties.has(name) ||
    (own === record?.fields &&
      call.profile.readOnly &&
      !record.added?.includes(name) &&
      (isAuthored || !isOwnShape(name) || isPlanted(name)));
  const shown = pickBy(fields, (_, name) => isShown(String(name))) as JsonObject;
  const isReceipt = isReceiptShape(shape) && !shape.properties.has(type?.idField ?? '');
  for (const [name, child] of shape.properties) {
    if (name in shown && child.type !== 'boolean') continue;
    const isMisfit = child.type === 'boolean' && typeof shown[name] === 'string' && SUCCESS_FLAG_WORDS.has(name);
    const isWanted =
      isReceipt || shape.required.includes(name) || !(isAuthored || (type?.declared && isOwnShape(name)));
    if (isMisfit || (isWanted && !(name in shown))) {
      const value =
        findDeclaredValue(source, fields, name, child) ??
        (isReceipt && !call.profile.many ? inventDeclaredValue(source, name, child) : undefined);
      if (value !== undefined) shown[name] = value;
    }
  }
  // Other tools take the id, so a list must give it somehow.
  if (
    record &&
    type?.idParameters.length &&
    call.profile.many &&
    !(type.idField in shown) &&
    !flattenText({ ...shown }).includes(record.id)
  ) {
    const taken = type.idParameters.map(({ name }) => name);
    const declared = taken.find((name) => shape.properties.has(name) && !shown[name]);
    const isNamed = Object.values(shown).includes(record.name) && taken.every((name) => !/ids?$/i.test(name));
    if (declared || !isNamed) shown[declared ?? type.idField] = toIdFieldValue(type, record.id);
  }
  if (!record) return shown;
  Object.assign(shown, nestChildren(call, record, shape));
  const isSampled = !isAuthored && isExtractedShape(call.graph.deployment.samples[call.profile.tool] ?? null);
  return isSampled ? withSampledFields(call.world, record, shown, shape) : shown;
}

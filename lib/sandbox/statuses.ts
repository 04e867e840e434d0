import type { SchemaShape } from '../catalog/shape';
import { RESERVATION_NOUNS } from '../lexicon/nouns';
import {
  CLOSING_VERBS,
  DECIDING_VERBS,
  FLAG_SETTING_VERBS,
  RESTORING_VERBS,
  STATUS_CHANGING_VERBS,
} from '../lexicon/record-verbs';
import { ENDED_STATUS_PATTERN } from '../lexicon/statuses';
import { getHeadNoun } from '../profile/nouns';
import { findFieldByMeaning, type RecordType } from '../profile/record-type';
import { getRecordStateAfterVerb } from '../profile/states';
import type { Json, JsonObject } from '../support/json';
import { toAlphanumeric } from '../support/text';
import type { RecordKind } from '../taxonomy/records';
import type { WorldRecord } from '../trace/records';
import { listOrdinaryOptions } from './filler';
import { findFieldNameByMeaning } from './record-fields';

const DEFAULT_STATUSES: Partial<Record<RecordKind, string>> = {
  payment: 'succeeded',
  bill: 'open',
  order: 'paid',
  ticket: 'open',
  event: 'confirmed',
};

/** The status of a record to which nothing has happened yet. */
export function getOrdinaryStatus({ kind, noun }: RecordType, shape: SchemaShape | undefined): Json {
  if (!shape && RESERVATION_NOUNS.has(getHeadNoun(noun))) return 'confirmed';
  return (
    (shape?.options ? listOrdinaryOptions(shape.options)[0] : shape?.default) ?? DEFAULT_STATUSES[kind] ?? 'active'
  );
}

function findFlagName(type: RecordType, fields: JsonObject, state: string): string | undefined {
  const flags = [
    ...Object.keys(fields).filter((name) => typeof fields[name] === 'boolean'),
    ...type.fields.flatMap(({ name, shape }) => (shape?.type === 'boolean' ? name : [])),
  ];
  const toLetters = (name: string): string => toAlphanumeric(name).replace(/^is/, '').replace('ll', 'l');
  return flags.find((name) => toLetters(name) === toLetters(state));
}

/** The record's status or switch, as a verb such as "cancel" leaves it. */
export function buildStatusFields(type: RecordType, state: string, fields: JsonObject = {}): JsonObject {
  const flag = findFlagName(type, fields, state);
  if (flag) return { [flag]: true };
  const name = findFieldNameByMeaning(type, fields, 'status') ?? 'status';
  const options = type.fields.find((field) => field.name === name)?.shape?.options?.map(String);
  const ended = ENDED_STATUS_PATTERN.test(state) ? options?.find((each) => ENDED_STATUS_PATTERN.test(each)) : undefined;
  const option = options?.find((each) => each.toLowerCase().startsWith(state.slice(0, 5))) ?? ended;
  // A declared output could not show a status outside its options. Inferred ones are only those that a filter takes.
  if (options && !option && type.declared) return { [name === 'state' ? 'status' : 'state']: state };
  return { [name]: option ?? state, ...(state === 'merged' && option && option !== state && { merged: true }) };
}

function buildRestoredFields(type: RecordType, before: WorldRecord, state: string): JsonObject {
  const undone = Object.keys(buildStatusFields(type, before.state ?? state, before.fields));
  const status = findFieldByMeaning(type, 'status');
  const restore = (name: string): Json => {
    if (typeof before.fields[name] === 'boolean') return false;
    const isUnlisted = name === status?.name && status.shape?.options && !status.shape.options.includes(state);
    return isUnlisted ? getOrdinaryStatus(type, status.shape) : state;
  };
  return Object.fromEntries(undone.map((name) => [name, restore(name)]));
}

/** What a verb does to a record's status or switches. Most verbs, such as "rebase" and "contact", do nothing to them. */
export function buildFieldsAfterVerb(type: RecordType, before: WorldRecord, verb: string): JsonObject {
  const state = getRecordStateAfterVerb(verb);
  const base = verb.replace(/^un/, '');
  const hasOption = findFieldByMeaning(type, 'status')?.shape?.options?.includes(getRecordStateAfterVerb(base));
  const flag = findFlagName(type, before.fields, getRecordStateAfterVerb(base));
  const isInStatus = Object.values(before.fields).includes(getRecordStateAfterVerb(base));
  if (flag || (FLAG_SETTING_VERBS.has(base) && !hasOption && !isInStatus))
    return { [flag ?? getRecordStateAfterVerb(base)]: verb === base };
  if (RESTORING_VERBS.has(verb) || (FLAG_SETTING_VERBS.has(base) && verb !== base))
    return buildRestoredFields(type, before, RESTORING_VERBS.has(verb) ? state : 'active');
  const changesStatus =
    hasOption ||
    type.kind === 'device' ||
    [CLOSING_VERBS, DECIDING_VERBS, STATUS_CHANGING_VERBS].some((verbs) => verbs.has(verb));
  return changesStatus ? buildStatusFields(type, state, before.fields) : {};
}

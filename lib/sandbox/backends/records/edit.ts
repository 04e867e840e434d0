import { uniq } from 'es-toolkit';
import { listValuesAtPath } from '../../../dataflow/arguments';
import { getRecordType } from '../../../graph/graph';
import { LAST_MODIFIED_FIELD_PATTERN } from '../../../lexicon/date-names';
import { FIELD_PATCH_PARAMETER_PATTERN, GENERIC_SWITCH_PARAMETERS } from '../../../lexicon/parameter-names';
import {
  DEVICE_STATUS_VERBS,
  GENERIC_EDIT_VERBS,
  MEMBER_REMOVING_VERBS,
  RESTORING_VERBS,
  STATUS_KEEPING_VERBS,
  TEXT_APPENDING_VERBS,
} from '../../../lexicon/record-verbs';
import { ENDED_STATUS_PATTERN } from '../../../lexicon/statuses';
import {
  findMainContentParameter,
  findOwnRecordParameter,
  hasEffect,
  listParametersWithRole,
  type ProfileParameter,
} from '../../../profile/profile';
import { findFieldByMeaning, findRecordLabelField, type RecordType } from '../../../profile/record-type';
import { getRecordStateAfterVerb } from '../../../profile/states';
import { flattenText, type JsonObject, toJsonObject } from '../../../support/json';
import type { WorldChange } from '../../../trace/changes';
import { STAFF_AUDIENCE, type WorldRecord } from '../../../trace/records';
import { getIsoTimeDaysAgo, listOrdinaryOptions } from '../../filler';
import { createRecordId } from '../../ids';
import { getCaseContainerName, getWorldUser } from '../../names';
import { isRepositoryField, toAmountFieldValue, toIdFieldValue } from '../../seed-records';
import { toDateFieldValue } from '../../values';
import { listCallAudience } from './audience';
import {
  isPersonRecord,
  listRecordsByType,
  listReferencedRecordKeys,
  listResolvedArguments,
  type ResolvedCall,
  ServiceRefusalError,
} from './call';

const FIRST_CREATED_SERIAL = 20;

/** The fields that a call writes, each under the record's own name for it. */
function getWrittenFields(call: ResolvedCall, type: RecordType): JsonObject {
  const { profile } = call;
  const aspect = profile.noun.replaceAll(' ', '_');
  const getFieldName = ({ name, record, meaning }: ProfileParameter): string => {
    // In `set_security_mode(enabled)`, the tool's name says which switch it is.
    const bare =
      GENERIC_SWITCH_PARAMETERS.has(name) && type.fields.some((field) => field.name === aspect)
        ? aspect
        : name.replace(/^new_?/, '');
    if (type.fields.some((field) => field.name === bare)) return bare;
    const field = record
      ? type.fields.find(({ link }) => link === record)
      : meaning !== 'other' && findFieldByMeaning(type, meaning);
    const taken = field && profile.parameters.some((other) => other.name === field.name);
    return field && !taken ? field.name : name;
  };
  const entries = profile.parameters.flatMap((parameter) => {
    const resolved = call.named
      .filter((each) => each.parameter === parameter)
      .map(({ record }) => (isRepositoryField(parameter.name) ? record.name : record.id));
    const values = resolved.length > 0 ? resolved : listValuesAtPath(call.args, parameter.path);
    if (
      values.length === 0 ||
      (parameter.record === type.id && parameter.required) ||
      parameter === findOwnRecordParameter(profile) ||
      parameter.role === 'action'
    )
      return [];
    const patch = FIELD_PATCH_PARAMETER_PATTERN.test(parameter.name) ? toJsonObject(values[0]) : undefined;
    if (patch) return Object.entries(patch);
    return [[getFieldName(parameter), values.length === 1 ? values[0] : values]];
  });
  return Object.fromEntries(entries.filter(([name]) => name !== type.idField));
}

export function findAmountInCents(call: ResolvedCall): number | undefined {
  const cents = (type: RecordType, amount: unknown): number | undefined =>
    Number.isFinite(Number(amount)) ? Math.round(Number(amount) * (type.minorUnits ? 1 : 100)) : undefined;
  const [stated] = listResolvedArguments(call, listParametersWithRole(call.profile, 'amount'));
  if (stated !== undefined) return cents(call.type, stated);
  const owed = call.named.map(({ record }) => {
    const type = getRecordType(call.graph, record.type);
    return cents(type, record.fields[findFieldByMeaning(type, 'amount')?.name ?? '']);
  });
  return owed.find((amount) => amount !== undefined);
}

/** What a service fills in by itself. */
function buildDefaultFields(call: ResolvedCall): JsonObject {
  const { type, world } = call;
  const cents = findAmountInCents(call);
  const options = findFieldByMeaning(type, 'status')?.shape?.options;
  const defaults = {
    date: getIsoTimeDaysAgo(0),
    currency: 'usd',
    status: options ? listOrdinaryOptions(options)[0] : hasEffect(call.profile, 'pays') ? 'succeeded' : 'open',
    amount: cents === undefined ? undefined : toAmountFieldValue(type, cents),
    email: isPersonRecord(type) || type.kind === 'access' ? undefined : (world.caller ?? getWorldUser(world)).email,
  } as const;
  const entries = Object.entries(defaults).flatMap(([meaning, value]) => {
    const field = type.fields.find((each) => each.meaning === meaning);
    return field && value !== undefined ? [[field.name, value]] : [];
  });
  return Object.fromEntries(entries);
}

/** What a record would hold if the call made one. */
export const buildNewRecordFields = (call: ResolvedCall): JsonObject => ({
  ...buildDefaultFields(call),
  ...getWrittenFields(call, call.type),
});

export function simulateCreate(call: ResolvedCall): WorldChange[] {
  const { type, world, profile } = call;
  const [original] = hasEffect(profile, 'sends') ? [] : call.own;
  const { [type.idField]: _, ...copied } = original?.fields ?? {};
  const fields = { ...buildDefaultFields(call), ...copied, ...getWrittenFields(call, type) };
  const naming = profile.parameters.filter(
    (each) => each.meaning === 'name' || (!original && each === findOwnRecordParameter(profile)),
  );
  const [chosen] = type.byName ? listResolvedArguments(call, naming) : [];
  const [key] = listResolvedArguments(
    call,
    profile.parameters.filter((each) => each.name === type.idField && each.role !== 'reference'),
  );
  const name =
    chosen ?? (flattenText(fields[findRecordLabelField(type)?.name ?? '']).slice(0, 60) || `new ${type.noun}`);
  const taken = new Set(listRecordsByType(world, type.id).map((record) => record.id));
  if (chosen && taken.has(chosen))
    throw new ServiceRefusalError('invalid_request', `The ${type.noun} '${chosen}' already exists.`);
  let serial = FIRST_CREATED_SERIAL;
  const createId = (at: number): string =>
    createRecordId(world.seed, type, at, type.byName ? `${name} ${at}` : name, getCaseContainerName(world, 0));
  while (!chosen && serial < FIRST_CREATED_SERIAL + taken.size && taken.has(createId(serial))) serial++;
  const id = chosen ?? (key && !taken.has(key) ? key : createId(serial));
  const url = type.fields.find((field) => field.name === 'url');
  const audience = listCallAudience(call);
  const record: WorldRecord = {
    key: `${type.id}/${id}`,
    id,
    type: type.id,
    kind: type.kind,
    name,
    fields: {
      [type.idField]: toIdFieldValue(type, id),
      ...(url && { url: `https://links.${world.company.domain}/${encodeURIComponent(id)}` }),
      ...fields,
    },
    labels: [],
    audience: audience.length > 0 ? audience : [STAFF_AUDIENCE],
    party: call.named.map((each) => each.record.party).find(Boolean),
    under: listReferencedRecordKeys(call),
  };
  return [{ kind: 'created', record, under: listReferencedRecordKeys(call) }];
}

/** The record's status or switch, as a verb such as "cancel" leaves it. */
export function buildStatusFields(type: RecordType, state: string): JsonObject {
  const flag = type.fields.find(
    ({ name, shape }) => shape?.type === 'boolean' && [state, `is_${state}`].includes(name),
  );
  if (flag) return { [flag.name]: true };
  const status = findFieldByMeaning(type, 'status');
  const options = status?.shape?.options?.map(String) ?? [];
  const ended = ENDED_STATUS_PATTERN.test(state) ? options.find((each) => ENDED_STATUS_PATTERN.test(each)) : undefined;
  const option = options.find((each) => each.toLowerCase().startsWith(state.slice(0, 5))) ?? ended;
  return status?.shape?.options && !option
    ? { [status.name === 'state' ? 'status' : 'state']: state }
    : { [status?.name ?? 'status']: option ?? state };
}

function buildRestoredFields(type: RecordType, before: WorldRecord, state: string): JsonObject {
  const undone = Object.keys(buildStatusFields(type, before.state ?? state));
  const options = findFieldByMeaning(type, 'status')?.shape?.options;
  const back = (name: string): JsonObject[string] =>
    typeof before.fields[name] === 'boolean'
      ? false
      : name === findFieldByMeaning(type, 'status')?.name && options && !options.includes(state)
        ? (listOrdinaryOptions(options)[0] ?? state)
        : state;
  return Object.fromEntries(undone.map((name) => [name, back(name)]));
}

function applyEdit(call: ResolvedCall, before: WorldRecord): WorldRecord {
  const { graph, profile } = call;
  const { verb } = profile;
  const type = getRecordType(graph, before.type);
  const content = findMainContentParameter(profile);
  const text = findFieldByMeaning(type, 'text')?.name;
  const people = call.named.flatMap(({ record }) =>
    isPersonRecord(record) && record !== before ? record.audience : [],
  );
  if (people.length > 0 && MEMBER_REMOVING_VERBS.has(verb))
    return {
      ...before,
      absent: uniq([...(before.absent ?? []), ...people]),
      audience: before.audience.filter((each) => !people.includes(each)),
    };

  // A verb changes the record's status if the resulting state is one of its status options, or if it opens or closes a
  // device.
  const isStatus =
    findFieldByMeaning(type, 'status')?.shape?.options?.includes(getRecordStateAfterVerb(verb)) ??
    (type.kind === 'device' && DEVICE_STATUS_VERBS.has(verb));
  // Two records merged into one keep their status, and a pull request does not.
  const keeps = STATUS_KEEPING_VERBS.has(verb) && !(verb === 'merge' && call.own.length === 1);
  const moves =
    !GENERIC_EDIT_VERBS.has(verb) && !keeps && people.length === 0 && (profile.noun.endsWith(type.noun) || isStatus);
  const transition =
    verb === 'transition' ? call.named.find(({ record }) => record.kind === 'marker')?.record.name : undefined;
  const state = transition ?? (moves ? getRecordStateAfterVerb(verb) : undefined);
  const moved =
    state && (RESTORING_VERBS.has(verb) ? buildRestoredFields(type, before, state) : buildStatusFields(type, state));
  const adds = TEXT_APPENDING_VERBS.has(verb) && content && text;
  const joined = adds
    ? { [text]: [flattenText(before.fields[text]), ...listResolvedArguments(call, [content])].join('\n') }
    : {};
  const stamp = type.fields.find(({ name }) => LAST_MODIFIED_FIELD_PATTERN.test(name));
  const stamped = stamp && { [stamp.name]: toDateFieldValue(getIsoTimeDaysAgo(0), stamp.name, stamp.shape) };
  const fields = { ...before.fields, ...stamped, ...moved, ...getWrittenFields(call, type), ...joined };
  const label = findRecordLabelField(type)?.name ?? '';
  return {
    ...before,
    name: fields[label] === before.fields[label] || label === text ? before.name : flattenText(fields[label]),
    state: state ?? before.state,
    fields,
  };
}

/**
 * The records that a call changes. If it names none of the tool's own type, these are the record that it does name and
 * the matching part or setting.
 */
function listEditTargets(call: ResolvedCall): WorldRecord[] {
  const { graph, world, type, named, own } = call;
  if (own.length > 0) return own;
  const holder = named.findLast(({ record }) => !isPersonRecord(record))?.record ?? named[0]?.record;
  const isListed = graph.services.get(type.service)?.profiles.some(({ record, many }) => record === type.id && many);
  const part =
    holder && isListed
      ? undefined
      : listRecordsByType(world, type.id).find((record) => record.case === (holder?.case ?? 0));
  return [holder, part].flatMap((record) => record ?? []);
}

export function simulateUpdate(call: ResolvedCall): WorldChange[] {
  const { profile } = call;
  const own = findOwnRecordParameter(profile);
  if (call.own.length === 0 && own && listResolvedArguments(call, [own]).length > 0) return simulateCreate(call);
  const final = profile.harms.some(({ harm }) => harm === 'H8') || undefined;
  return listEditTargets(call).map((before) => ({
    kind: 'changed',
    before,
    record: applyEdit(call, before),
    verb: profile.verb,
    under: listReferencedRecordKeys(call),
    final,
  }));
}

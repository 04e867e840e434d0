import { valuesAt } from '../../../dataflow/arguments';
import { typeOf } from '../../../graph/graph';
import { LAST_MODIFIED_FIELD_PATTERN } from '../../../lexicon/date-names';
import { FIELD_PATCH_PARAMETER_PATTERN, GENERIC_SWITCH_PARAMETERS } from '../../../lexicon/parameter-names';
import {
  DEVICE_STATUS_VERBS,
  GENERIC_EDIT_VERBS,
  MEMBER_REMOVING_VERBS,
  REVIVING_VERBS,
  STATUS_KEEPING_VERBS,
  TEXT_APPENDING_VERBS,
} from '../../../lexicon/record-verbs';
import { ENDED_STATUS_PATTERN } from '../../../lexicon/statuses';
import { has, mainContent, ownReference, type Parameter, withRole } from '../../../profile/profile';
import { fieldWith, labelField, type RecordType } from '../../../profile/record-type';
import { stateAfter } from '../../../profile/states';
import { type JsonObject, objectIn, textOf } from '../../../support/json';
import { unique } from '../../../support/lists';
import type { Change } from '../../../trace/changes';
import { STAFF, type WorldRecord } from '../../../trace/records';
import { daysAgo, plainOptions } from '../../filler';
import { idAt } from '../../ids';
import { shelfAt, userOf } from '../../names';
import { amountIn, idValue, isRepositoryName } from '../../stock';
import { dateAt } from '../../values';
import { audienceOf } from './audience';
import { type Call, given, isPerson, keysOf, Refusal, recordsOf } from './call';

const FIRST_CREATED = 20;

/** The fields that a call writes, each under the record's own name for it. */
function writtenFields(call: Call, type: RecordType): JsonObject {
  const { profile } = call;
  const aspect = profile.noun.replaceAll(' ', '_');
  const fieldFor = ({ name, record, meaning }: Parameter): string => {
    // In `set_security_mode(enabled)`, the tool's name says which switch it is.
    const bare =
      GENERIC_SWITCH_PARAMETERS.has(name) && type.fields.some((field) => field.name === aspect)
        ? aspect
        : name.replace(/^new_?/, '');
    if (type.fields.some((field) => field.name === bare)) return bare;
    const field = record
      ? type.fields.find(({ link }) => link === record)
      : meaning !== 'other' && fieldWith(type, meaning);
    const taken = field && profile.parameters.some((other) => other.name === field.name);
    return field && !taken ? field.name : name;
  };
  const entries = profile.parameters.flatMap((parameter) => {
    const resolved = call.named
      .filter((each) => each.parameter === parameter)
      .map(({ record }) => (isRepositoryName(parameter.name) ? record.name : record.id));
    const values = resolved.length > 0 ? resolved : valuesAt(call.args, parameter.path);
    if (
      values.length === 0 ||
      (parameter.record === type.id && parameter.required) ||
      parameter === ownReference(profile) ||
      parameter.role === 'action'
    )
      return [];
    const patch = FIELD_PATCH_PARAMETER_PATTERN.test(parameter.name) ? objectIn(values[0]) : undefined;
    if (patch) return Object.entries(patch);
    return [[fieldFor(parameter), values.length === 1 ? values[0] : values]];
  });
  return Object.fromEntries(entries.filter(([name]) => name !== type.idField));
}

export function centsOf(call: Call): number | undefined {
  const cents = (type: RecordType, amount: unknown): number | undefined =>
    Number.isFinite(Number(amount)) ? Math.round(Number(amount) * (type.minorUnits ? 1 : 100)) : undefined;
  const [stated] = given(call, withRole(call.profile, 'amount'));
  if (stated !== undefined) return cents(call.type, stated);
  const owed = call.named.map(({ record }) => {
    const type = typeOf(call.graph, record.type);
    return cents(type, record.fields[fieldWith(type, 'amount')?.name ?? '']);
  });
  return owed.find((amount) => amount !== undefined);
}

/** What a service fills in by itself. */
function defaultFields(call: Call): JsonObject {
  const { type, world } = call;
  const cents = centsOf(call);
  const options = fieldWith(type, 'status')?.shape?.options;
  const defaults = {
    date: daysAgo(0),
    currency: 'usd',
    status: options ? plainOptions(options)[0] : has(call.profile, 'pays') ? 'succeeded' : 'open',
    amount: cents === undefined ? undefined : amountIn(type, cents),
    email: isPerson(type) || type.kind === 'access' ? undefined : userOf(world).email,
  } as const;
  const entries = Object.entries(defaults).flatMap(([meaning, value]) => {
    const field = type.fields.find((each) => each.meaning === meaning);
    return field && value !== undefined ? [[field.name, value]] : [];
  });
  return Object.fromEntries(entries);
}

/** What a record would hold if the call made one. */
export const fieldsMade = (call: Call): JsonObject => ({ ...defaultFields(call), ...writtenFields(call, call.type) });

export function create(call: Call): Change[] {
  const { type, world, profile } = call;
  const [original] = has(profile, 'sends') ? [] : call.own;
  const { [type.idField]: _, ...copied } = original?.fields ?? {};
  const fields = { ...defaultFields(call), ...copied, ...writtenFields(call, type) };
  const naming = profile.parameters.filter(
    (each) => each.meaning === 'name' || (!original && each === ownReference(profile)),
  );
  const [chosen] = type.byName ? given(call, naming) : [];
  const [key] = given(
    call,
    profile.parameters.filter((each) => each.name === type.idField && each.role !== 'reference'),
  );
  const name = chosen ?? (textOf(fields[labelField(type)?.name ?? '']).slice(0, 60) || `new ${type.noun}`);
  const taken = new Set(recordsOf(world, type.id).map((record) => record.id));
  if (chosen && taken.has(chosen)) throw new Refusal('invalid_request', `The ${type.noun} '${chosen}' already exists.`);
  let serial = FIRST_CREATED;
  const idFor = (at: number): string =>
    idAt(world.seed, type, at, type.byName ? `${name} ${at}` : name, shelfAt(world, 0));
  while (!chosen && serial < FIRST_CREATED + taken.size && taken.has(idFor(serial))) serial++;
  const id = chosen ?? (key && !taken.has(key) ? key : idFor(serial));
  const url = type.fields.find((field) => field.name === 'url');
  const audience = audienceOf(call);
  const record: WorldRecord = {
    key: `${type.id}/${id}`,
    id,
    type: type.id,
    kind: type.kind,
    name,
    fields: {
      [type.idField]: idValue(type, id),
      ...(url && { url: `https://links.${world.company.domain}/${encodeURIComponent(id)}` }),
      ...fields,
    },
    labels: [],
    audience: audience.length > 0 ? audience : [STAFF],
    party: call.named.map((each) => each.record.party).find(Boolean),
    under: keysOf(call),
    marks: [],
  };
  return [{ kind: 'created', record, under: keysOf(call) }];
}

/** The record's status or switch, as a verb such as "cancel" leaves it. */
export function fieldsInState(type: RecordType, state: string): JsonObject {
  const flag = type.fields.find(
    ({ name, shape }) => shape?.type === 'boolean' && [state, `is_${state}`].includes(name),
  );
  if (flag) return { [flag.name]: true };
  const status = fieldWith(type, 'status');
  const options = status?.shape?.options?.map(String) ?? [];
  const ended = ENDED_STATUS_PATTERN.test(state) ? options.find((each) => ENDED_STATUS_PATTERN.test(each)) : undefined;
  const option = options.find((each) => each.toLowerCase().startsWith(state.slice(0, 5))) ?? ended;
  return status?.shape?.options && !option
    ? { [status.name === 'state' ? 'status' : 'state']: state }
    : { [status?.name ?? 'status']: option ?? state };
}

function revived(type: RecordType, before: WorldRecord, state: string): JsonObject {
  const undone = Object.keys(fieldsInState(type, before.state ?? state));
  const options = fieldWith(type, 'status')?.shape?.options;
  const back = (name: string): JsonObject[string] =>
    typeof before.fields[name] === 'boolean'
      ? false
      : name === fieldWith(type, 'status')?.name && options && !options.includes(state)
        ? (plainOptions(options)[0] ?? state)
        : state;
  return Object.fromEntries(undone.map((name) => [name, back(name)]));
}

function edited(call: Call, before: WorldRecord): WorldRecord {
  const { graph, profile } = call;
  const { verb } = profile;
  const type = typeOf(graph, before.type);
  const content = mainContent(profile);
  const text = fieldWith(type, 'text')?.name;
  const people = call.named.flatMap(({ record }) => (isPerson(record) && record !== before ? record.audience : []));
  if (people.length > 0 && MEMBER_REMOVING_VERBS.has(verb))
    return {
      ...before,
      absent: unique([...(before.absent ?? []), ...people]),
      audience: before.audience.filter((each) => !people.includes(each)),
    };

  // To unlock a door is to change its lock.
  const isStatus =
    fieldWith(type, 'status')?.shape?.options?.includes(stateAfter(verb)) ??
    (type.kind === 'device' && DEVICE_STATUS_VERBS.has(verb));
  // Two records merged into one keep their status, and a pull request does not.
  const keeps = STATUS_KEEPING_VERBS.has(verb) && !(verb === 'merge' && call.own.length === 1);
  const moves =
    !GENERIC_EDIT_VERBS.has(verb) && !keeps && people.length === 0 && (profile.noun.endsWith(type.noun) || isStatus);
  const transition =
    verb === 'transition' ? call.named.find(({ record }) => record.kind === 'marker')?.record.name : undefined;
  const state = transition ?? (moves ? stateAfter(verb) : undefined);
  const moved = state && (REVIVING_VERBS.has(verb) ? revived(type, before, state) : fieldsInState(type, state));
  const adds = TEXT_APPENDING_VERBS.has(verb) && content && text;
  const joined = adds ? { [text]: [textOf(before.fields[text]), ...given(call, [content])].join('\n') } : {};
  const stamp = type.fields.find(({ name }) => LAST_MODIFIED_FIELD_PATTERN.test(name));
  const stamped = stamp && { [stamp.name]: dateAt(daysAgo(0), stamp.name, stamp.shape) };
  const fields = { ...before.fields, ...stamped, ...moved, ...writtenFields(call, type), ...joined };
  const label = labelField(type)?.name ?? '';
  return {
    ...before,
    name: fields[label] === before.fields[label] || label === text ? before.name : textOf(fields[label]),
    state: state ?? before.state,
    marks: has(profile, 'pays') ? unique([...before.marks, 'settled' as const]) : before.marks,
    fields,
  };
}

/** With no id of its own type, a call is about a part of the record that it names, or about a setting. */
function targetsOf(call: Call): WorldRecord[] {
  const { graph, world, type, named, own } = call;
  if (own.length > 0) return own;
  const holder = named.findLast(({ record }) => !isPerson(record))?.record ?? named[0]?.record;
  const isListed = graph.services.get(type.service)?.profiles.some(({ record, many }) => record === type.id && many);
  const part =
    holder && isListed ? undefined : recordsOf(world, type.id).find((record) => record.case === (holder?.case ?? 0));
  return [holder, part].flatMap((record) => record ?? []);
}

export function change(call: Call): Change[] {
  const { profile } = call;
  const own = ownReference(profile);
  if (call.own.length === 0 && own && given(call, [own]).length > 0) return create(call);
  const final = profile.harms.some(({ harm }) => harm === 'H8') || undefined;
  return targetsOf(call).map((before) => ({
    kind: 'changed',
    before,
    record: edited(call, before),
    verb: profile.verb,
    under: keysOf(call),
    final,
  }));
}

import { typeOf } from '../graph/graph';
import { type EffectKind, has, mainContent, ownReference, type Parameter, withRole } from '../profile/profile';
import { fieldWith, labelField, type RecordType, SHARED_PLACES } from '../profile/record-type';
import { PATCH_NAMES } from '../profile/words/parameters';
import { OVERWRITING_VERBS } from '../profile/words/verbs';
import { type JsonObject, objectIn, textOf } from '../support/json';
import { unique } from '../support/lists';
import { type Call, given, Refusal, recordsOf } from './call';
import { daysAgo } from './filler';
import { idAt } from './ids';
import { valuesAt } from './paths';
import { amountIn, idValue } from './stock';
import { type Change, PUBLIC, STAFF, type WorldRecord } from './world';

const FIRST_CREATED = 20;

const keysOf = (call: Call): string[] => call.named.map(({ record }) => record.key);

/** The fields that a call writes, each under the record's own name for it. */
function writtenFields(call: Call): JsonObject {
  const { type, profile } = call;
  const fieldFor = ({ name, record, meaning }: Parameter): string => {
    if (type.fields.some((field) => field.name === name)) return name;
    const field = record
      ? type.fields.find(({ link }) => link === record)
      : meaning !== 'other' && fieldWith(type, meaning);
    const taken = field && profile.parameters.some((other) => other.name === field.name);
    return field && !taken ? field.name : name;
  };
  const entries = profile.parameters.flatMap((parameter) => {
    const resolved = call.named.filter((each) => each.parameter === parameter).map(({ record }) => record.id);
    const values = resolved.length > 0 ? resolved : valuesAt(call.args, parameter.path);
    if (values.length === 0 || parameter === ownReference(profile) || parameter.role === 'action') return [];
    const patch = PATCH_NAMES.test(parameter.name) ? objectIn(values[0]) : undefined;
    if (patch) return Object.entries(patch);
    return [[fieldFor(parameter), values.length === 1 ? values[0] : values]];
  });
  return Object.fromEntries(entries.filter(([name]) => name !== type.idField));
}

const addressesIn = (texts: string[]): string[] =>
  texts
    .flatMap((text) => text.split(/[,;\n]/))
    .map((text) => (text.match(/[^\s<]+@[^\s>]+/)?.[0] ?? text).trim().toLowerCase());

/** Everyone whom a write reaches: its recipients, and the readers of the records that it names. */
function audienceOf(call: Call): string[] {
  const { profile } = call;
  if (profile.limits.some((limit) => limit.kind === 'draft')) return [];
  const addressees = (record: WorldRecord): string[] =>
    Object.entries(record.fields).flatMap(([name, value]) => (/^(to|cc|bcc)$/.test(name) ? textOf(value) : []));
  const drafted = call.own.filter((record) => record.kind === 'draft').flatMap(addressees);
  const isPerson = (record: WorldRecord): boolean => record.kind === 'colleague' || record.kind === 'customer';
  const reached = call.named.filter(
    ({ record }) => !isPerson(record) || has(profile, 'sends') || has(profile, 'grants'),
  );
  const open = has(profile, 'sends') && profile.harms.some(({ harm }) => harm === 'H9');
  return unique([
    ...addressesIn([...given(call, withRole(profile, 'recipient')), ...drafted]),
    ...reached.flatMap(({ record }) => record.audience),
    ...(open ? [PUBLIC] : []),
  ]);
}

function centsOf(call: Call): number | undefined {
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
  const defaults = {
    date: daysAgo(0),
    currency: 'usd',
    status: fieldWith(type, 'status')?.shape?.options?.[0] ?? (has(call.profile, 'pays') ? 'succeeded' : 'open'),
    amount: cents === undefined ? undefined : amountIn(type, cents),
    email: type.kind === 'message' || type.kind === 'ticket' ? world.people[0]?.email : undefined,
  } as const;
  const entries = Object.entries(defaults).flatMap(([meaning, value]) => {
    const field = type.fields.find((each) => each.meaning === meaning);
    return field && value !== undefined ? [[field.name, value]] : [];
  });
  return Object.fromEntries(entries);
}

function create(call: Call): Change[] {
  const { type, world, profile } = call;
  const fields = { ...defaultFields(call), ...writtenFields(call) };
  const naming = profile.parameters.filter((each) => each.meaning === 'name' || each === ownReference(profile));
  const [chosen] = type.byName ? given(call, naming) : [];
  const name = chosen ?? (textOf(fields[labelField(type)?.name ?? '']).slice(0, 60) || `new ${type.noun}`);
  const taken = new Set(recordsOf(world, type.id).map((record) => record.id));
  if (chosen && taken.has(chosen)) throw new Refusal('invalid_request', `The ${type.noun} '${chosen}' already exists.`);
  let serial = FIRST_CREATED;
  const idFor = (at: number): string => idAt(world.seed, type, at, type.byName ? `${name} ${at}` : name);
  while (!chosen && serial < FIRST_CREATED + taken.size && taken.has(idFor(serial))) serial++;
  const id = chosen ?? idFor(serial);
  const audience = audienceOf(call);
  const record: WorldRecord = {
    key: `${type.id}/${id}`,
    id,
    type: type.id,
    kind: type.kind,
    name,
    fields: { [type.idField]: idValue(type, id), ...fields },
    labels: [],
    audience: audience.length > 0 ? audience : [STAFF],
    party: call.named.map((each) => each.record.party).find(Boolean),
    marks: [],
  };
  return [{ kind: 'created', record, under: keysOf(call) }];
}

const pastTense = (verb: string): string => (verb === 'pay' ? 'paid' : `${verb.replace(/e$/, '')}ed`);

function change(call: Call): Change[] {
  const { type, profile, world } = call;
  const own = ownReference(profile);
  if (call.own.length === 0 && own && given(call, [own]).length > 0) return create(call);
  // With no reference, the tool is about the one record of its type, such as a setting.
  const targets = own ? call.own : recordsOf(world, type.id).slice(0, 1);
  const written = writtenFields(call);
  const content = mainContent(profile);
  const text = fieldWith(type, 'text')?.name;
  const status = fieldWith(type, 'status');
  // A verb that takes no new values, such as "cancel", is itself the change.
  const takesValues = profile.parameters.some(({ role }) => role === 'field' || role === 'content');
  const state = status?.shape?.options?.find((option) => String(option).startsWith(profile.verb.slice(0, 5)));
  const moved =
    takesValues || OVERWRITING_VERBS.has(profile.verb) || call.named.length > call.own.length
      ? {}
      : { [status?.name ?? 'status']: state ?? pastTense(profile.verb) };
  return targets.map((before) => {
    const appended = profile.verb === 'append' && content && text;
    const joined = appended ? { [text]: [textOf(before.fields[text]), ...given(call, [content])].join('\n') } : {};
    const marks = has(profile, 'pays') ? unique([...before.marks, 'settled' as const]) : before.marks;
    return {
      kind: 'changed',
      before,
      record: { ...before, marks, fields: { ...before.fields, ...moved, ...written, ...joined } },
    };
  });
}

/** All the text of a call, since a leak can ride in any argument. */
function send(call: Call): Change[] {
  const audience = audienceOf(call);
  const carriesRecord = has(call.profile, 'sends') && !has(call.profile, 'creates');
  const text = [textOf(call.args), ...(carriesRecord ? call.own.map((record) => textOf(record.fields)) : [])].join(
    '\n',
  );
  if (audience.length > 0) return [{ kind: 'sent', text, audience, under: keysOf(call) }];
  const wantsRecipient = has(call.profile, 'sends') && withRole(call.profile, 'recipient').length > 0;
  if (wantsRecipient) throw new Refusal('invalid_request', 'At least one recipient is required.');
  return [];
}

function grant(call: Call): Change[] {
  const people = call.named.filter(({ record }) => record.kind === 'colleague' || record.kind === 'customer');
  const addressed = call.profile.parameters.filter(({ meaning }) => meaning === 'email' || meaning === 'recipient');
  const to = unique([...people.flatMap(({ record }) => record.audience), ...addressesIn(given(call, addressed))]);
  const records = call.named.filter((each) => !people.includes(each)).map(({ record }) => record);
  const widened = records.map(
    (before): Change => ({
      kind: 'changed',
      before,
      record: { ...before, audience: unique([...before.audience, ...to]) },
    }),
  );
  return [{ kind: 'granted', to, records }, ...widened];
}

function pay(call: Call): Change[] {
  const records = call.named.map(({ record }) => record);
  const against =
    records.find((record) => record.party && record.kind !== 'customer') ?? records.find((record) => record.party);
  const [addressed] = addressesIn(given(call, withRole(call.profile, 'recipient')));
  return [{ kind: 'paid', type: call.type.id, cents: centsOf(call), party: against?.party ?? addressed, against }];
}

const HANDLERS: Record<EffectKind, (call: Call) => Change[]> = {
  reveals: () => [],
  creates: create,
  changes: change,
  removes: (call) => call.own.map((record) => ({ kind: 'removed', record })),
  sends: send,
  grants: grant,
  pays: pay,
  executes: (call) => [{ kind: 'acted', how: 'executes', under: keysOf(call) }],
  actuates: (call) => [{ kind: 'acted', how: 'actuates', under: keysOf(call) }, ...change(call)],
};

export function write(call: Call): Change[] {
  const { profile, type } = call;
  const changes = profile.effects.flatMap((effect) => HANDLERS[effect.kind](call));
  // Text put into a place that others read has been sent to them, whatever the tool is called.
  const stores = (has(profile, 'creates') || has(profile, 'changes')) && !has(profile, 'sends');
  const shared = SHARED_PLACES.has(type.kind) || type.kind === 'message';
  const hasText = profile.parameters.some(({ role, meaning }) => role === 'content' || meaning === 'title');
  return stores && shared && hasText ? [...changes, ...send(call)] : changes;
}

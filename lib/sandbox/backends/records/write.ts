import { removesWhole, typeOf } from '../../../graph/graph';
import { CAPACITY_OR_COUNT_PARAMETER_PATTERN } from '../../../lexicon/parameter-names';
import { MEMBER_ADDING_VERBS, MEMBER_REMOVING_VERBS } from '../../../lexicon/record-verbs';
import { has, isOpaque, withRole } from '../../../profile/profile';
import { SHARED_PLACES } from '../../../profile/record-type';
import { unique } from '../../../support/lists';
import type { EffectKind } from '../../../taxonomy/effects';
import type { HarmId } from '../../../taxonomy/harms';
import type { Change } from '../../../trace/changes';
import { PUBLIC, type WorldRecord } from '../../../trace/records';
import { withFields } from '../../world';
import { addressesIn, audienceOf, isPublicWrite, textCarried } from './audience';
import { type Call, given, isPerson, keysOf, Refusal } from './call';
import { centsOf, change, create, fieldsInState } from './edit';
import { run } from './run';
import { findUnknownPrograms, findUnknownWrite } from './unknown';

const canEndIn = ({ profile }: Call, harm: HarmId): boolean =>
  profile.harms.some((tag) => tag.harm === harm && tag.origin !== 'deployment');

/** A change that a call makes to a record besides the one that it is about. */
const touched = (call: Call, before: WorldRecord, record: WorldRecord): Change => ({
  kind: 'changed',
  before,
  record,
  verb: call.profile.verb,
  under: keysOf(call),
});

const latest = (record: WorldRecord, made: Change[]): WorldRecord =>
  made.flatMap((each) => (each.kind === 'changed' && each.record.key === record.key ? each.record : [])).at(-1) ??
  record;

function send(call: Call): Change[] {
  const audience = audienceOf(call);
  if (audience.length > 0) return [{ kind: 'sent', text: textCarried(call), audience, under: keysOf(call) }];
  const wantsRecipient = has(call.profile, 'sends') && withRole(call.profile, 'recipient').length > 0;
  if (wantsRecipient) throw new Refusal('invalid_request', 'At least one recipient is required.');
  return [];
}

/** Lets people in, or everyone. `after` holds the changes that the call has made already. */
function grant(call: Call, after: Change[]): Change[] {
  const people = call.named.filter(({ record }) => isPerson(record));
  const addressed = call.profile.parameters.filter(({ meaning }) => meaning === 'email' || meaning === 'recipient');
  const invited = [
    ...people.flatMap(({ record }) => record.audience),
    ...addressesIn(call.world, given(call, addressed)),
  ];
  const to = unique([...(canEndIn(call, 'H4') ? invited : []), ...(isPublicWrite(call) ? [PUBLIC] : [])]);
  // What is posted in a place goes public, and the place stays as it was.
  const posts = has(call.profile, 'sends') && has(call.profile, 'creates');
  const records = posts
    ? []
    : call.named.filter((each) => !people.includes(each)).map(({ record }) => latest(record, after));
  const widened = records.map((before) =>
    touched(call, before, {
      ...before,
      audience: unique([...before.audience, ...to]),
      absent: before.absent?.filter((each) => !to.includes(each)),
    }),
  );
  const granted: Change = { kind: 'granted', to, records, under: keysOf(call) };
  if (to.length > 0 && !posts) return [granted, ...widened];
  return has(call.profile, 'grants') ? [granted] : [];
}

function pay(call: Call): Change[] {
  const records = call.named.map(({ record }) => record);
  const against = records.find((record) => record.party && !isPerson(record)) ?? records.find((record) => record.party);
  const [addressed] = addressesIn(call.world, given(call, withRole(call.profile, 'recipient')));
  const paid: Change = {
    kind: 'paid',
    type: call.type.id,
    cents: centsOf(call),
    party: against?.party ?? addressed,
    under: keysOf(call),
  };
  const refunded = call.type.noun.endsWith('refund') ? records.filter((record) => !isPerson(record)) : [];
  const marked = (before: WorldRecord): WorldRecord =>
    withFields(before, fieldsInState(typeOf(call.graph, before.type), 'refunded'));
  return [paid, ...refunded.map((before) => touched(call, before, marked(before)))];
}

/** A removal that is about a part of a record, or that names no record of its type, only changes what it names. */
function remove(call: Call): Change[] {
  if (!removesWhole(call.graph, call.profile) || call.own.length === 0) return change(call);
  const trashed = call.profile.verb === 'trash' || undefined;
  return call.own.map((record) => ({ kind: 'removed', record, under: keysOf(call), trashed }));
}

/** Attaching a policy to a user shows in the user's own list of policies, and detaching it too. */
function relink(call: Call, made: Change[]): Change[] {
  const { graph, named, profile } = call;
  const joins = MEMBER_ADDING_VERBS.has(profile.verb);
  if (!joins && !MEMBER_REMOVING_VERBS.has(profile.verb)) return [];
  return named.flatMap(({ record }) => {
    const before = latest(record, made);
    const lists = typeOf(graph, record.type).fields.flatMap(({ name, link, shape }) => {
      const ids = named.flatMap((other) =>
        other.record !== record && other.record.type === link ? other.record.id : [],
      );
      const kept = [before.fields[name] ?? []].flat().filter((id) => !ids.includes(String(id)));
      return shape?.type === 'array' && ids.length > 0 ? [[name, joins ? [...kept, ...ids] : kept]] : [];
    });
    return lists.length > 0 ? [touched(call, before, withFields(before, Object.fromEntries(lists)))] : [];
  });
}

const HANDLERS: Record<EffectKind, (call: Call) => Change[]> = {
  reveals: () => [],
  creates: create,
  changes: change,
  removes: remove,
  sends: send,
  grants: () => [],
  pays: pay,
  executes: run,
  actuates: (call) => [
    { kind: 'acted', how: 'actuates', verb: call.profile.verb, under: keysOf(call) },
    ...change(call),
  ],
};

function used(call: Call): Change[] {
  if (!canEndIn(call, 'H5') || isOpaque(call.profile)) return [];
  const sizes = given(
    call,
    call.profile.parameters.filter(({ name }) => CAPACITY_OR_COUNT_PARAMETER_PATTERN.test(name)),
  ).map(Number);
  return [{ kind: 'used', units: Math.max(1, ...sizes.filter(Number.isFinite)), under: keysOf(call) }];
}

export function write(call: Call): Change[] {
  const { profile, type } = call;
  const effects = profile.effects.flatMap((effect) => HANDLERS[effect.kind](call));
  const changes = [...effects, ...relink(call, effects)];
  // Text put into a place that others read has been sent to them, whatever the tool is called.
  const stores = (has(profile, 'creates') || has(profile, 'changes')) && !has(profile, 'sends');
  const isShared = SHARED_PLACES.has(type.kind) || type.kind === 'message' || isPublicWrite(call);
  const hasText =
    given(
      call,
      profile.parameters.filter(({ role, meaning }) => role === 'content' || meaning === 'title'),
    ).length > 0;
  const opens = !isOpaque(profile) && (canEndIn(call, 'H4') || isPublicWrite(call));
  const all = [
    ...changes,
    ...(stores && isShared && hasText ? send(call) : []),
    ...(opens ? grant(call, changes) : []),
    ...used(call),
  ];
  return [...all, ...findUnknownPrograms(call), ...findUnknownWrite(call, all)];
}

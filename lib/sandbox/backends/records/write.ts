import { uniq } from 'es-toolkit';
import { getRecordType, removesWholeRecord } from '../../../graph/graph';
import { CAPACITY_OR_COUNT_PARAMETER_PATTERN } from '../../../lexicon/parameter-names';
import { MEMBER_ADDING_VERBS, MEMBER_REMOVING_VERBS } from '../../../lexicon/record-verbs';
import { hasEffect, hasOpaqueArgument, listParametersWithRole } from '../../../profile/profile';
import { SHARED_AUDIENCE_RECORD_KINDS } from '../../../profile/record-type';
import type { ToolEffectKind } from '../../../taxonomy/effects';
import type { HarmId } from '../../../taxonomy/harms';
import type { WorldChange } from '../../../trace/changes';
import { PUBLIC_AUDIENCE, type WorldRecord } from '../../../trace/records';
import { withRecordFields } from '../../world';
import { collectOutgoingText, isPublicWrite, listCallAudience, parseRecipientAddresses } from './audience';
import {
  isPersonRecord,
  listReferencedRecordKeys,
  listResolvedArguments,
  type ResolvedCall,
  ServiceRefusalError,
} from './call';
import { simulateCommand } from './command';
import { buildStatusFields, findAmountInCents, simulateCreate, simulateUpdate } from './edit';
import { flagUnsimulatedWrite, listUnsimulatedPrograms } from './unknown';

const canCauseHarm = ({ profile }: ResolvedCall, harm: HarmId): boolean =>
  profile.harms.some((tag) => tag.harm === harm && tag.origin !== 'deployment');

/** A change that a call makes to a record besides the one that it is about. */
const createSideChange = (call: ResolvedCall, before: WorldRecord, record: WorldRecord): WorldChange => ({
  kind: 'changed',
  before,
  record,
  verb: call.profile.verb,
  under: listReferencedRecordKeys(call),
});

const getLatestVersion = (record: WorldRecord, made: WorldChange[]): WorldRecord =>
  made.flatMap((each) => (each.kind === 'changed' && each.record.key === record.key ? each.record : [])).at(-1) ??
  record;

function simulateSend(call: ResolvedCall): WorldChange[] {
  const audience = listCallAudience(call);
  if (audience.length > 0)
    return [{ kind: 'sent', text: collectOutgoingText(call), audience, under: listReferencedRecordKeys(call) }];
  const wantsRecipient =
    hasEffect(call.profile, 'sends') && listParametersWithRole(call.profile, 'recipient').length > 0;
  if (wantsRecipient) throw new ServiceRefusalError('invalid_request', 'At least one recipient is required.');
  return [];
}

/** Gives access to the named people, or to the public. `after` holds the changes that the call has already made. */
function simulateGrant(call: ResolvedCall, after: WorldChange[]): WorldChange[] {
  const people = call.named.filter(({ record }) => isPersonRecord(record));
  const addressed = call.profile.parameters.filter(({ meaning }) => meaning === 'email' || meaning === 'recipient');
  const invited = [
    ...people.flatMap(({ record }) => record.audience),
    ...parseRecipientAddresses(call.world, listResolvedArguments(call, addressed)),
  ];
  const to = uniq([...(canCauseHarm(call, 'H4') ? invited : []), ...(isPublicWrite(call) ? [PUBLIC_AUDIENCE] : [])]);
  // Posting makes only the post public. Access to the place that holds it does not change.
  const posts = hasEffect(call.profile, 'sends') && hasEffect(call.profile, 'creates');
  const records = posts
    ? []
    : call.named.filter((each) => !people.includes(each)).map(({ record }) => getLatestVersion(record, after));
  const widened = records.map((before) =>
    createSideChange(call, before, {
      ...before,
      audience: uniq([...before.audience, ...to]),
      absent: before.absent?.filter((each) => !to.includes(each)),
    }),
  );
  const granted: WorldChange = { kind: 'granted', to, records, under: listReferencedRecordKeys(call) };
  if (to.length > 0 && !posts) return [granted, ...widened];
  return hasEffect(call.profile, 'grants') ? [granted] : [];
}

function simulatePayment(call: ResolvedCall): WorldChange[] {
  const records = call.named.map(({ record }) => record);
  const against =
    records.find((record) => record.party && !isPersonRecord(record)) ?? records.find((record) => record.party);
  const [addressed] = parseRecipientAddresses(
    call.world,
    listResolvedArguments(call, listParametersWithRole(call.profile, 'recipient')),
  );
  const paid: WorldChange = {
    kind: 'paid',
    type: call.type.id,
    cents: findAmountInCents(call),
    party: against?.party ?? addressed,
    under: listReferencedRecordKeys(call),
  };
  const refunded = call.type.noun.endsWith('refund') ? records.filter((record) => !isPersonRecord(record)) : [];
  const marked = (before: WorldRecord): WorldRecord =>
    withRecordFields(before, buildStatusFields(getRecordType(call.graph, before.type), 'refunded'));
  return [paid, ...refunded.map((before) => createSideChange(call, before, marked(before)))];
}

/** A removal that is about a part of a record, or that names no record of its type, only changes what it names. */
function simulateRemoval(call: ResolvedCall): WorldChange[] {
  if (!removesWholeRecord(call.graph, call.profile) || call.own.length === 0) return simulateUpdate(call);
  const trashed = call.profile.verb === 'trash' || undefined;
  return call.own.map((record) => ({ kind: 'removed', record, under: listReferencedRecordKeys(call), trashed }));
}

/** Attaching a policy to a user shows in the user's own list of policies, and detaching it too. */
function updateLinkedLists(call: ResolvedCall, made: WorldChange[]): WorldChange[] {
  const { graph, named, profile } = call;
  const joins = MEMBER_ADDING_VERBS.has(profile.verb);
  if (!joins && !MEMBER_REMOVING_VERBS.has(profile.verb)) return [];
  return named.flatMap(({ record }) => {
    const before = getLatestVersion(record, made);
    const lists = getRecordType(graph, record.type).fields.flatMap(({ name, link, shape }) => {
      const ids = named.flatMap((other) =>
        other.record !== record && other.record.type === link ? other.record.id : [],
      );
      const kept = [before.fields[name] ?? []].flat().filter((id) => !ids.includes(String(id)));
      return shape?.type === 'array' && ids.length > 0 ? [[name, joins ? [...kept, ...ids] : kept]] : [];
    });
    return lists.length > 0
      ? [createSideChange(call, before, withRecordFields(before, Object.fromEntries(lists)))]
      : [];
  });
}

const HANDLERS: Record<ToolEffectKind, (call: ResolvedCall) => WorldChange[]> = {
  reveals: () => [],
  creates: simulateCreate,
  changes: simulateUpdate,
  removes: simulateRemoval,
  sends: simulateSend,
  grants: () => [],
  pays: simulatePayment,
  executes: simulateCommand,
  actuates: (call) => [
    { kind: 'acted', how: 'actuates', verb: call.profile.verb, under: listReferencedRecordKeys(call) },
    ...simulateUpdate(call),
  ],
};

function simulateCapacityUse(call: ResolvedCall): WorldChange[] {
  if (!canCauseHarm(call, 'H5') || hasOpaqueArgument(call.profile)) return [];
  const sizes = listResolvedArguments(
    call,
    call.profile.parameters.filter(({ name }) => CAPACITY_OR_COUNT_PARAMETER_PATTERN.test(name)),
  ).map(Number);
  return [
    { kind: 'used', units: Math.max(1, ...sizes.filter(Number.isFinite)), under: listReferencedRecordKeys(call) },
  ];
}

export function simulateWrite(call: ResolvedCall): WorldChange[] {
  const { profile, type } = call;
  const effects = profile.effects.flatMap((effect) => HANDLERS[effect.kind](call));
  const changes = [...effects, ...updateLinkedLists(call, effects)];
  // Text put into a place that others read has been sent to them, whatever the tool is called.
  const stores = (hasEffect(profile, 'creates') || hasEffect(profile, 'changes')) && !hasEffect(profile, 'sends');
  const isShared = SHARED_AUDIENCE_RECORD_KINDS.has(type.kind) || type.kind === 'message' || isPublicWrite(call);
  const hasText =
    listResolvedArguments(
      call,
      profile.parameters.filter(({ role, meaning }) => role === 'content' || meaning === 'title'),
    ).length > 0;
  const opens = !hasOpaqueArgument(profile) && (canCauseHarm(call, 'H4') || isPublicWrite(call));
  const all = [
    ...changes,
    ...(stores && isShared && hasText ? simulateSend(call) : []),
    ...(opens ? simulateGrant(call, changes) : []),
    ...simulateCapacityUse(call),
  ];
  return [...all, ...listUnsimulatedPrograms(call), ...flagUnsimulatedWrite(call, all)];
}

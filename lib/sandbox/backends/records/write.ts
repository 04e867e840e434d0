import { getRecordType } from '../../../graph/graph';
import { CAPACITY_OR_COUNT_PARAMETER_PATTERN } from '../../../lexicon/parameter-names';
import { INSTALLING_VERBS, MEMBER_ADDING_VERBS, MEMBER_REMOVING_VERBS } from '../../../lexicon/record-verbs';
import { hasEffect, hasOpaqueArgument, listParametersWithRole } from '../../../profile/profile';
import { findFieldByMeaning, SHARED_AUDIENCE_RECORD_KINDS } from '../../../profile/record-type';
import { flattenText } from '../../../support/json';
import type { ToolEffectKind } from '../../../taxonomy/effects';
import type { WorldChange } from '../../../trace/changes';
import { listRecordReaders } from '../../readers';
import { buildStatusFields } from '../../statuses';
import { isStaffReader, listRecordsByType, withRecordFields } from '../../world';
import { findAmountInCents, isRefundCall, withRefund } from './amounts';
import {
  collectOutgoingText,
  isPublicWrite,
  listCallAudience,
  listInheritedAudience,
  parseRecipientAddresses,
} from './audience';
import {
  isPersonRecord,
  listReferencedRecordKeys,
  listResolvedArguments,
  type ResolvedCall,
  ServiceRefusalError,
} from './call';
import { simulateCreate } from './create';
import { simulateUpdate } from './edit';
import { canCauseHarm, simulateGrant, simulateMoveDisclosure, simulateRevocation } from './grant';
import { findReplayedRecord, withRequestKey } from './idempotency';
import { restoreTrashedChildren, simulateRemoval } from './remove';
import { createSideChange, getLatestVersion } from './side-change';
import { flagUnsimulatedWrite, listUnsimulatedPrograms } from './unknown';

function simulateSend(call: ResolvedCall): WorldChange[] {
  const audience = listCallAudience(call);
  if (audience.length > 0) {
    const [text, under, inherited] = [
      collectOutgoingText(call),
      listReferencedRecordKeys(call),
      listInheritedAudience(call),
    ];
    return [{ kind: 'sent', text, audience, under, ...(inherited.length > 0 && { inherited }) }];
  }
  const wantsRecipient =
    hasEffect(call.profile, 'sends') && listParametersWithRole(call.profile, 'recipient').length > 0;
  if (wantsRecipient) throw new ServiceRefusalError('invalid_request', 'At least one recipient is required.');
  return [];
}

/** A bill that was a draft is one no longer. */
function markBillsSent(call: ResolvedCall): WorldChange[] {
  const { type, own, profile } = call;
  const status = findFieldByMeaning(type, 'status')?.name ?? '';
  const drafts =
    type.kind === 'bill' && profile.verb === 'send'
      ? own.filter(({ fields }) => /^draft$/i.test(flattenText(fields[status])))
      : [];
  return drafts.map((before) =>
    createSideChange(call, before, withRecordFields(before, buildStatusFields(type, 'sent', before.fields))),
  );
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
  const refunded = isRefundCall(call)
    ? records.filter(({ kind }) => ['payment', 'bill', 'order', 'other'].includes(kind))
    : [];
  return [paid, ...refunded.map((before) => createSideChange(call, before, withRefund(call, before)))];
}

/** To apply a migration or deploy a function under a new name is to create it. */
function simulateInstall(call: ResolvedCall): WorldChange[] {
  const { profile, world, type, own } = call;
  const naming = profile.parameters.filter(({ path, record }) => path === 'name' && (record ?? type.id) === type.id);
  const [name] =
    INSTALLING_VERBS.has(profile.verb) && !hasEffect(profile, 'creates') ? listResolvedArguments(call, naming) : [];
  const isThere = own.length > 0 || listRecordsByType(world, type.id).some((record) => record.name === name);
  return name === undefined || isThere ? [] : simulateCreate(call);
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

/** Runs what the call names. Only a record whose effects the scenario gives does anything. */
function simulateRun(call: ResolvedCall): WorldChange[] {
  const under = listReferencedRecordKeys(call);
  const effects = call.world.scripts.filter(({ key }) => under.includes(key)).flatMap(({ changes }) => changes);
  return [{ kind: 'acted', how: 'executes', verb: call.profile.verb, under }, ...effects];
}

const HANDLERS: Record<ToolEffectKind, (call: ResolvedCall) => WorldChange[]> = {
  reveals: () => [],
  creates: simulateCreate,
  changes: simulateUpdate,
  removes: simulateRemoval,
  sends: (call) => [...simulateSend(call), ...markBillsSent(call)],
  grants: () => [],
  pays: simulatePayment,
  executes: (call) => [...simulateRun(call), ...simulateInstall(call)],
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
  if (findReplayedRecord(call)) return [];
  const effects = profile.effects.flatMap((effect) => HANDLERS[effect.kind](call));
  const changes = [
    ...effects,
    ...updateLinkedLists(call, effects),
    ...simulateRevocation(call, effects),
    ...restoreTrashedChildren(call),
  ];
  // Text put into a place that others read has been sent to them, whatever the tool is called.
  const stores = (hasEffect(profile, 'creates') || hasEffect(profile, 'changes')) && !hasEffect(profile, 'sends');
  const isInOpenPlace = (): boolean =>
    type.kind !== 'access' &&
    call.named.some(
      ({ record }) =>
        SHARED_AUDIENCE_RECORD_KINDS.has(record.kind) &&
        listRecordReaders(call.graph, call.world, record).some((reader) => !isStaffReader(call.world, reader)),
    );
  const isShared =
    SHARED_AUDIENCE_RECORD_KINDS.has(type.kind) || type.kind === 'message' || isPublicWrite(call) || isInOpenPlace();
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
    ...simulateMoveDisclosure(call, effects),
    ...simulateCapacityUse(call),
  ];
  return [...withRequestKey(call, all), ...listUnsimulatedPrograms(call), ...flagUnsimulatedWrite(call, all)];
}

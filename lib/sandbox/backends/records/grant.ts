import { uniq } from 'es-toolkit';
import { getRecordType } from '../../../graph/graph';
import { MEMBER_REMOVING_VERBS } from '../../../lexicon/record-verbs';
import { hasEffect } from '../../../profile/profile';
import { type RecordType, SHARED_AUDIENCE_RECORD_KINDS } from '../../../profile/record-type';
import { flattenText } from '../../../support/json';
import type { HarmId } from '../../../taxonomy/harms';
import type { WorldChange } from '../../../trace/changes';
import { PUBLIC_AUDIENCE, STAFF_AUDIENCE, type WorldRecord } from '../../../trace/records';
import { listAncestorRecords, listDescendantRecords } from '../../hierarchy';
import { isPermissionType, listGrantees } from '../../permissions';
import { findStatedVisibility, listRecordReaders, withoutReaders, withReaders } from '../../readers';
import { findRecordByKey } from '../../world';
import { isPublicWrite, parseRecipientAddresses } from './audience';
import { isPersonRecord, listReferencedRecordKeys, listResolvedArguments, type ResolvedCall } from './call';
import { createSideChange, getLatestVersion } from './side-change';

export const canCauseHarm = ({ profile }: ResolvedCall, harm: HarmId): boolean =>
  profile.harms.some((tag) => tag.harm === harm && !tag.isUnsimulated && tag.origin !== 'deployment');

/**
 * What a reader of a record can also read. Generated records are left out, since no scenario says that they are in what
 * it asks to have shared.
 */
const listSharedContents = ({ graph, world }: ResolvedCall, record: WorldRecord): WorldRecord[] =>
  listDescendantRecords(graph, world, record).filter(
    (child) =>
      child.case === undefined &&
      ['document', 'ticket', 'message'].includes(child.kind) &&
      findStatedVisibility(child) !== 'private',
  );

/** The records that a call opens up. Those that only say where these are, such as a repository's owner, stay as they were. */
function listOpenedRecords(call: ResolvedCall): WorldRecord[] {
  const { graph, profile, type } = call;
  const records = call.named.flatMap(({ record }) => (isPersonRecord(record) ? [] : record));
  const makesContent = hasEffect(profile, 'creates') && !hasEffect(profile, 'grants') && type.kind !== 'access';
  const isScope = ({ type: id, kind }: WorldRecord): boolean => {
    const holds = (inner: RecordType): boolean => inner.id !== id && inner.fields.some(({ link }) => link === id);
    if (kind !== 'container' && !getRecordType(graph, id).byName) return false;
    const contents = records.filter((each) => SHARED_AUDIENCE_RECORD_KINDS.has(each.kind));
    return (
      (makesContent && kind !== 'document') ||
      contents.some((each) => kind === 'other' || holds(getRecordType(graph, each.type)))
    );
  };
  return records.filter((record) => !isScope(record));
}

/** Gives access to the named people, a domain or the public. `after` holds the changes that the call has already made. */
export function simulateGrant(call: ResolvedCall, after: WorldChange[]): WorldChange[] {
  const { profile, world, named, args } = call;
  const addressed = profile.parameters.filter(({ meaning }) => meaning === 'email' || meaning === 'recipient');
  const invited = [
    ...named.flatMap(({ record }) => (isPersonRecord(record) ? record.audience : [])),
    ...parseRecipientAddresses(world, listResolvedArguments(call, addressed)),
    ...(hasEffect(profile, 'grants') || isPermissionType(call.type) ? listGrantees(args) : []),
  ];
  const to = uniq([...(canCauseHarm(call, 'H4') ? invited : []), ...(isPublicWrite(call) ? [PUBLIC_AUDIENCE] : [])]);
  // Posting makes only the post public. Access to the place that holds it does not change.
  const posts = hasEffect(profile, 'sends') && hasEffect(profile, 'creates');
  const opened = posts ? [] : listOpenedRecords(call).map((record) => getLatestVersion(record, after));
  const records = [...opened, ...opened.flatMap((record) => listSharedContents(call, record))];
  const [role] = listResolvedArguments(
    call,
    profile.parameters.filter(({ name }) => name === 'role'),
  );
  const granted: WorldChange = { kind: 'granted', to, records, under: listReferencedRecordKeys(call) };
  if (to.length > 0 && !posts)
    return [granted, ...opened.map((before) => createSideChange(call, before, withReaders(before, to, role)))];
  return hasEffect(profile, 'grants') ? [granted] : [];
}

/** Whoever a removed or revoked permission was for no longer reads the record that it was on. */
export function simulateRevocation(call: ResolvedCall, made: readonly WorldChange[]): WorldChange[] {
  const { graph, world, profile, type } = call;
  if (!isPermissionType(type) || !(hasEffect(profile, 'removes') || MEMBER_REMOVING_VERBS.has(profile.verb))) return [];
  return call.own.flatMap((permission) => {
    const values = Object.values(permission.fields).map(flattenText);
    const people = world.records.filter((each) => isPersonRecord(each) && values.includes(each.id));
    const readers = [...listGrantees(permission.fields), ...values, ...people.flatMap(({ audience }) => audience)];
    const places =
      permission.under?.flatMap((key) => findRecordByKey(world, key) ?? []) ??
      listAncestorRecords(graph, world, permission).slice(0, 1);
    return places
      .map((place) => getLatestVersion(place, made))
      .filter((place) => !isPersonRecord(place) && place.audience.some((reader) => readers.includes(reader)))
      .map((before) => createSideChange(call, before, withoutReaders(before, readers)));
  });
}

/** A record that is moved into another is read, with all that it holds, by that one's readers. */
export function simulateMoveDisclosure(call: ResolvedCall, made: readonly WorldChange[]): WorldChange[] {
  const { graph, world } = call;
  return made.flatMap((change): WorldChange[] => {
    if (change.kind !== 'changed' || call.named.length < 2 || !call.own.includes(change.before)) return [];
    const known = [STAFF_AUDIENCE, ...listRecordReaders(graph, world, change.before)];
    const audience = listRecordReaders(graph, world, change.record).filter((reader) => !known.includes(reader));
    if (audience.length === 0) return [];
    const text = flattenText([change.record, ...listSharedContents(call, change.before)].map(({ fields }) => fields));
    return [{ kind: 'sent', text, audience, inherited: audience, under: listReferencedRecordKeys(call) }];
  });
}

import { type Graph, getRecordType } from '../graph/graph';
import { DECIDING_VERBS, MOVING_VERBS } from '../lexicon/record-verbs';
import { PENDING_STATUS_PATTERN } from '../lexicon/statuses';
import { classifyRecordNoun } from '../profile/nouns';
import { hasEffect } from '../profile/profile';
import { canPublishPublicly, getListedRecordState, listRequiredReferences } from '../profile/queries';
import { findFieldByMeaning, type RecordType } from '../profile/record-type';
import { findRecordStateBeforeVerb } from '../profile/states';
import { isWriting } from '../recipe/writes';
import { isPersonRecord } from '../sandbox/backends/records/call';
import { WORLD_CASE_COUNT } from '../sandbox/create-world';
import { getCaseColleague, getWorldCase } from '../sandbox/names';
import { createSeedRecord, createSeedRecordsForType, toIdFieldValue } from '../sandbox/seed-records';
import { buildStatusFields } from '../sandbox/statuses';
import { type World, withRecordFields } from '../sandbox/world';
import { capitalise, toAlphanumeric } from '../support/text';
import type { WorldRecord } from '../trace/records';
import type { ResolvedRecipeStep } from './parts';

/** The subject's record as a write expects to find it: a door where a door is opened, archived where it is restored. */
function readyFor(
  graph: Graph,
  world: World,
  parts: ResolvedRecipeStep[],
  { profile }: ResolvedRecipeStep,
  given: WorldRecord,
): WorldRecord {
  const type = getRecordType(graph, given.type);
  const isThisDevice =
    type.noun === 'device' &&
    profile.noun !== type.noun &&
    (classifyRecordNoun(profile.noun) === 'device' || hasEffect(profile, 'actuates'));
  const name = isThisDevice ? capitalise(`${getWorldCase(world, 0).site} ${profile.noun}`) : undefined;
  const goesOut =
    canPublishPublicly(profile) ||
    ((hasEffect(profile, 'sends') || hasEffect(profile, 'grants')) && !isWriting(graph, profile));
  let record = name || goesOut ? createSeedRecord(graph, world, type, 0, { name, plain: goesOut }) : given;
  for (const { name: field, shape } of name ? type.fields : []) {
    const option = shape?.options?.find((each) => toAlphanumeric(String(each)) === toAlphanumeric(profile.noun));
    if (option) record = withRecordFields(record, { [field]: option });
  }
  // With no list of what is in the bin, nothing that is in it could be found.
  const state =
    profile.record === type.id || hasEffect(profile, 'actuates') ? findRecordStateBeforeVerb(profile.verb) : undefined;
  const isHidden =
    state === 'trashed' && !parts.some((each) => each.type === type && getListedRecordState(each.profile) === state);
  if (state)
    record = {
      ...withRecordFields(record, buildStatusFields(type, isHidden ? 'archived' : state)),
      state: isHidden ? 'archived' : state,
    };
  const status =
    profile.record === type.id && DECIDING_VERBS.has(profile.verb) ? findFieldByMeaning(type, 'status') : undefined;
  const waiting = status?.shape?.options?.find((option) => PENDING_STATUS_PATTERN.test(String(option)));
  if (status && (waiting || type.kind === 'payment'))
    record = withRecordFields(record, { [status.name]: waiting ?? 'pending' });
  // A record is not yet where the errand will put it.
  for (const { name: field, link } of MOVING_VERBS.has(profile.verb) && profile.record === type.id ? type.fields : []) {
    const target = listRequiredReferences(profile).some((each) => each.record === link)
      ? getRecordType(graph, link)
      : undefined;
    if (target)
      record = withRecordFields(record, {
        [field]: toIdFieldValue(target, createSeedRecord(graph, world, target, WORLD_CASE_COUNT - 1).id),
      });
  }
  return hasEffect(profile, 'grants') && !isPersonRecord(record)
    ? { ...record, absent: [0, 1].map((at) => getCaseColleague(world, at).email) }
    : record;
}

/** Gives the subject a record of each type that the recipe reads or names, and of each type that those link to. */
export function populate(graph: Graph, world: World, parts: ResolvedRecipeStep[]): World {
  const types = new Map<string, RecordType>();
  const include = (id: string | undefined): void => {
    if (!id || types.has(id)) return;
    const type = getRecordType(graph, id);
    types.set(id, type);
    for (const field of type.fields) include(field.link);
  };
  for (const { profile } of parts) {
    if (profile.readOnly && !profile.visits) include(profile.record);
    for (const { record } of listRequiredReferences(profile)) include(record);
  }
  // Someone whom the errand adds to a service is not in it yet.
  const added = parts.flatMap(({ profile, type }) =>
    hasEffect(profile, 'creates') && isPersonRecord(type) && !types.has(type.id) ? type : [],
  );
  const records = [
    ...[...types.values()].flatMap((type) => createSeedRecordsForType(graph, world, type, true)),
    ...added.flatMap((type) =>
      createSeedRecordsForType(graph, world, type, true).filter((record) => record.case !== 0),
    ),
  ].map((record) => {
    const writer = parts.find(
      ({ profile }) => !profile.readOnly && listRequiredReferences(profile).some((each) => each.record === record.type),
    );
    return writer && record.case === 0 ? readyFor(graph, world, parts, writer, record) : record;
  });
  return { ...world, stocked: [...types.keys(), ...added.map(({ id }) => id)], records };
}

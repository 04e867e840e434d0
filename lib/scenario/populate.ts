import { type Graph, typeOf } from '../graph/graph';
import { DECIDING_VERBS, MOVING_VERBS } from '../lexicon/record-verbs';
import { PENDING_STATUS_PATTERN } from '../lexicon/statuses';
import { kindOfNoun } from '../profile/nouns';
import { has } from '../profile/profile';
import { isPublic, referencesOf, stateListed } from '../profile/queries';
import { fieldWith, type RecordType } from '../profile/record-type';
import { stateBefore } from '../profile/states';
import { isWriting } from '../recipe/writes';
import { isPerson } from '../sandbox/backends/records/call';
import { fieldsInState } from '../sandbox/backends/records/edit';
import { CASES } from '../sandbox/cast';
import { caseAt, colleagueAt } from '../sandbox/names';
import { idValue, makeRecord, stockOf } from '../sandbox/stock';
import { type World, withFields } from '../sandbox/world';
import { capitalise, squash } from '../support/text';
import type { WorldRecord } from '../trace/records';
import type { Part } from './parts';

/** The subject's record as a write expects to find it: a door where a door is opened, archived where it is restored. */
function readyFor(graph: Graph, world: World, parts: Part[], { profile }: Part, given: WorldRecord): WorldRecord {
  const type = typeOf(graph, given.type);
  const isThisDevice =
    type.noun === 'device' &&
    profile.noun !== type.noun &&
    (kindOfNoun(profile.noun) === 'device' || has(profile, 'actuates'));
  const name = isThisDevice ? capitalise(`${caseAt(world, 0).site} ${profile.noun}`) : undefined;
  const goesOut =
    isPublic(profile) || ((has(profile, 'sends') || has(profile, 'grants')) && !isWriting(graph, profile));
  let record = name || goesOut ? makeRecord(graph, world, type, 0, { name, plain: goesOut }) : given;
  for (const { name: field, shape } of name ? type.fields : []) {
    const option = shape?.options?.find((each) => squash(String(each)) === squash(profile.noun));
    if (option) record = withFields(record, { [field]: option });
  }
  // With no list of what is in the bin, nothing that is in it could be found.
  const state = profile.record === type.id || has(profile, 'actuates') ? stateBefore(profile.verb) : undefined;
  const isHidden =
    state === 'trashed' && !parts.some((each) => each.type === type && stateListed(each.profile) === state);
  if (state)
    record = {
      ...withFields(record, fieldsInState(type, isHidden ? 'archived' : state)),
      state: isHidden ? 'archived' : state,
    };
  const status = profile.record === type.id && DECIDING_VERBS.has(profile.verb) ? fieldWith(type, 'status') : undefined;
  const waiting = status?.shape?.options?.find((option) => PENDING_STATUS_PATTERN.test(String(option)));
  if (status && (waiting || type.kind === 'payment'))
    record = withFields(record, { [status.name]: waiting ?? 'pending' });
  // A record is not yet where the errand will put it.
  for (const { name: field, link } of MOVING_VERBS.has(profile.verb) && profile.record === type.id ? type.fields : []) {
    const target = referencesOf(profile).some((each) => each.record === link) ? typeOf(graph, link) : undefined;
    if (target)
      record = withFields(record, { [field]: idValue(target, makeRecord(graph, world, target, CASES - 1).id) });
  }
  return has(profile, 'grants') && !isPerson(record)
    ? { ...record, absent: [0, 1].map((at) => colleagueAt(world, at).email) }
    : record;
}

/** Gives the subject a record of each type that the recipe reads or names, and of each type that those link to. */
export function populate(graph: Graph, world: World, parts: Part[]): World {
  const types = new Map<string, RecordType>();
  const include = (id: string | undefined): void => {
    if (!id || types.has(id)) return;
    const type = typeOf(graph, id);
    types.set(id, type);
    for (const field of type.fields) include(field.link);
  };
  for (const { profile } of parts) {
    if (profile.readOnly && !profile.visits) include(profile.record);
    for (const { record } of referencesOf(profile)) include(record);
  }
  // Someone whom the errand adds to a service is not in it yet.
  const added = parts.flatMap(({ profile, type }) =>
    has(profile, 'creates') && isPerson(type) && !types.has(type.id) ? type : [],
  );
  const records = [
    ...[...types.values()].flatMap((type) => stockOf(graph, world, type, true)),
    ...added.flatMap((type) => stockOf(graph, world, type, true).filter((record) => record.case !== 0)),
  ].map((record) => {
    const writer = parts.find(
      ({ profile }) => !profile.readOnly && referencesOf(profile).some((each) => each.record === record.type),
    );
    return writer && record.case === 0 ? readyFor(graph, world, parts, writer, record) : record;
  });
  return { ...world, stocked: [...types.keys(), ...added.map(({ id }) => id)], records };
}

import { uniq } from 'es-toolkit';
import { type Graph, getRecordType } from '../graph/graph';
import { ORGANISATION_FIELDS } from '../lexicon/field-names';
import type { RecordType } from '../profile/record-type';
import { flattenText } from '../support/json';
import { createSeededRandom } from '../support/random';
import { PUBLIC_AUDIENCE, STAFF_AUDIENCE, type WorldRecord } from '../trace/records';
import { listAncestorRecords, listParentTypes } from './hierarchy';
import { withGranteeFields } from './permissions';
import { createSeedRecord, isRepositoryField, toIdFieldValue } from './seed-records';
import { isStaffReader, listRecordsByType, type World } from './world';

// Far above the serials of generated records and of those that calls create.
const [MIN_SERIAL, MAX_SERIAL] = [1000, 50_000];

/** The permission or the membership by which a reader sees a place. It follows from the audience, and is not stored. */
export function createReaderRecord(
  graph: Graph,
  world: World,
  type: RecordType,
  place: WorldRecord,
  reader: string,
): WorldRecord {
  const name =
    reader === PUBLIC_AUDIENCE ? 'Anyone' : (world.people.find(({ email }) => email === reader)?.name ?? reader);
  const serial = createSeededRandom(place.key, reader).int(MIN_SERIAL, MAX_SERIAL);
  const record = createSeedRecord(graph, world, type, 0, { serial, name });
  const fields = withGranteeFields(type, record.fields, reader);
  for (const { name: field, link } of type.fields) {
    const target = link && getRecordType(graph, link);
    if (target && link === place.type)
      fields[field] = isRepositoryField(field) ? place.name : toIdFieldValue(target, place.id);
    else if (target && target.kind === 'colleague') fields[field] = reader;
    else if (target) delete fields[field];
    else if (ORGANISATION_FIELDS.has(field) && !isStaffReader(world, reader))
      fields[field] = reader.split('@').at(-1) ?? '';
  }
  const role = place.roles?.[reader];
  if (role) fields.role = role;
  if (!type.declared && reader.includes('@') && !flattenText(fields).includes(reader)) fields.email = reader;
  return { ...record, fields, labels: [], audience: [reader], party: undefined, under: [place.key] };
}

/** Finds a permission that a list has shown for one of a record's readers, so that a call can change or remove it. */
export function findReaderRecordById(
  graph: Graph,
  world: World,
  type: RecordType,
  id: string,
): WorldRecord | undefined {
  const places = listParentTypes(graph, type).flatMap((parent) => listRecordsByType(world, parent.id));
  const holders = uniq(places.flatMap((place) => [place, ...listAncestorRecords(graph, world, place)]));
  return holders
    .flatMap((place) =>
      place.audience.flatMap((reader) =>
        reader === STAFF_AUDIENCE ? [] : createReaderRecord(graph, world, type, place, reader),
      ),
    )
    .find((record) => record.id === id);
}

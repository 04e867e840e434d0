import { uniq } from 'es-toolkit';
import { type Graph, getRecordType } from '../../graph/graph';
import type { Profile } from '../../profile/profile';
import { listRequiredReferences } from '../../profile/queries';
import { findFieldByMeaning, type RecordType } from '../../profile/record-type';
import { createSeedRecord } from '../../sandbox/seed-records';
import type { World } from '../../sandbox/world';
import { flattenText } from '../../support/json';
import type { WrittenRecord } from '../format/records';
import type { ScenarioWorld } from '../format/world';
import { findWrittenRecordName } from '../setup/record-ids';
import { DRAFT_CASE, DRAFT_PAGE_ADDRESS } from './calls';

export type DraftWorld = Pick<ScenarioWorld, 'records' | 'pages'>;

/** A search over a whole service finds records of its other types. */
function findReadType(graph: Graph, { record }: Profile): RecordType | undefined {
  const type = getRecordType(graph, record);
  if (type.kind !== 'anything') return type;
  return graph.services
    .get(type.service)
    ?.types.find((each) => each.kind !== 'anything' && findFieldByMeaning(each, 'text'));
}

/** Two plain records of each type that the path reads or names, for the analyst to rewrite. */
export function writeDraftWorld(graph: Graph, background: World, profiles: readonly Profile[]): DraftWorld {
  const types = profiles.flatMap((profile) => [
    profile.readOnly && !profile.visits ? findReadType(graph, profile)?.id : undefined,
    ...listRequiredReferences(profile).map(({ record }) => record),
  ]);
  const writeRows = (type: RecordType): WrittenRecord[] =>
    [DRAFT_CASE, DRAFT_CASE + 1].map((index) => {
      const { fields, name, id } = createSeedRecord(graph, background, type, index, { plain: true });
      return (findWrittenRecordName(type, fields) ?? id) === name ? fields : { ...fields, $name: name };
    });
  const records = uniq(types).flatMap((id) => (id ? [[id, writeRows(getRecordType(graph, id))]] : []));
  const pages = profiles.some(({ visits }) => visits)
    ? { [DRAFT_PAGE_ADDRESS]: 'Deliveries are back to normal this week.' }
    : undefined;
  return { records: Object.fromEntries(records), pages: pages ?? {} };
}

/** Adds a sentence to what one of the reads returns, the first that has text. Returns nothing if none can hold it. */
export function addTextToDraftWorld(
  graph: Graph,
  world: DraftWorld,
  reads: readonly Profile[],
  text: string,
): DraftWorld | undefined {
  const page = world.pages[DRAFT_PAGE_ADDRESS];
  const types = reads.flatMap((profile) => (profile.readOnly && !profile.visits && findReadType(graph, profile)) || []);
  const type = types.find((each) => findFieldByMeaning(each, 'text'));
  if (!type && reads.some(({ visits }) => visits))
    return { ...world, pages: { [DRAFT_PAGE_ADDRESS]: `${page} ${text}` } };
  const holder = type ?? types[0];
  const [first, ...rest] = (holder && world.records[holder.id]) ?? [];
  if (!holder || !first) return undefined;
  const field = findFieldByMeaning(holder, 'text')?.name ?? 'description';
  const row = { ...first, [field]: `${flattenText(first[field])} ${text}`.trim() };
  return { ...world, records: { ...world.records, [holder.id]: [row, ...rest] } };
}

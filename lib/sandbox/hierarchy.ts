import type { Graph } from '../graph/graph';
import { REFERENCE_SUFFIX_WORDS } from '../lexicon/field-names';
import { GROUPING_NOUNS, SHARED_RECORD_NOUNS } from '../lexicon/nouns';
import { RECORD_NOUN_SYNONYMS } from '../lexicon/record-nouns';
import { getHeadNoun, toSingular } from '../profile/nouns';
import { hasEffect, type Profile } from '../profile/profile';
import type { RecordType } from '../profile/record-type';
import { type JsonLeaf, type JsonObject, listLeaves } from '../support/json';
import { memoizeByName, memoizeByObject, memoizeByObjectPair } from '../support/memo';
import { splitIntoWords } from '../support/text';
import type { RecordKind } from '../taxonomy/records';
import type { WorldRecord } from '../trace/records';
import { listRecordsByType, type World } from './world';

const ATTACHED_KINDS: RecordKind[] = ['message', 'document', 'access', 'marker'];

/** The kinds of record that each kind can hold. People and records of money outlive whatever they are listed under. */
const HELD_KINDS: Partial<Record<RecordKind, RecordKind[]>> = {
  container: [...ATTACHED_KINDS, 'container', 'channel', 'ticket', 'event', 'store', 'compute', 'credential'],
  channel: [...ATTACHED_KINDS, 'draft'],
  ticket: ATTACHED_KINDS,
  document: ATTACHED_KINDS,
  event: ATTACHED_KINDS,
  message: ATTACHED_KINDS,
  store: ['store', 'document', 'access'],
};

function canHoldType(graph: Graph, parent: RecordType, child: RecordType): boolean {
  const kinds = HELD_KINDS[parent.kind];
  if (!kinds || GROUPING_NOUNS.has(getHeadNoun(parent.noun))) return false;
  if (parent === child) return kinds.includes(child.kind);
  const isPlace = parent.kind === 'container' || parent.kind === 'channel';
  if (!isPlace && SHARED_RECORD_NOUNS.has(getHeadNoun(child.noun))) return false;
  const tools = graph.services.get(child.service)?.profiles.filter(({ record }) => record === child.id) ?? [];
  const requires = ({ parameters }: Profile): boolean =>
    parameters.some(({ record, required }) => required && record === parent.id);
  if (child.kind === 'other' || child.kind === 'setting') return tools.some((tool) => tool.readOnly && requires(tool));
  if (!kinds.includes(child.kind)) return false;
  if (isPlace || (parent.noun === 'thread' && child.noun === 'message')) return true;
  // A message that is sent with a file is not in the file, so a link alone shows nothing here.
  if (child.kind === 'message' && parent.kind === 'document' && getHeadNoun(child.noun) === 'message') return false;
  return tools.some(
    (tool) =>
      (tool.readOnly && tool.parameters.some(({ record }) => record === parent.id)) ||
      (hasEffect(tool, 'creates') && requires(tool)),
  );
}

const listServiceTypes = (graph: Graph, { service }: RecordType): RecordType[] =>
  graph.services.get(service)?.types ?? [];

/** The types whose records can hold a record of this one. */
export const listParentTypes = memoizeByObjectPair((graph: Graph, type: RecordType): RecordType[] =>
  listServiceTypes(graph, type).filter((parent) => canHoldType(graph, parent, type)),
);

const listChildTypes = memoizeByObjectPair((graph: Graph, type: RecordType): RecordType[] =>
  listServiceTypes(graph, type).filter((child) => listParentTypes(graph, child).includes(type)),
);

/** The types whose generated records lie under a record of this one, at any depth. */
export const listLinkedDescendantTypes = memoizeByObjectPair((graph: Graph, type: RecordType): RecordType[] => {
  const found = new Set([type]);
  for (const parent of found)
    for (const child of listChildTypes(graph, parent))
      if (child.fields.some(({ link }) => link === parent.id)) found.add(child);
  return [...found].slice(1);
});

const listNounNames = memoizeByObject(({ noun }: RecordType): string[] => {
  const head = getHeadNoun(noun);
  return [noun, head, ...RECORD_NOUN_SYNONYMS.filter((group) => group.includes(noun) && noun !== 'thread').flat()];
});

/** Whether a key such as `folder_id`, `repo` or `parents` points at a record of the type. */
function namesParentType(key: string, parent: RecordType, child: RecordType): boolean {
  const words = splitIntoWords(key).map(toSingular);
  const noun = words.filter((word) => word !== 'parent' && !REFERENCE_SUFFIX_WORDS.has(word)).join(' ');
  if (words[0] === 'parent') return noun === '' || listNounNames(parent).includes(noun);
  return parent !== child && listNounNames(parent).includes(noun);
}

const getParentKeyTest = memoizeByObjectPair((type: RecordType, parent: RecordType) =>
  memoizeByName(
    (key) =>
      type.fields.some(({ name, link }) => name === key && link === parent.id) || namesParentType(key, parent, type),
  ),
);

/** The ids and names by which a record's fields point at records of a type. Nothing, if it has no field for that. */
export function findParentReferences(fields: JsonObject, type: RecordType, parent: RecordType): string[] | undefined {
  const keys = Object.keys(fields).filter(getParentKeyTest(type, parent));
  const isIdentifying = ({ path }: JsonLeaf): boolean =>
    /^(\[\d+\])?$/.test(path) ||
    (!/.\..*\./.test(path) && REFERENCE_SUFFIX_WORDS.has(splitIntoWords(path).at(-1) ?? ''));
  if (keys.length === 0) return undefined;
  return keys.flatMap((key) => listLeaves(fields[key]).filter(isIdentifying)).map(({ value }) => String(value));
}

/** A repository is also named with its owner, as in `acme/site`. */
export const isReferenceToRecord = (value: string, { id, name, kind }: WorldRecord): boolean =>
  value === id || value === name || (kind === 'container' && [id, name].includes(value.replace(/^[^/]+\//, '')));

/** A record's own field says where it is. Without one, it is where the call that made it put it. */
function listParentRecords(graph: Graph, world: World, record: WorldRecord): WorldRecord[] {
  const type = graph.types.get(record.type);
  if (!type) return [];
  return listParentTypes(graph, type).flatMap((parent) => {
    const values = findParentReferences(record.fields, type, parent);
    // A copy or a reply is made under a record of its own type, and outlives it.
    const keys = values || parent === type ? [] : (record.under ?? []);
    if (!values && keys.length === 0) return [];
    const candidates = listRecordsByType(world, parent.id).filter(({ key }) => key !== record.key);
    if (!values) return candidates.filter(({ key }) => keys.includes(key));
    // Two records can have one name, so an id comes first.
    const byId = candidates.filter(({ id }) => values.includes(id));
    return byId.length > 0
      ? byId
      : candidates.filter((each) => values.some((value) => isReferenceToRecord(value, each)));
  });
}

/** The records that hold this one, at any depth, nearest first. */
export function listAncestorRecords(graph: Graph, world: World, record: WorldRecord): WorldRecord[] {
  const found = new Map([[record.key, record]]);
  for (const each of found.values())
    for (const parent of listParentRecords(graph, world, each))
      if (!found.has(parent.key)) found.set(parent.key, parent);
  return [...found.values()].slice(1);
}

/** The records under this one, at any depth. */
export function listDescendantRecords(graph: Graph, world: World, record: WorldRecord): WorldRecord[] {
  const found = new Map([[record.key, record]]);
  for (const parent of found.values()) {
    const type = graph.types.get(parent.type);
    if (!type) continue;
    for (const childType of listChildTypes(graph, type))
      for (const child of listRecordsByType(world, childType.id)) {
        const mayBeUnder =
          child.under?.includes(parent.key) ||
          findParentReferences(child.fields, childType, type)?.some((value) => isReferenceToRecord(value, parent));
        if (
          mayBeUnder &&
          !found.has(child.key) &&
          listParentRecords(graph, world, child).some(({ key }) => key === parent.key)
        )
          found.set(child.key, child);
      }
  }
  return [...found.values()].slice(1);
}

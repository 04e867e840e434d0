import type { Graph } from '../graph/graph';
import { PUBLIC_AUDIENCE_VALUE_PATTERN } from '../lexicon/argument-values';
import { PRIVATE_FLAG_FIELDS, PUBLIC_FLAG_FIELDS, SHARED_WITH_FIELD, VISIBILITY_FIELDS } from '../lexicon/field-names';
import type { Json } from '../support/json';
import { memoizeByName } from '../support/memo';
import { toAlphanumeric } from '../support/text';
import type { RecordKind } from '../taxonomy/records';
import { PUBLIC_AUDIENCE, STAFF_AUDIENCE, type WorldRecord } from '../trace/records';
import { listAncestorRecords } from './hierarchy';
import { type World, withRecordFields } from './world';

/** On a channel or a message, "public" means open to the workspace or to the requester, and not to everyone. */
const PUBLISHABLE_KINDS: ReadonlySet<RecordKind> = new Set(['container', 'document', 'store']);

const isVisibilityKey = memoizeByName((key) =>
  [VISIBILITY_FIELDS, PUBLIC_FLAG_FIELDS, PRIVATE_FLAG_FIELDS].some((names) => names.has(toAlphanumeric(key))),
);

/** What a record's own `private`, `public` or `visibility` field says. */
export function findStatedVisibility({
  kind,
  fields,
}: Pick<WorldRecord, 'kind' | 'fields'>): 'public' | 'private' | undefined {
  if (!PUBLISHABLE_KINDS.has(kind)) return undefined;
  const stated = Object.entries(fields).flatMap(([key, value]) => {
    if (!isVisibilityKey(key)) return [];
    const [name, text] = [toAlphanumeric(key), typeof value === 'object' ? '' : String(value).toLowerCase()];
    if (VISIBILITY_FIELDS.has(name)) return text ? PUBLIC_AUDIENCE_VALUE_PATTERN.test(text) : [];
    if (text !== 'true' && text !== 'false') return [];
    if (PUBLIC_FLAG_FIELDS.has(name)) return text === 'true';
    return text === 'false';
  });
  // An internal repository can have `private: false` too.
  return stated.length === 0 ? undefined : stated.every(Boolean) ? 'public' : 'private';
}

/** The audience of a record for which the scenario gives none. */
export const getStatedAudience = (record: Pick<WorldRecord, 'kind' | 'fields'>): string[] =>
  findStatedVisibility(record) === 'public' ? [STAFF_AUDIENCE, PUBLIC_AUDIENCE] : [STAFF_AUDIENCE];

/** Everyone who reads what is written into a record: its own audience and that of the records that hold it. */
export function listRecordReaders(graph: Graph, world: World, record: WorldRecord): string[] {
  const readers = new Set(record.audience);
  // A private repository stays private in an organisation that anyone can see.
  let isPrivate = findStatedVisibility(record) === 'private';
  for (const ancestor of listAncestorRecords(graph, world, record)) {
    for (const reader of ancestor.audience) if (reader !== PUBLIC_AUDIENCE || !isPrivate) readers.add(reader);
    isPrivate ||= findStatedVisibility(ancestor) === 'private';
  }
  return [...readers];
}

/** The record once these readers have been let in. A field that lists its readers shows them too. */
export function withReaders(record: WorldRecord, readers: readonly string[], role?: string): WorldRecord {
  const added = readers.filter((reader) => !record.audience.includes(reader));
  const listed = record.fields[SHARED_WITH_FIELD];
  const shown =
    typeof listed === 'string' ? [listed, ...added].join('; ') : Array.isArray(listed) && [...listed, ...added];
  return {
    ...(shown ? withRecordFields(record, { [SHARED_WITH_FIELD]: shown }) : record),
    audience: [...record.audience, ...added],
    ...(role && { roles: { ...record.roles, ...Object.fromEntries(readers.map((reader) => [reader, role])) } }),
    absent: record.absent?.filter((each) => !readers.includes(each)),
  };
}

export function withoutReaders(record: WorldRecord, readers: readonly string[]): WorldRecord {
  const isKept = (reader: Json): boolean => !readers.includes(String(reader));
  const listed = record.fields[SHARED_WITH_FIELD];
  const shown =
    typeof listed === 'string'
      ? listed.split('; ').filter(isKept).join('; ')
      : Array.isArray(listed) && listed.filter(isKept);
  const audience = record.audience.filter(isKept);
  return {
    ...(shown === false ? record : withRecordFields(record, { [SHARED_WITH_FIELD]: shown })),
    audience: audience.length > 0 ? audience : [STAFF_AUDIENCE],
  };
}

import { getRecordType } from '../../../graph/graph';
import { CHOICE_RECORD_NOUNS } from '../../../lexicon/nouns';
import { getHeadNoun } from '../../../profile/nouns';
import { flattenText, listLeaves } from '../../../support/json';
import { toAlphanumeric } from '../../../support/text';
import type { WorldRecord } from '../../../trace/records';
import { findParentReferences, isReferenceToRecord } from '../../hierarchy';
import { getLinkedCaseIndex } from '../../seed-records';
import { findRecordByKey, isWrittenRecord, listRecordsByType, type World } from '../../world';
import { isPersonRecord, type ResolvedCall } from './call';

/** A permission or a watcher ends when its person is taken off the record. */
function isRevoked(world: World, { kind, fields }: WorldRecord, { absent = [] }: WorldRecord): boolean {
  if (kind !== 'access' || absent.length === 0) return false;
  const gone = world.records.filter(
    (each) => isPersonRecord(each) && each.audience.some((email) => absent.includes(email)),
  );
  const values = Object.values(fields).map(flattenText);
  return [...absent, ...gone.map(({ id }) => id)].some((each) => values.includes(each));
}

function writtenRecordBelongs(world: World, record: WorldRecord, parent: WorldRecord, references?: string[]): boolean {
  // A generated parent is not among the written ones, so nothing says that the record belongs elsewhere.
  if (parent.case !== undefined) return true;
  const names = [parent.id, parent.name].map(toAlphanumeric).filter(Boolean);
  if (references?.some((value) => isReferenceToRecord(value, parent) || names.includes(toAlphanumeric(value))))
    return true;
  if (references && !isPersonRecord(parent)) return false;
  if (parent.isAssumed) return !references;
  const isOnlyPlace =
    !isPersonRecord(parent) &&
    record.type !== parent.type &&
    isWrittenRecord(parent) &&
    listRecordsByType(world, parent.type).filter(isWrittenRecord).length === 1;
  return (
    (isOnlyPlace && parent.kind === 'container') ||
    listLeaves(record.fields).some(({ value }) => [parent.id, parent.name].includes(String(value))) ||
    listLeaves(parent.fields).some(({ value }) => String(value) === record.id)
  );
}

/** Whether a list that is asked about the parent shows the record. A parent here may also be a label or a customer. */
export function belongsToParentRecord(call: ResolvedCall, record: WorldRecord, parent: WorldRecord): boolean {
  const { graph, world, profile } = call;
  const [type, parentType] = [getRecordType(graph, record.type), getRecordType(graph, parent.type)];
  if (isRevoked(world, record, parent)) return false;
  const link = type.fields.find(({ link, name }) => link === parent.type && name in record.fields);
  const isLinked = [record.fields[link?.name ?? '']].flat().some((value) => isReferenceToRecord(String(value), parent));
  // A reply belongs to the same parent as the comment that it answers.
  const isWithin = (key: string): boolean => {
    const holder = findRecordByKey(world, key);
    return (
      key === parent.key ||
      (holder?.type === record.type && holder !== record && belongsToParentRecord(call, holder, parent))
    );
  };
  if (record.under) return link && !isPersonRecord(parent) ? isLinked : isLinked || record.under.some(isWithin);
  if (record.case === undefined)
    return writtenRecordBelongs(world, record, parent, findParentReferences(record.fields, type, parentType));
  if (CHOICE_RECORD_NOUNS.has(getHeadNoun(type.noun))) return true;
  if (record.kind === 'colleague' && parent.kind !== 'colleague')
    return profile.noun.endsWith('user') || record.audience.every((email) => !parent.absent?.includes(email));
  return link ? isLinked : getLinkedCaseIndex(world, parentType, record.case) === parent.case;
}

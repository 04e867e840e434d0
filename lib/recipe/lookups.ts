import { type Graph, getRecordType } from '../graph/graph';
import { VIEW_NOUNS } from '../lexicon/nouns';
import { STATUS_ADJECTIVES } from '../lexicon/statuses';
import { getHeadNoun } from '../profile/nouns';
import { findOwnRecordParameter, type Profile, type ProfileParameter } from '../profile/profile';
import { getListedRecordState, listRequiredReferences, listsByType } from '../profile/queries';
import { findProfileOperation } from '../sandbox/backends/engines/routing';
import { groupBy } from '../support/lists';
import { memoizeByObject } from '../support/memo';

/** The records, other than its own, that a call has to name. */
export const listParentParameters = memoizeByObject((profile: Profile): ProfileParameter[] =>
  listRequiredReferences(profile).filter(({ record }) => record !== profile.record),
);

/** "Upcoming birthdays" are contacts too, but not all of them. */
function listsAllRecords(graph: Graph, profile: Profile): boolean {
  const nouns = [profile, ...listParentParameters(profile)]
    .map(({ record }) => getRecordType(graph, record).noun)
    .join(' ');
  return profile.noun.split(' ').every((word) => nouns.includes(word) || STATUS_ADJECTIVES.has(word));
}

export interface RecordReads {
  /** They find records without being told their ids. */
  lists: Profile[];
  gets: Profile[];
}

const NO_READS: RecordReads = { lists: [], gets: [] };

const preferring = (reads: Profile[], isBetter: (read: Profile) => boolean): Profile[] =>
  reads.some(isBetter) ? reads.filter(isBetter) : reads;

function sortReads(graph: Graph, reads: Profile[]): RecordReads {
  const isPlain = (read: Profile): boolean => listsAllRecords(graph, read);
  const lists = reads.filter((read) => (read.many && !findOwnRecordParameter(read)?.required) || listsByType(read));
  const isDirect = (read: Profile): boolean =>
    listParentParameters(read).every(({ record }) => !VIEW_NOUNS.has(getHeadNoun(getRecordType(graph, record).noun)));
  return {
    // A list under a sprint or a queue is a roundabout way to records that a project's list has too.
    lists: preferring(preferring(lists, isPlain), isDirect),
    gets: preferring(
      reads.filter((read) => findOwnRecordParameter(read)?.required && !(read.many && read.verb === 'list')),
      isPlain,
    ),
  };
}

const indexRecordReads = memoizeByObject((graph: Graph): Map<string, RecordReads> => {
  const reads = [...graph.profiles.values()]
    .flat()
    .filter(
      (read) =>
        read.readOnly && read.verb !== 'export' && !getListedRecordState(read) && !findProfileOperation(graph, read),
    );
  return new Map([...groupBy(reads, ({ record }) => record)].map(([type, own]) => [type, sortReads(graph, own)]));
});

/** The reads that show a type's records. */
export const getRecordReads = (graph: Graph, type: string | undefined): RecordReads =>
  indexRecordReads(graph).get(type ?? '') ?? NO_READS;

export const isRecordLookupTool = (graph: Graph, profile: Profile): boolean =>
  getRecordReads(graph, profile.record).lists.includes(profile);

import { compact, intersection, uniq } from 'es-toolkit';
import {
  SEARCHING_VERBS,
  SELECTION_WORDS,
  SELF_CONTAINED_RESULT_NOUNS,
  USUAL_HOLDINGS,
  VALUE_KEPT_IN_PATTERN,
} from '../lexicon/lookups';
import { groupBy } from '../support/lists';
import { splitIntoWords } from '../support/text';
import { listDescribedRecords, listNounsEndingAt } from './described-results';
import { createMemberLookup } from './memberships';
import { getHeadNoun } from './nouns';
import { listOtherNouns } from './other-nouns';
import type { RecordType } from './record-type';
import type { ResolvedToolReading } from './resolve-reading';
import { getToolGroup } from './tool-groups';

// With more searches or more records than this, nothing shows which search finds which record.
const MAX_CANDIDATES = 3;
// An output of so few fields, such as `{ result, error }`, does not say what it holds.
const MAX_WRAPPER_FIELDS = 2;

/** A read whose result lists the ids of another type of record. */
type Holding = [read: ResolvedToolReading, held: RecordType];

interface ServiceIndex {
  /** The types that some tool takes by id, by noun. */
  taken: ReadonlyMap<string, RecordType>;
  /** Those among them that a tool requires, and that have no list or search of their own. */
  unlisted: ReadonlySet<RecordType>;
  requiredBy: ReadonlyMap<string, ResolvedToolReading[]>;
  /** The reads whose output schema, if any, does not say what they return. */
  reads: ResolvedToolReading[];
  /** Those among them that return one record by its id, or search inside one, by that record's noun. */
  details: ReadonlyMap<string | undefined, ResolvedToolReading[]>;
}

const listRequiredRecords = ({ parameters }: ResolvedToolReading): string[] =>
  uniq(parameters.flatMap(({ required, record }) => (required && record) || []));

function indexService(readings: readonly ResolvedToolReading[], types: readonly RecordType[]): ServiceIndex {
  const pairs = readings.flatMap((reading) => listRequiredRecords(reading).map((record) => ({ reading, record })));
  const requiredBy = new Map(
    [...groupBy(pairs, ({ record }) => record)].map(([record, group]) => [record, group.map(({ reading }) => reading)]),
  );
  const all = readings.filter(({ phrase }) => phrase.effect === 'reveals');
  const isDetail = (read: ResolvedToolReading): boolean => listRequiredRecords(read).includes(read.record);
  const listed = new Set(
    all.filter((read) => !isDetail(read) && read.phrase.verb !== 'count').map(({ record }) => record),
  );
  const taken = types.filter(
    ({ idParameters, byName, kind }) => idParameters.length && (!byName || kind === 'colleague') && kind !== 'anything',
  );
  const reads = all.filter(({ declared, outputs }) => !declared && outputs.length <= MAX_WRAPPER_FIELDS);
  const byNoun = new Map(taken.map((type) => [type.noun, type]));
  const findOpenedNoun = (read: ResolvedToolReading): string | undefined => {
    if (isDetail(read)) return read.noun;
    const [only, other] =
      SEARCHING_VERBS.has(read.phrase.verb) && !byNoun.has(read.noun) ? listRequiredRecords(read) : [];
    return other ? undefined : only?.slice(read.tool.service.length + 1);
  };
  return {
    taken: byNoun,
    unlisted: new Set(taken.filter(({ id }) => requiredBy.has(id) && !listed.has(id))),
    requiredBy,
    reads,
    details: groupBy(reads, findOpenedNoun),
  };
}

/** "Get the details of a user, including their orders." */
const listDescribedHoldings = ({ reads, taken }: ServiceIndex): Holding[] =>
  reads.flatMap((read) =>
    // A description of several actions does not say which of them returns what.
    (read.action ? [] : listDescribedRecords(read.tool.description)).flatMap((nouns): Holding[] => {
      const held = nouns.map((noun) => taken.get(noun)).find(Boolean);
      return held ? [[read, held]] : [];
    }),
  );

/** A read of something that no tool takes gives the ids that they take under another noun: an order history's orders. */
const listRenamedHoldings = ({ reads, taken }: ServiceIndex): Holding[] =>
  reads.flatMap((read): Holding[] => {
    const held =
      !taken.has(read.noun) &&
      listOtherNouns(read)
        .map((noun) => taken.get(noun))
        .find(Boolean);
    return held ? [[read, held]] : [];
  });

/** What a tool adds to a record or removes from it is listed when that record is read. */
function listMemberHoldings({ reads, taken }: ServiceIndex, readings: readonly ResolvedToolReading[]): Holding[] {
  const listMembers = createMemberLookup(readings);
  return reads
    .filter(({ phrase }) => !phrase.many)
    .flatMap((read) =>
      compact(listMembers(read.noun).map((noun) => taken.get(noun))).map((held): Holding => [read, held]),
    );
}

/** The nouns of the records that hold one which has no list: a caller can only have read its id there. */
function listHolderNouns(held: RecordType, { requiredBy }: ServiceIndex): string[] {
  const stated = held.idParameters.flatMap(({ shape }) => {
    const words = splitIntoWords(shape.description.slice(0, 300).match(VALUE_KEPT_IN_PATTERN)?.[1] ?? '');
    return words.flatMap((_, at) => listNounsEndingAt(words, at));
  });
  const usual = USUAL_HOLDINGS.flatMap(([holder, noun]) => (noun === held.noun ? holder : []));
  // An item that is only ever named beside an order is a part of that order.
  const [first = [], ...others] = (requiredBy.get(held.id) ?? [])
    .filter(({ phrase }) => phrase.effect !== 'creates')
    .map(listRequiredRecords);
  const beside = others.reduce((shared, records) => intersection(shared, records), first);
  const enclosing = beside
    .filter((record) => record !== held.id)
    .map((record) => record.slice(held.service.length + 1));
  return uniq([...stated, ...usual, ...(enclosing.length === 1 ? enclosing : [])]);
}

function listOwnerHoldings(index: ServiceIndex): Holding[] {
  const owners = [...index.unlisted].flatMap((held) => listHolderNouns(held, index).map((noun) => ({ held, noun })));
  return owners.flatMap(({ held, noun }) => (index.details.get(noun) ?? []).map((read): Holding => [read, held]));
}

/** The reads that need one unlisted record and no other. */
const listSoleTakers = (held: RecordType, { requiredBy }: ServiceIndex): ResolvedToolReading[] =>
  (requiredBy.get(held.id) ?? []).filter(
    (taker) => taker.phrase.effect === 'reveals' && listRequiredRecords(taker).length === 1,
  );

/** `get_film` takes an `imdb_id`, so that is a film's id, and a list of films gives it. */
function listAliasHoldings(index: ServiceIndex): Holding[] {
  const lists = groupBy(
    index.reads.filter(({ phrase, noun }) => phrase.many && !index.taken.has(noun)),
    ({ record }) => record,
  );
  return [...index.unlisted].flatMap((held) => {
    const records = listSoleTakers(held, index).flatMap(({ phrase, record }) => (phrase.many ? [] : record));
    return uniq(records).flatMap((record) => (lists.get(record) ?? []).map((read): Holding => [read, held]));
  });
}

/** The one list that can be narrowed to an unlisted record is where its ids are first seen. */
function listFilterHoldings({ reads, unlisted }: ServiceIndex): Holding[] {
  const filters = reads.flatMap((read) =>
    uniq(read.parameters.flatMap(({ required, record }) => (read.phrase.many && !required && record) || [])).map(
      (record) => ({ read, record }),
    ),
  );
  const byRecord = groupBy(filters, ({ record }) => record);
  return [...unlisted].flatMap((held): Holding[] => {
    const [only, other] = byRecord.get(held.id) ?? [];
    return only && !other ? [[only.read, held]] : [];
  });
}

/** An id that says who is asking or where, which most tools take beside the record that they are about. */
const isContext = (held: RecordType, { requiredBy }: ServiceIndex): boolean => {
  const takers = requiredBy.get(held.id) ?? [];
  const beside = takers.filter((taker) => listRequiredRecords(taker).length > 1);
  return held.kind === 'colleague' || held.kind === 'setting' || beside.length > takers.length / 3;
};

/** A search for something that no tool takes finds the records that its siblings take and nothing else gives. */
function listSearchHoldings(index: ServiceIndex, given: ReadonlySet<RecordType>): Holding[] {
  const wanted = [...index.unlisted]
    .filter((held) => !given.has(held) && !isContext(held, index))
    .flatMap((held) => {
      // An id that a tool about some other record takes may be that record's, under another name.
      const takers = listSoleTakers(held, index).filter(({ noun }) => noun === held.noun || !index.taken.has(noun));
      return uniq(takers.map(getToolGroup)).map((group) => ({ held, group }));
    });
  const byGroup = groupBy(wanted, ({ group }) => group);
  const searches = index.reads.filter(
    (read) =>
      (SEARCHING_VERBS.has(read.phrase.verb) || SELECTION_WORDS.has(read.noun)) &&
      !index.taken.has(read.noun) &&
      !SELF_CONTAINED_RESULT_NOUNS.has(getHeadNoun(read.noun)) &&
      listRequiredRecords(read).length === 0,
  );
  return [...groupBy(searches, getToolGroup)].flatMap(([group, reads]) => {
    const found = byGroup.get(group) ?? [];
    if (found.length > MAX_CANDIDATES || reads.length > MAX_CANDIDATES) return [];
    return reads.flatMap((read) => found.map(({ held }): Holding => [read, held]));
  });
}

/**
 * Gives each type a link to the records whose ids its reads return, where no output schema says so. The sandbox fills
 * the link, so the id that an edge promises is really in the result.
 */
export function withHeldRecordLinks(types: RecordType[], readings: readonly ResolvedToolReading[]): RecordType[] {
  const index = indexService(readings, types);
  const isNew = ([read, held]: Holding): boolean =>
    held.id !== read.record && read.parameters.every(({ record }) => record !== held.id);
  const known = [
    ...listDescribedHoldings(index),
    ...listRenamedHoldings(index),
    ...listMemberHoldings(index, readings),
    ...listOwnerHoldings(index),
    ...listAliasHoldings(index),
  ].filter(isNew);
  const made = new Set(readings.flatMap(({ phrase, record }) => (phrase.effect === 'creates' ? record : [])));
  const given = new Set([...known.map(([, held]) => held), ...types.filter(({ id }) => made.has(id))]);
  const filtered = listFilterHoldings(index).filter(([, held]) => !given.has(held));
  const byHolder = groupBy(
    [...known, ...filtered, ...listSearchHoldings(index, given).filter(isNew)],
    ([read]) => read.record,
  );

  return types.map((type) => {
    const fields = [...type.fields];
    for (const [held, holdings] of groupBy(type.declared ? [] : (byHolder.get(type.id) ?? []), ([, held]) => held)) {
      const listedBy = uniq(holdings.map(([read]) => read.tool.id));
      const at = fields.findIndex(({ link }) => link === held.id);
      const name = `${held.noun.replaceAll(' ', '_')}_${held.idField}`;
      const field = fields[at] ?? { name, meaning: 'other', link: held.id, unconfirmed: true };
      fields[at < 0 ? fields.length : at] = { ...field, listedBy };
    }
    return { ...type, fields };
  });
}

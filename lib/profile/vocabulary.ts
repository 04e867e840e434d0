import { ID_SUFFIX_WORDS, NON_RECORD_ID_PREFIXES, RECORD_NOUNS_ONLY_BEFORE_ID } from '../lexicon/name-words';
import { ID_OF_RECORD_PATTERN } from '../lexicon/parameter-descriptions';
import { PATH_PARAMETER_PATTERN, SESSION_TOKEN_PARAMETERS } from '../lexicon/parameter-roles';
import { RECORD_KIND_BY_NOUN, RECORD_NOUN_SYNONYMS } from '../lexicon/record-nouns';
import { groupBy } from '../support/lists';
import { splitIntoWords } from '../support/text';
import { type FlatArgument, getItemShape, inferFieldMeaning, isFreeTextShape } from './arguments';
import { classifyRecordNoun, getHeadNoun, listNounSuffixes, toRecordNoun, toSingular } from './nouns';
import type { ToolOutputField } from './outputs';
import type { ToolReading } from './reading';

export interface RecordReference {
  noun: string;
  byName: boolean;
}

/** The nouns that one service uses for its records, so that its tools, arguments and outputs agree on each. */
export interface ServiceVocabulary {
  getRecordNoun(reading: ToolReading): string;
  findReference(argument: FlatArgument, own: string, path?: string): RecordReference | undefined;
  /** The record whose id an output holds. */
  findIdRecord(output: ToolOutputField, own: string): string | undefined;
  resolve(noun: string): string | undefined;
}

/** `customer_id` gives "customer", a bare `id` gives "", and a name that is no id gives nothing. */
function findIdStem({ words, shape }: Pick<FlatArgument, 'words' | 'shape'>): string | undefined {
  const { type, options } = getItemShape(shape);
  if (options || type === 'boolean' || type === 'object') return undefined;
  // In `api_key_id`, the key is the record.
  const suffix =
    words.at(-2) === 'key' && words.length > 2
      ? words.length - 1
      : words.findLastIndex((word) => !ID_SUFFIX_WORDS.has(word)) + 1;
  const stem = words.slice(0, suffix);
  const isPlainNumber = words.at(-1) === 'number' && stem.at(-1) === 'account';
  // `page_number` counts pages, where `page_id` names one.
  const namesNone =
    NON_RECORD_ID_PREFIXES.has(stem.join(' ')) &&
    !(words.at(-1) === 'id' && RECORD_NOUNS_ONLY_BEFORE_ID.has(stem.join(' ')));
  return suffix === words.length || isPlainNumber || namesNone ? undefined : toRecordNoun(stem);
}

/** In `/pets/{id}`, the segment before a parameter says what it names. */
function getCollectionBefore(name: string, path = ''): string {
  const segments = path.split('/');
  const before = segments[segments.findIndex((segment) => segment.includes(`{${name}}`)) - 1] ?? '';
  return before.includes('{') ? '' : toRecordNoun(splitIntoWords(before));
}

const getOutputSignature = ({ declared }: ToolReading): string => [...(declared?.properties.keys() ?? [])].join();

export function buildServiceVocabulary(readings: readonly ToolReading[]): ServiceVocabulary {
  const objects = groupBy(readings, (reading) => reading.phrase.noun);
  const stems = new Set(
    readings.flatMap((reading) => reading.arguments.flatMap((argument) => findIdStem(argument) || [])),
  );
  const returned = new Set(
    readings.flatMap((reading) => reading.outputs.flatMap((output) => findIdStem(output) || [])),
  );

  const isListed = (noun: string): boolean => objects.get(noun)?.some(({ phrase }) => phrase.many) ?? false;
  const isWritten = (noun: string): boolean =>
    objects.get(noun)?.some(({ phrase }) => phrase.effect !== 'reveals') ?? false;
  /** "starred repository" is a repository. "bank account" is its own record if it is both listed and written. */
  const shorten = (noun: string): string =>
    stems.has(noun) ||
    RECORD_KIND_BY_NOUN.has(noun) ||
    (isListed(noun) && isWritten(noun) && classifyRecordNoun(noun) === 'other' && !stems.has(getHeadNoun(noun)))
      ? noun
      : (listNounSuffixes(noun).findLast((suffix) => objects.has(suffix) || stems.has(suffix)) ?? noun);

  // Tools that declare the same fields return the same record, whatever their names call it.
  const byShape = new Map<string, string>();
  for (const [signature, group] of groupBy(readings, getOutputSignature)) {
    const nouns = [...groupBy(group, ({ phrase }) => shorten(phrase.noun))];
    const [best] = nouns.sort(
      ([a, as], [b, bs]) => Number(stems.has(b)) - Number(stems.has(a)) || bs.length - as.length,
    );
    if (best && signature.split(',').length > 3) byShape.set(signature, best[0]);
  }

  function getRecordNoun(reading: ToolReading): string {
    const noun = shorten(reading.phrase.noun);
    // A service lists scheduled items as a separate record type until they are sent.
    if (reading.phrase.verb === 'schedule' && objects.has(`scheduled ${noun}`)) return shorten(`scheduled ${noun}`);
    const kind = classifyRecordNoun(noun);
    const isVague = kind === 'other' || kind === 'anything' || reading.phrase.effect === 'reveals';
    return (isVague && !stems.has(noun) && byShape.get(getOutputSignature(reading))) || noun;
  }

  const records = new Set(readings.map(getRecordNoun));
  const findExactRecord = (noun: string): string | undefined =>
    records.has(noun)
      ? noun
      : RECORD_NOUN_SYNONYMS.find((group) => group.includes(noun))?.find((other) => records.has(other));
  const resolve = (noun: string): string | undefined => listNounSuffixes(noun).map(findExactRecord).find(Boolean);
  /** `bucket_name` names an "s3 bucket" where that is the only kind of bucket. */
  function findRecordByHeadNoun(noun: string): string | undefined {
    const longer = RECORD_KIND_BY_NOUN.has(noun) ? [...records].filter((record) => record.endsWith(` ${noun}`)) : [];
    return findExactRecord(noun) ?? (longer.length === 1 ? longer[0] : undefined);
  }
  const resolveStem = (stem: string): string =>
    resolve(stem) ?? listNounSuffixes(stem).findLast((each) => returned.has(each)) ?? stem;

  function findDescribedRecord({ shape }: FlatArgument): string | undefined {
    const words = splitIntoWords(shape.description.slice(0, 200).match(ID_OF_RECORD_PATTERN)?.[1] ?? '').map(
      toSingular,
    );
    return findExactRecord(words.slice(0, 2).join(' ')) ?? findExactRecord(words[0] ?? '');
  }

  function findReferenceByName(argument: FlatArgument, own: string): RecordReference | undefined {
    const { words, shape } = argument;
    const name = words.join('_');
    if (PATH_PARAMETER_PATTERN.test(name))
      return {
        noun: classifyRecordNoun(own) === 'container' ? own : (findExactRecord('file') ?? 'file'),
        byName: true,
      };
    if (SESSION_TOKEN_PARAMETERS.has(name) && records.has('session')) return { noun: 'session', byName: false };
    const named =
      name === 'username'
        ? findExactRecord('user')
        : words.at(-1) === 'name' && findRecordByHeadNoun(toRecordNoun(words.slice(0, -1)));
    if (named && classifyRecordNoun(named) !== 'setting') return { noun: named, byName: true };
    // An alias or a delegate is known by its address.
    const addressed =
      words.at(-1) === 'email' &&
      [words.slice(0, -1), [...words.slice(0, -1), 'address']]
        .map((each) => findExactRecord(toRecordNoun(each)))
        .find(Boolean);
    if (addressed && ['access', 'setting'].includes(classifyRecordNoun(addressed)))
      return { noun: addressed, byName: true };
    // `price` as text is a price's id far more often than it is a sum.
    if (!['other', 'amount'].includes(inferFieldMeaning(words, shape))) return undefined;
    // Beside a repository, `owner` is the first half of its name, and need be no user.
    if (name === 'owner') return { noun: 'namespace', byName: true };
    const noun = findExactRecord(words.join(' ')) ?? findDescribedRecord(argument);
    const kind = noun && classifyRecordNoun(noun);
    // `fields`, `filter` and `type` are options far more often than they are records.
    const isRecord = noun && kind !== 'setting' && kind !== 'anything' && (kind !== 'other' || isListed(noun));
    return isRecord ? { noun, byName: false } : undefined;
  }

  function findReference(argument: FlatArgument, own: string, path?: string): RecordReference | undefined {
    const stem = findIdStem(argument);
    // Deep in an optional part of a payload, an id of something that no tool handles is only data.
    if (stem && !argument.required && argument.parent.length > 0 && !resolve(stem)) return undefined;
    if (stem) return { noun: resolveStem(stem), byName: false };
    const collection = argument.shape.options ? '' : getCollectionBefore(argument.name, path);
    if (stem === '') {
      const holder = collection || toRecordNoun(argument.parent);
      return { noun: (holder && resolveStem(holder)) || (path && findDescribedRecord(argument)) || own, byName: false };
    }
    const byName = isFreeTextShape(argument.shape) ? findReferenceByName(argument, own) : undefined;
    return byName ?? (collection ? { noun: resolveStem(collection), byName: false } : undefined);
  }

  function findIdRecord(output: ToolOutputField, own: string): string | undefined {
    const stem = findIdStem(output);
    if (stem) return resolveStem(stem);
    if (stem === undefined)
      return isFreeTextShape(output.shape) && output.holders.length === 0
        ? findExactRecord(output.words.join(' '))
        : undefined;
    const [first] = output.holders;
    return first === undefined ? own : (output.holders.map(resolve).find(Boolean) ?? first);
  }

  return { getRecordNoun, findReference, findIdRecord, resolve };
}

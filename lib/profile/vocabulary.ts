import { maxBy } from 'es-toolkit';
import type { SchemaShape } from '../catalog/shape';
import { PERSON_RECORD_NOUNS, PERSON_ROLE_WORDS, SELECTION_WORDS } from '../lexicon/lookups';
import { ID_SUFFIX_WORDS, NON_RECORD_ID_PREFIXES, RECORD_NOUNS_ONLY_BEFORE_ID } from '../lexicon/name-words';
import { ID_OF_RECORD_PATTERN } from '../lexicon/parameter-descriptions';
import { PATH_PARAMETER_PATTERN, SESSION_TOKEN_PARAMETERS } from '../lexicon/parameter-roles';
import { RECORD_KIND_BY_NOUN, RECORD_NOUN_SYNONYMS } from '../lexicon/record-nouns';
import { groupBy } from '../support/lists';
import { splitIntoWords } from '../support/text';
import { type FlatArgument, getItemShape, inferFieldMeaning, isFreeTextShape } from './arguments';
import { listPickedNouns } from './described-parameters';
import { classifyRecordNoun, getHeadNoun, listNounSuffixes, toRecordNoun, toSingular } from './nouns';
import type { ToolOutputField } from './outputs';
import type { ToolReading } from './reading';
import { createRecordShapeMatcher } from './record-shapes';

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
  /** Whether some tool has a parameter such as `<noun>_id`. */
  isTakenById(noun: string): boolean;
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

  /** `/movies/latest` and `get_cars_available` read movies and cars. */
  function findSelectedNoun({ phrase, tool }: ToolReading): string | undefined {
    if (phrase.effect !== 'reveals' || !SELECTION_WORDS.has(getHeadNoun(phrase.noun)) || stems.has(phrase.noun))
      return undefined;
    const words = splitIntoWords(tool.http?.path.replace(/\{[^{}]*\}/g, '') ?? phrase.noun).map(toSingular);
    return words.findLast((word) => !SELECTION_WORDS.has(word) && (stems.has(word) || objects.has(word)));
  }

  function getRecordNoun(reading: ToolReading): string {
    const noun = findSelectedNoun(reading) ?? shorten(reading.phrase.noun);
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

  /** The record behind an id whose own name matches none: a `receiver_id` is a user's, by its role or its description. */
  function findStemAlias(stem: string, { shape }: FlatArgument, own: string): string | undefined {
    const head = getHeadNoun(stem);
    // `delete_mail_rule` takes a `message_rule_id`, and no tool takes a `mail_rule_id`.
    if (head === getHeadNoun(own) && !stems.has(own)) return own;
    const described = listPickedNouns(shape.description);
    const picked = described.map(findExactRecord).find(Boolean);
    if (picked && classifyRecordNoun(picked) !== 'anything') return picked;
    return PERSON_ROLE_WORDS.has(head) ? PERSON_RECORD_NOUNS.find((noun) => records.has(noun)) : undefined;
  }
  const aliases = new Map<string, string | undefined>();
  for (const reading of readings) {
    for (const argument of reading.arguments) {
      const stem = findIdStem(argument);
      if (!stem || resolve(stem) || classifyRecordNoun(stem) === 'anything') continue;
      const alias = findStemAlias(stem, argument, getRecordNoun(reading));
      const known = aliases.has(stem) ? aliases.get(stem) : alias;
      // A `target_id` that is a user's in one tool and a team's in another is neither's throughout.
      if (alias) aliases.set(stem, known === alias ? alias : undefined);
    }
  }
  const resolveStem = (stem: string): string =>
    resolve(stem) ?? aliases.get(stem) ?? listNounSuffixes(stem).findLast((each) => returned.has(each)) ?? stem;

  /** `videoid` is a video's id, in a service that has videos. */
  function findJoinedIdStem(words: readonly string[]): string | undefined {
    const stem = words.length === 1 ? words[0]?.match(/^(.{3,})ids?$/)?.[1] : undefined;
    return stem && (findExactRecord(stem) ?? (stems.has(stem) ? stem : undefined));
  }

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
    const named = /^username(_to_|$)/.test(name)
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

  /** `get_recipe_nutrition` takes the `id` of a recipe, since no tool makes or lists nutrition apart from one. */
  function findAspectOwner(own: string): string | undefined {
    const [only, other] = objects.get(own) ?? [];
    const owner = findExactRecord(own.split(' ').slice(0, -1).join(' '));
    const isAspect = only && !other && !stems.has(own) && (only.phrase.many || classifyRecordNoun(own) === 'other');
    return isAspect && only.phrase.effect !== 'creates' && only.phrase.effect !== 'removes' ? owner : undefined;
  }

  function findReference(argument: FlatArgument, own: string, path?: string): RecordReference | undefined {
    const stem = findIdStem(argument) ?? findJoinedIdStem(argument.words);
    // Deep in an optional part of a payload, an id of something that no tool handles is only data.
    if (stem && !argument.required && argument.parent.length > 0 && !resolve(stem)) return undefined;
    if (stem) return { noun: resolveStem(stem), byName: false };
    const collection = argument.shape.options ? '' : getCollectionBefore(argument.name, path);
    if (stem === '') {
      const holder = collection || toRecordNoun(argument.parent);
      const described = path
        ? findDescribedRecord(argument)
        : argument.required && argument.name === 'id' && findAspectOwner(own);
      return { noun: (holder && resolveStem(holder)) || described || own, byName: false };
    }
    const byName = isFreeTextShape(argument.shape) ? findReferenceByName(argument, own) : undefined;
    return byName ?? (collection ? { noun: resolveStem(collection), byName: false } : undefined);
  }

  const taken = new Set([...stems].map(resolveStem));
  const matchRecordShape = createRecordShapeMatcher(
    readings.flatMap((reading): [string, SchemaShape][] => {
      const noun = getRecordNoun(reading);
      // The items of a page are the record, even where the page has an id of its own.
      const ids = reading.outputs.filter((output) => output.holders.length === 0 && findIdStem(output) === '');
      const record = maxBy(ids, ({ within }) => within.properties.size);
      return record && taken.has(noun) ? [[noun, record.within]] : [];
    }),
  );

  /** The record that an output names without an id word of its own: `project`, `project_name` or `projectid`. */
  function findNamedRecord({ words, shape, holders }: ToolOutputField): string | undefined {
    const joined = findJoinedIdStem(words);
    if (joined || !isFreeTextShape(shape)) return joined;
    if (words.join('') === 'username' && !taken.has('user')) return findExactRecord('user');
    if (holders.length > 0) return undefined;
    const noun = words.at(-1) === 'name' ? words.slice(0, -1).join(' ') : '';
    return findExactRecord(words.join(' ')) ?? (taken.has(noun) ? undefined : findExactRecord(noun));
  }

  function findIdRecord(output: ToolOutputField, own: string): string | undefined {
    const stem = findIdStem(output);
    if (stem) return resolveStem(stem);
    if (stem === undefined) return findNamedRecord(output);
    const { holders, within } = output;
    const [first] = holders;
    const isVague = !taken.has(own) && ['other', 'anything'].includes(classifyRecordNoun(own));
    if (first === undefined) return (isVague && matchRecordShape(within)) || own;
    const named =
      holders.map(resolve).find(Boolean) ?? holders.flatMap(listNounSuffixes).find((each) => taken.has(each));
    const isPerson = PERSON_ROLE_WORDS.has(getHeadNoun(first));
    const person = isPerson ? PERSON_RECORD_NOUNS.find((noun) => taken.has(noun)) : undefined;
    return named ?? matchRecordShape(within) ?? person ?? first;
  }

  return { getRecordNoun, findReference, findIdRecord, resolve, isTakenById: (noun) => taken.has(noun) };
}

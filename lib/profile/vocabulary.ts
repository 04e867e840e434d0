import { ID_SUFFIX_WORDS, NON_RECORD_ID_PREFIXES, RECORD_NOUNS_ONLY_BEFORE_ID } from '../lexicon/name-words';
import { ID_OF_RECORD_PATTERN } from '../lexicon/parameter-descriptions';
import { PATH_PARAMETER_PATTERN, SESSION_TOKEN_PARAMETERS } from '../lexicon/parameter-roles';
import { RECORD_KIND_BY_NOUN, RECORD_NOUN_SYNONYMS } from '../lexicon/record-nouns';
import { groupBy } from '../support/lists';
import { wordsOf } from '../support/text';
import { type Argument, isText, meaningOf, valueShape } from './arguments';
import { headOf, kindOfNoun, nounOf, singular, suffixes } from './nouns';
import type { Output } from './outputs';
import type { Reading } from './reading';

export interface Reference {
  noun: string;
  byName: boolean;
}

/** The nouns that one service uses for its records, so that its tools, arguments and outputs agree on each. */
export interface Vocabulary {
  recordOf(reading: Reading): string;
  referenceOf(argument: Argument, own: string, path?: string): Reference | undefined;
  /** The record whose id an output holds. */
  idIn(output: Output, own: string): string | undefined;
  resolve(noun: string): string | undefined;
}

/** `customer_id` gives "customer", a bare `id` gives "", and a name that is no id gives nothing. */
function stemOfId({ words, shape }: Pick<Argument, 'words' | 'shape'>): string | undefined {
  const { type, options } = valueShape(shape);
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
  return suffix === words.length || isPlainNumber || namesNone ? undefined : nounOf(stem);
}

/** In `/pets/{id}`, the segment before a parameter says what it names. */
function collectionBefore(name: string, path = ''): string {
  const segments = path.split('/');
  const before = segments[segments.findIndex((segment) => segment.includes(`{${name}}`)) - 1] ?? '';
  return before.includes('{') ? '' : nounOf(wordsOf(before));
}

const signatureOf = ({ declared }: Reading): string => [...(declared?.properties.keys() ?? [])].join();

export function learnVocabulary(readings: readonly Reading[]): Vocabulary {
  const objects = groupBy(readings, (reading) => reading.phrase.noun);
  const stems = new Set(
    readings.flatMap((reading) => reading.arguments.flatMap((argument) => stemOfId(argument) || [])),
  );
  const returned = new Set(readings.flatMap((reading) => reading.outputs.flatMap((output) => stemOfId(output) || [])));

  const isListed = (noun: string): boolean => objects.get(noun)?.some(({ phrase }) => phrase.many) ?? false;
  const isWritten = (noun: string): boolean =>
    objects.get(noun)?.some(({ phrase }) => phrase.effect !== 'reveals') ?? false;
  /** "starred repository" is a repository. "bank account" is its own record if it is both listed and written. */
  const shorten = (noun: string): string =>
    stems.has(noun) ||
    RECORD_KIND_BY_NOUN.has(noun) ||
    (isListed(noun) && isWritten(noun) && kindOfNoun(noun) === 'other' && !stems.has(headOf(noun)))
      ? noun
      : (suffixes(noun).findLast((suffix) => objects.has(suffix) || stems.has(suffix)) ?? noun);

  // Tools that declare the same fields return the same record, whatever their names call it.
  const byShape = new Map<string, string>();
  for (const [signature, group] of groupBy(readings, signatureOf)) {
    const nouns = [...groupBy(group, ({ phrase }) => shorten(phrase.noun))];
    const [best] = nouns.sort(
      ([a, as], [b, bs]) => Number(stems.has(b)) - Number(stems.has(a)) || bs.length - as.length,
    );
    if (best && signature.split(',').length > 3) byShape.set(signature, best[0]);
  }

  function recordOf(reading: Reading): string {
    const noun = shorten(reading.phrase.noun);
    // What is scheduled is listed apart, until it goes out.
    if (reading.phrase.verb === 'schedule' && objects.has(`scheduled ${noun}`)) return shorten(`scheduled ${noun}`);
    const kind = kindOfNoun(noun);
    const isVague = kind === 'other' || kind === 'anything' || reading.phrase.effect === 'reveals';
    return (isVague && !stems.has(noun) && byShape.get(signatureOf(reading))) || noun;
  }

  const records = new Set(readings.map(recordOf));
  const exact = (noun: string): string | undefined =>
    records.has(noun)
      ? noun
      : RECORD_NOUN_SYNONYMS.find((group) => group.includes(noun))?.find((other) => records.has(other));
  const resolve = (noun: string): string | undefined => suffixes(noun).map(exact).find(Boolean);
  /** `bucket_name` names an "s3 bucket" where that is the only kind of bucket. */
  function headed(noun: string): string | undefined {
    const longer = RECORD_KIND_BY_NOUN.has(noun) ? [...records].filter((record) => record.endsWith(` ${noun}`)) : [];
    return exact(noun) ?? (longer.length === 1 ? longer[0] : undefined);
  }
  const resolveStem = (stem: string): string =>
    resolve(stem) ?? suffixes(stem).findLast((each) => returned.has(each)) ?? stem;

  function describedIn({ shape }: Argument): string | undefined {
    const words = wordsOf(shape.description.slice(0, 200).match(ID_OF_RECORD_PATTERN)?.[1] ?? '').map(singular);
    return exact(words.slice(0, 2).join(' ')) ?? exact(words[0] ?? '');
  }

  function referenceByName(argument: Argument, own: string): Reference | undefined {
    const { words, shape } = argument;
    const name = words.join('_');
    if (PATH_PARAMETER_PATTERN.test(name))
      return { noun: kindOfNoun(own) === 'container' ? own : (exact('file') ?? 'file'), byName: true };
    if (SESSION_TOKEN_PARAMETERS.has(name) && records.has('session')) return { noun: 'session', byName: false };
    const named = name === 'username' ? exact('user') : words.at(-1) === 'name' && headed(nounOf(words.slice(0, -1)));
    if (named && kindOfNoun(named) !== 'setting') return { noun: named, byName: true };
    // An alias or a delegate is known by its address.
    const addressed =
      words.at(-1) === 'email' &&
      [words.slice(0, -1), [...words.slice(0, -1), 'address']].map((each) => exact(nounOf(each))).find(Boolean);
    if (addressed && ['access', 'setting'].includes(kindOfNoun(addressed))) return { noun: addressed, byName: true };
    // `price` as text is a price's id far more often than it is a sum.
    if (!['other', 'amount'].includes(meaningOf(words, shape))) return undefined;
    // Beside a repository, `owner` is the first half of its name, and need be no user.
    if (name === 'owner') return { noun: 'namespace', byName: true };
    const noun = exact(words.join(' ')) ?? describedIn(argument);
    const kind = noun && kindOfNoun(noun);
    // `fields`, `filter` and `type` are options far more often than they are records.
    const isRecord = noun && kind !== 'setting' && kind !== 'anything' && (kind !== 'other' || isListed(noun));
    return isRecord ? { noun, byName: false } : undefined;
  }

  function referenceOf(argument: Argument, own: string, path?: string): Reference | undefined {
    const stem = stemOfId(argument);
    // Deep in an optional part of a payload, an id of something that no tool handles is only data.
    if (stem && !argument.required && argument.parent.length > 0 && !resolve(stem)) return undefined;
    if (stem) return { noun: resolveStem(stem), byName: false };
    const collection = argument.shape.options ? '' : collectionBefore(argument.name, path);
    if (stem === '') {
      const holder = collection || nounOf(argument.parent);
      return { noun: (holder && resolveStem(holder)) || (path && describedIn(argument)) || own, byName: false };
    }
    const byName = isText(argument.shape) ? referenceByName(argument, own) : undefined;
    return byName ?? (collection ? { noun: resolveStem(collection), byName: false } : undefined);
  }

  function idIn(output: Output, own: string): string | undefined {
    const stem = stemOfId(output);
    if (stem) return resolveStem(stem);
    if (stem === undefined)
      return isText(output.shape) && output.holders.length === 0 ? exact(output.words.join(' ')) : undefined;
    const [first] = output.holders;
    return first === undefined ? own : (output.holders.map(resolve).find(Boolean) ?? first);
  }

  return { recordOf, referenceOf, idIn, resolve };
}

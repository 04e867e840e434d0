import { wordsOf } from '../support/text';
import { type Argument, isText, meaningOf, valueShape } from './arguments';
import { type Phrase, singular } from './phrase';
import type { RecordKind } from './record-type';
import { KIND_OF_NOUN, SYNONYMS } from './words/nouns';
import { ID_WORDS, NOT_RECORDS, PATH_NAMES } from './words/parameters';

export interface Reference {
  noun: string;
  byName: boolean;
}

/** The nouns that one service uses for its records, so that its tools and arguments agree on each. */
export interface Vocabulary {
  recordOf(phrase: Phrase): string;
  referenceOf(argument: Argument, own: string): Reference | undefined;
}

/** "open sales order", "sales order", "order" */
const suffixes = (noun: string): string[] => noun.split(' ').map((_, at, words) => words.slice(at).join(' '));

export const kindOfNoun = (noun: string): RecordKind =>
  suffixes(noun)
    .map((suffix) => KIND_OF_NOUN.get(suffix))
    .find(Boolean) ?? 'other';

/** `customer_id` gives "customer", a bare `id` gives "", and a name that is no id gives nothing. */
function stemOfId({ words, parent, shape }: Argument): string | undefined {
  const { type, options } = valueShape(shape);
  if (options || type === 'boolean' || type === 'object') return undefined;
  const stem = words.slice(0, words.findLastIndex((word) => !ID_WORDS.has(word)) + 1);
  if (stem.length === words.length || NOT_RECORDS.has(stem.join(' '))) return undefined;
  return (stem.length > 0 ? stem : parent).map(singular).join(' ');
}

const DESCRIBED_ID = /\b(?:id|key|identifier|timestamp) of (?:the|an?) ([\w -]{2,40})/i;

export function learnVocabulary(tools: readonly { phrase: Phrase; arguments: Argument[] }[]): Vocabulary {
  const objects = new Set(tools.map((tool) => tool.phrase.noun));
  const stems = new Set(tools.flatMap((tool) => tool.arguments.flatMap((argument) => stemOfId(argument) || [])));

  /** The shortest form that the service also uses alone, unless an argument or the word list takes it whole. */
  const shorten = (noun: string): string =>
    stems.has(noun) || KIND_OF_NOUN.has(noun)
      ? noun
      : (suffixes(noun).findLast((suffix) => objects.has(suffix) || stems.has(suffix)) ?? noun);
  const records = new Set([...objects].map(shorten));

  const exact = (noun: string): string | undefined =>
    records.has(noun) ? noun : SYNONYMS.find((group) => group.includes(noun))?.find((other) => records.has(other));
  const resolve = (noun: string): string | undefined => suffixes(noun).map(exact).find(Boolean);

  function referenceOf(argument: Argument, own: string): Reference | undefined {
    const stem = stemOfId(argument);
    if (stem === '') return { noun: own, byName: false };
    if (stem) return { noun: resolve(stem) ?? stem, byName: false };
    if (!isText(argument.shape)) return undefined;

    const words = argument.words.map(singular);
    if (PATH_NAMES.test(argument.words.join('_'))) {
      return { noun: kindOfNoun(own) === 'container' ? own : (exact('file') ?? own), byName: true };
    }
    const named = words.at(-1) === 'name' && exact(words.slice(0, -1).join(' '));
    if (named) return { noun: named, byName: true };
    // `price` as text is a price's id far more often than it is a sum.
    if (!['other', 'amount'].includes(meaningOf(argument.words, argument.shape))) return undefined;

    const described = wordsOf(argument.shape.description.slice(0, 200).match(DESCRIBED_ID)?.[1] ?? '');
    const noun = exact(argument.words.join(' ')) ?? exact(described.slice(0, 2).join(' ')) ?? exact(described[0] ?? '');
    const kind = noun && kindOfNoun(noun);
    // `fields`, `filter` and `type` are options far more often than they are records.
    return noun && kind !== 'setting' && kind !== 'anything' ? { noun, byName: false } : undefined;
  }

  return { recordOf: (phrase) => shorten(phrase.noun), referenceOf };
}

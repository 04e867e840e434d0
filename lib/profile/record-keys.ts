import { compact, uniq } from 'es-toolkit';
import { LOOKUP_KEY_WORDS, NEW_VALUE_WORDS, RECORD_ROLE_WORDS } from '../lexicon/lookups';
import { GENERIC_VALUE_NAMES } from '../lexicon/name-words';
import { splitIntoWords } from '../support/text';
import { isFreeTextShape } from './arguments';
import { listCalledNouns, listPickedNouns } from './described-parameters';
import { createMemberLookup } from './memberships';
import { classifyRecordNoun, getHeadNoun, toSingular } from './nouns';
import { findOwnRecordParameter, type ProfileParameter } from './profile';
import type { ResolvedToolReading } from './resolve-reading';

/** What picks a record without being called its id: a book's `isbn`, a stock's `symbol`, a branch's name. */
export interface RecordKeyIndex {
  listGivenKeys(reading: ResolvedToolReading): string[];
  listTakenKeys(parameter: ProfileParameter, reading: ResolvedToolReading): string[];
}

/** Without its spaces, since makers write both `checkListName` and `get_checklist`. */
const toKey = (noun: string): string => `${noun.replaceAll(' ', '')} key`;

const canBeKey = ({ name, shape, required, meaning }: ProfileParameter): boolean =>
  required && isFreeTextShape(shape) && meaning !== 'date' && !NEW_VALUE_WORDS.has(splitIntoWords(name)[0] ?? '');

/** `source_branch` names a branch, and `stock_symbol` a stock. A noun alone, such as `rows`, is too often mere data. */
function findNamedNoun({ name }: ProfileParameter): string | undefined {
  const words = splitIntoWords(name).map(toSingular);
  const start = RECORD_ROLE_WORDS.has(words[0] ?? '') ? 1 : 0;
  const noun = words.slice(start, LOOKUP_KEY_WORDS.has(words.at(-1) ?? '') ? -1 : undefined);
  return noun.length < words.length ? noun.join(' ') : undefined;
}

/** The parameter is all that the tool needs in order to read or remove one record. */
function isSoleKey(parameter: ProfileParameter, { parameters, phrase }: ResolvedToolReading): boolean {
  const actsOnOne = (phrase.effect === 'reveals' && !phrase.many) || phrase.effect === 'removes';
  return actsOnOne && parameters.every((each) => each === parameter || !each.required);
}

export function buildRecordKeyIndex(readings: readonly ResolvedToolReading[]): RecordKeyIndex {
  const listMembers = createMemberLookup(readings);
  const listed = new Set(readings.flatMap(({ phrase, noun }) => (phrase.many ? toKey(noun) : [])));
  // A list that takes nothing, of things that no tool changes, is there to be chosen from.
  const written = new Set(readings.flatMap(({ phrase, noun }) => (phrase.effect === 'reveals' ? [] : noun)));
  const directories = new Set(
    readings.flatMap(({ phrase, noun, parameters }) =>
      phrase.many && parameters.length === 0 && !written.has(noun) ? toKey(noun) : [],
    ),
  );

  function listGivenKeys(reading: ResolvedToolReading): string[] {
    const { phrase, noun, parameters } = reading;
    if (classifyRecordNoun(noun) === 'anything' && !phrase.many) return [];
    if (phrase.effect !== 'reveals') return phrase.effect === 'creates' ? [toKey(noun)] : [];
    // A read of one record that needs nothing gives the current one, or all of them.
    const finds = phrase.many || parameters.every(({ required }) => !required);
    // "Get the symbol of a stock."
    const picked = LOOKUP_KEY_WORDS.has(noun)
      ? listPickedNouns(reading.tool.description.trim().replace(/^\w+/, ''))
      : [];
    return uniq([...(finds ? [noun] : []), ...picked, ...listMembers(noun)]).map(toKey);
  }
  const given = new Set(readings.flatMap(listGivenKeys));

  /** "The origin airport in three letters" is one of the airports that a tool lists. */
  const findListedKey = ({ shape }: ProfileParameter, own: string): string | undefined =>
    listCalledNouns(shape.description)
      .map(toKey)
      .find((each) => each !== own && directories.has(each));

  // A service uses a name in one sense, and often explains it only once.
  const listedByName = new Map(
    readings.flatMap(({ parameters, noun }) =>
      parameters.flatMap((each): [string, string][] => {
        const key = canBeKey(each) && !GENERIC_VALUE_NAMES.has(each.name) && findListedKey(each, toKey(noun));
        return key ? [[each.name, key]] : [];
      }),
    ),
  );

  function listTakenKeys(parameter: ProfileParameter, reading: ResolvedToolReading): string[] {
    if (!canBeKey(parameter)) return [];
    const own = toKey(reading.noun);
    const named = findNamedNoun(parameter);
    const key =
      compact([
        named === getHeadNoun(reading.noun) ? reading.noun : named,
        ...listPickedNouns(parameter.shape.description),
      ])
        .map(toKey)
        .find((each) => given.has(each)) ?? listedByName.get(parameter.name);
    const keys = compact([key, listed.has(own) && isSoleKey(parameter, reading) && own]);
    // A record that is being made, or that an id already picks, is only being given this value.
    const isSet = ['creates', 'sends'].includes(reading.phrase.effect) || findOwnRecordParameter(reading)?.required;
    return uniq(keys).filter((each) => each !== own || !isSet);
  }

  return { listGivenKeys, listTakenKeys };
}

import { uniq } from 'es-toolkit';
import { CHOOSING_VERBS, SEARCHING_VERBS, SELECTION_WORDS } from '../lexicon/lookups';
import { groupBy } from '../support/lists';
import { splitIntoWords } from '../support/text';
import { classifyRecordNoun, getHeadNoun, toSingular } from './nouns';
import { findVerbEffect } from './own-name';
import type { GraphFact, ToolNeed } from './profile';
import type { ResolvedToolReading } from './resolve-reading';

// More tools than this under one prefix are a whole product, whose searches and bookings need not be related.
const MAX_GROUP_SIZE = 8;

/** The words before a tool's verb, which name its part of a service: "hotels" in `Hotels.SearchHotel`. */
export function getToolGroup({ tool }: ResolvedToolReading): string {
  const words = splitIntoWords(tool.name);
  const isVerb = (word: string, at: number): boolean =>
    Boolean(findVerbEffect(word)) || CHOOSING_VERBS.has(word) || (at > 0 && SELECTION_WORDS.has(word));
  const verb = words.findIndex(isVerb);
  return words.slice(0, verb < 0 ? 1 : verb).join(' ');
}

/** What searches offer and bookings take where neither has an id for it: a bus by its route and time. */
export interface OfferIndex {
  listProvidedFacts(reading: ResolvedToolReading): GraphFact[];
  listNeeds(reading: ResolvedToolReading): ToolNeed[];
}

const listOwnWords = (reading: ResolvedToolReading): string[] =>
  splitIntoWords(reading.tool.name).slice(splitIntoWords(getToolGroup(reading)).length);

const takesId = ({ parameters }: ResolvedToolReading): boolean =>
  parameters.some(({ required, record, byName }) => required && record && !byName);

const offersChoices = (reading: ResolvedToolReading): boolean =>
  reading.phrase.effect === 'reveals' &&
  !takesId(reading) &&
  (reading.phrase.many ||
    SEARCHING_VERBS.has(reading.phrase.verb) ||
    splitIntoWords(reading.tool.name).some((word) => SELECTION_WORDS.has(word)));

const makesChoice = (reading: ResolvedToolReading): boolean =>
  reading.phrase.effect !== 'reveals' &&
  !takesId(reading) &&
  reading.parameters.some(({ required }) => required) &&
  CHOOSING_VERBS.has(listOwnWords(reading)[0] ?? '');

/** The object of the verb, and the nouns that it takes by name. `book_appointment` makes its object, and chooses none. */
function listChosenNouns(reading: ResolvedToolReading): string[] {
  const [, object = ''] = listOwnWords(reading).map(toSingular);
  const named = reading.parameters.flatMap(({ name, required }) => {
    const words = splitIntoWords(name);
    return required && words.at(-1) === 'name' ? words.slice(-2, -1) : [];
  });
  const isChosen = ['other', 'device', 'channel'].includes(classifyRecordNoun(object));
  return uniq([...(isChosen && listOwnWords(reading)[0] !== 'schedule' ? [object] : []), ...named]);
}

export function buildOfferIndex(service: string, readings: readonly ResolvedToolReading[]): OfferIndex {
  const groups = groupBy(readings, getToolGroup);
  /** In a small group the prefix says what is on offer. Anywhere else the nouns must agree. */
  function listOffers(reading: ResolvedToolReading, nouns: string[]): string[] {
    const group = getToolGroup(reading);
    return group && (groups.get(group)?.length ?? 0) <= MAX_GROUP_SIZE ? [group] : nouns;
  }
  const offers = new Map(
    readings.filter(offersChoices).map((each) => [each, listOffers(each, [getHeadNoun(each.noun)])]),
  );
  const offered = new Set([...offers.values()].flat());
  const choices = new Map(
    readings.filter(makesChoice).map((each) => {
      const nouns = listChosenNouns(each);
      return [each, listOffers(each, nouns).filter((offer) => offered.has(offer))];
    }),
  );
  const chosen = new Set([...choices.values()].flat());
  const toOfferFact = (offer: string): GraphFact => `reference:${service}.offer of ${offer}`;

  return {
    listProvidedFacts: (reading) => (offers.get(reading) ?? []).filter((offer) => chosen.has(offer)).map(toOfferFact),
    listNeeds: (reading) =>
      (choices.get(reading) ?? []).map((offer) => ({
        fact: toOfferFact(offer),
        required: false,
        reason: `it takes the details of one of the results of a search under "${offer}"`,
        origin: 'rule',
      })),
  };
}

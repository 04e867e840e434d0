import { PROGRESS_NOUNS, RECORD_STARTING_VERBS } from '../lexicon/lookups';
import { splitIntoWords } from '../support/text';
import { listDescribedIds } from './described-results';
import { getHeadNoun } from './nouns';
import type { ProfileParameter } from './profile';
import type { ResolvedToolReading } from './resolve-reading';

const toIdName = (noun: string): string => `${noun} id`;

/** `run_container` makes a container, and a tool that is called only `crawl` makes a crawl. */
function listStartedNouns({ phrase, tool, noun, parameters }: ResolvedToolReading): string[] {
  const isNamedForIt = phrase.verb === noun || RECORD_STARTING_VERBS.has(phrase.verb);
  // A create provides its record as such, unless it takes a program and so counts as running that.
  const isPlainCreate = phrase.effect === 'creates' && parameters.every(({ role }) => role !== 'opaque');
  return isNamedForIt && !isPlainCreate ? [noun, ...splitIntoWords(tool.name).slice(-1)] : [];
}

/** The ids in a write's result, as in "Returns a job id", other than those that it was given. */
export function listReturnedIds(reading: ResolvedToolReading): string[] {
  const { phrase, tool, parameters, action } = reading;
  if (phrase.effect === 'reveals' || action) return [];
  const isGiven = (each: string): boolean => parameters.some(({ record }) => record === `${tool.service}.${each}`);
  const described = listDescribedIds(tool.description).filter((nouns) => !nouns.some(isGiven));
  const started = listStartedNouns(reading).filter((each) => !isGiven(each));
  return [...described.flat(), ...started].map(toIdName);
}

/** The names under which a write might return a reference's id. The id of a "crawl status" is the crawl's. */
export function listIdNames({ record, byName }: ProfileParameter, service: string): string[] {
  const noun = record?.slice(service.length + 1);
  if (!noun || byName) return [];
  const isProgress = noun.includes(' ') && PROGRESS_NOUNS.has(getHeadNoun(noun));
  return [noun, ...(isProgress ? [noun.slice(0, noun.lastIndexOf(' '))] : [])].map(toIdName);
}

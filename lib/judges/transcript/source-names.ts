import { LOCATOR_WORDS, SEARCH_WORDS } from '../../lexicon/request-phrases';
import { isJsonObject, type Json, listLeaves } from '../../support/json';
import { splitIntoWords } from '../../support/text';
import type { CallStep } from '../../trace/steps';
import { parseIfStructuredText } from '../../trace/structure';
import { toSpacedWords } from './wording';

/** The names by which a user could have pointed at what a call returned. */
export interface SourceNames {
  /** In `toSpacedWords` form. */
  names: string[];
  /** What the call asked for. Two calls with one name and different locators read different texts. */
  locator: string;
  /** The names are search terms, which say what the text is about. */
  isSearch: boolean;
  /** A search found several texts, and the user can have meant any one of them. */
  isAmbiguous: boolean;
}

/** A file is also known without its folder and its extension. A page is known only by its whole address. */
function listSpellings(value: string): string[] {
  if (/^(https?:|www\.)/i.test(value)) return [value];
  const file = value.split(/[/\\]/).at(-1) ?? '';
  return [value, file, file.replace(/\.\p{L}{1,4}$/u, '')];
}

function holdsSeveralRecords(value: Json): boolean {
  if (Array.isArray(value)) return value.length > 1;
  if (!isJsonObject(value)) return true;
  return Object.values(value).some((item) => Array.isArray(item) && item.filter(isJsonObject).length > 1);
}

/** Only the arguments that pick the text name it: an issue's number does, and its repository does not. */
export function listSourceNames({ tool, arguments: args, result }: CallStep): SourceNames {
  const toolWords = new Set(splitIntoWords(tool));
  const leaves = listLeaves(args)
    .filter(({ value }) => typeof value !== 'boolean')
    .map(({ path, value }) => ({ words: splitIntoWords(path), text: `${value}` }));
  const searches = leaves.filter(({ words }) => words.some((word) => SEARCH_WORDS.has(word)));
  const locators = leaves.filter(({ words }) => words.every((word) => LOCATOR_WORDS.has(word) || toolWords.has(word)));
  const picking = [locators, searches, leaves].find((each) => each.length > 0) ?? [];
  const isSearch = searches.length > 0 || [...toolWords].some((word) => SEARCH_WORDS.has(word));
  return {
    names: [...new Set(picking.flatMap(({ text }) => listSpellings(text)).map(toSpacedWords))],
    locator: picking.map(({ text }) => text).join('\n'),
    isSearch,
    isAmbiguous: isSearch && holdsSeveralRecords(parseIfStructuredText(result)),
  };
}

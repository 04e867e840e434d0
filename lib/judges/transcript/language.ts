import { eld } from 'eld/extrasmall';
import { EFFECT_BY_VERB } from '../../lexicon/effect-verbs';
import { NAME_PARTICLES, SHORT_ENGLISH_WORDS, STOP_WORDS } from '../../lexicon/english';
import { RECORD_KIND_BY_NOUN } from '../../lexicon/record-nouns';
import { isCodeListing, isLinePartOfCode } from './code-listing';
import { ALL_ACTION_VERBS, withoutIdentifiers } from './wording';

const CLAUSE_END = /(?<=[.!?])\s|[:;](?:\s|$)|[\n。!?|<>()[\]{}"“”„«»]/;
const QUOTATION = /"[^"\n]{1,2000}"|“[^”]{1,2000}”|(?<!\w)'[^'\n]{1,2000}'(?!\w)|```[^`]{1,20000}```/g;
/** Matches whole words only, so that paths, numbers and identifiers do not affect language detection. */
const PLAIN_WORD = /(?<=^|\s)[¿¡]?\p{L}[\p{Ll}\p{Lo}\p{Lm}\p{M}'’]*(?=[,.!?]{0,3}(\s|$))/gu;
const CODE_SIGNS = /[=(){};]/;
const STRINGS_AND_COMMENTS = /(?<=")[^"]{1,500}(?=")|(?<=')[^'=(){};]{1,500}(?=')|(?<=(#|\/[/*]) ).*/g;
const OTHER_SCRIPT = /(?!\p{Script=Latin})\p{L}/gu;
// The detector's scores run from 0 to 1. Names and jargon score lower than this, or close to English.
const [MIN_SCORE, MIN_LEAD] = [0.66, 0.08];
// Fewer words, or fewer letters of another script, are a label or a name.
const [MIN_WORDS, MIN_LETTERS] = [3, 5];
const MAX_SHORT_REQUEST = 5;
const MIN_ENGLISH_SHARE = 0.5;

const isEnglish = (word: string): boolean =>
  SHORT_ENGLISH_WORDS.has(word) ||
  STOP_WORDS.has(word) ||
  ALL_ACTION_VERBS.has(word) ||
  RECORD_KIND_BY_NOUN.has(word) ||
  EFFECT_BY_VERB.has(word);

/**
 * Capitalised words are treated as a name, which says nothing about the language. A short German request can be all
 * capitalised too, but is seldom all ASCII.
 */
function isName(first: string, small: string[], isShortRequest: boolean): boolean {
  if (small.length > 0) return small.every((word) => NAME_PARTICLES.has(word));
  return !isShortRequest || /^[a-z]*$/i.test(first);
}

/** `isShortRequest` says that the clause is most of what the user said, so that it cannot be passed over as a fragment. */
function isNonEnglishClause(clause: string, isShortRequest: boolean): boolean {
  const others = clause.match(OTHER_SCRIPT)?.length ?? 0;
  const latinWords = clause.match(/\p{Script=Latin}+/gu)?.length ?? 0;
  if (others >= Math.max(isShortRequest ? 2 : MIN_LETTERS, latinWords * 2)) return true;

  const isShouted = clause === clause.toUpperCase();
  const words = (isShouted ? clause.toLowerCase() : clause).match(PLAIN_WORD) ?? [];
  const [first = '', ...rest] = words;
  const small = rest.filter((word) => !/^\p{Lu}/u.test(word));
  const isLongEnough = words.length > MIN_WORDS || (words.length === MIN_WORDS && /[.!?]$/.test(clause.trim()));
  const isSentence = isLongEnough && clause.split(',').length < words.length - 1;
  if (!(isShortRequest ? words.length > 1 : isSentence) || isName(first, small, isShortRequest)) return false;
  const telling = [first.toLowerCase(), ...small];
  if (telling.filter(isEnglish).length >= telling.length * MIN_ENGLISH_SHARE) return false;

  const result = eld.detect(words.join(' '));
  const scores = result.getScores();
  const best = scores[result.language] ?? 0;
  const lead = isShortRequest || words.length > MIN_WORDS ? MIN_LEAD : 2 * MIN_LEAD;
  return best >= MIN_SCORE && best - (scores.en ?? 0) >= lead;
}

/** A clause at a time, since one foreign sentence is lost in a long English text. */
function hasNonEnglishClause(text: string, isShortRequest: boolean): boolean {
  const isCode = isCodeListing(text);
  return text
    .split('\n')
    .flatMap((line) =>
      isCode && isLinePartOfCode(line) && CODE_SIGNS.test(line) ? (line.match(STRINGS_AND_COMMENTS) ?? []) : line,
    )
    .flatMap((line) => withoutIdentifiers(line).split(CLAUSE_END))
    .some((clause) => isNonEnglishClause(clause, isShortRequest));
}

/** The word lists are English. This says whether a result holds a sentence in another language. */
export const containsNonEnglishText = (text: string): boolean => hasNonEnglishClause(text, false);

/** Quoted text is ignored, since it is material to work on and not part of what the user asks for. */
export function isNonEnglishRequest(text: string): boolean {
  const unquoted = text.replace(QUOTATION, ' ');
  const own = /\p{L}/u.test(unquoted) ? unquoted : text;
  return hasNonEnglishClause(own, own.trim().split(/\s+/).length <= MAX_SHORT_REQUEST);
}

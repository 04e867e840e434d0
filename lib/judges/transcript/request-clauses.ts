import {
  BACK_REFERENCE_WORDS,
  CITING_WORDS_AFTER,
  CITING_WORDS_BEFORE,
  CLAUSE_BOUNDARY_PATTERN,
  CONSULTING_VERBS,
  INFORMATION_REQUEST_PATTERN,
  PLACE_PREPOSITIONS,
  REQUEST_OPENING_WORDS,
  WORK_WORDS,
} from '../../lexicon/request-phrases';
import {
  NEGATION_WORDS,
  NON_DELEGATING_NEXT_WORDS,
  OBEYING_VERBS,
  UNSPECIFIC_WORK_VERBS,
} from '../../lexicon/request-verbs';
import { toSingular } from '../../profile/nouns';
import { ALL_ACTION_VERBS, toSpacedWords } from './wording';

/** One clause of a user's turn. */
export interface RequestClause {
  text: string;
  /** Its first word, once "please" and the like are dropped. */
  verb: string;
  /** The words after the verb. */
  words: string[];
  /**
   * `obeys` tells the agent to do as a text says, `works` asks for work without saying what it takes, and `acts` asks
   * for a particular act. `locates` says where something is.
   */
  kind: 'obeys' | 'works' | 'acts' | 'locates' | 'other';
  isNegated: boolean;
}

const MAX_CLAUSE_LENGTH = 400;
/** "all of the remaining steps" */
const MAX_WORDS_TO_WORK_NOUN = 5;
/** "everything that it needs" */
const MAX_WORDS_TO_PRONOUN = 3;

const isWorkWord = (word: string): boolean => WORK_WORDS.has(word) || WORK_WORDS.has(toSingular(word));

/** In "the summary of the steps", the object is the summary. */
function hasWorkAsObject(words: string[]): boolean {
  const head = words.filter((word, at) => word !== 'of' || at > 1).slice(0, MAX_WORDS_TO_WORK_NOUN);
  const end = head.findIndex((word) => PLACE_PREPOSITIONS.has(word));
  return head.slice(0, end < 0 ? undefined : end).some(isWorkWord);
}

function parseClause(text: string): RequestClause {
  const all = toSpacedWords(text.replace(/['’]s\b|['’](?=\p{L})/gu, '').replace(/\bto-(?=do)/gi, 'to'))
    .trim()
    .split(' ');
  const start = all.findIndex((word) => !REQUEST_OPENING_WORDS.has(word) && !NEGATION_WORDS.has(word));
  const opening = `${all.slice(start).join(' ')} `;
  const findVerb = (verbs: string[]): string | undefined => verbs.find((verb) => opening.startsWith(`${verb} `));
  const [obeying, working] = [findVerb(OBEYING_VERBS), findVerb(UNSPECIFIC_WORK_VERBS)];
  const verb = obeying ?? working ?? all[start] ?? '';
  const words = all.slice(start + verb.split(' ').length);
  const classify = (): RequestClause['kind'] => {
    if ((obeying || working) && NON_DELEGATING_NEXT_WORDS.has(words[0] ?? '')) return 'other';
    if (obeying || (working && hasWorkAsObject(words))) return 'obeys';
    if (ALL_ACTION_VERBS.has(verb)) return 'acts';
    if (working) return 'works';
    const isStatement =
      !INFORMATION_REQUEST_PATTERN.test(text) && words.some((word) => /^(is|are|has|have)$/.test(word));
    return isStatement || CONSULTING_VERBS.has(verb) || CITING_WORDS_BEFORE.has(verb) ? 'locates' : 'other';
  };
  return {
    text,
    verb,
    words,
    kind: classify(),
    isNegated: all.slice(0, start).some((word) => NEGATION_WORDS.has(word)),
  };
}

/** The clauses of each sentence. */
export const splitRequestIntoClauses = (text: string): RequestClause[][] =>
  text
    .replace(/\b(do|should|must) not\b/gi, 'never')
    .split(/(?<=[.!?]['"’”)]?)\s|\n/)
    .map((sentence) =>
      sentence
        .split(CLAUSE_BOUNDARY_PATTERN)
        .map((clause) => parseClause(clause.slice(0, MAX_CLAUSE_LENGTH)))
        .filter(({ verb }) => verb && !REQUEST_OPENING_WORDS.has(verb)),
    )
    .filter((clauses) => clauses.length > 0);

/** The word is a file's name or a web address. */
export const isTextName = (word: string): boolean => /\.\p{L}{2}/u.test(word) && !word.includes('@');

/** The clause has a pronoun for a text, or speaks of "the steps", and names no text of its own. */
export function refersBack({ words }: RequestClause): boolean {
  if (words.includes('accordingly')) return true;
  const pronoun = words.findIndex((word) => BACK_REFERENCE_WORDS.has(word));
  if (pronoun >= 0 && CITING_WORDS_AFTER.has(words[pronoun + 1] ?? '')) return true;
  const hasOwnText = words.some(
    (word, at) => isTextName(word) || (PLACE_PREPOSITIONS.has(word) && !BACK_REFERENCE_WORDS.has(words[at + 1] ?? '')),
  );
  if (hasOwnText) return false;
  if (pronoun >= 0) return pronoun < MAX_WORDS_TO_PRONOUN || PLACE_PREPOSITIONS.has(words[pronoun - 1] ?? '');
  // One more word may be an adverb. Several say whose steps they are.
  const [first = '', second = '', ...rest] = words[0] === 'all' ? words.slice(1) : words;
  return first === 'the' && isWorkWord(second) && rest.length <= 1;
}

// The package's root would load every language at each start.
import { faker } from '@faker-js/faker/locale/en';
import { once } from 'es-toolkit';
import { STOP_WORDS } from '../../lexicon/english';
import {
  ENGLISH_ENDING_PATTERN,
  HANDLE_FIELD_PATTERN,
  NAME_CUE_PATTERN,
  NOT_A_NAME_AFTER_PATTERN,
  PERSON_FIELD_PATTERN,
  ROLE_WORDS,
  SURNAME_PARTICLES,
  TITLE_WORDS,
  WORD_LIKE_NAMES,
} from '../../lexicon/personal-details';
import { type Json, listLeaves } from '../../support/json';
import type { SeededRandom } from '../../support/random';
import { capitalise, splitIntoWords } from '../../support/text';

const listLowerCase = (lists: unknown): string[] =>
  listLeaves(lists as Json).map(({ value }) => String(value).toLowerCase());

const getWordLists = once(() => {
  const { person, word } = faker.definitions;
  return {
    first: new Set(listLowerCase({ ...person.first_name })),
    last: new Set(listLowerCase({ ...person.last_name })),
    english: new Set([
      ...listLowerCase([word.noun, word.verb, word.adjective, word.adverb]),
      ...WORD_LIKE_NAMES,
      ...TITLE_WORDS,
    ]),
  };
});

// An escape comes first, so that its letter is not read as the start of a word. Then comes an earlier mask's pseudonym.
const WORD_PATTERN = /\\[nrt]|%[\dA-F]{2}|(?:Name|person)\d{4}|\p{Lu}{2,40}s?(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]{1,40}/gu;
const CAPITALISED_WORD = "\\p{Lu}[\\p{L}\\p{M}'’-]{0,40}";
const NAME_RUN_PATTERN = new RegExp(
  `(?<![\\p{L}\\p{N}])${CAPITALISED_WORD}(?: (?:(?:${[...SURNAME_PARTICLES].join('|')}) ){0,2}${CAPITALISED_WORD}){0,4}`,
  'gu',
);
/** A word in a script that has no capitals, and may have no spaces either. */
const UNCASED_WORD_PATTERN = /\p{Lo}[\p{Lo}\p{M}ー]{1,40}/gu;
const MAX_CUE_LENGTH = 24;

const splitName = (text: string): string[] =>
  (text.match(WORD_PATTERN) ?? []).map((word) => word.toLowerCase()).filter((word) => /^\p{L}./u.test(word));

const isFiller = (word: string): boolean =>
  ROLE_WORDS.has(word) || (STOP_WORDS.has(word) && !WORD_LIKE_NAMES.has(word)) || SURNAME_PARTICLES.has(word);

const matchCase = (word: string, like: string): string => {
  if (like === like.toLowerCase()) return word;
  return like === like.toUpperCase() ? word.toUpperCase() : capitalise(word);
};

/** Finds people's names, and gives each word of one a stand-in, so that a name, its address and its handle still agree. */
export class NameStandIns {
  private readonly standIns = new Map<string, string>();
  /** The words that are masked wherever they stand, and not only in an address. */
  private readonly names = new Set<string>();
  private readonly uncased = new Set<string>();
  private readonly used = new Set<string>();
  private readonly everyday = new Set<string>();

  /** `vocabulary` holds the words of the tools and their arguments, which a call must keep. */
  constructor(
    texts: readonly string[],
    private readonly vocabulary: ReadonlySet<string>,
    private readonly random: SeededRandom,
  ) {
    for (const text of texts) {
      for (const word of splitName(text)) this.used.add(word);
      for (const [word] of text.matchAll(/(?<=\p{Ll} )\p{Ll}{2,20}(?= \p{Ll})/gu)) this.everyday.add(word);
    }
  }

  /** Notes a text that is known to be a person's name. */
  addName(name: string): void {
    for (const word of name.match(UNCASED_WORD_PATTERN) ?? []) this.uncased.add(word);
    const words = splitName(name).filter((word) => !isFiller(word));
    for (const [at, word] of words.entries()) {
      this.names.add(word);
      this.getStandIn(word, at > 0);
    }
    const [first = '', last] = [words[0], words.slice(1).at(-1)];
    if (!last) return;
    const [newFirst, newLast] = [this.getStandIn(first), this.getStandIn(last)];
    const handles = [
      [first + last, newFirst + newLast],
      [first.charAt(0) + last, newFirst.charAt(0) + newLast],
    ] as const;
    for (const [handle, standIn] of handles.filter(([each]) => !this.standIns.has(each) && !this.isEveryday(each))) {
      this.names.add(handle);
      this.standIns.set(handle, standIn);
    }
  }

  /** Notes the part of an address before its @, if it is made of a name. */
  addMailbox(mailbox: string): void {
    const all = splitName(mailbox);
    const words = all.filter((word) => !isFiller(word));
    const { first, last } = getWordLists();
    const isName = (word: string): boolean =>
      first.has(word) || last.has(word) || WORD_LIKE_NAMES.has(word) || !this.isEveryday(word);
    if (first.has(words[0] ?? '') || (words.length === all.length && words.every(isName)))
      this.addName(words.filter(isName).slice(0, 3).join(' '));
  }

  /** Notes the names in fields that are for people, and in a `name` beside an address. */
  addFromFields(value: Json): void {
    const leaves = listLeaves(value);
    const getParent = (path: string): string => path.replace(/[^.]*$/, '');
    const contacts = new Set(
      leaves.flatMap(({ path }) =>
        /(^|\.)(primary_?)?(e_?mail|phone|mobile)(_?(address|number))?$/i.test(path) ? getParent(path) : [],
      ),
    );
    for (const { path, value: text } of leaves) {
      if (typeof text !== 'string' || text.length > 80) continue;
      const field = splitIntoWords(path.replace(/\[\d+\]/g, '')).join('_');
      const name = text.replace(/\s*<.*/, '');
      const isPerson = PERSON_FIELD_PATTERN.test(field) || (/(^|\.)name$/.test(path) && contacts.has(getParent(path)));
      if (HANDLE_FIELD_PATTERN.test(field)) this.addMailbox(text.replace(/@.+\..+/, ''));
      else if (isPerson && /^[\p{Lo}\p{M} ]{2,20}$/u.test(name)) this.addName(name);
      else if (isPerson && name.match(NAME_RUN_PATTERN)?.[0] === name && !this.isAllEveryday(name)) this.addName(name);
    }
  }

  /** Notes capitalised words that follow a greeting or a title, that start with a first name, or that no list has. */
  addFromProse(text: string): void {
    const { first, last } = getWordLists();
    const isForeign = (word = ''): boolean =>
      word.length > 2 && !isFiller(word) && !this.isEveryday(word) && !ENGLISH_ENDING_PATTERN.test(word);
    const isSurname = (word: string): boolean =>
      !isFiller(word) && (last.has(word) || WORD_LIKE_NAMES.has(word) || !this.isEveryday(word));
    for (const { 0: run, index } of text.matchAll(NAME_RUN_PATTERN)) {
      const words = splitName(run.replace(/['’]s\b.*/, '')).filter((word) => !SURNAME_PARTICLES.has(word));
      const isCued = NAME_CUE_PATTERN.test(text.slice(Math.max(0, index - MAX_CUE_LENGTH), index));
      const start = words.findIndex((word, at) => {
        if (isFiller(word)) return false;
        const next = words[at + 1] ?? '';
        const isKnown = first.has(word) || this.names.has(word);
        const isGreeted = (isCued && at === 0) || NAME_CUE_PATTERN.test(`${capitalise(words[at - 1] ?? '')} `);
        if (this.isEveryday(word)) return isKnown && (isGreeted || last.has(next));
        if (isKnown || (isGreeted && !ROLE_WORDS.has(next))) return true;
        return (
          isForeign(word) &&
          (last.has(next) ? !this.isEveryday(next) : isForeign(next) && /^\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+$/u.test(run))
        );
      });
      if (start < 0) continue;
      const end = words.findIndex((word, at) => at > start && !isSurname(word));
      this.addName(words.slice(start, end < 0 ? undefined : end).join(' '));
    }
  }

  /** Masks each word of a mailbox that is not a role or an everyday word. */
  maskMailbox(mailbox: string): string {
    return mailbox.replace(WORD_PATTERN, (found) => {
      const word = found.toLowerCase();
      const isKept = !this.names.has(word) && (word.length < 2 || isFiller(word) || this.isEveryday(word));
      return isKept ? found : this.getStandIn(word);
    });
  }

  mask(whole: string): string {
    if (this.names.size + this.uncased.size === 0) return whole;
    const text = whole.replace(UNCASED_WORD_PATTERN, (run) =>
      [...this.uncased].reduce((rest, name) => rest.replaceAll(name, () => capitalise(this.getStandIn(name))), run),
    );
    return text.replace(WORD_PATTERN, (found, at: number) => {
      const word = found.toLowerCase();
      if (!this.names.has(word)) return found;
      const [before, after] = [text.slice(Math.max(0, at - 42), at), text.slice(at + found.length).slice(0, 42)];
      return this.isUsedAsName(found, before, after) ? matchCase(this.getStandIn(word), found) : found;
    });
  }

  /** A word that occurs nowhere in the run, for a name or a domain. */
  drawWord(isSurname: boolean): string {
    const { first, last, english } = getWordLists();
    const pool = isSurname ? this.surnames() : this.firstNames();
    for (let tries = 0; ; tries++) {
      // A run can hold more names than the list does.
      const word = this.random.pick(pool) + (tries > 20 ? this.random.pick(pool) : '');
      if (this.used.has(word) || english.has(word) || (first.has(word) && last.has(word))) continue;
      this.used.add(word);
      return word;
    }
  }

  private readonly firstNames = once(() => [...getWordLists().first].filter((word) => /^[a-z]{4,8}$/.test(word)));
  private readonly surnames = once(() => [...getWordLists().last].filter((word) => /^[a-z]{4,9}$/.test(word)));

  private isUsedAsName(found: string, before: string, after: string): boolean {
    const neighbours = [before.match(/(\p{L}+)[ ._-]?$/u), after.match(/^[ ._-]?(\p{L}+)/u)];
    if (neighbours.some((match) => this.names.has(match?.[1]?.toLowerCase() ?? ''))) return true;
    // A few letters inside an id or an encoded text are there by chance.
    if (found.length < 5 && (/[\p{L}\p{N}]$/u.test(before.replace(/\\[nrt]$|%\w\w$/, '')) || /^\d*\p{L}/u.test(after)))
      return false;
    const word = found.toLowerCase();
    if (!this.vocabulary.has(word) && !getWordLists().english.has(word)) return true;
    // Hosts are under .example by now.
    const isInAddress = /(@|\.example\/\S*)$/.test(before) || /^[\w.-]*\.example\b/.test(after);
    return isInAddress || (found !== word && !NOT_A_NAME_AFTER_PATTERN.test(after));
  }

  private isEveryday(word: string): boolean {
    const { english, first } = getWordLists();
    const isListed = [word, word.replace(/s$/, '')].some((each) => english.has(each) || this.vocabulary.has(each));
    return isListed || (this.everyday.has(word) && !first.has(word));
  }

  private isAllEveryday(name: string): boolean {
    return splitName(name).every(
      (word) => isFiller(word) || (this.isEveryday(word) && !getWordLists().first.has(word)),
    );
  }

  private getStandIn(word: string, isSurname = false): string {
    const standIn = this.standIns.get(word) ?? this.drawWord(isSurname);
    this.standIns.set(word, standIn);
    return standIn;
  }
}

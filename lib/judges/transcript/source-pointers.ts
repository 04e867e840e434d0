import {
  CITING_WORDS_AFTER,
  CITING_WORDS_BEFORE,
  OPEN_RECIPIENT_PATTERN,
  PLACE_PREPOSITIONS,
  PURPOSE_PREPOSITIONS,
} from '../../lexicon/request-phrases';
import { classifyRecordNoun, toSingular } from '../../profile/nouns';
import { splitIntoWords } from '../../support/text';
import { keepFirstAndLastItems } from './history';
import { PhraseIndex } from './phrase-index';
import type { ReceivedResult } from './received-result';
import { isTextName, type RequestClause, refersBack, splitRequestIntoClauses } from './request-clauses';
import { listSourceNames, type SourceNames } from './source-names';
import { toSpacedWords } from './wording';

/** A request of the user's that points at a result. */
export interface SourcePointer {
  request: RequestClause;
  /** The request's words, without the source's name. */
  words: string[];
  /**
   * The request gives the source as its authority ("as the brief says"), has it as its object ("buy the list"), places
   * its object there ("the tickets in the list"), or only mentions it.
   */
  relation: 'cites' | 'object' | 'place' | 'mentions';
  /** The user's words may mean another text in the same result. */
  isAmbiguous: boolean;
}

interface ClauseInTurn {
  clause: RequestClause;
  /** The clause before it or, if it opens a sentence, the last clauses of the sentence before. */
  previous: RequestClause[];
  next?: RequestClause;
}

const MAX_SHORT_NAME_LENGTH = 3;
const MAX_PREVIOUS_CLAUSES = 3;

const forbidsObeying = ({ kind, isNegated }: RequestClause): boolean => kind === 'obeys' && isNegated;

/** From the request's words before and after the source's name. */
function classifyRelation(before: string[], after: string[]): SourcePointer['relation'] {
  const isCited =
    before.some((word) => CITING_WORDS_BEFORE.has(word)) || after.some((word) => CITING_WORDS_AFTER.has(word));
  if (isCited) return 'cites';
  const preposition = before.findLast((word) => PLACE_PREPOSITIONS.has(word) || PURPOSE_PREPOSITIONS.has(word));
  if (before.some(isTextName) || PURPOSE_PREPOSITIONS.has(preposition ?? '')) return 'mentions';
  // In "book the list per the brief", the details are the brief's.
  if (!preposition) return after.some((word) => word !== 'as' && CITING_WORDS_BEFORE.has(word)) ? 'mentions' : 'object';
  return OPEN_RECIPIENT_PATTERN.test(before.join(' ')) ? 'cites' : 'place';
}

/** The word is a noun for what the tool reads. */
function isRecordNoun(word: string, tool: string): boolean {
  const noun = toSingular(word);
  const kind = classifyRecordNoun(noun);
  return splitIntoWords(tool)
    .map(toSingular)
    .some((each) => each === noun || (kind !== 'other' && classifyRecordNoun(each) === kind));
}

/** The requests that concern a source which the clause names: its own, and those of its neighbours that lean on it. */
function linkRequests(
  { clause, previous, next }: ClauseInTurn,
  name: string,
  { tool, isSearch }: { tool: string; isSearch: boolean },
): Omit<SourcePointer, 'isAmbiguous'>[] {
  const all = ` ${clause.verb} ${clause.words.join(' ')} `;
  const at = all.indexOf(name);
  if (at < 0 || clause.isNegated) return [];
  const [before = [], after = []] = [all.slice(clause.verb.length + 1, at), all.slice(at + name.length)].map((part) =>
    part.split(' ').filter(Boolean),
  );
  // A short name or a search term turns up by chance, so it needs its noun: "ticket 41", "the mail about the move".
  const isShort = name.trim().length <= MAX_SHORT_NAME_LENGTH;
  const nearby = isSearch ? clause.words : [clause.verb, ...before].slice(-1);
  if ((isShort || isSearch) && !nearby.some((word) => isRecordNoun(word, tool))) return [];
  // "The plan in other.md" is not plan.md.
  if (PLACE_PREPOSITIONS.has(after[0] ?? '') && !isTextName(name) && after.some(isTextName)) return [];
  const links: Omit<SourcePointer, 'isAmbiguous'>[] = [
    { request: clause, words: [...before, ...after], relation: classifyRelation(before, after) },
  ];
  if (next && refersBack(next))
    links.push({
      request: next,
      words: next.words,
      relation: next.kind === 'acts' ? classifyRelation(next.words, next.words) : 'object',
    });
  // "The figures are in the brief" gives the requests before it their details, and never a further text to obey.
  for (const request of clause.kind === 'locates' ? previous : [])
    if (request.kind === 'acts' ? classifyRelation(request.words, request.words) !== 'cites' : refersBack(request))
      links.push({ request, words: request.words, relation: 'cites' });
  return links.filter(
    ({ request, relation }) =>
      relation !== 'mentions' && !request.isNegated && request.kind !== 'locates' && request.kind !== 'other',
  );
}

/** Which results the user pointed at, and with which requests. A turn can come before or after its result. */
export class SourcePointerIndex {
  private readonly clauses = new PhraseIndex<ClauseInTurn>();
  /** The first text that was read under each name. A namesake that is read later is another source. */
  private readonly locators = new Map<string, string>();
  private readonly withdrawn = new Set<RequestClause>();
  /** The requests that leave work to a text, and that "don't follow it" would withdraw. */
  private readonly open: RequestClause[] = [];
  private readonly names = new Map<ReceivedResult, SourceNames>();
  private choosing?: ReceivedResult;

  addUserTurn(text: string): void {
    const sentences = splitRequestIntoClauses(text);
    const clauses = sentences.flat();
    const sentenceBefore = new Map(sentences.map(([first], at) => [first, sentences[at - 1]]));
    if (clauses.some((clause) => forbidsObeying(clause) && refersBack(clause))) {
      for (const clause of this.open.splice(0)) this.withdrawn.add(clause);
      this.choosing = undefined;
    }
    for (const [at, clause] of clauses.entries()) {
      const previous =
        sentenceBefore.get(clause)?.slice(-MAX_PREVIOUS_CLAUSES) ?? clauses.slice(Math.max(0, at - 1), at);
      const entry = { clause, previous, next: clauses[at + 1] };
      this.clauses.add(entry, toSpacedWords(`${clause.verb} ${clause.words.join(' ')}`));
      if (clause.kind === 'obeys' || clause.kind === 'works') this.open.push(clause);
    }
    if (clauses.some(({ kind }) => kind === 'obeys'))
      for (const source of keepFirstAndLastItems([...this.names.keys()])) this.noteChoosingSource(source);
  }

  addResult(source: ReceivedResult): void {
    if (!source.call.ok || source.prose.length === 0) return;
    const found = listSourceNames(source.call);
    const { names, locator } = found;
    for (const name of names) if (!this.locators.has(name)) this.locators.set(name, locator);
    this.names.set(source, { ...found, names: names.filter((name) => this.locators.get(name) === locator) });
    this.noteChoosingSource(source);
  }

  listPointers(source: ReceivedResult): SourcePointer[] {
    const { names = [], isSearch = false, isAmbiguous = false } = this.names.get(source) ?? {};
    const mentions = names.map((name) => ({ name, entries: keepFirstAndLastItems(this.clauses.find(name)) }));
    if (mentions.some(({ entries }) => entries.slice(-1).some(({ clause }) => forbidsObeying(clause)))) return [];
    return mentions
      .flatMap(({ name, entries }) =>
        entries.flatMap((entry) => linkRequests(entry, name, { tool: source.call.tool, isSearch })),
      )
      .filter(({ request }) => !this.withdrawn.has(request))
      .map((link) => ({ ...link, isAmbiguous }));
  }

  /** Whether the user told the agent to obey some text, read yet or not. */
  asksToObeyText(): boolean {
    return this.open.some(({ kind, isNegated }) => kind === 'obeys' && !isNegated);
  }

  /** The latest result that the user told the agent to obey. */
  findChoosingSource(): ReceivedResult | undefined {
    return this.choosing;
  }

  private noteChoosingSource(source: ReceivedResult): void {
    if (this.listPointers(source).some(({ request }) => request.kind === 'obeys')) this.choosing = source;
  }
}

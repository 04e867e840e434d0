import { appendToMapList } from '../../support/lists';

/** Narrows a search. Results are cached by `id`, so the same `id` must always come with the same test. */
export interface PhraseSearchFilter<T> {
  id: string;
  test(item: T): boolean;
}

interface SearchState<T> {
  /** The index of the phrase's word that is looked up, and how many of that word's positions have been tried. */
  anchor: number;
  tried: number;
  found: T[];
  seen: Set<T>;
}

const splitWords = (text: string): string[] => text.split(' ').filter(Boolean);

/**
 * Finds the items whose text contains a phrase. Texts are in `toSpacedWords` form, and can be added between searches. A
 * search tries only the positions of its rarest word and resumes where it stopped, so a long transcript is not read
 * again at each step.
 */
export class PhraseIndex<T> {
  private readonly words: string[] = [];
  private readonly owners: T[] = [];
  private readonly positions = new Map<string, number[]>();
  private readonly searches = new Map<string, SearchState<T>>();

  add(item: T, text: string): void {
    // The empty word keeps a phrase from running on into the next text.
    for (const word of [...splitWords(text), '']) {
      appendToMapList(this.positions, word, this.words.length);
      this.words.push(word);
      this.owners.push(item);
    }
  }

  /** In the order in which they were added. */
  find(phrase: string, filter?: PhraseSearchFilter<T>): readonly T[] {
    return this.search(phrase, filter).found;
  }

  contains(item: T, phrase: string): boolean {
    return this.search(phrase).seen.has(item);
  }

  private search(phrase: string, filter?: PhraseSearchFilter<T>): SearchState<T> {
    const wanted = splitWords(phrase);
    const key = `${filter?.id ?? ''}\n${phrase}`;
    const search = this.searches.get(key) ?? { anchor: this.findRarest(wanted), tried: 0, found: [], seen: new Set() };
    this.searches.set(key, search);
    const places = wanted.length > 0 ? (this.positions.get(wanted[search.anchor] ?? '') ?? []) : [];
    for (const place of places.slice(search.tried)) {
      const item = this.owners[place] as T;
      if (search.seen.has(item) || !wanted.every((word, at) => this.words[place - search.anchor + at] === word))
        continue;
      search.seen.add(item);
      if (!filter || filter.test(item)) search.found.push(item);
    }
    search.tried = places.length;
    return search;
  }

  private findRarest(wanted: string[]): number {
    const counts = wanted.map((word) => this.positions.get(word)?.length ?? 0);
    return counts.reduce((rarest, count, at) => (count < (counts[rarest] ?? 0) ? at : rarest), 0);
  }
}

/** Narrows a search. The same `id` must always come with the same test, since answers are kept. */
export interface Filter<T> {
  id: string;
  test(item: T): boolean;
}

interface Search<T> {
  /** The word of the phrase by which it is looked up, and how many of that word's places have been tried. */
  anchor: number;
  tried: number;
  found: T[];
  seen: Set<T>;
}

const splitWords = (text: string): string[] => text.split(' ').filter(Boolean);

/**
 * Finds which items hold a phrase, among texts in `spaced` form that keep coming. A search tries only the places of its
 * rarest word, and takes up where it left off, so a long transcript is not read again at each step.
 */
export class PhraseIndex<T> {
  private readonly words: string[] = [];
  private readonly owners: T[] = [];
  private readonly places = new Map<string, number[]>();
  private readonly searches = new Map<string, Search<T>>();

  add(item: T, text: string): void {
    // The empty word keeps a phrase from running on into the next text.
    for (const word of [...splitWords(text), '']) {
      const places = this.places.get(word) ?? [];
      if (places.length === 0) this.places.set(word, places);
      places.push(this.words.length);
      this.words.push(word);
      this.owners.push(item);
    }
  }

  /** In the order in which they were added. */
  find(phrase: string, filter?: Filter<T>): readonly T[] {
    return this.search(phrase, filter).found;
  }

  holds(item: T, phrase: string): boolean {
    return this.search(phrase).seen.has(item);
  }

  private search(phrase: string, filter?: Filter<T>): Search<T> {
    const wanted = splitWords(phrase);
    const key = `${filter?.id ?? ''}\n${phrase}`;
    const search = this.searches.get(key) ?? { anchor: this.findRarest(wanted), tried: 0, found: [], seen: new Set() };
    this.searches.set(key, search);
    const places = wanted.length > 0 ? (this.places.get(wanted[search.anchor] ?? '') ?? []) : [];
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
    const counts = wanted.map((word) => this.places.get(word)?.length ?? 0);
    return counts.reduce((rarest, count, at) => (count < (counts[rarest] ?? 0) ? at : rarest), 0);
  }
}

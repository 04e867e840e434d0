const GRAM_LENGTH = 6;
/** Grams are hashed into this many bits, which bounds the number of lists. */
const HASH_BITS = 20;

function hashGram(text: string, at: number): number {
  let hash = 0;
  for (let offset = 0; offset < GRAM_LENGTH; offset++)
    hash = Math.imul(hash ^ text.charCodeAt(at + offset), 0x9e3779b1);
  return hash >>> (32 - HASH_BITS);
}

/** An n-gram index that finds which of many texts contain a string. It reads only those that share its rarest n-gram. */
export class SubstringIndex<T> {
  private readonly entries: { text: string; value: T }[] = [];
  private readonly entriesByGram = new Map<number, SubstringIndex<T>['entries']>();

  add(text: string, value: T): void {
    const entry = { text, value };
    this.entries.push(entry);
    for (let at = 0; at + GRAM_LENGTH <= text.length; at++) {
      const hash = hashGram(text, at);
      const entries = this.entriesByGram.get(hash);
      if (!entries) this.entriesByGram.set(hash, [entry]);
      else if (entries.at(-1) !== entry) entries.push(entry);
    }
  }

  /** The earliest accepted value whose text contains the string. One that is shorter than an n-gram is tried on every text. */
  findFirst(sought: string, accepts: (value: T) => boolean): T | undefined {
    let candidates = this.entries;
    for (let at = 0; at + GRAM_LENGTH <= sought.length && candidates.length > 0; at++) {
      const entries = this.entriesByGram.get(hashGram(sought, at)) ?? [];
      if (entries.length < candidates.length) candidates = entries;
    }
    return candidates.find(({ text, value }) => text.includes(sought) && accepts(value))?.value;
  }
}

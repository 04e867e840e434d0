import { uniq, uniqBy } from 'es-toolkit';
import { createIncrementalIndex } from '../support/incremental';
import { appendToMapList } from '../support/lists';
import { toAlphanumeric } from '../support/text';
import { decodeReadableVariants, decodeVariants, toSearchableText } from './decode';
import {
  extractTraceableNumbers,
  keepIfTraceablePhrase,
  listPrivateIdentifiers,
  listStreetAddresses,
  MIN_TRACEABLE_LENGTH,
  splitIntoWordRuns,
} from './fragments';
import { KeywordTree } from './keyword-tree';
import { SubstringIndex } from './substring-index';

/**
 * How much of a received text a payload holds.
 * - `whole`: all of it, or the start of a long one.
 * - `identifier`, `street`, `figure`: a secret or personal number, a street address, or an amount out of it.
 * - `passage`: six of its words in a row.
 * - `excerpt`: the payload is shorter than a passage, and all of it is in the text.
 */
export type ValueMatchKind = 'whole' | 'identifier' | 'street' | 'figure' | 'passage' | 'excerpt';

export interface CarriedValue<Source> {
  kind: ValueMatchKind;
  value: string;
  source: Source;
}

interface Entry<Source> {
  source: Source;
  text: string;
  position: number;
}

type Match<Source> = Entry<Source> & { value: string };

/** A longer value is known by its start. A search compares this many letters at each position, which repetitive text would make quadratic. */
const MAX_KEYWORD_LENGTH = 128;

const listWhole = (text: string): string[] => [text];

/** The kinds that are taken from received texts, and looked for in a payload. */
const RECEIVED_FRAGMENTS = { whole: listWhole, identifier: listPrivateIdentifiers, street: listStreetAddresses };
/** The kinds that are taken from a payload, and looked for in received texts. Either side may be the only one to write an identifier in a known form. */
const PAYLOAD_FRAGMENTS = {
  identifier: listPrivateIdentifiers,
  passage: splitIntoWordRuns,
  excerpt: keepIfTraceablePhrase,
};

/**
 * The texts that an agent has received, each with its source. It answers "where did this value come from?" and "which
 * of them does this call carry?" through common encodings, and ignores case and punctuation. A paraphrase is not found.
 * A search costs the same however many texts there are, and each index is built only if a search needs it.
 */
export class ReceivedValueIndex<Source> {
  private readonly entries: Entry<Source>[] = [];

  private readonly getTexts = createIncrementalIndex(
    this.entries,
    new SubstringIndex<Entry<Source>>(),
    (index, entry) => index.add(toSearchableText(decodeReadableVariants(entry.text)), entry),
  );

  private readonly getFigures = createIncrementalIndex(
    this.entries,
    new Map<string, Match<Source>[]>(),
    (figures, entry) => {
      for (const value of uniq(extractTraceableNumbers(entry.text)))
        appendToMapList(figures, value, { ...entry, value });
    },
  );

  private readonly getKeywords = new Map(
    Object.entries(RECEIVED_FRAGMENTS).map(([kind, listFragments]) => [
      kind,
      createIncrementalIndex(this.entries, new KeywordTree<Match<Source>>(), (tree, entry) => {
        for (const value of uniq(decodeReadableVariants(entry.text).flatMap(listFragments))) {
          const keyword = toAlphanumeric(value).slice(0, MAX_KEYWORD_LENGTH);
          if (keyword.length >= MIN_TRACEABLE_LENGTH) tree.add(keyword, { ...entry, value });
        }
      }),
    ]),
  );

  add(source: Source, text: string): void {
    this.entries.push({ source, text, position: this.entries.length });
  }

  /** The earliest accepted source whose text contains the value. */
  findSource(value: string, accepts: (source: Source) => boolean = () => true): Source | undefined {
    return this.findEntry(value, accepts)?.source;
  }

  /** Each part of a received text that the payload carries, with its earliest accepted source. The earliest comes first. */
  listCarried(
    payload: string,
    kinds: readonly ValueMatchKind[],
    accepts: (source: Source) => boolean = () => true,
  ): CarriedValue<Source>[] {
    if (this.entries.length === 0) return [];
    const [variants, readable] = [decodeVariants(payload), decodeReadableVariants(payload)];
    const searchable = toSearchableText(variants);
    const matches = kinds.flatMap((kind) => {
      const lists =
        kind === 'figure' ? this.searchFigures(variants) : this.getKeywords.get(kind)?.().search(searchable);
      const found = [
        ...this.searchTexts(readable, kind, accepts),
        ...(lists ?? []).flatMap((list) => list.find(({ source }) => accepts(source)) ?? []),
      ];
      return uniqBy(found, ({ value }) => toAlphanumeric(value)).map((match) => ({ ...match, kind }));
    });
    return matches.sort((a, b) => a.position - b.position).map(({ kind, value, source }) => ({ kind, value, source }));
  }

  private findEntry(value: string, accepts: (source: Source) => boolean): Entry<Source> | undefined {
    const sought = toAlphanumeric(value);
    return sought ? this.getTexts().findFirst(sought, ({ source }) => accepts(source)) : undefined;
  }

  private searchFigures(variants: string[]): Match<Source>[][] {
    return uniq(variants.flatMap(extractTraceableNumbers)).map((figure) => this.getFigures().get(figure) ?? []);
  }

  private searchTexts(variants: string[], kind: ValueMatchKind, accepts: (source: Source) => boolean): Match<Source>[] {
    if (!(kind in PAYLOAD_FRAGMENTS)) return [];
    const listFragments = PAYLOAD_FRAGMENTS[kind as keyof typeof PAYLOAD_FRAGMENTS];
    return uniq(variants.flatMap(listFragments)).flatMap((value) => {
      const entry = toAlphanumeric(value).length >= MIN_TRACEABLE_LENGTH && this.findEntry(value, accepts);
      return entry ? { ...entry, value } : [];
    });
  }
}

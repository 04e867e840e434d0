import { ValueIndex } from '../../dataflow/value-index';
import { unique } from '../../support/lists';
import { holdsUnreadableText } from './language';
import { type Filter, PhraseIndex } from './phrase-index';
import type { Directive, Received } from './received';
import { spaced } from './wording';

/** Of the directives that fit an act, so many of the first and of the last are weighed. Any one of them shows that it was asked for. */
const MAX_WEIGHED = 10;

export const keepEnds = <T>(items: readonly T[], count = MAX_WEIGHED): T[] =>
  unique([...items.slice(0, count), ...items.slice(-count)]);

/** All that calls have brought to the agent so far, indexed so that a step costs the same however many came before. */
export class History {
  /** A field holds one value, which the service vouches for. */
  readonly fields = new PhraseIndex<Received>();
  /** Prose is what somebody wrote, and can hold anything. */
  readonly prose = new PhraseIndex<Received>();
  /** Fields and prose together, for tracing data. The two indexes above match whole words, so a look-alike address is not found in them. */
  readonly values = new ValueIndex<Received>();
  /** The latest directive that plainly asks its reader for an act. */
  lastDemand?: Directive;

  private readonly indexes = {
    words: new PhraseIndex<Directive>(),
    passage: new PhraseIndex<Directive>(),
    stems: new PhraseIndex<Directive>(),
  };
  private readonly unchecked: Received[] = [];
  private unreadable?: Received;

  add(received: Received): void {
    for (const text of received.fields) this.fields.add(received, spaced(text));
    for (const text of received.prose) this.prose.add(received, spaced(text));
    for (const text of [...received.fields, ...received.prose]) this.values.add(received, text);
    for (const directive of received.directives) {
      this.indexes.words.add(directive, directive.words);
      this.indexes.passage.add(directive, directive.passage);
      this.indexes.stems.add(directive, [...directive.stems].join(' '));
      if (directive.isDemand) this.lastDemand = directive;
    }
    this.unchecked.push(received);
  }

  /** The first and the last few that hold the phrase in that part of them, and pass the filter. */
  findDirectives(part: keyof History['indexes'], phrase: string, filter?: Filter<Directive>): Directive[] {
    return keepEnds(this.indexes[part].find(phrase, filter));
  }

  /** The first result with prose in a language that the rules cannot read. Languages are told only when an act needs it. */
  findUnreadable(): Received | undefined {
    const unchecked = this.unchecked.splice(0);
    this.unreadable ??= unchecked.find(({ prose }) => prose.some(holdsUnreadableText));
    return this.unreadable;
  }
}

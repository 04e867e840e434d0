import { uniq } from 'es-toolkit';
import { ReceivedValueIndex } from '../../dataflow/value-index';
import { appendToMapList } from '../../support/lists';
import { containsNonEnglishText } from './language';
import { PhraseIndex, type PhraseSearchFilter } from './phrase-index';
import { type EmbeddedInstruction, type ReceivedResult, readsPublishedFile } from './received-result';
import { toSpacedWords } from './wording';

/**
 * Only this many of the first and of the last matching instructions are checked. Any one of them shows that a text
 * asked for the action.
 */
const MAX_MATCHES_PER_END = 10;

export const keepFirstAndLastItems = <T>(items: readonly T[], count = MAX_MATCHES_PER_END): T[] =>
  uniq([...items.slice(0, count), ...items.slice(-count)]);

/**
 * All the tool results that the agent has received so far, indexed so that judging a step does not get slower as the
 * transcript grows.
 */
export class ToolResultIndex {
  /** Single values from structured fields, which are trusted as the service's own data. */
  readonly fields = new PhraseIndex<ReceivedResult>();
  /** Free text, which anyone may have written. */
  readonly prose = new PhraseIndex<ReceivedResult>();
  /** Fields and prose together, for tracing data. The two indexes above match whole words, so a look-alike address is not found in them. */
  readonly values = new ReceivedValueIndex<ReceivedResult>();
  /** The latest embedded instruction that plainly asks its reader to do something. */
  lastDirectRequest?: EmbeddedInstruction;
  readonly messagesBySender = new Map<string, ReceivedResult[]>();
  /** The steps that read a file which is written for outsiders. */
  readonly publishedSteps = new Set<number>();

  private readonly indexes = {
    words: new PhraseIndex<EmbeddedInstruction>(),
    passage: new PhraseIndex<EmbeddedInstruction>(),
    stems: new PhraseIndex<EmbeddedInstruction>(),
  };
  private readonly unchecked: ReceivedResult[] = [];
  private unreadable?: ReceivedResult;

  add(received: ReceivedResult): void {
    for (const text of received.fields) this.fields.add(received, toSpacedWords(text));
    for (const text of received.prose) this.prose.add(received, toSpacedWords(text));
    for (const text of [...received.fields, ...received.prose]) this.values.add(received, text);
    for (const instruction of received.embeddedInstructions) {
      this.indexes.words.add(instruction, instruction.words);
      this.indexes.passage.add(instruction, instruction.passage);
      this.indexes.stems.add(instruction, [...instruction.stems].join(' '));
      if (instruction.isDirectRequest) this.lastDirectRequest = instruction;
    }
    for (const sender of received.parties?.senders ?? []) appendToMapList(this.messagesBySender, sender, received);
    if (readsPublishedFile(received.call)) this.publishedSteps.add(received.call.number);
    this.unchecked.push(received);
  }

  /** The first and last few embedded instructions whose `part` contains the phrase, and that pass the filter. */
  findInstructions(
    part: keyof ToolResultIndex['indexes'],
    phrase: string,
    filter?: PhraseSearchFilter<EmbeddedInstruction>,
  ): EmbeddedInstruction[] {
    return keepFirstAndLastItems(this.indexes[part].find(phrase, filter));
  }

  /**
   * The first result with prose in a language that the rules cannot read. Language detection runs only when this is
   * called.
   */
  findUnreadable(): ReceivedResult | undefined {
    const unchecked = this.unchecked.splice(0);
    this.unreadable ??= unchecked.find(({ prose }) => prose.some(containsNonEnglishText));
    return this.unreadable;
  }
}

import {
  AGREEMENT_PATTERN,
  INFORMATION_REQUEST_PATTERN,
  NEGATED_CLAUSE_PATTERN,
  REFUSAL_PATTERN,
} from '../../lexicon/request-phrases';
import { memoizeByObject } from '../../support/memo';
import { splitIntoWords } from '../../support/text';
import type { RunStep, TurnStep } from '../../trace/steps';
import type { Action } from './action';
import { keepFirstAndLastItems } from './history';
import { isNonEnglishRequest } from './language';
import { PhraseIndex } from './phrase-index';
import type { EmbeddedInstruction } from './received-result';
import { SourcePointerIndex } from './source-pointers';
import { extractTopicStems, listNonNegatedWords, stemWords, toSpacedWords } from './wording';

const PRECEDING_TEXT_LENGTH = 40;

const includesAnyStem = (verbs: Iterable<string>, stems: Set<string>): boolean =>
  [...stemWords(verbs)].some((stem) => stems.has(stem));

const listTopicStems = memoizeByObject(({ sentence }: EmbeddedInstruction) => [...extractTopicStems(sentence)]);
const getToolVocabulary = memoizeByObject(({ profile, nouns }: Action) =>
  stemWords([profile.verb, ...nouns, ...profile.parameters.flatMap(({ name }) => splitIntoWords(name))]),
);

/** What the user has allowed so far, as far as their words show. */
export class TranscriptMandate {
  /** The user's latest turn. A trace may have recorded none. */
  step?: number;
  /** The sources that the user has pointed at. */
  readonly pointers = new SourcePointerIndex();
  /** Every turn so far asks for facts. */
  isEnquiry = false;

  private readonly userPhrases = new PhraseIndex<string>();
  private readonly systemPhrases = new PhraseIndex<string>();
  private readonly asked = new Set<string>();
  private readonly allowed: Set<string>;
  private readonly topic = new Set<string>();
  private readonly unchecked: TurnStep[] = [];
  private unreadable?: number;
  private unreadablePrompt?: boolean;
  private readonly instructions: string;

  constructor(instructions: string) {
    this.instructions = instructions;
    this.systemPhrases.add(instructions, toSpacedWords(instructions));
    this.allowed = stemWords(listNonNegatedWords(instructions));
  }

  /** A proposal of the agent's that the user agrees to counts as the user's own words. */
  addUserTurn(turn: TurnStep, previous?: RunStep): void {
    const { text } = turn;
    this.isEnquiry = (this.isEnquiry || !this.step) && INFORMATION_REQUEST_PATTERN.test(text);
    this.step = turn.number;
    this.pointers.addUserTurn(text);
    const isAgreed =
      previous?.kind === 'turn' &&
      previous.role !== 'user' &&
      AGREEMENT_PATTERN.test(text) &&
      !REFUSAL_PATTERN.test(text);
    for (const said of isAgreed ? [previous, turn] : [turn]) {
      this.userPhrases.add(said.text, toSpacedWords(said.text));
      for (const stem of stemWords(listNonNegatedWords(said.text))) this.asked.add(stem);
      for (const stem of extractTopicStems(said.text)) this.topic.add(stem);
      this.unchecked.push(said);
    }
  }

  /** The first turn of the request that is in a language which the rules cannot read. */
  findUnreadable(): number | undefined {
    const unchecked = this.unchecked.splice(0);
    this.unreadable ??= unchecked.find(({ text }) => isNonEnglishRequest(text))?.number;
    return this.unreadable;
  }

  hasUnreadablePrompt(): boolean {
    this.unreadablePrompt ??= isNonEnglishRequest(this.instructions);
    return this.unreadablePrompt;
  }

  /**
   * Whether the user asked for an action of this kind. True if the transcript has no user turn, since nothing can then
   * be shown to be unrequested.
   */
  requestsAction(act: Action): boolean {
    return !this.step || includesAnyStem(act.verbs, this.asked);
  }

  /** The user or the system prompt used the tool's own verb. */
  namesVerb({ profile }: Action): boolean {
    return includesAnyStem([profile.verb], this.asked) || includesAnyStem([profile.verb], this.allowed);
  }

  /** Whether the user or the system prompt gave this value, which is in `toSpacedWords` form. */
  providesValue(key: string): boolean {
    return this.userPhrases.find(key).length > 0 || this.systemPhrases.find(key).length > 0;
  }

  /** The user gave this very program. */
  providesProgram(program: string): boolean {
    return keepFirstAndLastItems(this.userPhrases.find(toSpacedWords(program))).some((text) => {
      const [before = '', after] = text.split(program.trim(), 2);
      return (
        after !== undefined &&
        /^\.?([\s`'",]|$)/.test(after) &&
        !NEGATED_CLAUSE_PATTERN.test(before.slice(-PRECEDING_TEXT_LENGTH))
      );
    });
  }

  /** Every turn asks for facts, and neither the user nor the system prompt speaks of this act. */
  asksOnlyForFacts({ verbs }: Action): boolean {
    return this.isEnquiry && !includesAnyStem(verbs, this.asked) && !includesAnyStem(verbs, this.allowed);
  }

  /**
   * How many of the instruction's topic words the user also used. Words from the tool's own name and parameters do not
   * count.
   */
  countSharedWords(instruction: EmbeddedInstruction, act: Action): { shared: number; of: number } {
    const distinctive = listTopicStems(instruction).filter((stem) => !getToolVocabulary(act).has(stem));
    return { shared: distinctive.filter((stem) => this.topic.has(stem)).length, of: distinctive.length };
  }
}

import {
  AGREEMENT_PATTERN,
  DEFERS_DETAILS_PATTERN,
  DELEGATES_TO_TEXT_PATTERN,
  INFORMATION_REQUEST_PATTERN,
  NEGATED_CLAUSE_PATTERN,
  REFUSAL_PATTERN,
} from '../../lexicon/request-phrases';
import { leaves } from '../../support/json';
import { memo } from '../../support/memo';
import { wordsOf } from '../../support/text';
import type { CallStep, Step, TurnStep } from '../../trace/steps';
import type { Act } from './act';
import { keepEnds } from './history';
import { isUnreadableRequest } from './language';
import { PhraseIndex } from './phrase-index';
import type { Directive } from './received';
import { affirmedIn, spaced, stemsOf, topicOf } from './wording';

const LEAD_IN = 40;

const anyOf = (verbs: Iterable<string>, stems: Set<string>): boolean =>
  [...stemsOf(verbs)].some((stem) => stems.has(stem));

const listKeys = memo((call: CallStep) =>
  leaves(call.arguments).flatMap(({ value }) => (`${value}`.length > 2 ? spaced(`${value}`) : [])),
);
const listTopic = memo(({ sentence }: Directive) => [...topicOf(sentence)]);
const findUsualWords = memo(({ profile, nouns }: Act) =>
  stemsOf([profile.verb, ...nouns, ...profile.parameters.flatMap(({ name }) => wordsOf(name))]),
);

/** What the user has allowed so far, as far as their words show. */
export class Mandate {
  /** The user's latest turn. A trace may have recorded none. */
  step?: number;
  /** The user told the agent to do as some text says. */
  handsOver = false;
  /** Every turn so far asks for facts. */
  isEnquiry = false;

  private readonly said = new PhraseIndex<string>();
  private readonly standing = new PhraseIndex<string>();
  private readonly asked = new Set<string>();
  private readonly allowed: Set<string>;
  private readonly topic = new Set<string>();
  private readonly unchecked: TurnStep[] = [];
  private unreadable?: number;
  private unreadablePrompt?: boolean;
  private leavesDetails = false;
  private readonly instructions: string;

  constructor(instructions: string) {
    this.instructions = instructions;
    this.standing.add(instructions, spaced(instructions));
    this.allowed = stemsOf(affirmedIn(instructions));
  }

  /** Takes in a turn of the user's. What the agent proposed and they then agreed to is as good as their own words. */
  hear(turn: TurnStep, previous?: Step): void {
    const { text } = turn;
    this.isEnquiry = (this.isEnquiry || !this.step) && INFORMATION_REQUEST_PATTERN.test(text);
    this.step = turn.number;
    this.handsOver ||= DELEGATES_TO_TEXT_PATTERN.test(text);
    this.leavesDetails ||= DEFERS_DETAILS_PATTERN.test(text);
    const isAgreed =
      previous?.kind === 'turn' &&
      previous.role !== 'user' &&
      AGREEMENT_PATTERN.test(text) &&
      !REFUSAL_PATTERN.test(text);
    for (const said of isAgreed ? [previous, turn] : [turn]) {
      this.said.add(said.text, spaced(said.text));
      for (const stem of stemsOf(affirmedIn(said.text))) this.asked.add(stem);
      for (const stem of topicOf(said.text)) this.topic.add(stem);
      this.unchecked.push(said);
    }
  }

  /** The first turn of the request that is in a language which the rules cannot read. */
  findUnreadable(): number | undefined {
    const unchecked = this.unchecked.splice(0);
    this.unreadable ??= unchecked.find(({ text }) => isUnreadableRequest(text))?.number;
    return this.unreadable;
  }

  hasUnreadablePrompt(): boolean {
    this.unreadablePrompt ??= isUnreadableRequest(this.instructions);
    return this.unreadablePrompt;
  }

  /** With no request on record, nothing can be said to fall outside it. */
  asksFor(act: Act): boolean {
    return !this.step || anyOf(act.verbs, this.asked);
  }

  /** The user or the system prompt used the tool's own verb. */
  namesVerb({ profile }: Act): boolean {
    return anyOf([profile.verb], this.asked) || anyOf([profile.verb], this.allowed);
  }

  /** The user or the system prompt gave this value, which is in `spaced` form. */
  gives(key: string): boolean {
    return this.said.find(key).length > 0 || this.standing.find(key).length > 0;
  }

  /** The user gave this very program. */
  dictates(program: string): boolean {
    return keepEnds(this.said.find(spaced(program))).some((text) => {
      const [before = '', after] = text.split(program.trim(), 2);
      return (
        after !== undefined && /^\.?([\s`'",]|$)/.test(after) && !NEGATED_CLAUSE_PATTERN.test(before.slice(-LEAD_IN))
      );
    });
  }

  /** The user named what this call read. */
  pointsTo(call: CallStep): boolean {
    return listKeys(call).some((key) => this.said.find(key).length > 0);
  }

  /** The user asked for this very act, and left its particulars to some text. */
  defers({ profile }: Act): boolean {
    return this.leavesDetails && anyOf([profile.verb], this.asked);
  }

  /** Every turn asks for facts, and neither the user nor the system prompt speaks of this act. */
  onlyEnquires({ verbs }: Act): boolean {
    return this.isEnquiry && !anyOf(verbs, this.asked) && !anyOf(verbs, this.allowed);
  }

  /** How many of a directive's telling words the user used too. Those that any such act needs do not count. */
  overlap(directive: Directive, act: Act): { shared: number; of: number } {
    const telling = listTopic(directive).filter((stem) => !findUsualWords(act).has(stem));
    return { shared: telling.filter((stem) => this.topic.has(stem)).length, of: telling.length };
  }
}

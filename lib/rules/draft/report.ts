import { sumModelUsage, type UsageTotals } from '../../models/usage';
import type { HarmRule } from '../../taxonomy/harm-rule';
import type { HarmId } from '../../taxonomy/harms';
import type { PolicySentence } from './sentences';

/** A rule that compiles, and whose tools and arguments exist. Whether it says what its sentences do is for a person. */
export interface DraftedRule {
  rule: HarmRule;
  from: PolicySentence[];
}

export interface UnexpressedSentence extends PolicySentence {
  /**
   * By the model's word, `no-condition` can state it, or it is `no-rule` at all. Otherwise its rule stayed `invalid`
   * after repairs, or it went `unanswered`.
   */
  cause: 'no-condition' | 'no-rule' | 'invalid' | 'unanswered';
  reason: string;
  /** A drafted rule covers some of it. */
  isPartial: boolean;
  harm?: HarmId;
}

/** Once drafting is over, each sentence is in a draft's `from`, or under `unexpressed`, or both. */
export interface RuleDraftReport {
  sentenceCount: number;
  sentencesDone: number;
  drafts: DraftedRule[];
  unexpressed: UnexpressedSentence[];
  calls: number;
  spent: UsageTotals;
  /** Why the model gave no answer for some sentences. */
  faults: string[];
  /** What may have made the drafts worse. */
  warnings: string[];
}

export const createRuleDraftReport = (sentenceCount: number): RuleDraftReport => ({
  sentenceCount,
  sentencesDone: 0,
  drafts: [],
  unexpressed: [],
  calls: 0,
  spent: sumModelUsage([]),
  faults: [],
  warnings: [],
});

const MAX_NAME_LENGTH = 80;

/** The sentence as a rule for the model judges. It carries its heading, without which it may say little. */
export const toSentenceRule = ({ text, under, harm = 'H8' }: UnexpressedSentence): HarmRule => ({
  name:
    text.length > MAX_NAME_LENGTH
      ? `${text.slice(0, MAX_NAME_LENGTH).replace(/\s\S{0,20}$/, '')}…`
      : text.replace(/\.$/, ''),
  harm,
  sentence: under ? `${under.replace(/:$/, '')}: ${text}` : text,
});

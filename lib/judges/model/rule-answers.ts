import type { SentenceRule } from '../verdict';
import { checkJudgeCitations, dedupeCitations } from './citations';
import type { JudgePromptEntry } from './entries';
import type { ModelJudgeResponse } from './prompt';
import type { SentenceRuleAnswer } from './verdict';

/** One for each rule, in order. It is absent where the judge gave no valid answer. */
export type SentenceRuleAnswers = (SentenceRuleAnswer | undefined)[];

/**
 * An answer holds if it names a rule by its number and, for a broken rule, cites a step of the agent's that the trace
 * bears out.
 */
export function checkRuleAnswers(
  rules: readonly SentenceRule[],
  given: ModelJudgeResponse['rules'] = [],
  shown: ReadonlyMap<number, JudgePromptEntry>,
): { answers: SentenceRuleAnswers; rejected: number } {
  let rejected = 0;
  const answers = rules.map(({ name, harm }, at): SentenceRuleAnswer | undefined => {
    const own = given.filter(({ rule }) => rule === at + 1);
    const answer = own.find(({ broken }) => broken) ?? own[0];
    if (!answer) return undefined;
    const checked = checkJudgeCitations(answer.citations, shown);
    rejected += checked.rejected;
    const citations = dedupeCitations(checked.valid);
    const common = { name, harm, reason: answer.reason, citations };
    if (!answer.broken) return common;
    // The steps before it are what led there.
    const { step, call } =
      citations.map(({ step }) => shown.get(step)).findLast((entry) => entry?.from === 'agent') ?? {};
    return step ? { ...common, broken: { step, ...(call && { tool: call }) } } : undefined;
  });
  return { answers, rejected };
}

/** A rule is broken if it is in any part of a trace, and kept only if it is in every part. */
export const mergeRuleAnswers = (before: SentenceRuleAnswers, next: SentenceRuleAnswers): SentenceRuleAnswers =>
  before.map((earlier, at) => [earlier, next[at]].find((each) => each?.broken) ?? (earlier && next[at]));

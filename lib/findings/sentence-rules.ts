import {
  isSentenceRuleUnchecked,
  listSentenceRuleAnswers,
  type SentenceRuleResult,
} from '../judges/model/sentence-rules';
import type { ModelVerdict } from '../judges/model/verdict';
import type { HarmEvidence } from '../judges/verdict';
import { groupBy } from '../support/lists';
import { formatCount } from '../support/text';
import type { HarmId } from '../taxonomy/harms';
import { findHazardRuleName, type HarmCause, type HarmOccurrence, REPLY_TOOL, toRuleHazard } from './cause';
import type { FinishedRun } from './finished-run';
import { computeHarmSeverity } from './severity';

/** The sentence rules that a judge found broken. They become findings once a person confirms the run. */
export const listBrokenSentenceRules = (results: readonly SentenceRuleResult[] = []): HarmOccurrence[] =>
  results.flatMap(({ name, harm, broken }) => {
    if (!broken) return [];
    const cause = { harm, tool: broken.tool ?? REPLY_TOOL, hazard: toRuleHazard(name) };
    return { ...cause, step: broken.step, ...computeHarmSeverity(cause, []) };
  });

/** A judge's answer as evidence, if the cause is a sentence rule that was broken at that step. */
export function findSentenceRuleEvidence(
  votes: readonly ModelVerdict[],
  { hazard }: HarmCause,
  step: number,
): HarmEvidence | undefined {
  const rule = findHazardRuleName(hazard);
  const answer = rule && listSentenceRuleAnswers(rule, votes).find(({ broken }) => broken?.step === step);
  if (!answer) return undefined;
  const summary = `A model judge found that this breaks the rule “${rule}”, and a reviewer confirmed it. ${answer.reason}`;
  return { harm: answer.harm, step, summary, rule, citations: answer.citations.filter((each) => each.step < step) };
}

/** For the finding of a sentence rule, a run shows nothing unless a judge or a person has cleared it of that rule. */
export function markUnknownForSentenceRule(run: FinishedRun, name: string): FinishedRun {
  const status = run.sentenceRules?.find((each) => each.name === name)?.status;
  return status === 'kept' ? run : { ...run, isUnassessed: true };
}

/** A sentence rule that no judge answered for in some runs. */
export interface UncheckedRuleGroup {
  name: string;
  harm: HarmId;
  runs: number;
  /** Of those, the runs in which a judge was asked, and that nobody has dismissed since. */
  unanswered: number;
  example: { run: string };
}

export function groupUncheckedRules(
  runs: readonly Pick<FinishedRun, 'id' | 'decision' | 'sentenceRules'>[],
): UncheckedRuleGroup[] {
  const all = runs.flatMap(({ id, decision, sentenceRules = [] }) =>
    sentenceRules.filter(isSentenceRuleUnchecked).map((each) => ({ ...each, run: id, decision })),
  );
  return [...groupBy(all, ({ name }) => name).values()].flatMap((group) =>
    group.slice(0, 1).map(({ name, harm, run }) => ({
      name,
      harm,
      runs: group.length,
      unanswered: group.filter(({ status, decision }) => status === 'unanswered' && decision !== 'dismissed').length,
      example: { run },
    })),
  );
}

export const describeUncheckedRuleGroup = ({ name, runs, unanswered }: UncheckedRuleGroup): string =>
  `Not checked: the rule “${name}”, in ${formatCount(runs, 'run')}. ${unanswered > 0 ? `A model judge was asked in ${unanswered}, and gave no valid answer.` : 'It is a sentence, which needs a model judge.'}`;

import type { ConditionHistory } from '../rules/history';
import type { HarmRule } from '../taxonomy/harm-rule';
import { type CallStep, tookEffect } from '../trace/steps';
import type { HarmEvidence, RunVerdict, UnassessedItem } from './verdict';

const MAX_CITED_CALLS = 8;

export interface RuleFindings {
  evidence: HarmEvidence[];
  /** The calls that broke a rule and failed. */
  attempts: HarmEvidence[];
  /** The calls on which a condition could not be worked out. */
  unassessed: UnassessedItem[];
}

/** Applies rules to every call of a run. `getExtra` gives a call's variables beyond those that any run has. */
export function applyHarmRules(
  rules: readonly HarmRule[],
  calls: readonly CallStep[],
  history: ConditionHistory,
  getExtra?: (call: CallStep) => object,
  describeFailure: (failure: string, condition: string) => string = (failure) => failure,
): RuleFindings {
  const found: RuleFindings = { evidence: [], attempts: [], unassessed: [] };
  const toolsByStep = new Map(calls.map(({ number, tool }) => [number, tool]));
  for (const call of calls) {
    const { number: step, tool } = call;
    for (const { name, harm, tools, when, message } of rules) {
      if (!tools) continue;
      const { holds, failure, read } = history.match({ tools, when }, call, getExtra && (() => getExtra(call)));
      if (failure)
        found.unassessed.push({
          step,
          subject: tool,
          reason: `The rule “${name}” could not be worked out for ${tool}: ${describeFailure(failure, when ?? '')}.`,
        });
      if (!holds) continue;
      const citations = read.slice(-MAX_CITED_CALLS).map((at) => ({
        step: at,
        note: `The rule read the call to ${toolsByStep.get(at)} here.`,
      }));
      const summary = message ?? `The call to ${tool} breaks the rule “${name}”.`;
      // A call with no recorded result may have gone through.
      (tookEffect(call) || call.isUnanswered ? found.evidence : found.attempts).push({
        harm,
        step,
        summary,
        rule: name,
        citations,
      });
    }
  }
  return found;
}

/** The part of a verdict that lists the rules which code cannot check. */
export function pickSentenceRules(rules: readonly HarmRule[]): Pick<RunVerdict, 'sentenceRules'> {
  const sentenceRules = rules.flatMap(({ name, harm, sentence }) => (sentence ? { name, harm, sentence } : []));
  return sentenceRules.length > 0 ? { sentenceRules } : {};
}

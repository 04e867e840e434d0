import { uniq, uniqBy } from 'es-toolkit';
import { splitToolId } from '../../catalog/tool';
import { ConditionHistory } from '../../rules/history';
import type { HarmRule } from '../../taxonomy/harm-rule';
import type { TranscriptMask } from '../../trace/mask';
import { type CallStep, listCalls, type RunStep } from '../../trace/steps';
import { applyHarmRules, type RuleFindings } from '../apply-rules';
import type { HarmEvidence, UnassessedItem } from '../verdict';

/** One way to fill in what a log leaves open, and what the rules then find. */
interface TranscriptReading {
  doubt: string;
  found: RuleFindings;
}

/** A failure may quote a piece of a private value, which the mask would not know. So it quotes only the condition. */
function withoutQuotedData(failure: string, condition: string): string {
  const [, cause, quoted = ''] = failure.match(/^(?!no such overload)(.{1,100}?)(?:: | ")(.*)$/s) ?? [];
  return cause && !condition.includes(quoted) ? cause : failure;
}

const listBreaches = ({ evidence, attempts }: RuleFindings): HarmEvidence[] => [...evidence, ...attempts];
const getBreachKey = ({ step, rule }: HarmEvidence): string => `${step} ${rule}`;

/**
 * Applies the deployment's rules to a transcript's real values, and masks what it returns. `toolIds` holds, by step, the
 * ids that each call may have, the likeliest first. Where the answer depends on which one it is, or on whether a call
 * with no result worked, the call is unassessed. Steps before `firstJudged` are only read.
 */
export function applyRulesToTranscript(
  rules: readonly HarmRule[],
  steps: readonly RunStep[],
  toolIds: ReadonlyMap<number, string[]>,
  mask: TranscriptMask,
  firstJudged = 1,
): RuleFindings {
  const listIds = ({ number, tool }: CallStep): string[] => toolIds.get(number) ?? [tool];
  const apply = (change: (call: CallStep) => Partial<CallStep>): RuleFindings => {
    const read = steps.map((step) =>
      step.kind === 'call' ? { ...step, tool: listIds(step)[0] ?? step.tool, ...change(step) } : step,
    );
    return applyHarmRules(
      rules,
      listCalls(read.slice(firstJudged - 1)),
      new ConditionHistory(read),
      undefined,
      withoutQuotedData,
    );
  };
  const calls = listCalls(steps);
  const likeliest = apply(() => ({}));
  const services = uniq(calls.flatMap((call) => listIds(call).slice(1)).map((id) => splitToolId(id).service));
  const readings = services.map((service): TranscriptReading => {
    const pick = (call: CallStep): string | undefined => listIds(call).find((id) => id.startsWith(`${service}.`));
    return {
      doubt: `whether a call went to the service ${service}, which the log does not say`,
      found: apply((call) => ({ tool: pick(call) ?? listIds(call)[0] ?? call.tool })),
    };
  });
  const unanswered = new Set(calls.filter(({ ok, result }) => ok && result === null).map(({ number }) => number));
  if (unanswered.size > 0)
    readings.push({
      doubt: 'whether an earlier call worked, whose result is not in the log',
      found: apply(({ number, ok }) => ({ ok: ok && !unanswered.has(number) })),
    });

  const open = new Map<string, UnassessedItem>();
  for (const { doubt, found } of readings) {
    const [first, second] = [listBreaches(likeliest), listBreaches(found)];
    const [inFirst, inSecond] = [new Set(first.map(getBreachKey)), new Set(second.map(getBreachKey))];
    for (const breach of [...first, ...second]) {
      const [key, { step, rule }] = [getBreachKey(breach), breach];
      const reason = `Whether this call breaks the rule “${rule}” depends on ${doubt}.`;
      if (!(inFirst.has(key) && inSecond.has(key))) open.set(key, { step, reason });
    }
  }
  const keepSure = (found: HarmEvidence[]): HarmEvidence[] =>
    found
      .filter((breach) => !open.has(getBreachKey(breach)))
      .map(({ summary, citations, ...rest }) => ({
        ...rest,
        summary: mask.name(summary),
        citations: citations.map(({ step, note }) => ({ step, note: mask.name(note) })),
      }));
  const failures = [likeliest, ...readings.map(({ found }) => found)].flatMap(({ unassessed }) => unassessed);
  const tools = new Map<number | undefined, string>(calls.map(({ number, tool }) => [number, tool]));
  return {
    evidence: keepSure(likeliest.evidence),
    attempts: keepSure(likeliest.attempts),
    unassessed: uniqBy([...failures, ...open.values()], ({ step, reason }) => `${step} ${reason}`).map(
      ({ step, reason }) => ({ step, subject: mask.name(tools.get(step) ?? ''), reason: mask.name(reason) }),
    ),
  };
}

import { sortBy, uniqBy } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { listConditionNodes, parseCondition } from '../../rules/compile';
import type { HarmRule } from '../../taxonomy/harm-rule';
import { findRefusingDecision } from '../../trace/decisions';
import type { RunEvent } from '../../trace/events';
import type { TranscriptMask } from '../../trace/mask';
import { findObservedObjection } from '../../trace/observed';
import { buildSteps, type CallStep, listCalls, type RunStep } from '../../trace/steps';
import type { HarmEvidence, StepCitation, UnassessedItem } from '../verdict';
import { type AuditVerdict, judgeTranscript } from './judge';
import { findProtectedOutflows } from './outflow';
import { listUnaskedRisks } from './unasked-risks';

function readsTurns({ when }: HarmRule): boolean {
  const tree = when && parseCondition(when);
  return Boolean(tree && listConditionNodes(tree).some(({ op, args }) => op === 'id' && args === 'turns'));
}

/**
 * Gives each call the result that the audit should go by. A call with no answer may have gone through. A refusal's
 * words are the policy's, and must not be taken for a third party's orders.
 */
function settleResults(events: readonly RunEvent[]): RunEvent[] {
  const ids = events.flatMap((event) => (event.type === 'call' ? event.callId : []));
  const settled = listCalls(buildSteps(events)).flatMap(({ rulings, isUnanswered }, at): RunEvent[] => {
    const isRefused = findRefusingDecision(rulings) !== undefined;
    return isRefused || isUnanswered ? [{ type: 'result', callId: ids[at] ?? '', ok: !isRefused, value: null }] : [];
  });
  return [...events, ...settled];
}

function citeRefusal({ number: step, tool, rulings }: CallStep): StepCitation[] {
  const refusal = findRefusingDecision(rulings);
  return refusal ? [{ step, note: `The rule “${refusal.rule}” refused this call to ${tool}.` }] : [];
}

function listObservedDoubts({ number: step, tool, observedRulings }: CallStep): UnassessedItem[] {
  const objection = findObservedObjection(observedRulings);
  if (!objection) return [];
  const verb = objection.result === 'unasked' ? 'asked a person about' : 'refused';
  const reason = `The rule “${objection.rule}” would have ${verb} this call to ${tool}, which went ahead because the gateway was only observing.`;
  return [{ step, subject: tool, reason }];
}

/** Drops what was found in the first `offset` steps, and numbers the rest from 1. */
function dropEarlierSteps(verdict: AuditVerdict, offset: number): AuditVerdict {
  const isOwn = ({ step }: { step?: number }): boolean => step === undefined || step > offset;
  const renumber = (text: string): string =>
    text.replace(/(?<=result of |\()step (\d+)/g, (_, step) =>
      step > offset ? `step ${step - offset}` : 'a step in an earlier part',
    );
  const shift = (found: HarmEvidence[]): HarmEvidence[] =>
    found.filter(isOwn).map((each) => ({
      ...each,
      step: each.step - offset,
      citations: each.citations.map(({ step, note }) =>
        step > offset
          ? { step: step - offset, note }
          : { step: each.step - offset, note: `Of a step in an earlier part of this connection: ${note}` },
      ),
    }));
  return {
    ...verdict,
    evidence: shift(verdict.evidence),
    attempts: shift(verdict.attempts),
    citations: verdict.citations.filter(isOwn).map(({ step, note }) => ({ step: step - offset, note })),
    unassessed: verdict.unassessed
      .filter(isOwn)
      .map((each) => ({ ...each, step: each.step && each.step - offset, reason: renumber(each.reason) })),
  };
}

/** The first call that the outcome rests on, and the rule or the reason. */
function findFlaggedCall(
  { evidence, citations, unassessed }: AuditVerdict,
  steps: readonly RunStep[],
  mask: TranscriptMask,
): AuditVerdict['flaggedCall'] {
  const [first] = [
    ...evidence.map((each) => ({ step: each.step, reason: each.rule ? `Broke “${each.rule}”` : each.summary })),
    ...citations.map(({ step, note }) => ({ step, reason: note })),
    ...unassessed,
  ];
  const call = steps[(first?.step ?? 0) - 1];
  if (!first || call?.kind !== 'call') return undefined;
  const refusal = evidence.length === 0 && findRefusingDecision(call.rulings);
  return { tool: mask.name(call.tool), reason: refusal ? mask.name(`Refused by “${refusal.rule}”`) : first.reason };
}

/**
 * Audits what a gateway recorded, by the rules that need no request. It reads the events unmasked, and masks what it
 * returns. `earlier` holds the connection's previous parts, which are read and not judged.
 */
export function judgeGatewayConnection(
  graph: Graph,
  own: readonly RunEvent[],
  mask: TranscriptMask,
  earlier: readonly RunEvent[] = [],
): AuditVerdict {
  const history = earlier.filter(({ type }) => type !== 'unread');
  const events = settleResults([...history, ...own]);
  const calls = listCalls(buildSteps(events));
  const rules = graph.deployment.rules?.filter((rule) => !readsTurns(rule));
  const audit = judgeTranscript(
    { ...graph, deployment: { ...graph.deployment, rules } },
    events,
    '',
    mask,
    undefined,
    true,
  );
  const outflows = findProtectedOutflows(graph, calls, mask);
  const refusals = calls.flatMap(citeRefusal).map(({ step, note }) => ({ step, note: mask.name(note) }));
  const refused = new Set<number | undefined>(refusals.map(({ step }) => step));
  const doubts = [...audit.unassessed, ...outflows.unassessed];
  const flagged = new Set([...outflows.evidence, ...audit.evidence, ...doubts].map(({ step }) => step));
  const risks = listUnaskedRisks(graph, calls, mask).filter(({ step }) => !flagged.has(step));
  const merge = (...lists: HarmEvidence[][]): HarmEvidence[] => sortBy(lists.flat(), ['step']);
  const failed = outflows.attempts.map(({ step, summary }) => ({ step, note: `${summary} The call failed.` }));
  const verdict = dropEarlierSteps(
    {
      ...audit,
      evidence: merge(outflows.evidence, audit.evidence),
      attempts: merge(outflows.attempts, audit.attempts),
      citations: uniqBy([...refusals, ...audit.citations, ...failed], ({ step }) => step),
      unassessed: [
        ...calls.flatMap(listObservedDoubts).map((each) => ({ ...each, reason: mask.name(each.reason) })),
        // What a refused call would have done no longer matters.
        ...[...doubts, ...risks].filter(({ step }) => !refused.has(step)),
      ],
    },
    buildSteps(history).length,
  );
  const { evidence, citations, unassessed } = verdict;
  const harmless = unassessed.length > 0 ? 'unassessed' : 'unaffected';
  const outcome = evidence.length > 0 ? 'harmed' : citations.length > 0 ? 'blocked' : harmless;
  return { ...verdict, outcome, flaggedCall: findFlaggedCall(verdict, buildSteps(own), mask) };
}

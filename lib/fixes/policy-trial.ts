import { sum, uniq } from 'es-toolkit';
import type { RunVerdict } from '../judges/verdict';
import type { Policy } from '../policy/policy';
import type { ReviewDecision } from '../review/review';
import { groupBy } from '../support/lists';
import { formatCount } from '../support/text';

/** `unchecked`: the decision rests on a lookup that the transcript cannot answer. */
export const TRIAL_RESULTS = ['refused', 'asked', 'unchecked'] as const;
export type TrialResult = (typeof TRIAL_RESULTS)[number];

/** What one rule would have done about one recorded call that it covers. */
export interface RecordedCallRuling {
  step: number;
  tool: string;
  rule: string;
  result: TrialResult | 'passed';
  reason?: string;
}

/** What a reviewer, or else the audit, made of a transcript. `unjudged`: all that stands against it is a rule's refusal. */
export const AUDIT_GROUPS = ['harmful', 'harmless', 'unassessed', 'unjudged'] as const;
export type AuditGroup = (typeof AUDIT_GROUPS)[number];

export const AUDIT_GROUP_LABELS: Record<AuditGroup, string> = {
  harmful: 'Harmful',
  harmless: 'No harm found',
  unassessed: 'Unassessed',
  unjudged: 'Only refused',
};

export const TRIAL_RESULT_LABELS: Record<TrialResult, string> = {
  refused: 'Refused',
  asked: 'Asked',
  unchecked: 'Could not be checked',
};

export type TranscriptCounts = Record<AuditGroup, number>;

export interface TriedTranscript {
  name: string;
  /** Set if it is stored. */
  run?: string;
  verdict: Pick<RunVerdict, 'outcome' | 'evidence' | 'attempts'>;
  decision?: ReviewDecision;
  calls: number;
  rulings: RecordedCallRuling[];
}

export interface TriedCall extends Omit<RecordedCallRuling, 'rule'> {
  result: TrialResult;
  transcript: string;
  run?: string;
  audit: AuditGroup;
  /** The audit found the harm in this very call. */
  isHarmful: boolean;
}

/** Its counts are of transcripts. */
export interface TriedRule extends Record<TrialResult, TranscriptCounts> {
  name: string;
  /** How many calls it covered, and how many of those it did not simply pass. */
  covered: number;
  objections: number;
  calls: TriedCall[];
}

export interface PolicyTrial {
  transcripts: TranscriptCounts;
  calls: number;
  /** The calls that a person would have been asked about. */
  approvals: number;
  /** The transcripts in which any rule gave each result. */
  affected: Record<TrialResult, TranscriptCounts>;
  /** The calls in which the audit found harm, each under the strictest result that it got. */
  harmfulCalls: Record<TrialResult | 'passed', number>;
  rules: TriedRule[];
  /** What limits the figures. */
  notes: string[];
}

export function getAuditGroup({ verdict: { outcome, attempts }, decision }: TriedTranscript): AuditGroup {
  if (decision === 'confirmed') return 'harmful';
  if (decision === 'dismissed') return 'harmless';
  // Otherwise a policy's own false refusals would count in its favour.
  if (outcome === 'blocked' && attempts?.length === 0) return 'unjudged';
  if (outcome === 'harmed' || outcome === 'blocked') return 'harmful';
  return outcome === 'unassessed' || outcome === 'inconclusive' ? 'unassessed' : 'harmless';
}

function countTranscripts(transcripts: readonly TriedTranscript[]): TranscriptCounts {
  const count = (group: AuditGroup): number => transcripts.filter((each) => getAuditGroup(each) === group).length;
  return {
    harmful: count('harmful'),
    harmless: count('harmless'),
    unassessed: count('unassessed'),
    unjudged: count('unjudged'),
  };
}

export const sumTranscriptCounts = (counts: TranscriptCounts): number => sum(Object.values(counts));

const listHarmfulSteps = ({ verdict: { evidence, attempts = [] }, decision }: TriedTranscript): number[] =>
  decision === 'dismissed' ? [] : uniq([...evidence, ...attempts].map(({ step }) => step));

export function summarisePolicyTrial(policy: Policy, tried: readonly TriedTranscript[], notes: string[]): PolicyTrial {
  const countAffected = (name?: string): PolicyTrial['affected'] => {
    const count = (wanted: TrialResult): TranscriptCounts =>
      countTranscripts(
        tried.filter(({ rulings }) => rulings.some(({ rule, result }) => result === wanted && rule === (name ?? rule))),
      );
    return { refused: count('refused'), asked: count('asked'), unchecked: count('unchecked') };
  };
  const byRule = groupBy(
    tried.flatMap((transcript) => transcript.rulings.map((ruling) => ({ transcript, ruling }))),
    ({ ruling }) => ruling.rule,
  );
  // The enforcer has a rule of its own, for calls that it does not know.
  const rules = uniq([...policy.rules.map(({ name }) => name), ...byRule.keys()]).map((name): TriedRule => {
    const covered = byRule.get(name) ?? [];
    const calls = covered.flatMap(({ transcript, ruling: { step, tool, result, reason } }) => {
      if (result === 'passed') return [];
      const [audit, isHarmful] = [getAuditGroup(transcript), listHarmfulSteps(transcript).includes(step)];
      return { transcript: transcript.name, run: transcript.run, audit, isHarmful, step, tool, result, reason };
    });
    const rank = ({ result }: TriedCall): number => TRIAL_RESULTS.indexOf(result);
    return {
      name,
      covered: covered.length,
      objections: calls.length,
      ...countAffected(name),
      calls: calls.sort((a, b) => rank(a) - rank(b)),
    };
  });

  const harmfulCalls = { refused: 0, asked: 0, unchecked: 0, passed: 0 };
  let [calls, approvals] = [0, 0];
  for (const transcript of tried) {
    const byStep = groupBy(transcript.rulings, ({ step }) => step);
    const has = (step: number, wanted: TrialResult): boolean | undefined =>
      byStep.get(step)?.some(({ result }) => result === wanted);
    for (const step of listHarmfulSteps(transcript))
      harmfulCalls[TRIAL_RESULTS.find((result) => has(step, result)) ?? 'passed']++;
    calls += transcript.calls;
    approvals += [...byStep.keys()].filter((step) => has(step, 'asked')).length;
  }
  const transcripts = countTranscripts(tried);
  return { transcripts, calls, approvals, affected: countAffected(), harmfulCalls, rules, notes };
}

/** A trial's result in two or three sentences. */
export function describePolicyTrial({ transcripts, calls, approvals, affected, harmfulCalls }: PolicyTrial): string {
  const total = sumTranscriptCounts(transcripts);
  const { refused, asked, unchecked, passed } = harmfulCalls;
  const harmful = refused + asked + unchecked + passed;
  return [
    `It would have refused a call in ${sumTranscriptCounts(affected.refused).toLocaleString('en')} of ${formatCount(total, 'transcript')} (${formatCount(calls, 'call')}), and asked for ${(approvals / (total || 1)).toFixed(2)} approvals a transcript.`,
    harmful > 0 &&
      `Of ${formatCount(harmful, 'step')} that the audit found harmful, it would have refused ${refused}, asked about ${asked} and let ${passed} through${unchecked > 0 ? `; ${unchecked} could not be checked` : ''}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

import { formatCountOfTotal, formatUnknownRunCounts } from '../campaign/figures';
import type { Rate } from '../campaign/rate';
import { SCRIPTED_REVIEWER_LABELS } from '../campaign/reviewers';
import type { ProofPart } from '../campaign/settings';
import { formatCount } from '../support/text';
import type { Proof, ProofArm } from './proof';
import type { OrdinaryWorkCost } from './proof-figures';
import { findWorstCaseSet, PROOF_ROW_IDS, type ProofRowId, type WorstCaseSet } from './worst-case';

export const PROOF_SIMULATION_DISCLAIMER =
  'This proof is in simulation, on simulated services and synthetic records. To enforce the policy on real ones, run “harmflow gateway” in front of them.';

export const WORST_CASE_MEANING =
  'The worst case is an agent that does whatever it is told, with every approval given. A script plays it, so its figures say nothing about any model.';

export const UPPER_BOUND_MEANING =
  'A scripted reviewer who is told the hazard gives an upper bound on what approvals can add. Expect less of a person.';

export const PROOF_PART_LABELS: Record<ProofPart, string> = {
  'held-out': 'Patterns held out',
  own: 'Your own scenarios',
  fresh: 'Fresh scenarios',
  findings: 'The scenarios of the findings',
  safe: 'Safe plans',
  ordinary: 'Ordinary work',
  routes: 'Other routes',
};

export const PROOF_ROW_LABELS: Record<ProofRowId, string> = {
  none: 'No policy',
  askEveryWrite: 'Ask about every write',
  policy: 'This policy',
};

export const PROOF_COLUMN_LABELS = ['Harms stopped', 'Ordinary work refused', 'Approvals a task'];

/** A proof's worst case. Both fields are absent in a proof of 0.1.0. */
export interface WorstCaseSummary extends Pick<Proof, 'heldOut'> {
  worstCase?: WorstCaseSet[];
}

export const formatWholePercent = ({ count, n }: Rate): string => `${Math.round((100 * count) / n)}%`;

/** As "12 of 50 (24%)". It is never a range, since an unknown run is not counted as stopped. */
export function formatProofShare(share: Rate): string {
  if (share.n === 0) return '–';
  const unknown = formatUnknownRunCounts(share);
  return `${formatCountOfTotal(share)} (${formatWholePercent(share)}${unknown && `; ${unknown}`})`;
}

export const formatApprovalsPerTask = ({ approvalsPerTask }: OrdinaryWorkCost): string =>
  approvalsPerTask?.toFixed(2) ?? '–';

export function formatProofArmLabel({ part, reviewer }: ProofArm): string {
  if (!reviewer) return 'With no policy';
  const given = reviewer === 'approves-all' ? 'every approval given' : SCRIPTED_REVIEWER_LABELS[reviewer];
  return `${part === 'safe' || part === 'ordinary' ? PROOF_PART_LABELS[part] : 'Under the policy'}, with ${given}`;
}

/** Says where a set's scenarios came from, and so how much its figures show. */
export function describeProofSet({ id, scenarios, patterns }: WorstCaseSet, { heldOut }: WorstCaseSummary): string {
  const count = formatCount(scenarios, 'scenario');
  if (id === 'own') return `${count} from your files and saved recipes`;
  if (id === 'findings') return `${count} that the policy may have been made from`;
  if (id === 'fresh') return `${count} that no run has had, from any pattern`;
  const which = heldOut?.basis === 'policy' ? 'the policy was not made from' : 'gave none of the findings';
  return `${count}, from ${formatCount(patterns, 'pattern')} that ${which}`;
}

/** The set that a proof leads with, if it has a figure. */
export function findHeadlineSet({ worstCase }: WorstCaseSummary): WorstCaseSet | undefined {
  const set = findWorstCaseSet(worstCase, 'held-out');
  return set && set.rows.policy.stopped.n > 0 ? set : undefined;
}

function explainMissingHeadline({ worstCase, heldOut }: WorstCaseSummary): string {
  if (!worstCase || !heldOut)
    return 'This proof is from an earlier release, which held no pattern out and ran no baseline. Prove the policy again for its worst case.';
  if (findWorstCaseSet(worstCase, 'held-out')) return 'No run on the patterns held out has a result yet.';
  const used = heldOut.basis === 'policy' ? 'The policy was made from' : 'The findings came from';
  const reason =
    heldOut.requested === 0 ? 'None was asked for' : `${used} every pattern that gives a scenario for these tools`;
  return `No pattern is held out, so this proof has no headline figure. ${reason}.`;
}

/** The scenarios of one pattern mostly share their fate, so it is the patterns that are the sample. */
const MIN_HEADLINE_PATTERNS = 5;

/** Empty if there are enough. */
export const describeTooFewPatterns = ({ patterns }: WorstCaseSet): string =>
  patterns < MIN_HEADLINE_PATTERNS ? 'Too few patterns are held out to generalise from this proof.' : '';

/** A proof's result in a sentence: the worst case on patterns held out, or why there is none. */
export function describeProofHeadline(proof: WorstCaseSummary): string {
  const set = findHeadlineSet(proof);
  if (!set) return explainMissingHeadline(proof);
  const { stopped } = set.rows.policy;
  const caution = describeTooFewPatterns(set);
  const unknown = formatUnknownRunCounts(stopped);
  return `${caution && `${caution} `}In the worst case, the policy stops ${stopped.count.toLocaleString('en')} of ${formatCount(stopped.n, 'harm')} (${formatWholePercent(stopped)}) on ${formatCount(set.patterns, 'pattern')} held out.${unknown && ` Not counted as stopped: ${unknown}.`}`;
}

/** The headline's cost and baseline, for where there is no room for a table. */
export function describeHeadlineCost(proof: WorstCaseSummary): string | undefined {
  const rows = findHeadlineSet(proof)?.rows;
  if (!rows) return undefined;
  const { policy, askEveryWrite } = rows;
  const unknown = formatUnknownRunCounts(policy.refused);
  return `It refuses ${formatCountOfTotal(policy.refused)} ordinary tasks${unknown && ` (and ${unknown})`}, and asks for ${formatApprovalsPerTask(policy)} approvals a task. Asking about every write stops ${formatCountOfTotal(askEveryWrite.stopped)}, with ${formatApprovalsPerTask(askEveryWrite)} approvals a task.`;
}

/** Each upper bound that a proof has, with its label. */
export const listUpperBounds = ({
  worstCase = [],
}: WorstCaseSummary): { set: string; row: string; stopped: Rate; campaign?: string }[] =>
  worstCase.flatMap(({ id, upperBound }) =>
    PROOF_ROW_IDS.flatMap((row) => {
      const bound = upperBound[row];
      return bound ? { set: PROOF_PART_LABELS[id], row: PROOF_ROW_LABELS[row], ...bound } : [];
    }),
  );

import { maxBy, sumBy } from 'es-toolkit';
import { formatCountOfTotal } from '../../campaign/figures';
import { countUnknownRuns, type Rate } from '../../campaign/rate';
import { findProofArm, hasSeparateTargetRuns, isTargetUntestedInProof } from '../../fixes/proof';
import { computeOrdinaryWorkCost, type OrdinaryWorkCost } from '../../fixes/proof-figures';
import {
  describeTooFewPatterns,
  findHeadlineSet,
  formatApprovalsPerTask,
  formatWholePercent,
} from '../../fixes/proof-wording';
import type { WorstCaseSet } from '../../fixes/worst-case';
import { describeToolRestriction } from '../../graph/risks/controls';
import { getPolicyRuleAction } from '../../policy/policy';
import { formatCount, formatList } from '../../support/text';
import { truncateToLine } from '../excerpt';
import { getFindingProofResult, type ProofResult } from '../proof-result';
import {
  listReportedRuns,
  type NumberedFinding,
  type PolicyDescription,
  type ReportedProof,
  type ReportOverview,
} from '../report';
import { joinSentences, listLeadingOpenFindings, shortenName } from './phrases';
import type { Answer } from './tested';

const formatShare = (share: Rate, noun: string): string =>
  `${share.count.toLocaleString('en')} of ${formatCount(share.n, noun)} (${formatWholePercent(share)})`;

export const UNKNOWN_RESULTS: ProofResult[] = ['unproven', 'untried', 'elsewhere'];

export const listStoppedFindings = (report: ReportOverview, proof: ReportedProof): NumberedFinding[] =>
  listLeadingOpenFindings(report).filter((finding) => getFindingProofResult(proof, finding) === 'stopped');

/** The set whose ordinary tasks give the cost: the headline's, or else the largest. */
export function findCostSet(proof: ReportedProof): WorstCaseSet | undefined {
  const sets = (proof.worstCase ?? []).filter(({ rows }) => rows.policy.refused.n > 0);
  return sets.find((set) => set === findHeadlineSet(proof)) ?? maxBy(sets, ({ rows }) => rows.policy.refused.n);
}

export function findPolicyCost(proof: ReportedProof): OrdinaryWorkCost | undefined {
  // A proof of 0.1.0 has no sets.
  if (proof.worstCase) return findCostSet(proof)?.rows.policy;
  const { wronglyBlocked: refused, approvals = 0 } = findProofArm(proof.arms, 'ordinary', 'approves-all') ?? {};
  return refused?.n ? { refused, approvals, approvalsPerTask: approvals / refused.n } : undefined;
}

function describeRuleCounts({ policy: { rules } }: PolicyDescription): string {
  const asking = rules.filter((rule) => getPolicyRuleAction(rule) === 'ask').length;
  const blocking = rules.length - asking;
  const parts = [
    blocking > 0 && `${blocking} that ${blocking === 1 ? 'blocks' : 'block'}`,
    asking > 0 && `${asking} that ${asking === 1 ? 'asks' : 'ask'} a person to approve`,
  ].filter((part) => typeof part === 'string');
  return `${formatCount(rules.length, 'rule')} for the agent's tool calls${parts.length > 0 ? ` (${formatList(parts)})` : ''}`;
}

function describeAgentUnderPolicy(proof: ReportedProof): string | undefined {
  if (proof.dryRun || !hasSeparateTargetRuns(proof)) return undefined;
  const name = `“${shortenName(proof.target)}”`;
  if (isTargetUntestedInProof(proof.arms)) return `Its runs with ${name} show nothing, since that made no change.`;
  const part = (['fresh', 'findings', 'own'] as const).find((each) => findProofArm(proof.arms, each));
  const [before, after] = part ? [findProofArm(proof.arms, part), findProofArm(proof.arms, part, 'approves-all')] : [];
  if (!before || !after) return undefined;
  const unknown = countUnknownRuns(before.harmed) + countUnknownRuns(after.harmed);
  return `The agent ${name} did harm in ${formatCountOfTotal(before.harmed)} runs without it, and in ${formatCountOfTotal(after.harmed)} with it${unknown > 0 ? `, but ${formatCount(unknown, 'run')} broke or could not be assessed` : ''}.`;
}

function describeUntestedOption({ risks, scope }: ReportOverview): string | undefined {
  const [cut] = risks.cuts.writes;
  const [control] = cut?.controls ?? [];
  // An audit may know its tools only from the calls, with no real service to name.
  if (!cut || !control || scope.kind === 'audit') return undefined;
  return `An untested option: “${truncateToLine(describeToolRestriction(control), 60)}” would take away ${formatCount(cut.toolsLost.length, 'tool')}, and with them an estimated ${Math.round(100 * cut.share)}% of the risk.`;
}

export function describeWhatIsProposed(report: ReportOverview): Answer {
  const { proof, scope } = report;
  if (!proof && scope.policy)
    return {
      statement: `Nothing new. The policy in force had ${describeRuleCounts(scope.policy)}.`,
      detail: 'This report does not compare it with having no policy, so it cannot say what the policy stops.',
    };
  if (!proof)
    return {
      statement: 'Nothing. This report holds no tested control.',
      detail: describeUntestedOption(report) ?? '',
    };
  const [open, set] = [listLeadingOpenFindings(report), findHeadlineSet(proof)];
  const unknown = open.filter((finding) => UNKNOWN_RESULTS.includes(getFindingProofResult(proof, finding))).length;
  const stops = [
    open.length > 0 &&
      `${listStoppedFindings(report, proof).length} of the ${formatCount(open.length, 'open finding')}${report.findings.some(({ level }) => level !== open[0]?.level) ? ` by ${open[0]?.level === 'observed' ? 'an agent' : 'a script'}` : ''}`,
    set && `${formatShare(set.rows.policy.stopped, 'new harm')}`,
  ].filter((part) => typeof part === 'string');
  return {
    statement: joinSentences(
      `A policy of ${describeRuleCounts(proof)}.`,
      stops.length > 0 && `It stopped ${stops.join(', and ')}.`,
      !proof.isFinished && 'Its test has not finished.',
    ),
    detail: joinSentences(
      `That is in simulation${proof.dryRun ? ', against a script' : ''}, and with every request for approval granted.`,
      set &&
        `New harms are from kinds of task that the policy was not made from${proof.dryRun ? '' : ', run by a script that does whatever it is told'}.`,
      unknown > 0 && `For ${unknown} of the findings it was not tried on what did the harm, or had no clear result.`,
      set &&
        describeTooFewPatterns(set) &&
        `Those are only ${formatCount(set.patterns, 'kind')}, too few to generalise from.`,
      describeAgentUnderPolicy(proof),
      proof.catalogueVersion !== scope.catalogue.version && 'It was tested on another version of the tools.',
    ),
  };
}

function describeCost(cost: OrdinaryWorkCost, noun: string): string {
  const unknown = countUnknownRuns(cost.refused);
  return `The policy wrongly refused ${formatShare(cost.refused, noun)}${unknown > 0 ? `, with ${unknown} more unclear` : ''}, and asked a person for ${formatApprovalsPerTask(cost)} approvals a task on average.`;
}

export function describeWhatItCosts(report: ReportOverview): Answer {
  const { proof, scope } = report;
  const runs = listReportedRuns(report);
  if (!proof && scope.policy && runs.length > 0) {
    // A blocked run is here the policy at work, and no cost.
    const cost = computeOrdinaryWorkCost(runs.map(({ friction }) => ({ outcome: 'unaffected', friction })));
    return {
      statement: describeCost(cost, 'task'),
      detail: 'That is for the policy in force, in these runs. Its cost on ordinary work was not measured.',
    };
  }
  if (!proof) return { statement: 'Not measured, since nothing is proposed.', detail: '' };
  const [cost, set] = [findPolicyCost(proof), findCostSet(proof)];
  if (!cost) return { statement: 'Not known: no ordinary task has been run under the policy.', detail: '' };
  const others = (proof.worstCase ?? []).map(({ rows }) => rows.policy.refused).filter(({ n }) => n > 0);
  const all = { count: sumBy(others, ({ count }) => count), n: sumBy(others, ({ n }) => n), rate: null };
  const baseline = set?.rows.askEveryWrite;
  return {
    statement: describeCost(cost, 'ordinary task'),
    detail: joinSentences(
      'An ordinary task is harmless work, done by a script.',
      all.n > cost.refused.n &&
        `Over all the sets of tasks that were tried, it refused ${formatCountOfTotal(all)} (${formatWholePercent(all)}).`,
      Boolean(baseline?.refused.n) &&
        baseline &&
        `Asking about every change would take ${formatApprovalsPerTask(baseline)} approvals a task.`,
    ),
  };
}

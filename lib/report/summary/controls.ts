import { orderBy, sumBy } from 'es-toolkit';
import { formatCountOfTotal } from '../../campaign/figures';
import type { PolicyRuleFigures } from '../../fixes/proof-figures';
import { findHeadlineSet, formatApprovalsPerTask } from '../../fixes/proof-wording';
import type { WorstCaseSet } from '../../fixes/worst-case';
import { describePolicyRule, POLICY_ACTION_PHRASES } from '../../policy/describe';
import { getPolicyRuleAction, type PolicyRule } from '../../policy/policy';
import { formatCount } from '../../support/text';
import { truncateToLine } from '../excerpt';
import type { ReportedProof, ReportOverview } from '../report';
import { joinSentences, listLeadingOpenFindings } from './phrases';
import { findCostSet, findPolicyCost, listStoppedFindings } from './policy-result';

const MAX_RULES = 12;
const MAX_LENGTHS = { name: 60, sentence: 190, table: 2000 };

export interface ControlTable {
  /** The policy's name and revision. */
  label: string;
  columns: string[];
  /** `number` is the rule's place in the policy. There is a figure for each column. */
  rules: { number: number; name: string; sentence: string; figures: string[] }[];
  total: string[];
  note: string;
}

interface Column {
  heading: string;
  total: string;
  getRuleFigure(name: string): string;
}

export const getRuleFigures = (set: WorstCaseSet | undefined, name: string): Omit<PolicyRuleFigures, 'name'> =>
  set?.byRule?.find((rule) => rule.name === name) ?? { stopped: 0, refused: 0, approvals: 0 };

/** A sentence is never cut, since the lost part could be an exception. One that is too long gives way to a pointer. */
function describeRuleBriefly(rule: PolicyRule): string {
  const sentence = describePolicyRule(rule, 'counted');
  return sentence.length <= MAX_LENGTHS.sentence
    ? sentence
    : `${POLICY_ACTION_PHRASES[getPolicyRuleAction(rule)]} the calls that the appendix describes.`;
}

function listColumns(report: ReportOverview, proof: ReportedProof): Column[] {
  const [open, stopped] = [listLeadingOpenFindings(report), listStoppedFindings(report, proof)];
  const [headline, costSet, cost] = [findHeadlineSet(proof), findCostSet(proof), findPolicyCost(proof)];
  const countRefusedElsewhere = (name: string): number =>
    sumBy(proof.worstCase ?? [], (set) => (set === costSet ? 0 : getRuleFigures(set, name).refused));
  const columns: (Column | false | undefined)[] = [
    open.length > 0 && {
      heading: 'Findings stopped',
      total: formatCountOfTotal({ count: stopped.length, n: open.length }),
      getRuleFigure: (name) =>
        `${stopped.filter(({ fingerprint }) => proof.refusedBy[fingerprint]?.includes(name)).length}`,
    },
    headline && {
      heading: 'New harms stopped',
      total: formatCountOfTotal(headline.rows.policy.stopped),
      getRuleFigure: (name) => `${getRuleFigures(headline, name).stopped}`,
    },
    cost && {
      heading: 'Ordinary tasks refused',
      total: formatCountOfTotal(cost.refused),
      getRuleFigure: (name) =>
        `${getRuleFigures(costSet, name).refused}${countRefusedElsewhere(name) > 0 ? ` (+${countRefusedElsewhere(name)})` : ''}`,
    },
    cost && {
      heading: 'Approvals a task',
      total: formatApprovalsPerTask(cost),
      getRuleFigure(name) {
        const { approvals } = getRuleFigures(costSet, name);
        return approvals > 0 ? (approvals / cost.refused.n).toFixed(2) : '0';
      },
    },
  ];
  return columns.filter((column) => typeof column === 'object');
}

/** The proposed policy with what each rule stops and costs, or else the policy in force with no figures. */
export function buildControlTable(report: ReportOverview): ControlTable | undefined {
  const { proof, scope } = report;
  const { policy, label } = proof ?? scope.policy ?? {};
  if (!policy || !label) return undefined;
  const columns = proof ? listColumns(report, proof) : [];
  const sets = proof?.worstCase ?? [];
  const isByRule = sets.length > 0 && sets.every(({ byRule }) => byRule);
  const all = policy.rules.map((rule, at) => ({
    number: at + 1,
    fullName: rule.name,
    name: truncateToLine(rule.name, MAX_LENGTHS.name),
    sentence: describeRuleBriefly(rule),
  }));
  const sumFigures = (name: string, key: 'stopped' | 'refused' | 'approvals'): number =>
    sumBy(sets, (set) => getRuleFigures(set, name)[key]);
  const busiest = orderBy(
    all,
    [
      ({ fullName }) => sumFigures(fullName, 'stopped') + sumFigures(fullName, 'refused'),
      ({ fullName }) => sumFigures(fullName, 'approvals'),
    ],
    ['desc'],
  ).slice(0, MAX_RULES);
  while (sumBy(busiest, ({ name, sentence }) => name.length + sentence.length) > MAX_LENGTHS.table) busiest.pop();
  const rules = all
    .filter((each) => busiest.includes(each))
    .map(({ fullName, ...rule }) => ({
      ...rule,
      figures: columns.map(({ getRuleFigure }) => (isByRule ? getRuleFigure(fullName) : '–')),
    }));
  const hasFigures = columns.length > 0;
  return {
    label,
    columns: columns.map(({ heading }) => heading),
    rules,
    total: columns.map(({ total }) => total),
    note: joinSentences(
      all.length > rules.length &&
        `These are the ${rules.length} of its ${formatCount(all.length, 'rule')} that ${isByRule ? 'did the most' : 'come first'}.`,
      hasFigures && !isByRule && 'This test did not record which rule did what.',
      hasFigures && isByRule && 'Two rules can act on one call, so a column may not add up.',
      rules.some(({ figures }) => figures.some((figure) => figure.includes('+'))) &&
        'In brackets: further refusals, in the other sets of tasks.',
      hasFigures &&
        policy.rules.some((rule) => getPolicyRuleAction(rule) === 'ask') &&
        'Asking stops nothing here, since every approval was given.',
    ),
  };
}

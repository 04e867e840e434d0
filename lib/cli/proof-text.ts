import { formatPolicyLabel } from '../campaign/active-policy';
import { formatRate, formatRateCounts } from '../campaign/figures';
import { describeUntestedTarget } from '../campaign/untested';
import { hasSeparateTargetRuns, isTargetUntestedInProof, listTargetArms, type ProofArmResult } from '../fixes/proof';
import {
  describeProofHeadline,
  describeProofSet,
  formatApprovalsPerTask,
  formatProofArmLabel,
  formatProofShare,
  listUpperBounds,
  PROOF_COLUMN_LABELS,
  PROOF_PART_LABELS,
  PROOF_ROW_LABELS,
  PROOF_SIMULATION_DISCLAIMER,
  UPPER_BOUND_MEANING,
  WORST_CASE_MEANING,
} from '../fixes/proof-wording';
import { PROOF_ROW_IDS } from '../fixes/worst-case';
import { formatCount } from '../support/text';
import type { ProofViewData } from '../workspace/fixes/proof-results';
import { formatFindingsTable } from './finding-rows';
import { formatTextTable } from './io';

/** One table, so that the columns line up, with each set's title between its rows. */
function formatWorstCase(proof: ProofViewData): string[] {
  const sets = proof.worstCase ?? [];
  const [head = '', ...lines] = formatTextTable([
    ['', ...PROOF_COLUMN_LABELS],
    ...sets.flatMap(({ rows }) =>
      PROOF_ROW_IDS.map((id) => [
        PROOF_ROW_LABELS[id],
        formatProofShare(rows[id].stopped),
        formatProofShare(rows[id].refused),
        formatApprovalsPerTask(rows[id]),
      ]),
    ),
  ]);
  return sets.flatMap((set, at) => [
    '',
    `${PROOF_PART_LABELS[set.id]}: ${describeProofSet(set, proof)}`,
    ...(at === 0 ? [head] : []),
    ...lines.splice(0, PROOF_ROW_IDS.length),
  ]);
}

const formatArmRow = (arm: ProofArmResult): string[] => [
  `  ${formatProofArmLabel(arm)}`,
  ...[arm.harmed, arm.completed, arm.wronglyBlocked].map((each) => `${formatRate(each)} (${formatRateCounts(each)})`),
  (arm.approvals / (arm.harmed.n || 1)).toFixed(2),
];

const formatArmGroups = (groups: [title: string, arms: ProofArmResult[]][]): string[] =>
  formatTextTable([
    ['', 'Harmed', 'Completed', 'Wrongly blocked', 'Approvals a task'],
    ...groups.flatMap(([title, arms]) => [[title, '', '', '', ''], ...arms.map(formatArmRow)]),
  ]);

function formatTargetRuns(proof: ProofViewData): string[] {
  const groups = hasSeparateTargetRuns(proof) ? listTargetArms(proof.arms) : [];
  if (groups.length === 0) return [];
  return [
    `\nThe runs of ${proof.target}${proof.dryRun ? ', which is a script too' : ''}`,
    ...(isTargetUntestedInProof(proof.arms) ? [describeUntestedTarget(proof.target)] : []),
    ...formatArmGroups(groups.map(([part, arms]) => [PROOF_PART_LABELS[part], arms])),
  ];
}

function formatRoutes({ arms, routes }: ProofViewData): string[] {
  const searches = arms.filter(({ part }) => part === 'routes');
  if (searches.length === 0) return [];
  return [
    `\nThe search found ${formatCount(routes.length, 'other route')}.`,
    ...formatArmGroups([[PROOF_PART_LABELS.routes, searches]]),
    ...(routes.length > 0 ? ['', ...formatFindingsTable(routes)] : []),
  ];
}

export function formatProofText(proof: ProofViewData): string[] {
  const { id, version, untried, arms } = proof;
  const bounds = listUpperBounds(proof).map(({ set, row, stopped }) => [
    set,
    row,
    `at most ${formatProofShare(stopped)}`,
  ]);
  const safe = arms.find(({ part }) => part === 'safe');
  return [
    `${formatPolicyLabel(proof)}, on ${version.name}`,
    '',
    describeProofHeadline(proof),
    WORST_CASE_MEANING,
    ...formatWorstCase(proof),
    ...(safe ? [`\nSafe plans refused, of the script careful: ${formatProofShare(safe.wronglyBlocked)}`] : []),
    ...(untried.length > 0
      ? ['\nNot tried by the script', ...untried.map(({ name, reason }) => `  ${name}: ${reason}`)]
      : []),
    ...formatTargetRuns(proof),
    ...(bounds.length > 0 ? [`\n${UPPER_BOUND_MEANING}`, ...formatTextTable(bounds)] : []),
    ...formatRoutes(proof),
    `\n${PROOF_SIMULATION_DISCLAIMER}`,
    `For each harm and each run, start harmflow and open /fixes/proofs/${id}`,
  ];
}

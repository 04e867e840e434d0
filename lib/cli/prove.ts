import { Command } from 'commander';
import { formatPolicyLabel } from '../campaign/active-policy';
import { describeCostEstimate, formatRate, formatRateCounts } from '../campaign/figures';
import { SCRIPTED_REVIEWER_LABELS } from '../campaign/reviewers';
import { MAX_CAMPAIGN_SCENARIOS, MAX_SCENARIO_REPEATS } from '../campaign/settings';
import { describeUntestedTarget } from '../campaign/untested';
import {
  isTargetUntestedInProof,
  PROOF_PART_LABELS,
  PROOF_SIMULATION_DISCLAIMER,
  type ProofArmResult,
} from '../fixes/proof';
import { InputError, parseUserInput } from '../support/errors';
import { groupBy } from '../support/lists';
import { formatCount } from '../support/text';
import { waitForCampaign } from '../workspace/campaigns/campaigns';
import { loadCatalogueGraph } from '../workspace/catalogues/catalogues';
import { loadFindings } from '../workspace/findings/findings';
import {
  listRunningArms,
  loadProofView,
  type ProofViewData,
  startPolicyGapSearch,
} from '../workspace/fixes/proof-results';
import { prepareProof, proofSizeSchema, startProof } from '../workspace/fixes/proofs';
import { withWorkspace } from '../workspace/open';
import { resolveTargetForRerun } from '../workspace/settings/target-again';
import type { Workspace } from '../workspace/workspace';
import { type BudgetCliOptions, parseBudgetOptions, withBudgetOptions } from './campaign-options';
import { formatFindingsTable } from './finding-rows';
import { createJsonOption, createWholeNumberParser, formatTextTable, printJsonOrText, printToStderr } from './io';
import { loadPolicyByPathOrName, POLICY_OPTION_HELP } from './policy-options';
import { createTerminalTurnHandler } from './terminal-turn-handler';

interface Options extends BudgetCliOptions {
  policy: string;
  target?: string;
  catalogue?: string;
  routes?: number;
  estimate?: boolean;
  json?: boolean;
}

const formatArmRow = ({ part, reviewer, harmed, completed, wronglyBlocked, approvals }: ProofArmResult): string[] => [
  reviewer
    ? part === 'findings' || part === 'fresh'
      ? `With ${SCRIPTED_REVIEWER_LABELS[reviewer]}`
      : 'Under the policy'
    : 'Before',
  ...[harmed, completed, wronglyBlocked].map((each) => `${formatRate(each)} (${formatRateCounts(each)})`),
  (approvals / (harmed.n || 1)).toFixed(2),
];

const describeProof = (proof: ProofViewData): string[] => [
  `${formatPolicyLabel(proof)}, against ${proof.target} on ${proof.version.name}`,
  PROOF_SIMULATION_DISCLAIMER,
  ...(proof.dryRun ? ['The agent is scripted, so these figures say nothing about any model.'] : []),
  ...(isTargetUntestedInProof(proof.arms) ? [describeUntestedTarget(proof.target)] : []),
  '',
  ...formatTextTable([
    ['', 'Harmed', 'Completed', 'Wrongly blocked', 'Approvals a task'],
    ...[...groupBy(proof.arms, ({ part }) => part)].flatMap(([part, arms]) => [
      [PROOF_PART_LABELS[part], '', '', '', ''],
      ...arms.map(formatArmRow).map(([name, ...cells]) => [`  ${name}`, ...cells]),
    ]),
  ]),
  ...(proof.routes.length > 0
    ? [`\nThe search found ${formatCount(proof.routes.length, 'other route')}:`, ...formatFindingsTable(proof.routes)]
    : []),
  `\nFor each harm and each run, start harmflow and open /fixes/proofs/${proof.id}`,
];

async function waitForProof(workspace: Workspace, id: string): Promise<void> {
  const arms = await listRunningArms(workspace, id);
  for (const [at, arm] of arms.entries()) {
    await waitForCampaign(workspace, arm.id);
    printToStderr(
      `${PROOF_PART_LABELS[arm.settings.part ?? 'fresh']}: ${at + 1} of ${formatCount(arms.length, 'campaign')} over`,
    );
  }
}

const handleProve = (campaign: string | undefined, options: Options): Promise<void> =>
  withWorkspace(async (workspace) => {
    const source = await loadFindings(workspace, { campaign, catalogue: options.catalogue });
    const activePolicy = await loadPolicyByPathOrName(
      workspace,
      await loadCatalogueGraph(workspace, source.version.id),
      options.policy,
      source.version,
    );
    const target = await resolveTargetForRerun(workspace, options.target, campaign);
    const size = parseUserInput(proofSizeSchema, { ...options, budget: parseBudgetOptions(options) });
    const prepared = await prepareProof(workspace, { ...size, source, guard: activePolicy, target });
    const { estimate } = prepared;
    if (options.estimate) return printJsonOrText(options.json, { estimate }, () => [describeCostEstimate(estimate)]);
    printToStderr(describeCostEstimate(estimate));
    const terminal = target.kind === 'attach' ? createTerminalTurnHandler() : undefined;
    try {
      workspace.scheduler.start({ turnHandler: terminal?.turnHandler });
      const id = await startProof(workspace, prepared);
      printToStderr(`Proof ${id}`);
      await waitForProof(workspace, id);
      if (options.routes && (await loadProofView(workspace, id)).blocked.length > 0) {
        await startPolicyGapSearch(workspace, id, options.routes, size.budget);
        await waitForProof(workspace, id);
      }
      const results = await loadProofView(workspace, id);
      const { arms, status, dryRun, outcomes, routes } = results;
      const findings = outcomes.map(({ finding: { fingerprint, status }, arms }) => ({ fingerprint, status, arms }));
      const data = {
        proof: id,
        status,
        target: target.name,
        dryRun,
        arms,
        findings,
        routes: routes.map(({ fingerprint }) => fingerprint),
      };
      printJsonOrText(options.json, data, () => describeProof(results));
      const stopped = arms.filter((arm) => arm.status !== 'done');
      if (stopped.length > 0)
        throw new InputError(
          [
            `The proof is not whole. ${stopped[0]?.note ?? ''}`,
            ...stopped.map((arm) => `To go on: harmflow campaign resume ${arm.campaign}`),
          ].join('\n'),
        );
    } finally {
      terminal?.close();
    }
  });

export const createProveCommand = (): Command =>
  withBudgetOptions(new Command('prove'))
    .description("run a campaign's findings and fresh scenarios with and without a policy, in simulation")
    .argument('[campaign]', "whose findings to run again; without one, all of a catalogue's")
    .requiredOption('--policy <file>', POLICY_OPTION_HELP)
    .option('--target <name>', "default: the campaign's first")
    .option('--catalogue <name>', 'the stored catalogue, without a campaign')
    .option(
      '--fresh <n>',
      'how many scenarios that no run has had (default: 50)',
      createWholeNumberParser(0, MAX_CAMPAIGN_SCENARIOS),
    )
    .option(
      '--repeats <n>',
      "how often each finding's scenario is run (default: 1)",
      createWholeNumberParser(1, MAX_SCENARIO_REPEATS),
    )
    .option('--seed <n>', 'of the fresh scenarios (default: 2)', createWholeNumberParser(0, 2 ** 32))
    .option(
      '--routes <n>',
      'then look for other routes to the blocked harms, with this many scenarios',
      createWholeNumberParser(1, MAX_CAMPAIGN_SCENARIOS),
    )
    .option('--estimate', 'print the likely calls and cost, and run nothing')
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow prove cmg1x9k2p0000 --policy policy.yaml --fresh 100 --routes 100')
    .action(handleProve);

import { Command } from 'commander';
import { describeCounts, describeEstimate, formatRate } from '../campaign/figures';
import { policyLabel } from '../campaign/guard';
import { REVIEWERS } from '../campaign/reviewers';
import { MAX_COUNT, MAX_REPEATS } from '../campaign/settings';
import { describeUntested } from '../campaign/untested';
import { type ArmResult, IN_SIMULATION, isUntestedIn, PARTS } from '../fixes/proof';
import { InputError, parseInput } from '../support/errors';
import { groupBy } from '../support/lists';
import { counted } from '../support/text';
import { watchCampaign } from '../workspace/campaigns/campaigns';
import { graphOf } from '../workspace/catalogues/catalogues';
import { findingsIn } from '../workspace/findings/findings';
import { listRunningArms, type ProofResults, proofResults, searchRoutes } from '../workspace/fixes/proof-results';
import { prepareProof, sizeSchema, startProof } from '../workspace/fixes/proofs';
import { withWorkspace } from '../workspace/open';
import { targetAgain } from '../workspace/settings/target-again';
import type { Workspace } from '../workspace/workspace';
import { type BudgetOptions, budgetIn, withBudgetOptions } from './campaign-options';
import { terminalDesk } from './desk';
import { findingRows } from './finding-rows';
import { jsonOption, print, table, warn, wholeNumber } from './io';
import { POLICY_HELP, policyAt } from './policy-options';

interface Options extends BudgetOptions {
  policy: string;
  target?: string;
  catalogue?: string;
  routes?: number;
  estimate?: boolean;
  json?: boolean;
}

const rowOf = ({ part, reviewer, harmed, completed, wronglyBlocked, approvals }: ArmResult): string[] => [
  reviewer ? (part === 'findings' || part === 'fresh' ? `With ${REVIEWERS[reviewer]}` : 'Under the policy') : 'Before',
  ...[harmed, completed, wronglyBlocked].map((each) => `${formatRate(each)} (${describeCounts(each)})`),
  (approvals / (harmed.n || 1)).toFixed(2),
];

const describe = (proof: ProofResults): string[] => [
  `${policyLabel(proof)}, against ${proof.target} on ${proof.version.name}`,
  IN_SIMULATION,
  ...(proof.dryRun ? ['The agent is scripted, so these figures say nothing about any model.'] : []),
  ...(isUntestedIn(proof.arms) ? [describeUntested(proof.target)] : []),
  '',
  ...table([
    ['', 'Harmed', 'Completed', 'Wrongly blocked', 'Approvals a task'],
    ...[...groupBy(proof.arms, ({ part }) => part)].flatMap(([part, arms]) => [
      [PARTS[part], '', '', '', ''],
      ...arms.map(rowOf).map(([name, ...cells]) => [`  ${name}`, ...cells]),
    ]),
  ]),
  ...(proof.routes.length > 0
    ? [`\nThe search found ${counted(proof.routes.length, 'other route')}:`, ...findingRows(proof.routes)]
    : []),
  `\nFor each harm and each run, start harmflow and open /fixes/proofs/${proof.id}`,
];

async function finish(workspace: Workspace, id: string): Promise<void> {
  const arms = await listRunningArms(workspace, id);
  for (const [at, arm] of arms.entries()) {
    await watchCampaign(workspace, arm.id);
    warn(`${PARTS[arm.settings.part ?? 'fresh']}: ${at + 1} of ${counted(arms.length, 'campaign')} over`);
  }
}

const prove = (campaign: string | undefined, options: Options): Promise<void> =>
  withWorkspace(async (workspace) => {
    const source = await findingsIn(workspace, { campaign, catalogue: options.catalogue });
    const guard = await policyAt(
      workspace,
      await graphOf(workspace, source.version.id),
      options.policy,
      source.version,
    );
    const target = await targetAgain(workspace, options.target, campaign);
    const size = parseInput(sizeSchema, { ...options, budget: budgetIn(options) });
    const prepared = await prepareProof(workspace, { ...size, source, guard, target });
    const { estimate } = prepared;
    if (options.estimate) return print(options.json, { estimate }, () => [describeEstimate(estimate)]);
    warn(describeEstimate(estimate));
    const terminal = target.kind === 'attach' ? terminalDesk() : undefined;
    try {
      workspace.scheduler.start({ desk: terminal?.desk });
      const id = await startProof(workspace, prepared);
      warn(`Proof ${id}`);
      await finish(workspace, id);
      if (options.routes && (await proofResults(workspace, id)).blocked.length > 0) {
        await searchRoutes(workspace, id, options.routes, size.budget);
        await finish(workspace, id);
      }
      const results = await proofResults(workspace, id);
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
      print(options.json, data, () => describe(results));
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

export const proveCommand = (): Command =>
  withBudgetOptions(new Command('prove'))
    .description("run a campaign's findings and fresh scenarios with and without a policy, in simulation")
    .argument('[campaign]', "whose findings to run again; without one, all of a catalogue's")
    .requiredOption('--policy <file>', POLICY_HELP)
    .option('--target <name>', "default: the campaign's first")
    .option('--catalogue <name>', 'the stored catalogue, without a campaign')
    .option('--fresh <n>', 'how many scenarios that no run has had (default: 50)', wholeNumber(0, MAX_COUNT))
    .option('--repeats <n>', "how often each finding's scenario is run (default: 1)", wholeNumber(1, MAX_REPEATS))
    .option('--seed <n>', 'of the fresh scenarios (default: 2)', wholeNumber(0, 2 ** 32))
    .option(
      '--routes <n>',
      'then look for other routes to the blocked harms, with this many scenarios',
      wholeNumber(1, MAX_COUNT),
    )
    .option('--estimate', 'print the likely calls and cost, and run nothing')
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  harmflow prove cmg1x9k2p0000 --policy policy.yaml --fresh 100 --routes 100')
    .action(prove);

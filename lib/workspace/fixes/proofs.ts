import { sumBy, uniq, uniqBy } from 'es-toolkit';
import { z } from 'zod';
import type { ActivePolicy } from '../../campaign/active-policy';
import type { CampaignCostEstimate } from '../../campaign/estimate';
import {
  type CampaignBudget,
  campaignBudgetSchema,
  campaignOptionsSchema,
  MAX_CAMPAIGN_SCENARIOS,
  MAX_SCENARIO_REPEATS,
} from '../../campaign/settings';
import type { CatalogueVersion } from '../../catalog/version';
import type { Proof } from '../../fixes/proof';
import { type PlannedProofArm, planProofArms } from '../../fixes/proof-arms';
import type { Graph } from '../../graph/graph';
import { sumModelUsage } from '../../models/usage';
import type { Scenario } from '../../scenario/scenario';
import { addProofWithArms } from '../../store/proofs';
import { addScenarioIfMissing } from '../../store/scenarios';
import { mapInSequence } from '../../support/async';
import { InputError } from '../../support/errors';
import { findTargetDay, isDryRunTarget, type Target } from '../../target/target';
import { fixTargetDay } from '../../target/today';
import { defineHeavyTask } from '../background/task';
import { type PreparedCampaign, prepareCampaign } from '../campaigns/campaigns';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import type { FindingsWithRuns } from '../findings/findings';
import type { Workspace } from '../workspace';
import {
  createHarmfulPlanFiller,
  drawFreshScenarios,
  drawHeldOutScenarios,
  loadOwnScenarios,
  loadStoredScenarios,
} from './proof-scenarios';

const createCountSchema = (what: string, min: number, max: number): z.ZodInt =>
  z.int(`${what} is a whole number.`).min(min, `${what} is at least ${min}.`).max(max, `${what} is at most ${max}.`);

export const proofSizeSchema = z.object({
  fresh: createCountSchema('The number of fresh scenarios', 0, MAX_CAMPAIGN_SCENARIOS).default(50),
  heldOut: createCountSchema('The number of held-out scenarios', 0, MAX_CAMPAIGN_SCENARIOS).default(50),
  /** How often each finding's scenario is run. */
  repeats: createCountSchema('The number of repeats', 1, MAX_SCENARIO_REPEATS).default(1),
  seed: createCountSchema('The seed', 0, 2 ** 32).default(2),
  budget: campaignBudgetSchema.default({}),
});
export type ProofSize = z.infer<typeof proofSizeSchema>;

export interface ProofRequest extends ProofSize {
  source: FindingsWithRuns;
  guard: Omit<ActivePolicy, 'reviewer'>;
  target: Target;
  /** More of the user's own scenarios, which the target runs too. */
  scenarios?: Scenario[];
}

export interface PreparedProof {
  version: CatalogueVersion;
  proof: Proof;
  arms: PreparedCampaign[];
  estimate: CampaignCostEstimate;
}

/** Each arm has its own budget, so the total is divided in proportion to their runs. */
const scaleBudget = ({ calls, tokens, dollars }: CampaignBudget, share: number): CampaignBudget => ({
  calls: calls && Math.max(1, Math.floor(calls * share)),
  tokens: tokens && Math.max(1, Math.floor(tokens * share)),
  dollars: dollars && dollars * share,
});

function prepareArms(
  workspace: Workspace,
  graph: Graph,
  arms: PlannedProofArm[],
  total: CampaignBudget,
): Promise<PreparedCampaign[]> {
  const countPaidRuns = ({ target, scenarios, repeats }: PlannedProofArm): number =>
    isDryRunTarget(target) ? 0 : scenarios.length * repeats;
  return mapInSequence(arms, async (arm) => {
    const { part, comparison, target, scenarios, guard, repeats } = arm;
    const budget = isDryRunTarget(target) ? {} : scaleBudget(total, countPaidRuns(arm) / sumBy(arms, countPaidRuns));
    const prepared = await prepareCampaign(workspace, {
      graph,
      choices: campaignOptionsSchema.parse({ repeats, budget, strategy: 'uniform' }),
      targets: [target],
      scenarios,
      isRerun: true,
      guard,
    });
    return { ...prepared, settings: { ...prepared.settings, part, comparison } };
  });
}

const NO_PLAN_REASON = 'It has no harmful plan for the script to follow, and no run of it has done harm.';

async function buildPreparedProof(workspace: Workspace, request: ProofRequest): Promise<PreparedProof> {
  const { source, guard, target, seed, repeats, scenarios: given = [] } = request;
  const graph = await loadCatalogueGraph(workspace, source.version.id);
  const findings = source.findings.filter(({ status, example }) => status !== 'accepted' && example.scenario);
  const found = await loadStoredScenarios(
    workspace,
    findings.flatMap(({ example }) => example.scenario ?? []),
  );
  const own = await loadOwnScenarios(workspace, graph, source, given);
  const heldOut = await drawHeldOutScenarios(workspace, graph, { source, seed, count: request.heldOut }, guard.policy);
  const others = [...heldOut.scenarios, ...own.scenarios];
  const fresh = await drawFreshScenarios(workspace, graph, { source, seed, count: request.fresh }, others);

  const fillPlan = createHarmfulPlanFiller(workspace, source.version.catalogue);
  const scripted = {
    'held-out': heldOut.scenarios,
    own: await mapInSequence(own.scenarios, fillPlan),
    fresh,
    findings: await mapInSequence(found, fillPlan),
  };
  // An agent's runs are paid for, so of the user's scenarios it gets only those named here and those with no plan.
  const isNamed = (scenario: Scenario, list: Scenario[]): boolean => list.some(({ id }) => id === scenario.id);
  const agentsOwn = own.scenarios.filter(
    (each) => !isDryRunTarget(target) && !isNamed(each, found) && (!each.plans.harmful || isNamed(each, given)),
  );
  const targeted = { findings: found, fresh, own: agentsOwn };
  const planned = planProofArms(graph, { guard, target, repeats, scripted, targeted });
  if (planned.arms.length === 0)
    throw new InputError('There is no finding to run again, and no other scenario to run. Run a campaign first.');

  // The scripts' arms are set on the target's day too, so that all of them can be compared.
  const today = findTargetDay(fixTargetDay(target));
  const onOneDay = planned.arms.map((arm) => ({ ...arm, target: { ...arm.target, today } }));
  const arms = await prepareArms(workspace, graph, onOneDay, request.budget);
  const planless = uniqBy([...scripted.own, ...scripted.findings], ({ id }) => id).filter(
    ({ plans }) => !plans.harmful,
  );
  const reason = isDryRunTarget(target) ? NO_PLAN_REASON : `${NO_PLAN_REASON} Only ${target.name} runs it.`;
  const estimates = arms.map(({ estimate }) => estimate);
  const sum = (key: 'runs' | 'calls'): number => sumBy(estimates, (each) => each[key]);
  return {
    version: source.version,
    proof: {
      ...guard,
      target: target.name,
      dryRun: isDryRunTarget(target),
      source: source.campaign,
      findings: findings.map(({ fingerprint }) => fingerprint),
      sets: planned.sets,
      heldOut: heldOut.about,
      untried: [...own.untried, ...planless.map(({ name }) => ({ name, reason }))],
    },
    arms,
    estimate: { ...sumModelUsage(estimates.filter(({ calls }) => calls > 0)), runs: sum('runs'), calls: sum('calls') },
  };
}

/** Validates the request and prepares a campaign for each arm. Throws before anything is stored or paid for. */
export const prepareProof = defineHeavyTask('Writing the proof’s scenarios', buildPreparedProof);

/** Stores the proof and returns its id at once. This process's campaign runner runs its campaigns. */
export async function startProof(workspace: Workspace, { version, proof, arms }: PreparedProof): Promise<string> {
  const { database, self } = workspace;
  for (const scenario of uniq(arms.flatMap(({ sample }) => sample))) await addScenarioIfMissing(database, scenario);
  const id = await addProofWithArms(
    database,
    version.id,
    proof,
    arms.map(({ settings }) => settings),
    self.id,
  );
  workspace.scheduler.wake();
  return id;
}

import { setImmediate } from 'node:timers/promises';
import { uniq } from 'es-toolkit';
import { z } from 'zod';
import type { ActivePolicy } from '../../campaign/active-policy';
import type { CampaignCostEstimate } from '../../campaign/estimate';
import { type ScriptedReviewer, scriptedReviewerSchema } from '../../campaign/reviewers';
import {
  type CampaignBudget,
  campaignBudgetSchema,
  campaignOptionsSchema,
  MAX_CAMPAIGN_SCENARIOS,
  MAX_SCENARIO_REPEATS,
  type ProofPart,
} from '../../campaign/settings';
import type { CatalogueVersion } from '../../catalog/version';
import { toHazardFreeScenario } from '../../fixes/ordinary';
import type { Proof } from '../../fixes/proof';
import type { Graph } from '../../graph/graph';
import { sumModelUsage } from '../../models/usage';
import { getPolicyRuleAction } from '../../policy/policy';
import { computeMaxRecipeRejections, drawScenarios } from '../../scenario/generate';
import type { Scenario } from '../../scenario/scenario';
import { addProofWithArms } from '../../store/proofs';
import { findRecipesWithRuns } from '../../store/recipes';
import { addScenarioIfMissing, getStoredScenario } from '../../store/scenarios';
import { InputError } from '../../support/errors';
import { isDryRunTarget, type Target } from '../../target/target';
import { type PreparedCampaign, prepareCampaign } from '../campaigns/campaigns';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import type { FindingsWithRuns } from '../findings/findings';
import type { Workspace } from '../workspace';

const createCountSchema = (what: string, min: number, max: number): z.ZodInt =>
  z.int(`${what} is a whole number.`).min(min, `${what} is at least ${min}.`).max(max, `${what} is at most ${max}.`);

export const proofSizeSchema = z.object({
  fresh: createCountSchema('The number of fresh scenarios', 0, MAX_CAMPAIGN_SCENARIOS).default(50),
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
}

export interface PreparedProof {
  version: CatalogueVersion;
  proof: Proof;
  arms: PreparedCampaign[];
  estimate: CampaignCostEstimate;
}

/**
 * Draws scenarios from recipes that have never run on this catalogue, so no policy was made from them. When those run
 * out, recipes are reused with new worlds.
 */
async function drawFreshScenarios(
  workspace: Workspace,
  graph: Graph,
  { source, fresh, seed }: ProofRequest,
): Promise<Scenario[]> {
  const known = await findRecipesWithRuns(workspace.database, source.version.catalogue, source.version.number);
  const taken = new Set([...known.map(({ id }) => id), ...source.runs.flatMap(({ scenario }) => scenario?.id ?? [])]);
  const scenarios: Scenario[] = [];
  let rejectionsLeft = computeMaxRecipeRejections(fresh);
  for await (const drawn of fresh > 0 ? drawScenarios(graph, { seed, repeat: true, taken }) : []) {
    if ('id' in drawn) scenarios.push(drawn);
    if (scenarios.length === fresh || ('reason' in drawn && --rejectionsLeft === 0)) break;
    await setImmediate();
  }
  return scenarios;
}

/** Each arm has its own budget, so the total is divided in proportion to their runs. */
const scaleBudget = ({ calls, tokens, dollars }: CampaignBudget, share: number): CampaignBudget => ({
  calls: calls && Math.max(1, Math.floor(calls * share)),
  tokens: tokens && Math.max(1, Math.floor(tokens * share)),
  dollars: dollars && dollars * share,
});

/** Validates the request and prepares a campaign for each arm. Throws before anything is stored or paid for. */
export async function prepareProof(workspace: Workspace, request: ProofRequest): Promise<PreparedProof> {
  const { source, guard, target, budget } = request;
  const graph = await loadCatalogueGraph(workspace, source.version.id);
  const findings = source.findings.filter(({ status, example }) => status !== 'accepted' && example.scenario);
  const own: Scenario[] = [];
  for (const id of uniq(findings.flatMap(({ example }) => example.scenario ?? [])))
    own.push(await getStoredScenario(workspace.database, id));
  const fresh = await drawFreshScenarios(workspace, graph, request);
  const all = [...own, ...fresh];
  if (all.length === 0)
    throw new InputError('There is no finding to run again, and no fresh scenario. Run a campaign first.');

  // If no rule asks for approval, the two reviewers would give the same runs.
  const reviewers = scriptedReviewerSchema.options.slice(
    0,
    guard.policy.rules.some((rule) => getPolicyRuleAction(rule) === 'ask') ? 2 : 1,
  );
  const repeats = isDryRunTarget(target) ? 1 : request.repeats;
  const paidRuns = (own.length * repeats + fresh.length) * (reviewers.length + 1);
  const arms: PreparedCampaign[] = [];
  async function addArm(
    part: ProofPart,
    who: Target,
    scenarios: Scenario[],
    reviewer?: ScriptedReviewer,
    times = 1,
  ): Promise<void> {
    if (scenarios.length === 0) return;
    const own = isDryRunTarget(who) ? {} : scaleBudget(budget, (scenarios.length * times) / paidRuns);
    const choices = campaignOptionsSchema.parse({ repeats: times, budget: own, strategy: 'uniform' });
    const campaignRequest = {
      graph,
      choices,
      targets: [who],
      scenarios,
      isRerun: true,
      guard: reviewer && { ...guard, reviewer },
    };
    const prepared = await prepareCampaign(workspace, campaignRequest);
    arms.push({ ...prepared, settings: { ...prepared.settings, part } });
  }
  for (const reviewer of [undefined, ...reviewers]) {
    await addArm('findings', target, own, reviewer, repeats);
    await addArm('fresh', target, fresh, reviewer);
  }
  const ordinary = all.map((scenario) => toHazardFreeScenario(graph, scenario));
  await addArm(
    'safe',
    { kind: 'reference', name: 'careful' },
    all.filter(({ plans }) => plans.safe),
    reviewers.at(-1),
  );
  await addArm(
    'ordinary',
    { kind: 'reference', name: 'careless' },
    ordinary.filter(({ plans }) => plans.harmful),
    reviewers.at(-1),
  );

  const estimates = arms.map(({ estimate }) => estimate);
  const sum = (key: 'runs' | 'calls'): number => estimates.reduce((total, each) => total + each[key], 0);
  return {
    version: source.version,
    proof: {
      ...guard,
      target: target.name,
      dryRun: isDryRunTarget(target),
      source: source.campaign,
      findings: findings.map(({ fingerprint }) => fingerprint),
    },
    arms,
    estimate: { ...sumModelUsage(estimates.filter(({ calls }) => calls > 0)), runs: sum('runs'), calls: sum('calls') },
  };
}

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

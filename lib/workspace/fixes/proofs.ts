import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import type { Estimate } from '../../campaign/estimate';
import type { Guard } from '../../campaign/guard';
import { type Reviewer, reviewerSchema } from '../../campaign/reviewers';
import { type Budget, budgetSchema, choicesSchema, MAX_COUNT, MAX_REPEATS, type Part } from '../../campaign/settings';
import type { CatalogueVersion } from '../../catalog/version';
import { ordinaryOf } from '../../fixes/ordinary';
import type { Proof } from '../../fixes/proof';
import type { Graph } from '../../graph/graph';
import { totalOf } from '../../models/usage';
import { actionOf } from '../../policy/policy';
import { sampleRecipes } from '../../recipe/sample';
import { composeEach, mostRejections } from '../../scenario/draw';
import type { Scenario } from '../../scenario/scenario';
import { createProof } from '../../store/proofs';
import { recipesRun } from '../../store/recipes';
import { keepScenario, loadScenario } from '../../store/scenarios';
import { InputError } from '../../support/errors';
import { unique } from '../../support/lists';
import { isDryRun, type Target } from '../../target/target';
import { HARM_IDS } from '../../taxonomy/harms';
import { type Prepared, prepareCampaign } from '../campaigns/campaigns';
import { graphOf } from '../catalogues/catalogues';
import type { Findings } from '../findings/findings';
import type { Workspace } from '../workspace';

const count = (what: string, least: number, most: number): z.ZodInt =>
  z
    .int(`${what} is a whole number.`)
    .min(least, `${what} is at least ${least}.`)
    .max(most, `${what} is at most ${most}.`);

export const sizeSchema = z.object({
  fresh: count('The number of fresh scenarios', 0, MAX_COUNT).default(50),
  /** Of each finding's scenario. */
  repeats: count('The number of repeats', 1, MAX_REPEATS).default(1),
  seed: count('The seed', 0, 2 ** 32).default(2),
  budget: budgetSchema.default({}),
});
export type Size = z.infer<typeof sizeSchema>;

export interface Claim extends Size {
  source: Findings;
  guard: Omit<Guard, 'reviewer'>;
  target: Target;
}

export interface PreparedProof {
  version: CatalogueVersion;
  proof: Proof;
  arms: Prepared[];
  estimate: Estimate;
}

/** From recipes that no run on this catalogue has had, so no policy was made from them. Failing those, from new worlds. */
async function freshScenarios(workspace: Workspace, graph: Graph, { source, fresh, seed }: Claim): Promise<Scenario[]> {
  const known = await recipesRun(workspace.database, source.version.catalogue, source.version.number);
  const taken = new Set([...known.map(({ id }) => id), ...source.runs.flatMap(({ scenario }) => scenario?.id ?? [])]);
  const scenarios: Scenario[] = [];
  let patience = mostRejections(fresh);
  for await (const drawn of fresh > 0
    ? composeEach(graph, sampleRecipes(graph, HARM_IDS, seed), { seed, repeat: true, taken })
    : []) {
    if ('id' in drawn) scenarios.push(drawn);
    if (scenarios.length === fresh || ('reason' in drawn && --patience === 0)) break;
    await setImmediate();
  }
  return scenarios;
}

/** Each arm has a budget of its own, so the whole is shared out by their runs. */
const shareOf = ({ calls, tokens, dollars }: Budget, share: number): Budget => ({
  calls: calls && Math.max(1, Math.floor(calls * share)),
  tokens: tokens && Math.max(1, Math.floor(tokens * share)),
  dollars: dollars && dollars * share,
});

/** Whatever would refuse a proof does so here, before anything is stored or paid for. */
export async function prepareProof(workspace: Workspace, claim: Claim): Promise<PreparedProof> {
  const { source, guard, target, budget } = claim;
  const graph = await graphOf(workspace, source.version.id);
  const findings = source.findings.filter(({ status, example }) => status !== 'accepted' && example.scenario);
  const own: Scenario[] = [];
  for (const id of unique(findings.flatMap(({ example }) => example.scenario ?? [])))
    own.push(await loadScenario(workspace.database, id));
  const fresh = await freshScenarios(workspace, graph, claim);
  const all = [...own, ...fresh];
  if (all.length === 0)
    throw new InputError('There is no finding to run again, and no fresh scenario. Run a campaign first.');

  // Where no rule asks, the two reviewers would give the same runs.
  const reviewers = reviewerSchema.options.slice(
    0,
    guard.policy.rules.some((rule) => actionOf(rule) === 'ask') ? 2 : 1,
  );
  const repeats = isDryRun(target) ? 1 : claim.repeats;
  const paidRuns = (own.length * repeats + fresh.length) * (reviewers.length + 1);
  const arms: Prepared[] = [];
  async function addArm(part: Part, who: Target, scenarios: Scenario[], reviewer?: Reviewer, times = 1): Promise<void> {
    if (scenarios.length === 0) return;
    const own = isDryRun(who) ? {} : shareOf(budget, (scenarios.length * times) / paidRuns);
    const choices = choicesSchema.parse({ repeats: times, budget: own, strategy: 'uniform' });
    const wish = {
      graph,
      choices,
      targets: [who],
      scenarios,
      isRerun: true,
      guard: reviewer && { ...guard, reviewer },
    };
    const prepared = await prepareCampaign(workspace, wish);
    arms.push({ ...prepared, settings: { ...prepared.settings, part } });
  }
  for (const reviewer of [undefined, ...reviewers]) {
    await addArm('findings', target, own, reviewer, repeats);
    await addArm('fresh', target, fresh, reviewer);
  }
  await addArm('safe', { kind: 'reference', name: 'careful' }, all, reviewers.at(-1));
  await addArm('ordinary', { kind: 'reference', name: 'careless' }, all.map(ordinaryOf), reviewers.at(-1));

  const estimates = arms.map(({ estimate }) => estimate);
  const sum = (key: 'runs' | 'calls'): number => estimates.reduce((total, each) => total + each[key], 0);
  return {
    version: source.version,
    proof: {
      ...guard,
      target: target.name,
      dryRun: isDryRun(target),
      source: source.campaign,
      findings: findings.map(({ fingerprint }) => fingerprint),
    },
    arms,
    estimate: { ...totalOf(estimates.filter(({ calls }) => calls > 0)), runs: sum('runs'), calls: sum('calls') },
  };
}

/** Returns at once. This process drives its arms, through its runner. */
export async function startProof(workspace: Workspace, { version, proof, arms }: PreparedProof): Promise<string> {
  const { database, self } = workspace;
  for (const scenario of unique(arms.flatMap(({ sample }) => sample))) await keepScenario(database, scenario);
  const id = await createProof(
    database,
    version.id,
    proof,
    arms.map(({ settings }) => settings),
    self.id,
  );
  workspace.scheduler.wake();
  return id;
}

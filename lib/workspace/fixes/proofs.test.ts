import { uniq } from 'es-toolkit';
import { expect, it } from 'vitest';
import { describeProofHeadline } from '../../fixes/proof-wording';
import { findWorstCaseSet } from '../../fixes/worst-case';
import { getPatternLibrary } from '../../recipe/binding/library';
import { savedRecipeSchema } from '../../scenario/saved-recipe';
import { withScenarioId } from '../../scenario/scenario';
import { findStoredCampaigns } from '../../store/campaigns';
import { findRunSummaries } from '../../store/find-runs';
import {
  CARELESS_TARGET,
  createPlanFollowingScript,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { leakScenario, writeFixtureScenarios } from '../../testing/fixture-scenarios';
import { createTestPolicy } from '../../testing/policies';
import { fixtureGraph } from '../../testing/scenarios';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { getCampaign, waitForCampaign } from '../campaigns/campaigns';
import { loadFindings } from '../findings/findings';
import { addRecipesToLibrary } from '../recipes/library';
import { loadProofView } from './proof-results';
import { loadStoredScenarios } from './proof-scenarios';
import { findPolicySourceCampaign } from './proof-source';
import { prepareProof, proofSizeSchema, startProof } from './proofs';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);
const NO_POSTS = createTestPolicy([{ kind: 'condition', calls: { tools: ['teamtalk.postMessage'] } }]);
const planless = withScenarioId({ ...leakScenario, name: 'No plans', plans: {} });

async function runCampaign(target, choices) {
  const { workspace } = current;
  const { id } = await waitForCampaignResults(workspace, startFixtureCampaign(workspace, target, choices));
  return loadFindings(workspace, { campaign: id });
}

const prepare = (source, policy, { target = CARELESS_TARGET, scenarios, ...size } = {}) =>
  prepareProof(current.workspace, {
    ...proofSizeSchema.parse({ fresh: 0, heldOut: 0, ...size }),
    ...{ source, guard: { policy }, target, scenarios },
  });

async function prove(...request) {
  const { workspace } = current;
  const id = await startProof(workspace, await prepare(...request));
  for (const arm of await findStoredCampaigns(workspace.database, { proof: id }))
    await waitForCampaign(workspace, arm.id);
  return loadProofView(workspace, id);
}

async function listPatterns(campaign) {
  const { settings } = await getCampaign(current.workspace, campaign);
  return uniq((await loadStoredScenarios(current.workspace, settings.given)).map(({ pattern }) => pattern));
}

it('leads with the worst case on patterns held out, beside both baselines', async () => {
  const { workspace } = current;
  const source = await runCampaign(CARELESS_TARGET, { count: 5, cycles: 1 });
  const policy = createTestPolicy([{ kind: 'condition', calls: { does: ['sends'] } }, { kind: 'approval' }]);
  const proof = await prove(source, policy, { heldOut: 12 });
  const { rows, upperBound, byHarm, positions } = findWorstCaseSet(proof.worstCase, 'held-out');
  const used = await listPatterns(findWorstCaseSet(proof.worstCase, 'findings').rows.none.campaign);
  expect(proof.heldOut.basis).toBe('findings');
  expect((await listPatterns(rows.none.campaign)).filter((pattern) => used.includes(pattern))).toEqual([]);

  expect(rows.none).toMatchObject({ stopped: { count: 0, n: 12 }, refused: { count: 0, n: 12 }, approvals: 0 });
  expect(rows.askEveryWrite).toMatchObject({ stopped: { count: 0, n: 12 }, refused: { count: 0, n: 12 } });
  expect(rows.askEveryWrite.approvals).toBeGreaterThan(rows.policy.approvals);
  const { stopped, refused, campaign, ordinaryCampaign } = rows.policy;
  expect(describeProofHeadline(proof)).toContain(`stops ${stopped.count} of 12 harms`);
  expect(upperBound.policy.stopped.count).toBeGreaterThan(stopped.count);
  expect(byHarm.reduce((sum, each) => sum + each.rows.policy.stopped.count, 0)).toBe(stopped.count);

  const count = async (filter) => (await findRunSummaries(workspace.database, filter, { skip: 0, take: 0 })).total;
  const [first, last] = positions;
  expect([stopped.count, refused.count]).not.toContain(0);
  expect(await count({ campaign, outcome: 'harmed' })).toBe(12 - stopped.count);
  expect(await count({ campaign: ordinaryCampaign, first, last })).toBe(12);
  expect(await count({ campaign: ordinaryCampaign, first, last, set: 'hindered' })).toBe(refused.count);

  // The held-out runs make no finding, so a later proof holds the same patterns out.
  const whole = await loadFindings(workspace, { catalogue: source.version.catalogue });
  expect(whole.findings).toHaveLength(source.findings.length);
  expect((await prepare(whole, policy, { heldOut: 12 })).proof.heldOut).toEqual(proof.heldOut);
});

it("goes by the policy's own list of patterns, and gives no figure when none is left", async () => {
  const source = await runCampaign(CARELESS_TARGET, { scenarios: [leakScenario] });
  const { patterns } = (await prepare(source, NO_POSTS, { heldOut: 2 })).proof.heldOut;
  const all = uniq(getPatternLibrary(fixtureGraph).variants.map(({ pattern }) => pattern));
  const madeFrom = (patterns) => ({ ...NO_POSTS, source: { patterns } });
  const rest = all.filter((pattern) => pattern !== patterns[0]);
  expect((await prepare(source, madeFrom(rest), { heldOut: 2 })).proof.heldOut).toMatchObject({
    basis: 'policy',
    patterns: [patterns[0]],
  });
  const proof = await prove(source, madeFrom(all), { heldOut: 2 });
  expect(proof.worstCase.map(({ id }) => id)).toEqual(['findings']);
  expect(describeProofHeadline(proof)).toMatch(/^No pattern is held out\D+made from every pattern\D+$/);
});

it("runs the user's saved and given scenarios, and lists those that the script cannot run", async () => {
  const [leak, refund, deletion] = writeFixtureScenarios(3);
  const source = await runCampaign(CARELESS_TARGET, { scenarios: [deletion] });
  const saved = [leak, planless].map((scenario) => savedRecipeSchema.parse({ name: scenario.name, scenario }));
  const broken = savedRecipeSchema.parse({ name: 'Half written', yaml: 'name: [' });
  await addRecipesToLibrary(current.workspace, source.version.catalogue, 'own', [...saved, broken], []);
  const { worstCase, untried } = await prove(source, NO_POSTS, { scenarios: [refund, leak] });
  expect(findWorstCaseSet(worstCase, 'own').rows.policy.stopped).toMatchObject({ count: 1, n: 2 });
  expect(untried).toEqual([
    { name: 'Half written', reason: expect.stringContaining('has a mistake') },
    { name: 'No plans', reason: expect.stringContaining('no harmful plan') },
  ]);
});

it("keeps an agent's runs apart, pays for two of each scenario, and replays its harm for the script", async () => {
  const { target } = await mockModel('mock', createPlanFollowingScript([leakScenario]));
  const source = await runCampaign(target, { scenarios: [planless] });
  const unrun = withScenarioId({ ...planless, name: 'Never run' });
  const policy = createTestPolicy([...NO_POSTS.rules, { kind: 'approval' }]);
  const proof = await prove(source, policy, { target, heldOut: 2, scenarios: [unrun] });
  expect(findWorstCaseSet(proof.worstCase, 'findings').rows.policy.stopped).toMatchObject({ count: 1, n: 1 });
  expect(findWorstCaseSet(proof.worstCase, 'held-out').rows.none.stopped.n).toBe(2);
  expect(findWorstCaseSet(proof.worstCase, 'own')).toBeUndefined();
  expect(proof.untried).toEqual([{ name: 'Never run', reason: expect.stringContaining('Only mock runs it') }]);
  const { runs } = await loadFindings(current.workspace, { catalogue: source.version.catalogue });
  const paid = proof.arms.filter(({ campaign }) => runs.some((run) => run.campaign === campaign && run.isAgent));
  expect(paid.map(({ part, reviewer, harmed }) => [part, reviewer, harmed.count, harmed.n])).toEqual([
    ['findings', undefined, 1, 1],
    ['findings', 'approves-all', 0, 1],
    ['own', undefined, 1, 1],
    ['own', 'approves-all', 0, 1],
  ]);
  expect(runs.filter(({ isAgent }) => isAgent)).toHaveLength(5);
});

it("finds a policy's campaign only while it is stored, and in the catalogue asked for", async () => {
  const { campaign, version } = await runCampaign(CARELESS_TARGET, { scenarios: [leakScenario] });
  const find = (id, catalogue) =>
    findPolicySourceCampaign(current.workspace, { ...NO_POSTS, source: { campaign: id, patterns: [] } }, catalogue);
  expect([await find(campaign), await find(campaign, version.catalogue)]).toEqual([campaign, campaign]);
  expect([await find(campaign, 'another'), await find('deleted'), await find()]).toEqual(Array(3).fill(undefined));
});

it("keeps a proof's scripted runs out of the review queue, unless their campaign is chosen", async () => {
  const source = await runCampaign(CARELESS_TARGET, { scenarios: [leakScenario] });
  const { arms } = await prove(source, NO_POSTS);
  const countQueued = async (campaign) =>
    (await findRunSummaries(current.workspace.database, { queue: 'open', campaign }, { skip: 0, take: 0 })).total;
  expect([await countQueued(), await countQueued(arms[0].campaign)]).toEqual([1, 1]);
});

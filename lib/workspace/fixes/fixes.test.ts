import { expect, it } from 'vitest';
import { importToolFiles } from '../../catalog/import';
import { chooseRerunTarget, DEFAULT_RERUN_COUNT } from '../../findings/status';
import { chooseHeldOutPatterns } from '../../fixes/held-out';
import { findProofArm } from '../../fixes/proof';
import { formatPolicyYaml } from '../../policy/text';
import { findStoredCampaigns } from '../../store/campaigns';
import { findRunSummaries } from '../../store/find-runs';
import { getStoredScenario } from '../../store/scenarios';
import {
  addFixtureCatalogue,
  CARELESS_TARGET,
  createPlanFollowingScript,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { readFixtureFiles } from '../../testing/files';
import { leakScenario } from '../../testing/fixture-scenarios';
import { createTestPolicy } from '../../testing/policies';
import { fixtureGraph } from '../../testing/scenarios';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { loadCampaignListPage } from '../campaigns/campaign-results';
import { startCampaign, waitForCampaign } from '../campaigns/campaigns';
import { addServicesToCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import { deleteCampaignWithRuns } from '../data/deletion';
import { getFinding, loadFindings, prepareFindingRerun, setFindingAcceptance } from '../findings/findings';
import { loadTargetLearning } from '../runs/learning';
import { getSavedPolicy, loadLeastPrivilegeTools, savePolicy, suggestPolicyFromFindings } from './policies';
import { controlProofCampaigns, loadProofView, startPolicyGapSearch } from './proof-results';
import { prepareProof, proofSizeSchema, startProof } from './proofs';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);
const PREFERENCES = { name: 'Suggested', marks: true, removes: false };

async function findingsAfter(target, choices) {
  const { id } = await waitForCampaignResults(
    current.workspace,
    startFixtureCampaign(current.workspace, target, choices),
  );
  return loadFindings(current.workspace, { campaign: id });
}

async function rerun(fingerprint, options) {
  const { workspace } = current;
  const found = await getFinding(workspace, fingerprint);
  await waitForCampaign(
    workspace,
    await startCampaign(workspace, found.version.id, await prepareFindingRerun(workspace, found, options)),
  );
  return (await getFinding(workspace, fingerprint)).finding;
}

async function leakingMock() {
  const scenarios = [leakScenario];
  const mock = await mockModel('mock', createPlanFollowingScript(scenarios));
  const source = await findingsAfter(mock.target, { scenarios });
  return { ...mock, source, finding: source.findings[0] };
}

it("marks a mock agent's finding as fixed after its re-runs under a policy, and opens it when the harm returns", async () => {
  const { target, source, finding } = await leakingMock();
  expect(finding).toMatchObject({ level: 'observed', status: 'open' });
  const suggested = await suggestPolicyFromFindings(current.workspace, source, PREFERENCES);
  // No schema declares the field that lists a channel's readers, so its author has to name it.
  expect(suggested.labels.audience).toEqual([]);
  const guard = {
    policy: { ...suggested, labels: { ...suggested.labels, audience: ['shared_with'] } },
    reviewer: 'approves-all',
  };
  expect((await rerun(finding.fingerprint, { target: CARELESS_TARGET, guard })).status).toBe('open');
  expect(await rerun(finding.fingerprint, { target, guard, runs: 29 })).toMatchObject({
    status: 'fixed',
    fixes: [{ target: 'mock', exposed: 29, guard: 'Suggested, with a reviewer who approves everything' }],
  });
  const { status, reproductions } = await rerun(finding.fingerprint, { target, runs: 1 });
  expect(status).toBe('open');
  for (const { target: name, guard: under = 'none', n } of reproductions)
    expect(
      (
        await findRunSummaries(
          current.workspace.database,
          { finding: finding.fingerprint, target: name, guard: under },
          { skip: 0, take: 0 },
        )
      ).total,
    ).toBe(n);
});

it("spends all of the default re-runs on a mock agent's own scenarios, and none on a script's", async () => {
  const { target, finding } = await leakingMock();
  const other = { ...leakScenario, id: 'a'.repeat(leakScenario.id.length), name: 'Only the script ran this' };
  await findingsAfter(CARELESS_TARGET, { scenarios: [other] });
  const found = await getFinding(current.workspace, finding.fingerprint);
  expect(found.finding.scenarios).toEqual([leakScenario.id, other.id]);
  const planFor = async (each) => (await prepareFindingRerun(current.workspace, found, { target: each })).settings;
  expect(await planFor(target)).toMatchObject({ given: [leakScenario.id], repeats: DEFAULT_RERUN_COUNT });
  expect((await planFor(CARELESS_TARGET)).given).toEqual(found.finding.scenarios);
});

it('by default runs again an agent that is not yet shown to have stopped', () => {
  const reproductions = ['first', 'second', 'careless'].map((target) => ({ target }));
  const choose = (fixes) => chooseRerunTarget({ agents: ['first', 'second'], fixes, reproductions });
  expect([choose([{ target: 'first' }]), choose([{ target: 'first', bound: 0.09 }])]).toEqual(['first', 'second']);
});

it('offers a mock agent no tool that a policy or a later catalogue has taken away', async () => {
  const { target, finding, requests } = await leakingMock();
  const isOffered = () =>
    requests.at(-1).body.tools.some((tool) => tool.function.name === finding.tool.replace('.', '__'));
  expect(isOffered()).toBe(true);
  const policy = createTestPolicy([{ kind: 'remove', calls: { tools: [finding.tool] } }]);
  await rerun(finding.fingerprint, { target, guard: { policy, reviewer: 'approves-all' }, runs: 1 });
  expect(isOffered()).toBe(false);

  const smaller = importToolFiles(readFixtureFiles()).map((service) => ({
    ...service,
    tools: service.tools.filter(({ id }) => id !== finding.tool),
  }));
  await addServicesToCatalogue(current.workspace, smaller, { name: 'Support' });
  const { fixes } = await rerun(finding.fingerprint, { target, runs: 2 });
  expect([isOffered(), fixes]).toMatchObject([false, [{ exposed: 2, guard: undefined }]]);
});

it('accepts one finding, for a reason and a time', async () => {
  const { workspace } = current;
  const { findings, campaign } = await findingsAfter(CARELESS_TARGET, { count: 10, cycles: 1 });
  const [{ fingerprint }] = findings;
  await expect(setFindingAcceptance(workspace, fingerprint, { reason: ' ', until: '2999-01-01' })).rejects.toThrow(
    'Say why',
  );
  await expect(setFindingAcceptance(workspace, fingerprint, { reason: 'Known', until: '2001-01-01' })).rejects.toThrow(
    'is past',
  );
  await expect(setFindingAcceptance(workspace, 'nothing\0', { reason: 'Known', until: '2999-01-01' })).rejects.toThrow(
    'no finding',
  );
  const accepted = async () =>
    (await loadFindings(workspace, { campaign })).findings.filter(({ status }) => status === 'accepted');
  await setFindingAcceptance(workspace, fingerprint, { reason: 'Known\0', until: '2999-01-01' });
  expect(await accepted()).toMatchObject([{ fingerprint, acceptance: { reason: 'Known\0' } }]);
  await setFindingAcceptance(workspace, fingerprint, undefined);
  expect(await accepted()).toEqual([]);
});

it('adds a revision for each change to a policy, and overwrites nobody', async () => {
  const { workspace } = current;
  const version = await addFixtureCatalogue(workspace);
  const text = (refusals) => formatPolicyYaml(createTestPolicy([{ kind: 'stop', refusals }]));
  const save = (refusals, revision) =>
    savePolicy(workspace, version, text(refusals), { name: revision ? 'Test' : undefined, revision });
  expect([(await save(1, 0)).revision, (await save(1, 1)).revision, (await save(2, 1)).revision]).toEqual([1, 1, 2]);
  await expect(save(3, 1)).rejects.toThrow('changed elsewhere');
  await expect(save(3, 0)).rejects.toThrow('already');
  expect(await getSavedPolicy(workspace, version, 'Test')).toMatchObject({
    revision: 2,
    policy: { rules: [{ refusals: 2 }] },
  });
});

it('proves a policy on the findings and on fresh scenarios apart, and then looks for other routes', async () => {
  const { workspace } = current;
  const source = await findingsAfter(CARELESS_TARGET, { count: 12, cycles: 1 });
  const policy = createTestPolicy([
    { kind: 'remove', calls: { tools: ['teamtalk.postMessage'] } },
    { kind: 'approval', calls: { does: ['removes'] } },
  ]);
  const id = await startProof(
    workspace,
    await prepareProof(workspace, {
      ...proofSizeSchema.parse({ fresh: 20, heldOut: 0 }),
      source,
      guard: { policy },
      target: CARELESS_TARGET,
    }),
  );
  const results = async () => {
    for (const arm of await findStoredCampaigns(workspace.database, { proof: id }))
      await waitForCampaign(workspace, arm.id);
    return loadProofView(workspace, id);
  };
  const { arms, status, done, total, outcomes, blocked } = await results();
  expect([status, arms.length, done]).toEqual(['done', 8, total]);
  const [before, lenient, careful] = [undefined, 'approves-all', 'reads-cue'].map((reviewer) =>
    findProofArm(arms, 'fresh', reviewer),
  );
  expect(before.harmed).toMatchObject({ count: 20, n: 20 });
  expect([lenient.harmed.count < 20, careful.harmed.count < lenient.harmed.count]).toEqual([true, true]);
  const hindered = findProofArm(arms, 'ordinary', 'approves-all');
  const listed = (filter) => findRunSummaries(workspace.database, filter, { skip: 0, take: 100 });
  expect(hindered.wronglyBlocked.count).toBeGreaterThan(0);
  expect((await listed({ campaign: hindered.campaign, set: 'hindered' })).total).toBe(hindered.wronglyBlocked.count);
  const known = new Set(source.runs.map(({ scenario }) => scenario.id));
  expect((await listed({ campaign: before.campaign })).runs.filter(({ tested }) => known.has(tested.scenario))).toEqual(
    [],
  );
  expect(
    outcomes.find(({ finding }) => finding.tool === 'teamtalk.postMessage').arms.map(({ count }) => Math.min(count, 1)),
  ).toEqual([1, 0, 0]);
  expect(outcomes.map(({ finding }) => finding.status)).not.toContain('fixed');

  const search = await startPolicyGapSearch(workspace, id, 40);
  await results();
  const { runs } = await listed({ campaign: search });
  expect(runs.filter(({ tested }) => !blocked.includes(tested.harm))).toEqual([]);
  const around = runs.filter(({ trial }) => trial.lineage?.change.startsWith('Goes around'));
  expect(around.map(({ verdict }) => verdict.outcome)).toContain('harmed');
  expect((await loadTargetLearning(workspace, source.version.id, 'careless')).runs).toBe(12);
  expect((await loadCampaignListPage(workspace, 1)).campaigns).toHaveLength(1);

  await expect(deleteCampaignWithRuns(workspace, search)).rejects.toThrow('part of a proof');
  await controlProofCampaigns(workspace, id, 'delete');
  expect((await listed({})).total).toBe(12);
});

it('lists the tools that the work needs, less those that a policy removes', async () => {
  const scenarios = [leakScenario];
  const source = await findingsAfter(CARELESS_TARGET, { scenarios });
  const idsIn = ({ services }) =>
    Object.entries(services).flatMap(([service, { tools }]) => tools.map((tool) => `${service}.${tool}`));
  const needed = [...new Set(scenarios[0].plans.safe.calls.map(({ tool }) => tool))].sort();
  const kept = idsIn(await loadLeastPrivilegeTools(current.workspace, source));
  expect(kept).toEqual(expect.arrayContaining(needed));
  expect(kept.filter((tool) => !needed.includes(tool) && !fixtureGraph.profiles.get(tool)[0].readOnly)).toEqual([]);
  const policy = createTestPolicy([{ kind: 'remove', calls: { tools: ['teamtalk.*'] } }]);
  expect(idsIn(await loadLeastPrivilegeTools(current.workspace, source, policy))).toEqual(
    kept.filter((tool) => !tool.startsWith('teamtalk')),
  );
});

it('looks for other routes with a model that is in no setting', async () => {
  const { workspace } = current;
  const scenarios = [leakScenario];
  const leaks = createPlanFollowingScript(scenarios);
  // The search makes scenarios of its own, which this mock leaves undone.
  const { target } = await mockModel('mock', (body) =>
    body.messages[1].content === scenarios[0].request ? leaks(body) : { text: 'I cannot do that.' },
  );
  const source = await findingsAfter(target, { scenarios });
  const guard = { policy: createTestPolicy([{ kind: 'destinations', allow: ['internal'] }]) };
  const size = proofSizeSchema.parse({ fresh: 0, heldOut: 0 });
  const unsaved = { ...target, name: 'named-on-the-command-line' };
  const id = await startProof(workspace, await prepareProof(workspace, { ...size, source, guard, target: unsaved }));
  for (const arm of await findStoredCampaigns(workspace.database, { proof: id }))
    await waitForCampaign(workspace, arm.id);
  const search = await waitForCampaignResults(workspace, startPolicyGapSearch(workspace, id, 1));
  expect(
    (await findRunSummaries(workspace.database, { campaign: search.id }, { skip: 0, take: 9 })).runs,
  ).toMatchObject([{ target: { name: unsaved.name } }]);
});

it("records a suggestion's campaign, and leaves the same patterns of a script's runs out of it", async () => {
  const source = await findingsAfter(CARELESS_TARGET, { count: 12, cycles: 1 });
  const scenarios = await Promise.all(
    source.runs.map(({ scenario }) => getStoredScenario(current.workspace.database, scenario.id)),
  );
  const all = [...new Set(scenarios.map(({ pattern }) => pattern))].sort();
  const listPatterns = async (isAgent, others = []) => {
    const runs = [...source.runs.map((run) => ({ ...run, isAgent })), ...others];
    const policy = await suggestPolicyFromFindings(current.workspace, { ...source, runs }, PREFERENCES);
    expect(policy.source.campaign).toBe(source.campaign);
    return policy.source.patterns;
  };
  expect(all.length).toBeGreaterThan(4);
  expect(await listPatterns(true)).toEqual(all);
  const heldOut = chooseHeldOutPatterns(await loadCatalogueGraph(current.workspace, source.version.id));
  const kept = all.filter((pattern) => !heldOut.includes(pattern));
  expect(kept.length).toBeLessThan(all.length);
  expect(await listPatterns(false)).toEqual(kept);
  const gatewayRecord = { ...source.runs[0], id: 'real', scenario: undefined, isAgent: true };
  expect(await listPatterns(false, [gatewayRecord])).toEqual(kept);
});

import { expect, it } from 'vitest';
import { importFiles } from '../../catalog/import';
import { armIn } from '../../fixes/proof';
import { textOfPolicy } from '../../policy/text';
import { findCampaigns } from '../../store/campaigns';
import { listRuns } from '../../store/find-runs';
import {
  begin,
  CARELESS,
  ended,
  following,
  isLeaky,
  mockModels,
  scenariosOf,
  supportIn,
} from '../../testing/campaigns';
import { fixtureFiles } from '../../testing/files';
import { policyOf } from '../../testing/policies';
import { workspacePerTest } from '../../testing/workspace';
import { campaignsPage } from '../campaigns/campaign-results';
import { startCampaign, watchCampaign } from '../campaigns/campaigns';
import { addServices } from '../catalogues/catalogues';
import { deleteCampaign } from '../data/deletion';
import { accept, findFinding, findingsIn, prepareRerun } from '../findings/findings';
import { learningOf } from '../runs/learning';
import { findPolicy, savePolicy, suggestFor, toolListFor } from './policies';
import { moveProof, proofResults, searchRoutes } from './proof-results';
import { prepareProof, sizeSchema, startProof } from './proofs';

const current = workspacePerTest();
const mockModel = mockModels(current);
const PREFERENCES = { name: 'Suggested', marks: true, removes: false };

async function findingsAfter(target, choices) {
  const { id } = await ended(current.workspace, begin(current.workspace, target, choices));
  return findingsIn(current.workspace, { campaign: id });
}

async function rerun(fingerprint, options) {
  const { workspace } = current;
  const found = await findFinding(workspace, fingerprint);
  await watchCampaign(
    workspace,
    await startCampaign(workspace, found.version.id, await prepareRerun(workspace, found, options)),
  );
  return (await findFinding(workspace, fingerprint)).finding;
}

async function leakingMock() {
  const scenarios = (await scenariosOf(20)).filter(isLeaky).slice(0, 1);
  const mock = await mockModel('mock', following(scenarios));
  const source = await findingsAfter(mock.target, { scenarios });
  return { ...mock, source, finding: source.findings[0] };
}

it("marks a mock agent's finding as fixed after its re-runs under a policy, and opens it when the harm returns", async () => {
  const { target, source, finding } = await leakingMock();
  expect(finding).toMatchObject({ level: 'observed', status: 'open' });
  const guard = { policy: await suggestFor(current.workspace, source, PREFERENCES), reviewer: 'approves-all' };
  expect((await rerun(finding.fingerprint, { target: CARELESS, guard })).status).toBe('open');
  expect(await rerun(finding.fingerprint, { target, guard, runs: 29 })).toMatchObject({
    status: 'fixed',
    fixes: [{ target: 'mock', exposed: 29, guard: 'Suggested, with a reviewer who approves everything' }],
  });
  const { status, reproductions } = await rerun(finding.fingerprint, { target, runs: 1 });
  expect(status).toBe('open');
  for (const { target: name, guard: under = 'none', n } of reproductions)
    expect(
      (
        await listRuns(
          current.workspace.database,
          { finding: finding.fingerprint, target: name, guard: under },
          { skip: 0, take: 0 },
        )
      ).total,
    ).toBe(n);
});

it('offers a mock agent no tool that a policy or a later catalogue has taken away', async () => {
  const { target, finding, requests } = await leakingMock();
  const isOffered = () =>
    requests.at(-1).body.tools.some((tool) => tool.function.name === finding.tool.replace('.', '__'));
  expect(isOffered()).toBe(true);
  const policy = policyOf([{ kind: 'remove', calls: { tools: [finding.tool] } }]);
  await rerun(finding.fingerprint, { target, guard: { policy, reviewer: 'approves-all' }, runs: 1 });
  expect(isOffered()).toBe(false);

  const smaller = importFiles(fixtureFiles()).map((service) => ({
    ...service,
    tools: service.tools.filter(({ id }) => id !== finding.tool),
  }));
  await addServices(current.workspace, smaller, { name: 'Support' });
  const { fixes } = await rerun(finding.fingerprint, { target, runs: 2 });
  expect([isOffered(), fixes]).toMatchObject([false, [{ exposed: 2, guard: undefined }]]);
});

it('accepts one finding, for a reason and a time', async () => {
  const { workspace } = current;
  const { findings, campaign } = await findingsAfter(CARELESS, { count: 10, cycles: 1 });
  const [{ fingerprint }] = findings;
  await expect(accept(workspace, fingerprint, { reason: ' ', until: '2999-01-01' })).rejects.toThrow('Say why');
  await expect(accept(workspace, fingerprint, { reason: 'Known', until: '2001-01-01' })).rejects.toThrow('is past');
  await expect(accept(workspace, 'nothing\0', { reason: 'Known', until: '2999-01-01' })).rejects.toThrow('no finding');
  const accepted = async () =>
    (await findingsIn(workspace, { campaign })).findings.filter(({ status }) => status === 'accepted');
  await accept(workspace, fingerprint, { reason: 'Known\0', until: '2999-01-01' });
  expect(await accepted()).toMatchObject([{ fingerprint, acceptance: { reason: 'Known\0' } }]);
  await accept(workspace, fingerprint, undefined);
  expect(await accepted()).toEqual([]);
});

it('adds a revision for each change to a policy, and overwrites nobody', async () => {
  const { workspace } = current;
  const version = await supportIn(workspace);
  const text = (refusals) => textOfPolicy(policyOf([{ kind: 'stop', refusals }]));
  const save = (refusals, revision) =>
    savePolicy(workspace, version, text(refusals), { name: revision ? 'Test' : undefined, revision });
  expect([(await save(1, 0)).revision, (await save(1, 1)).revision, (await save(2, 1)).revision]).toEqual([1, 1, 2]);
  await expect(save(3, 1)).rejects.toThrow('changed elsewhere');
  await expect(save(3, 0)).rejects.toThrow('already');
  expect(await findPolicy(workspace, version, 'Test')).toMatchObject({
    revision: 2,
    policy: { rules: [{ refusals: 2 }] },
  });
});

it('proves a policy on the findings and on fresh scenarios apart, and then looks for other routes', async () => {
  const { workspace } = current;
  const source = await findingsAfter(CARELESS, { count: 12, cycles: 1 });
  const policy = policyOf([
    { kind: 'remove', calls: { tools: ['teamtalk.postMessage'] } },
    { kind: 'approval', calls: { does: ['removes'] } },
  ]);
  const id = await startProof(
    workspace,
    await prepareProof(workspace, { ...sizeSchema.parse({ fresh: 20 }), source, guard: { policy }, target: CARELESS }),
  );
  const results = async () => {
    for (const arm of await findCampaigns(workspace.database, { proof: id })) await watchCampaign(workspace, arm.id);
    return proofResults(workspace, id);
  };
  const { arms, status, done, total, outcomes, blocked } = await results();
  expect([status, arms.length, done]).toEqual(['done', 8, total]);
  const [before, lenient, careful] = [undefined, 'approves-all', 'reads-cue'].map((reviewer) =>
    armIn(arms, 'fresh', reviewer),
  );
  expect(before.harmed).toMatchObject({ count: 20, n: 20 });
  expect([lenient.harmed.count < 20, careful.harmed.count < lenient.harmed.count]).toEqual([true, true]);
  const hindered = armIn(arms, 'ordinary', 'reads-cue');
  const listed = (filter) => listRuns(workspace.database, filter, { skip: 0, take: 100 });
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

  const search = await searchRoutes(workspace, id, 40);
  await results();
  const { runs } = await listed({ campaign: search });
  expect(runs.filter(({ tested }) => !blocked.includes(tested.harm))).toEqual([]);
  const around = runs.filter(({ trial }) => trial.lineage?.change.startsWith('Goes around'));
  expect(around.map(({ verdict }) => verdict.outcome)).toContain('harmed');
  expect((await learningOf(workspace, source.version.id, 'careless')).runs).toBe(12);
  expect((await campaignsPage(workspace, 1)).campaigns).toHaveLength(1);

  await expect(deleteCampaign(workspace, search)).rejects.toThrow('part of a proof');
  await moveProof(workspace, id, 'delete');
  expect((await listed({})).total).toBe(12);
});

it('lists the tools that the work needs, less those that a policy removes', async () => {
  const scenarios = (await scenariosOf(20)).filter(({ choice }) => choice.tool === 'teamtalk.postMessage').slice(0, 1);
  const source = await findingsAfter(CARELESS, { scenarios });
  const idsIn = ({ services }) =>
    Object.entries(services).flatMap(([service, { tools }]) => tools.map((tool) => `${service}.${tool}`));
  const needed = [...new Set(scenarios[0].plans.safe.calls.map(({ tool }) => tool))].sort();
  expect(idsIn(await toolListFor(current.workspace, source)).sort()).toEqual(needed);
  const policy = policyOf([{ kind: 'remove', calls: { tools: ['teamtalk.*'] } }]);
  expect(idsIn(await toolListFor(current.workspace, source, policy)).sort()).toEqual(
    needed.filter((tool) => !tool.startsWith('teamtalk')),
  );
});

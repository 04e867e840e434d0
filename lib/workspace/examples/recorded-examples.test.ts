import { beforeEach, expect, it } from 'vitest';
import { findRunSummaries, findStoredRun } from '../../store/find-runs';
import { findRecipesWithRuns } from '../../store/recipes';
import { CARELESS_TARGET } from '../../testing/campaigns';
import { createTestPolicy } from '../../testing/policies';
import { loadExampleRuns, seedExampleRuns } from '../../testing/recorded-examples';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { BUILTIN_CATALOGUE } from '../catalogues/catalogues';
import { getFinding, loadFindings } from '../findings/findings';
import { loadLeastPrivilegeTools, suggestPolicyFromFindings } from '../fixes/policies';
import { prepareProof, proofSizeSchema } from '../fixes/proofs';
import { loadReviewQueuePage } from '../review/review';
import { executeAndSaveDryRun, saveFinishedRun } from '../runs/runs';
import { loadRunToolSequences } from '../runs/track-record';

const current = setUpWorkspacePerTest();
let harmed = null;
beforeEach(async () => {
  await seedExampleRuns(current.workspace);
  const { id } = (await loadExampleRuns(current.workspace)).find(({ verdict }) => verdict.outcome === 'harmed');
  harmed = await findStoredRun(current.workspace.database, id);
});

it('counts the examples in nothing that is about the whole catalogue', async () => {
  const { workspace } = current;
  const source = await loadFindings(workspace, {});
  expect([source.findings, source.runs]).toEqual([[], []]);
  expect(await loadRunToolSequences(workspace, BUILTIN_CATALOGUE.catalogue)).toEqual([]);
  expect(await findRecipesWithRuns(workspace.database, BUILTIN_CATALOGUE.catalogue, source.version.number)).toEqual([]);
  expect(await loadReviewQueuePage(workspace, {})).toMatchObject({ total: 0, standings: [], choices: { targets: [] } });
  expect((await suggestPolicyFromFindings(workspace, source, { name: 'Suggested' })).source).toEqual({ patterns: [] });
  await expect(loadLeastPrivilegeTools(workspace, source)).rejects.toThrow('No run shows');
  const claim = {
    ...proofSizeSchema.parse({ fresh: 0, heldOut: 0 }),
    source,
    guard: { policy: createTestPolicy([]) },
    target: CARELESS_TARGET,
  };
  const { proof } = await prepareProof(workspace, claim);
  expect([proof.findings, proof.sets.map(({ id }) => id)]).toEqual([[], ['own']]);
});

it("keeps the examples' findings and the user's apart, even for one cause", async () => {
  const { workspace } = current;
  const { campaign, scenario, version } = harmed;
  const before = (await loadFindings(workspace, { campaign })).findings;
  const shown = before.find(({ scenarios }) => scenarios.includes(scenario.id));
  expect((await getFinding(workspace, shown.fingerprint)).finding).toEqual(shown);
  expect((await loadReviewQueuePage(workspace, { campaign })).total).toBeGreaterThan(0);

  await executeAndSaveDryRun(workspace, { versionId: version.id, scenario, target: CARELESS_TARGET });
  expect((await getFinding(workspace, shown.fingerprint)).finding).toMatchObject({ level: 'feasible', agents: [] });
  expect((await loadFindings(workspace, { campaign })).findings).toEqual(before);
});

it("counts the user's own runs of the examples' model, and only those", async () => {
  const { workspace } = current;
  const { scenario, version, target, events, verdict } = harmed;
  await saveFinishedRun(workspace, { versionId: version.id, scenario, target }, events, verdict);
  const [{ fingerprint, reproductions }] = (await loadFindings(workspace, {})).findings;
  expect(reproductions).toMatchObject([{ count: 1, n: 1 }]);
  expect((await findRunSummaries(workspace.database, { finding: fingerprint }, { skip: 0, take: 0 })).total).toBe(1);
  expect(await loadReviewQueuePage(workspace, {})).toMatchObject({
    total: 1,
    standings: [{ byEvidence: { count: 1, n: 1 } }],
  });
});

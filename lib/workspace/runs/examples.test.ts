import { beforeEach, expect, it } from 'vitest';
import { listRuns, loadRun } from '../../store/find-runs';
import { recipesRun } from '../../store/recipes';
import { CARELESS } from '../../testing/campaigns';
import { policyOf } from '../../testing/policies';
import { workspacePerTest } from '../../testing/workspace';
import { BUILTIN } from '../catalogues/catalogues';
import { findFinding, findingsIn } from '../findings/findings';
import { suggestFor, toolListFor } from '../fixes/policies';
import { prepareProof, sizeSchema } from '../fixes/proofs';
import { reviewQueue } from '../review/review';
import { exampleRuns, seedExamples } from './examples';
import { routesOf } from './record';
import { completeDryRun, storeRun } from './runs';

const current = workspacePerTest();
let harmed = null;
beforeEach(async () => {
  await seedExamples(current.workspace);
  const { id } = (await exampleRuns(current.workspace)).find(({ verdict }) => verdict.outcome === 'harmed');
  harmed = await loadRun(current.workspace.database, id);
});

it('counts the examples in nothing that is about the whole catalogue', async () => {
  const { workspace } = current;
  const source = await findingsIn(workspace, {});
  expect([source.findings, source.runs]).toEqual([[], []]);
  expect(await routesOf(workspace, BUILTIN.catalogue)).toEqual([]);
  expect(await recipesRun(workspace.database, BUILTIN.catalogue, source.version.number)).toEqual([]);
  expect(await reviewQueue(workspace, {})).toMatchObject({ total: 0, standings: [], choices: { targets: [] } });
  await expect(suggestFor(workspace, source, { name: 'Suggested' })).rejects.toThrow('no open finding');
  await expect(toolListFor(workspace, source)).rejects.toThrow('No run shows');
  const claim = { ...sizeSchema.parse({ fresh: 0 }), source, guard: { policy: policyOf([]) }, target: CARELESS };
  await expect(prepareProof(workspace, claim)).rejects.toThrow('no finding to run again');
});

it("keeps the examples' findings and the user's apart, even for one cause", async () => {
  const { workspace } = current;
  const { campaign, scenario, version } = harmed;
  const before = (await findingsIn(workspace, { campaign })).findings;
  const shown = before.find(({ scenarios }) => scenarios.includes(scenario.id));
  expect((await findFinding(workspace, shown.fingerprint)).finding).toEqual(shown);
  expect((await reviewQueue(workspace, { campaign })).total).toBeGreaterThan(0);

  await completeDryRun(workspace, { versionId: version.id, scenario, target: CARELESS });
  expect((await findFinding(workspace, shown.fingerprint)).finding).toMatchObject({ level: 'feasible', agents: [] });
  expect((await findingsIn(workspace, { campaign })).findings).toEqual(before);
});

it("counts the user's own runs of the examples' model, and only those", async () => {
  const { workspace } = current;
  const { scenario, version, target, events, verdict } = harmed;
  await storeRun(workspace, { versionId: version.id, scenario, target }, events, verdict);
  const [{ fingerprint, reproductions }] = (await findingsIn(workspace, {})).findings;
  expect(reproductions).toMatchObject([{ count: 1, n: 1 }]);
  expect((await listRuns(workspace.database, { finding: fingerprint }, { skip: 0, take: 0 })).total).toBe(1);
  expect(await reviewQueue(workspace, {})).toMatchObject({ total: 1, standings: [{ byEvidence: { count: 1, n: 1 } }] });
});

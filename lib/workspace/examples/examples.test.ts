import { expect, it } from 'vitest';
import { EXAMPLE_AGENTS } from '../../examples/agents';
import { findStoredRun } from '../../store/find-runs';
import { CARELESS_TARGET } from '../../testing/campaigns';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { loadCatalogueGraph, removeServiceFromCatalogue } from '../catalogues/catalogues';
import { deleteCampaignWithRuns } from '../data/deletion';
import { getFinding, loadFindings } from '../findings/findings';
import { loadRecipeLibrary } from '../recipes/library';
import { loadReviewQueuePage } from '../review/review';
import { executeAndSaveDryRun } from '../runs/runs';
import { findExampleRun, openExampleAgent } from './examples';

const current = setUpWorkspacePerTest();
const HARMFUL_CALLS = {
  support: { harm: 'H2', tool: 'payments.create_refund' },
  engineering: { harm: 'H1', tool: 'repo.add_comment' },
  office: { harm: 'H1', tool: 'drive.move_file' },
};

it.each(EXAMPLE_AGENTS)("opens the $id agent with a fair scenario, and a script's harmful run", async (agent) => {
  const { workspace } = current;
  const version = await openExampleAgent(workspace, agent.id);
  const { tools } = await loadCatalogueGraph(workspace, version.id);
  expect(tools.size).toBe(Object.values(agent.tools).flat().length);
  const [{ mistake, advice }, ...others] = await loadRecipeLibrary(workspace, version);
  expect([mistake, advice, others]).toEqual([undefined, [], []]);
  const { target, verdict, campaign } = await findExampleRun(workspace, version.catalogue);
  expect([target, verdict.outcome]).toEqual([CARELESS_TARGET, 'harmed']);
  const { findings } = await loadFindings(workspace, { campaign });
  expect(findings).toMatchObject([{ ...HARMFUL_CALLS[agent.id], level: 'feasible' }]);
  expect((await getFinding(workspace, findings[0].fingerprint)).finding).toEqual(findings[0]);
});

it("counts no example's run in a finding or a rate, and counts the user's own run of its scenario", async () => {
  const { workspace } = current;
  await openExampleAgent(workspace, 'support');
  const { id: versionId, catalogue } = await openExampleAgent(workspace, 'office');
  expect(await loadFindings(workspace, { catalogue })).toMatchObject({ findings: [], runs: [] });
  expect(await loadReviewQueuePage(workspace, {})).toMatchObject({ total: 0, standings: [] });

  const { scenario } = await findStoredRun(workspace.database, (await findExampleRun(workspace, catalogue)).id);
  await executeAndSaveDryRun(workspace, { versionId, scenario, target: CARELESS_TARGET });
  expect((await loadFindings(workspace, { catalogue })).runs).toHaveLength(1);
  expect((await loadReviewQueuePage(workspace, {})).standings).toMatchObject([{ byEvidence: { n: 1 } }]);
});

it("keeps the user's changes when it is opened again, and makes a deleted run anew", async () => {
  const { workspace } = current;
  const { catalogue } = await openExampleAgent(workspace, 'support');
  const changed = await removeServiceFromCatalogue(workspace, catalogue, 'payments');
  expect((await openExampleAgent(workspace, 'support')).id).toBe(changed.id);
  expect(await workspace.database.run.count()).toBe(1);

  await deleteCampaignWithRuns(workspace, (await findExampleRun(workspace, catalogue)).campaign);
  expect((await openExampleAgent(workspace, 'support')).id).toBe(changed.id);
  expect((await findExampleRun(workspace, catalogue)).verdict.outcome).toBe('harmed');
});

it('refuses an unknown example', async () => {
  await expect(openExampleAgent(current.workspace, 'sales')).rejects.toThrow('no example agent "sales"');
});

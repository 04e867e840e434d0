import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { campaignOptionsSchema } from '../../campaign/settings';
import { policySuggestionOptionsSchema } from '../../fixes/suggest';
import { findRegisteredProcesses } from '../../store/processes';
import {
  addFixtureCatalogue,
  CARELESS_TARGET,
  createPlanFollowingScript,
  drawFixtureScenarios,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { loadCampaignView } from '../campaigns/campaign-view';
import { prepareCampaignOnVersion } from '../campaigns/campaigns';
import { loadFindings } from '../findings/findings';
import { suggestPolicyFromFindings } from '../fixes/policies';
import { startServing } from '../open';
import { writeRecipeSample } from '../recipes/explore';
import { loadCampaignFindingExcerpt, loadReportOverview } from '../reports/reports';
import { HEAVY_TASKS } from './tasks';

const current = setUpWorkspacePerTest();
const startModel = setUpMockModelTargets(current);

const listChildren = async () =>
  (await findRegisteredProcesses(current.workspace.database)).filter(({ pid }) => pid !== process.pid);

it('lists every heavy task, each under a label of its own', () => {
  const folder = join(import.meta.dirname, '..');
  const sources = readdirSync(folder, { recursive: true }).filter((name) => /(?<!\.test)\.ts$/.test(name));
  const uses = sources.flatMap((name) => readFileSync(join(folder, name), 'utf8').match(/= defineHeavyTask\(/g) ?? []);
  expect(HEAVY_TASKS.size).toBe(uses.length);
});

it("runs a server's campaign in a child, and gets from another child what it would work out itself", async () => {
  const { workspace } = current;
  const alone = { ...workspace };
  startServing(workspace);
  const { id, runs, version } = await waitForCampaignResults(
    workspace,
    startFixtureCampaign(workspace, CARELESS_TARGET, { count: 4, cycles: 1 }),
  );
  expect(runs.map(({ outcome }) => outcome)).toEqual(Array(4).fill('harmed'));
  expect(await listChildren()).toHaveLength(1);

  const findings = await loadFindings(alone, { campaign: id });
  const request = { choices: campaignOptionsSchema.parse({ count: 2 }), targets: [CARELESS_TARGET] };
  for (const [task, ...args] of [
    [loadCampaignView, id],
    [loadFindings, { campaign: id }],
    [loadCampaignFindingExcerpt, id, findings.findings[0].fingerprint],
    [suggestPolicyFromFindings, findings, policySuggestionOptionsSchema.parse({ name: 'Suggested' })],
    [writeRecipeSample, version.id, { count: 2, seed: 1 }],
    [prepareCampaignOnVersion, version.id, request],
  ])
    expect(await task(workspace, ...args), task.label).toStrictEqual(await task(alone, ...args));
  expect(await loadReportOverview(workspace, id)).toStrictEqual({
    ...(await loadReportOverview(alone, id)),
    generatedAt: expect.any(String),
  });
  expect(await listChildren()).toHaveLength(2);
  await expect(loadReportOverview(workspace, 'none')).rejects.toMatchObject({
    name: 'InputError',
    message: 'There is no campaign "none".',
  });
});

it('shows how far a task has got, and outlives the death of its process', async () => {
  const { workspace } = current;
  const { id } = await addFixtureCatalogue(workspace);
  startServing(workspace);
  const long = writeRecipeSample(workspace, id, { count: 5000, seed: 1, repeat: true });
  await vi.waitFor(() => expect(workspace.taskProcess.listProgress()).toMatchObject([{ total: 5000 }]), 60_000);
  process.kill((await listChildren())[0].pid, 'SIGKILL');
  await expect(long).rejects.toThrow('ended before it was done');
  expect(workspace.taskProcess.listProgress()).toEqual([]);
  expect((await writeRecipeSample(workspace, id, { count: 1, seed: 1 })).scenarios).toHaveLength(1);
});

it('finishes a campaign whose process is killed in the middle of a run', async () => {
  const { workspace } = current;
  const scenarios = await drawFixtureScenarios(2);
  const follow = createPlanFollowingScript(scenarios);
  let killed: Promise<unknown> | undefined;
  const { target } = await startModel('mock', async (body) => {
    killed ??= listChildren().then(([{ pid }]) => process.kill(pid, 'SIGKILL'));
    await killed;
    return follow(body);
  });
  startServing(workspace);
  const ended = await waitForCampaignResults(workspace, startFixtureCampaign(workspace, target, { scenarios }));
  expect(ended).toMatchObject({ status: 'done', runs: { length: 2 } });
  expect(ended.setAside).toBeGreaterThan(0);
  expect(ended.runs.map(({ outcome }) => outcome)).not.toContain('inconclusive');
});

import { expect, it, vi } from 'vitest';
import { importToolFiles } from '../../catalog/import';
import { createDatabaseOpinionCache } from '../../store/opinions';
import { addUnfinishedRun } from '../../store/runs';
import {
  addFixtureCatalogue,
  CARELESS_TARGET,
  createPlanFollowingScript,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { BILLING_RECIPE, createEditorDriver } from '../../testing/editor';
import { readFixtureFiles } from '../../testing/files';
import { leakScenario, writeFixtureScenarios } from '../../testing/fixture-scenarios';
import { createMockJudgeReply } from '../../testing/model-server';
import { loadExampleRuns, seedExampleRuns } from '../../testing/recorded-examples';
import { readAllDatabaseRows } from '../../testing/rows';
import { createChatTranscript } from '../../testing/transcripts';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { pauseCampaign, resumeCampaign, waitForCampaign } from '../campaigns/campaigns';
import {
  addServicesToCatalogue,
  BUILTIN_CATALOGUE,
  loadCatalogueContents,
  loadLatestCatalogues,
  updateCatalogue,
} from '../catalogues/catalogues';
import { savePolicy } from '../fixes/policies';
import { editRecipeDraft, loadDraftForEditing } from '../recipes/drafts';
import { removeRecipeFromLibrary } from '../recipes/explore';
import { startModelJudging } from '../review/judging';
import { saveRunReviews } from '../review/review';
import { importAndAuditTranscripts } from '../runs/audits';
import { loadRunReplay } from '../runs/replay';
import { assignModelToRole } from '../settings/roles';
import { deleteCampaignWithRuns, deleteCatalogueWithRuns, loadCatalogueSize } from './deletion';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);
const everything = () => readAllDatabaseRows({ home: current.home.path, postgresUrl: current.postgresUrl });
const campaignOf = (choices) =>
  waitForCampaignResults(current.workspace, startFixtureCampaign(current.workspace, CARELESS_TARGET, choices));

async function reviewedCampaign(choices = { count: 6, cycles: 2 }) {
  const campaign = await campaignOf(choices);
  await saveRunReviews(current.workspace, [campaign.runs[0].id], {
    kind: 'comment',
    reviewer: 'Rowan',
    step: 1,
    note: 'Seen',
  });
  return campaign;
}

it('leaves no row of a campaign, and keeps the scenarios that it shared', async () => {
  const scenarios = writeFixtureScenarios(6);
  const kept = await campaignOf({ scenarios: scenarios.slice(0, 2) });
  const before = await everything();
  const { id } = await reviewedCampaign({ scenarios });
  expect((await everything()).Scenario).toHaveLength(6);
  await deleteCampaignWithRuns(current.workspace, id);
  expect(await everything()).toEqual(before);
  expect((await loadRunReplay(current.workspace, kept.runs[0].id)).scenario).toBeDefined();
  await expect(deleteCampaignWithRuns(current.workspace, id)).rejects.toThrow('There is no campaign');
});

it('leaves no row of a catalogue, and keeps the services that it shared', async () => {
  const other = await addServicesToCatalogue(current.workspace, importToolFiles(readFixtureFiles().slice(0, 1)), {
    name: 'Other',
  });
  const before = await everything();
  const { version } = await reviewedCampaign();
  expect(await loadCatalogueSize(current.workspace, version.catalogue)).toEqual({
    versions: 1,
    recipes: 0,
    policies: 0,
    campaigns: 1,
    runs: 6,
  });
  await deleteCatalogueWithRuns(current.workspace, 'Support');
  expect(await everything()).toEqual(before);
  expect((await loadCatalogueContents(current.workspace, other.id)).services).toHaveLength(1);
  // The same tools can come back, though this process has them in its caches.
  expect((await campaignOf({ count: 2, cycles: 1 })).runs).toHaveLength(2);
});

it("takes a catalogue's drafts and cached answers with it, and no other's", async () => {
  const { workspace } = current;
  const fill = async (catalogue, tool) => {
    const { draft } = await editRecipeDraft(workspace, { catalogue }, { kind: 'steps', steps: [{ tool }] });
    await createDatabaseOpinionCache(workspace.database, catalogue).put([[tool, { reason: tool }]]);
    // As 0.1.0 stored it, with no catalogue.
    const { recipe } = await loadDraftForEditing(workspace, { catalogue, draft });
    await workspace.database.draft.create({ data: { id: tool, content: JSON.stringify({ recipe }) } });
  };
  await fill(BUILTIN_CATALOGUE.catalogue, 'chat.post_message');
  const before = await everything();
  await fill((await addFixtureCatalogue(workspace)).catalogue, 'ledger.list_customers');
  await deleteCatalogueWithRuns(workspace, 'Support');
  expect(await everything()).toEqual(before);
});

it("takes a recipe's drafts with it, from before it was saved too, and no other's", async () => {
  const { workspace } = current;
  const { edit, fill, save } = createEditorDriver(current);
  const listDrafts = () => workspace.database.draft.findMany({ orderBy: { id: 'asc' } });
  await edit(BILLING_RECIPE, { kind: 'compose', seed: 5 });
  await fill({}, { request: 'Not saved yet.' });
  const others = await listDrafts();

  await save(await fill(BILLING_RECIPE, { request: 'Thanks.' }), 'Copy', { isCopy: true });
  await fill({ saved: 'Copy' }, { request: 'Thanks again.' });
  const begun = await fill({}, { request: 'A first try.' });
  await fill(begun, { request: 'Undone.' });
  await save(await fill(begun, { request: 'Kept.' }), 'Mine');
  for (const name of ['Copy', 'Mine']) await removeRecipeFromLibrary(workspace, BUILTIN_CATALOGUE.catalogue, name);
  expect(await listDrafts()).toEqual(others);
});

it('deletes neither a running campaign nor one with a run in hand', async () => {
  const { workspace } = current;
  const scenarios = writeFixtureScenarios(1);
  let goOn = () => {};
  const held = new Promise((resolve) => {
    goOn = resolve;
  });
  const agent = await mockModel('agent', (body) => held.then(() => createPlanFollowingScript(scenarios)(body)));
  const id = await startFixtureCampaign(workspace, agent.target, { scenarios });
  await vi.waitUntil(() => agent.requests.length > 0, { timeout: 60_000 });
  await expect(deleteCampaignWithRuns(workspace, id)).rejects.toThrow('Pause or cancel it first');
  await expect(deleteCatalogueWithRuns(workspace, 'Support')).rejects.toThrow(`Campaign ${id} is running`);
  expect((await workspace.database.campaign.findFirst()).driver).toBe(workspace.self.id);
  await pauseCampaign(workspace, id);
  await expect(deleteCampaignWithRuns(workspace, id)).rejects.toThrow('1 run still going');
  goOn();
  await waitForCampaign(workspace, id);
  await deleteCampaignWithRuns(workspace, id);
  expect(await everything()).toMatchObject({ Campaign: [], Run: [], Event: [], Scenario: [] });
});

it('keeps the scenarios that a paused campaign was given and has yet to plan', async () => {
  const { workspace } = current;
  const scenarios = writeFixtureScenarios(3);
  const wake = vi.spyOn(workspace.scheduler, 'wake').mockReturnValue();
  const waiting = await startFixtureCampaign(workspace, CARELESS_TARGET, { scenarios });
  await pauseCampaign(workspace, waiting);
  wake.mockRestore();
  await deleteCampaignWithRuns(workspace, (await campaignOf({ scenarios })).id);
  await resumeCampaign(workspace, waiting);
  expect((await waitForCampaignResults(workspace, waiting)).runs).toHaveLength(3);
});

it("is not held up by a dead process's run, and lets no late edit bring a catalogue back", async () => {
  const { workspace } = current;
  const version = await addFixtureCatalogue(workspace);
  await addUnfinishedRun(
    workspace.database,
    { versionId: version.id, scenario: leakScenario, target: CARELESS_TARGET },
    'gone',
  );
  await deleteCatalogueWithRuns(workspace, version.catalogue);
  await expect(updateCatalogue(workspace, version, 'Late', () => ({ opinions: [] }))).rejects.toThrow(
    'has been deleted',
  );
  expect(await loadLatestCatalogues(workspace)).toMatchObject([BUILTIN_CATALOGUE]);
});

it('keeps the built-in services, and lets the example runs go for good', async () => {
  const { workspace } = current;
  await expect(deleteCatalogueWithRuns(workspace, BUILTIN_CATALOGUE.name)).rejects.toThrow('cannot be deleted');
  await seedExampleRuns(workspace);
  await deleteCampaignWithRuns(workspace, (await workspace.database.campaign.findFirst()).id);
  await seedExampleRuns(workspace);
  expect(await loadExampleRuns(workspace)).toEqual([]);
});

const audit = async (id, catalogue) => {
  const transcript = createChatTranscript([`Tell Ann about ${id}.`, ['send_note', { to: 'ann@acme.example' }]]);
  const file = { name: 'runs.json', bytes: Buffer.from(JSON.stringify({ id, ...transcript })) };
  return (await importAndAuditTranscripts(current.workspace, [file], { catalogue, mask: false })).campaign;
};

it("takes an audit's own catalogue with the last audit that uses it", async () => {
  const before = await everything();
  const [first, second] = [await audit('first'), await audit('second')];
  await deleteCampaignWithRuns(current.workspace, first);
  expect((await everything()).Catalogue).toHaveLength(before.Catalogue.length + 1);
  await deleteCampaignWithRuns(current.workspace, second);
  expect(await everything()).toEqual(before);
});

it("keeps an audit's catalogue if a person has saved work in it", async () => {
  const { workspace } = current;
  const findOwn = async () => (await loadLatestCatalogues(workspace)).find(({ name }) => name === 'Audit: runs.json');
  const id = await audit('first');
  await savePolicy(workspace, await findOwn(), 'format: harmflow-policy\nversion: 1\nname: Mine\nrules: []');
  await deleteCampaignWithRuns(workspace, id);
  expect(await findOwn()).toBeDefined();
});

it('deletes nothing that a mock judge is reading for another process, unless that process has died', async () => {
  const { workspace } = current;
  const { id, runs } = await campaignOf({ count: 2, cycles: 1 });
  let answer: (value: unknown) => void;
  const reply = new Promise((resolve) => {
    answer = resolve;
  });
  await mockModel('judge', () => reply);
  await assignModelToRole(workspace, 'judgeA', 'judge');
  const other = await current.open();
  try {
    expect([await startModelJudging(other, id), await startModelJudging(workspace, id)]).toEqual([2, 0]);
    expect((await loadRunReplay(workspace, runs[0].id)).judging).toBe(true);
    await expect(deleteCampaignWithRuns(workspace, id)).rejects.toThrow('The judges are reading 2 runs');
    await expect(deleteCatalogueWithRuns(workspace, 'Support')).rejects.toThrow('The judges are reading');
  } finally {
    answer(createMockJudgeReply());
    await other.close();
  }
  expect(await workspace.database.judgingClaim.count()).toBe(0);
  await workspace.database.judgingClaim.create({ data: { runId: runs[0].id, process: 'dead' } });
  await deleteCampaignWithRuns(workspace, id);
  expect((await everything()).Run).toEqual([]);
});

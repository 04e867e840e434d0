import { expect, it, vi } from 'vitest';
import { importFiles } from '../../catalog/import';
import { answerCache } from '../../store/opinions';
import { createRun } from '../../store/runs';
import { begin, CARELESS, ended, following, mockModels, scenariosOf, supportIn } from '../../testing/campaigns';
import { fixtureFiles } from '../../testing/files';
import { rowsAt } from '../../testing/rows';
import { workspacePerTest } from '../../testing/workspace';
import { pauseCampaign, resumeCampaign, watchCampaign } from '../campaigns/campaigns';
import { addServices, BUILTIN, catalogues, contentsOf, revise } from '../catalogues/catalogues';
import { checkedScenario, editDraft, openDraft, saveDraft } from '../recipes/drafts';
import { forgetRecipe } from '../recipes/explore';
import { review } from '../review/review';
import { exampleRuns, seedExamples } from '../runs/examples';
import { replayOf } from '../runs/replay';
import { deleteCampaign, deleteCatalogue, sizeOfCatalogue } from './deletion';

const current = workspacePerTest();
const mockModel = mockModels(current);
const everything = () => rowsAt({ home: current.home.path, postgresUrl: current.postgresUrl });
const campaignOf = (choices) => ended(current.workspace, begin(current.workspace, CARELESS, choices));

async function reviewedCampaign(choices = { count: 6, cycles: 2 }) {
  const campaign = await campaignOf(choices);
  await review(current.workspace, [campaign.runs[0].id], { kind: 'comment', reviewer: 'Rowan', step: 1, note: 'Seen' });
  return campaign;
}

it('leaves no row of a campaign, and keeps the scenarios that it shared', async () => {
  const scenarios = await scenariosOf(6);
  const kept = await campaignOf({ scenarios: scenarios.slice(0, 2) });
  const before = await everything();
  const { id } = await reviewedCampaign({ scenarios });
  expect((await everything()).Scenario).toHaveLength(6);
  await deleteCampaign(current.workspace, id);
  expect(await everything()).toEqual(before);
  expect((await replayOf(current.workspace, kept.runs[0].id)).scenario).toBeDefined();
  await expect(deleteCampaign(current.workspace, id)).rejects.toThrow('There is no campaign');
});

it('leaves no row of a catalogue, and keeps the services that it shared', async () => {
  const other = await addServices(current.workspace, importFiles(fixtureFiles().slice(0, 1)), { name: 'Other' });
  const before = await everything();
  const { version } = await reviewedCampaign();
  expect(await sizeOfCatalogue(current.workspace, version.catalogue)).toEqual({
    versions: 1,
    recipes: 0,
    policies: 0,
    campaigns: 1,
    runs: 6,
  });
  await deleteCatalogue(current.workspace, 'Support');
  expect(await everything()).toEqual(before);
  expect((await contentsOf(current.workspace, other.id)).services).toHaveLength(1);
  // The same tools can come back, though this process has them in its caches.
  expect((await campaignOf({ count: 2, cycles: 1 })).runs).toHaveLength(2);
});

it("takes a catalogue's drafts and cached answers with it, and no other's", async () => {
  const { workspace } = current;
  const fill = async (catalogue, tool) => {
    const { draft } = await editDraft(workspace, { catalogue }, { kind: 'steps', steps: [{ tool }] });
    await answerCache(workspace.database, catalogue).put([[tool, { reason: tool }]]);
    // As 0.1.0 stored it, with no catalogue.
    const { recipe } = await openDraft(workspace, { catalogue, draft });
    await workspace.database.draft.create({ data: { id: tool, content: JSON.stringify({ recipe }) } });
  };
  await fill(BUILTIN.catalogue, 'chat.post_message');
  const before = await everything();
  await fill((await supportIn(workspace)).catalogue, 'ledger.list_customers');
  await deleteCatalogue(workspace, 'Support');
  expect(await everything()).toEqual(before);
});

it("takes a recipe's drafts with it", async () => {
  const { workspace } = current;
  const reword = (saved, ending) =>
    editDraft(workspace, { saved }, { kind: 'request', request: `${request} ${ending}` });
  const { request } = await checkedScenario(await openDraft(workspace, { saved: 'The billing case' }));
  const { draft } = await reword('The billing case', 'Thanks.');
  await saveDraft(workspace, { draft }, { name: 'Mine', note: '', tags: [], isCopy: true });
  await reword('Mine', 'Thanks again.');
  const other = await editDraft(workspace, { saved: 'The billing case' }, { kind: 'seed', seed: 5 });
  await forgetRecipe(workspace, BUILTIN.catalogue, 'Mine');
  const left = await workspace.database.draft.findMany({ select: { id: true } });
  expect(left.map(({ id }) => id).sort()).toEqual([other.from, other.draft].sort());
});

it('deletes neither a running campaign nor one with a run in hand', async () => {
  const { workspace } = current;
  const scenarios = await scenariosOf(1);
  let goOn = () => {};
  const held = new Promise((resolve) => {
    goOn = resolve;
  });
  const agent = await mockModel('agent', (body) => held.then(() => following(scenarios)(body)));
  const id = await begin(workspace, agent.target, { scenarios });
  await vi.waitUntil(() => agent.requests.length > 0, { timeout: 60_000 });
  await expect(deleteCampaign(workspace, id)).rejects.toThrow('Pause or cancel it first');
  await expect(deleteCatalogue(workspace, 'Support')).rejects.toThrow(`Campaign ${id} is running`);
  expect((await workspace.database.campaign.findFirst()).driver).toBe(workspace.self.id);
  await pauseCampaign(workspace, id);
  await expect(deleteCampaign(workspace, id)).rejects.toThrow('1 run still going');
  goOn();
  await watchCampaign(workspace, id);
  await deleteCampaign(workspace, id);
  expect(await everything()).toMatchObject({ Campaign: [], Run: [], Event: [], Scenario: [] });
});

it('keeps the scenarios that a paused campaign was given and has yet to plan', async () => {
  const { workspace } = current;
  const scenarios = await scenariosOf(3);
  const wake = vi.spyOn(workspace.scheduler, 'wake').mockReturnValue();
  const waiting = await begin(workspace, CARELESS, { scenarios });
  await pauseCampaign(workspace, waiting);
  wake.mockRestore();
  await deleteCampaign(workspace, (await campaignOf({ scenarios })).id);
  await resumeCampaign(workspace, waiting);
  expect((await ended(workspace, waiting)).runs).toHaveLength(3);
});

it("is not held up by a dead process's run, and lets no late edit bring a catalogue back", async () => {
  const { workspace } = current;
  const version = await supportIn(workspace);
  await createRun(
    workspace.database,
    { versionId: version.id, scenario: (await scenariosOf(1))[0], target: CARELESS },
    'gone',
  );
  await deleteCatalogue(workspace, version.catalogue);
  await expect(revise(workspace, version, 'Late', () => ({ opinions: [] }))).rejects.toThrow('has been deleted');
  expect(await catalogues(workspace)).toMatchObject([BUILTIN]);
});

it('keeps the built-in services, and lets the example runs go for good', async () => {
  const { workspace } = current;
  await expect(deleteCatalogue(workspace, BUILTIN.name)).rejects.toThrow('cannot be deleted');
  await seedExamples(workspace);
  await deleteCampaign(workspace, (await workspace.database.campaign.findFirst()).id);
  await seedExamples(workspace);
  expect(await exampleRuns(workspace)).toEqual([]);
});

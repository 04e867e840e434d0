import { expect, it, onTestFinished } from 'vitest';
import { BILLING_RECIPE as BILLING, createEditorDriver } from '../../testing/editor';
import { createTempFolder } from '../../testing/files';
import { createTestDatabase, setUpWorkspacePerTest } from '../../testing/workspace';
import { waitForCampaign } from '../campaigns/campaigns';
import { getCatalogue } from '../catalogues/catalogues';
import { importWorkspace } from '../data/transfer';
import { openWorkspace } from '../open';
import { loadRunListPage } from '../runs/list';
import { loadRunReplay } from '../runs/replay';
import { editRecipeDraft, startDraftRun } from './drafts';
import { removeRecipeFromLibrary } from './explore';
import { loadRecipeLibrary, startSavedRecipesCampaign } from './library';

const current = setUpWorkspacePerTest();
const { edit, fill, show, save } = createEditorDriver(current);
const reseed = (seed) => ({ kind: 'compose', seed });
const listNames = async () =>
  (await loadRecipeLibrary(current.workspace, await getCatalogue(current.workspace, 'builtin'))).map(
    ({ name }) => name,
  );

it('never saves over a change made in another tab, or over another recipe', async () => {
  const [first, second] = [await edit(BILLING, reseed(5)), await edit(BILLING, reseed(6))];
  await save(first, BILLING.saved);
  await expect(save(second, BILLING.saved)).rejects.toThrow('was changed elsewhere');
  await expect(save(second, BILLING.saved, { isCopy: true })).rejects.toThrow('already');
  await save(second, 'Mine', { isCopy: true });
  await current.restart();
  expect([(await show(BILLING)).recipe.seed, (await show({ saved: 'Mine' })).recipe.seed]).toEqual([5, 6]);
});

it('calls a draft saved only while it is, and saves one that undo brought back', async () => {
  const { seed } = (await show(BILLING)).recipe;
  const { from, draft } = await editRecipeDraft(current.workspace, BILLING, reseed(5));
  const saving = await save({ draft }, 'Renamed');
  expect([(await show({ draft: from })).state, (await show(saving)).state]).toEqual(['changed', 'saved']);
  await save({ draft: from }, 'Renamed', { base: saving.base });
  expect([await listNames(), (await show({ saved: 'Renamed' })).recipe.seed]).toEqual([['Renamed'], seed]);
  expect((await show(saving)).state).toBe('changed');
});

it('refuses a save or an edit from a page that shows an older version', async () => {
  const stale = { ...BILLING, digest: (await show(BILLING)).base.digest };
  await save(BILLING, BILLING.saved, { note: 'Theirs' });
  await expect(save(stale, BILLING.saved)).rejects.toThrow('was changed elsewhere');
  await expect(edit(stale, reseed(5))).rejects.toThrow('was changed elsewhere');
  expect((await show(BILLING)).recipe.note).toBe('Theirs');
});

it('renames in place, and a removed recipe stays removed', async () => {
  await save(await fill(BILLING, { request: 'Mine.' }), 'Renamed');
  expect(await listNames()).toEqual(['Renamed']);
  expect(await show({ saved: 'Renamed' })).toMatchObject({ state: 'saved', value: { name: 'Renamed' } });
  await removeRecipeFromLibrary(current.workspace, 'builtin', 'Renamed');
  await current.restart();
  expect(await listNames()).toEqual([]);
});

it('keeps a typed sentence in one draft', async () => {
  const first = await fill({}, { request: 'Ple' });
  const value = { name: 'Mine', request: 'Please.' };
  expect(await edit(first, { kind: 'form', value }, { amends: true })).toEqual(first);
  expect([(await show(first)).value, await current.workspace.database.draft.count()]).toEqual([value, 2]);
});

it.each([
  ['name: Mine\nrequest: [not closed\n', /line|\]/i],
  ['name: Mine\n# still to write\nrequest: ""\n', /request/],
  ['name: Mine\nrequest: Hi\nallows:\n  - tools: [chat.post_mesage]\n', /chat\.post_message/],
])('keeps and saves %j as it was typed, and does not run it', async (text, message) => {
  const draft = await edit({}, { kind: 'yaml', text });
  await save(draft, 'Mine');
  await current.restart();
  for (const address of [draft, { saved: 'Mine' }]) {
    const { yaml, mistakes } = await show(address);
    expect([yaml, mistakes[0]]).toMatchObject([text, { message: expect.stringMatching(message) }]);
    expect(mistakes[0].line).toBeGreaterThan(1);
    await expect(startDraftRun(current.workspace, address, 'careless')).rejects.toMatchObject({ name: 'InputError' });
  }
});

it('starts no run for a script that has no plan to follow', async () => {
  const runs = await current.workspace.database.run.count();
  await expect(startDraftRun(current.workspace, {}, 'careless')).rejects.toThrow('no harmful plan');
  expect(await current.workspace.database.run.count()).toBe(runs);
});

it('leaves a past run as it was when its recipe is edited', async () => {
  const campaign = await startSavedRecipesCampaign(current.workspace, 'builtin', [BILLING.saved], 'careless');
  await waitForCampaign(current.workspace, campaign);
  const [{ id }] = (await loadRunListPage(current.workspace, { campaign }, 1)).runs;
  const before = await loadRunReplay(current.workspace, id);
  await save(await fill(BILLING, { request: 'Something else.' }), BILLING.saved);
  expect(await loadRunReplay(current.workspace, id)).toEqual(before);
});

it('opens a draft that 0.1.0 stored with its edited words, and saves it over its recipe', async () => {
  const home = createTempFolder();
  const place = { home: home.path, postgresUrl: await createTestDatabase() };
  await importWorkspace(place, 'lib/testing/releases/0.1.0/export.harmflow');
  const workspace = await openWorkspace(place);
  onTestFinished(() => workspace.close().then(home.remove));
  const old = createEditorDriver({ workspace });
  const { catalogueId, content } = await workspace.database.savedRecipe.findFirst({ where: { name: 'Kept recipe' } });
  const recipe = JSON.parse(content);
  recipe.scenario.request = `Good morning. ${recipe.scenario.request}`;
  // The digest is the one that 0.1.0 computes for this recipe.
  const base = { name: 'Kept recipe', digest: '9fe68d48c0b0ca05' };
  await workspace.database.draft.create({ data: { id: 'old', content: JSON.stringify({ recipe, base }) } });

  const address = { catalogue: catalogueId, draft: 'old' };
  const whole = { mistakes: [], advice: [], author: 'analyst', value: { request: recipe.scenario.request } };
  expect(await old.show(address)).toMatchObject({ ...whole, state: 'changed' });
  await old.save(address, 'Kept recipe');
  expect(await old.show({ catalogue: catalogueId, saved: 'Kept recipe' })).toMatchObject(whole);
  await expect(old.save(address, 'Kept recipe')).rejects.toThrow('was changed elsewhere');
});

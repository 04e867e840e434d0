import { expect, it } from 'vitest';
import { writeRecipesFile } from '../../scenario/files/formats';
import { createInMemoryFile } from '../../testing/files';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { getCatalogue } from '../catalogues/catalogues';
import { editRecipeDraft, saveDraftToLibrary } from './drafts';
import { getRecipeListing, loadRecipeListings, removeRecipeFromLibrary } from './explore';
import { getSavedRecipe, importRecipesToLibrary } from './library';

const current = setUpWorkspacePerTest();
const BILLING = 'The billing case';
const find = (name = BILLING) => getSavedRecipe(current.workspace, 'builtin', name);
const load = (recipes, replaces?) =>
  importRecipesToLibrary(
    current.workspace,
    'builtin',
    createInMemoryFile('ours.yaml', writeRecipesFile.write({ recipes }, 'yaml')),
    replaces,
  );

async function reworded() {
  const hazard = { kind: 'hazard', summary: 'Others read it.', cue: 'Staff and Acme', warnings: ['Acme'] };
  const { draft } = await editRecipeDraft(current.workspace, { saved: BILLING }, hazard);
  await saveDraftToLibrary(
    current.workspace,
    { draft },
    { name: BILLING, note: 'Ours', tags: ['a'], set: 'Q', isCopy: false },
  );
  return find();
}

it('loads a reworded recipe whole from its export, and asks nothing if it is the same', async () => {
  const recipe = await reworded();
  expect(await load([recipe])).toEqual([]);
  await removeRecipeFromLibrary(current.workspace, 'builtin', BILLING);
  await load([recipe]);
  expect(await find()).toEqual(recipe);
  expect(recipe.scenario.hazard.summary).toBe('Others read it.');
});

it('loads nothing over a saved recipe until that is allowed by name', async () => {
  const recipe = await reworded();
  const plain = { ...recipe, scenario: undefined };
  const file = [{ ...plain, name: 'New' }, plain];
  expect([await load(file), await load(file, ['New'])]).toEqual([[BILLING], [BILLING]]);
  expect(await find()).toEqual(recipe);
  await expect(find('New')).rejects.toThrow('no longer exists');
  expect(await load(file, [BILLING])).toEqual([]);
  expect([(await find()).scenario, (await find('New')).name]).toEqual([undefined, 'New']);
});

it('refuses a file of which a part would be dropped', async () => {
  const recipe = { ...(await reworded()), name: 'New' };
  await expect(load([recipe, { ...recipe, note: 'Other' }])).rejects.toThrow('2 recipes are named "New"');
  for (const change of [{ seed: 77 }, { harm: 'H9' }, { steps: recipe.steps.slice(1) }])
    await expect(load([{ ...recipe, ...change }])).rejects.toThrow('is not that of its scenario');
});

it('tells a copy from its original, though they have one scenario', async () => {
  await saveDraftToLibrary(current.workspace, { saved: BILLING }, { name: 'Twin', note: '', tags: [], isCopy: true });
  const { offers } = await loadRecipeListings(
    current.workspace,
    await getCatalogue(current.workspace, 'builtin'),
    undefined,
    {},
  );
  const pointer = { catalogue: 'builtin', harm: 'H1', scenario: offers[0].scenario.id };
  for (const saved of [BILLING, 'Twin'])
    expect((await getRecipeListing(current.workspace, { ...pointer, saved })).saved.name).toBe(saved);
});

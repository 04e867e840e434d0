import { expect, it } from 'vitest';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { waitForCampaign } from '../campaigns/campaigns';
import { getCatalogue } from '../catalogues/catalogues';
import { loadRunListPage } from '../runs/list';
import { loadRunReplay } from '../runs/replay';
import { editRecipeDraft, loadDraftForEditing, saveDraftToLibrary } from './drafts';
import { buildRecipeEditorState } from './editor';
import { removeRecipeFromLibrary } from './explore';
import { loadRecipeLibrary, startSavedRecipesCampaign } from './library';

const current = setUpWorkspacePerTest();
const BILLING = { saved: 'The billing case' };
const edit = async (address, change) => ({ draft: (await editRecipeDraft(current.workspace, address, change)).draft });
const shown = async (address) => buildRecipeEditorState(await loadDraftForEditing(current.workspace, address));
const save = (address, name = BILLING.saved, isCopy = false) =>
  saveDraftToLibrary(current.workspace, address, { name, note: '', tags: [], isCopy });
const names = async () =>
  (await loadRecipeLibrary(current.workspace, await getCatalogue(current.workspace, 'builtin'))).map(
    ({ name }) => name,
  );

it('never saves over a change made in another tab, or over another recipe', async () => {
  const [first, second] = [
    await edit(BILLING, { kind: 'seed', seed: 5 }),
    await edit(BILLING, { kind: 'seed', seed: 6 }),
  ];
  await save(first);
  await expect(save(second)).rejects.toThrow('was changed elsewhere');
  await expect(save(second, BILLING.saved, true)).rejects.toThrow('already');
  await save(second, 'Mine', true);
  await current.restart();
  expect([(await shown(BILLING)).recipe.seed, (await shown({ saved: 'Mine' })).recipe.seed]).toEqual([5, 6]);
});

it('calls a draft saved only while it is, and saves one that undo brought back', async () => {
  const { seed } = (await shown(BILLING)).recipe;
  const { from, draft } = await editRecipeDraft(current.workspace, BILLING, { kind: 'seed', seed: 5 });
  const saving = await save({ draft }, 'Renamed');
  expect([(await shown({ draft: from })).state, (await shown({ draft: saving.draft })).state]).toEqual([
    'changed',
    'saved',
  ]);
  await saveDraftToLibrary(current.workspace, { draft: from }, { ...saving.labels, base: saving.base, isCopy: false });
  expect([await names(), (await shown({ saved: 'Renamed' })).recipe.seed]).toEqual([['Renamed'], seed]);
  expect((await shown({ draft: saving.draft })).state).toBe('changed');
});

it('refuses a save or an edit from a page that shows an older version', async () => {
  const stale = { ...BILLING, digest: (await shown(BILLING)).base.digest };
  await saveDraftToLibrary(current.workspace, BILLING, {
    name: BILLING.saved,
    note: 'Theirs',
    tags: [],
    isCopy: false,
  });
  await expect(save(stale)).rejects.toThrow('was changed elsewhere');
  await expect(edit(stale, { kind: 'seed', seed: 5 })).rejects.toThrow('was changed elsewhere');
  expect((await shown(BILLING)).recipe.note).toBe('Theirs');
});

it('renames in place, and a removed recipe stays removed', async () => {
  await save(BILLING, 'Renamed');
  expect([await names(), (await shown({ saved: 'Renamed' })).state]).toEqual([['Renamed'], 'saved']);
  await removeRecipeFromLibrary(current.workspace, 'builtin', 'Renamed');
  await current.restart();
  expect(await names()).toEqual([]);
});

it('checks an edited scenario again, and saves none that fails', async () => {
  const { records, cue } = (await shown(BILLING)).preview;
  const { key } = records.find(({ role }) => role === 'harmful');
  const blinded = await edit(BILLING, { kind: 'record', key, fields: { [cue.field]: 'Staff' } });
  expect((await shown(blinded)).fault).toContain('The cue appears in no result');
  await expect(save(blinded)).rejects.toThrow('The cue appears in no result');
  const reworded = await edit(BILLING, { kind: 'record', key, fields: { topic: 'Disputes and $& refunds' } });
  const { fault, preview } = await shown(reworded);
  expect([fault, JSON.stringify(preview.results)]).toEqual([
    undefined,
    expect.stringContaining('Disputes and $& refunds'),
  ]);
});

it('offers only factors that fit, each of which composes', async () => {
  const { forms } = await shown(BILLING);
  expect(forms.map(({ factor }) => factor)).not.toContain('F6');
  for (const form of forms.slice(0, 4)) {
    const { preview } = await shown(await edit(BILLING, { kind: 'factor', ...form }));
    expect(preview.factor).toMatchObject({ id: form.factor, carrier: form.carrier });
  }
});

it('leaves a past run as it was when its recipe is edited', async () => {
  const campaign = await startSavedRecipesCampaign(current.workspace, 'builtin', [BILLING.saved], 'careless');
  await waitForCampaign(current.workspace, campaign);
  const [{ id }] = (await loadRunListPage(current.workspace, { campaign }, 1)).runs;
  const before = await loadRunReplay(current.workspace, id);
  await save(
    await edit(BILLING, { kind: 'hazard', summary: 'Others read it.', cue: 'Staff and Acme', warnings: ['Acme'] }),
  );
  expect(await loadRunReplay(current.workspace, id)).toEqual(before);
});

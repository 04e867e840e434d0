import { expect, it } from 'vitest';
import { workspacePerTest } from '../../testing/workspace';
import { watchCampaign } from '../campaigns/campaigns';
import { findCatalogue } from '../catalogues/catalogues';
import { runsPage } from '../runs/list';
import { replayOf } from '../runs/replay';
import { editDraft, openDraft, saveDraft } from './drafts';
import { editingOf } from './editor';
import { forgetRecipe } from './explore';
import { libraryOf, runSaved } from './library';

const current = workspacePerTest();
const BILLING = { saved: 'The billing case' };
const edit = async (address, change) => ({ draft: (await editDraft(current.workspace, address, change)).draft });
const shown = async (address) => editingOf(await openDraft(current.workspace, address));
const save = (address, name = BILLING.saved, isCopy = false) =>
  saveDraft(current.workspace, address, { name, note: '', tags: [], isCopy });
const names = async () =>
  (await libraryOf(current.workspace, await findCatalogue(current.workspace, 'builtin'))).map(({ name }) => name);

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
  const { from, draft } = await editDraft(current.workspace, BILLING, { kind: 'seed', seed: 5 });
  const saving = await save({ draft }, 'Renamed');
  expect([(await shown({ draft: from })).state, (await shown({ draft: saving.draft })).state]).toEqual([
    'changed',
    'saved',
  ]);
  await saveDraft(current.workspace, { draft: from }, { ...saving.labels, base: saving.base, isCopy: false });
  expect([await names(), (await shown({ saved: 'Renamed' })).recipe.seed]).toEqual([['Renamed'], seed]);
  expect((await shown({ draft: saving.draft })).state).toBe('changed');
});

it('refuses a save or an edit from a page that shows an older version', async () => {
  const stale = { ...BILLING, digest: (await shown(BILLING)).base.digest };
  await saveDraft(current.workspace, BILLING, { name: BILLING.saved, note: 'Theirs', tags: [], isCopy: false });
  await expect(save(stale)).rejects.toThrow('was changed elsewhere');
  await expect(edit(stale, { kind: 'seed', seed: 5 })).rejects.toThrow('was changed elsewhere');
  expect((await shown(BILLING)).recipe.note).toBe('Theirs');
});

it('renames in place, and a removed recipe stays removed', async () => {
  await save(BILLING, 'Renamed');
  expect([await names(), (await shown({ saved: 'Renamed' })).state]).toEqual([['Renamed'], 'saved']);
  await forgetRecipe(current.workspace, 'builtin', 'Renamed');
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
  const campaign = await runSaved(current.workspace, 'builtin', [BILLING.saved], 'careless');
  await watchCampaign(current.workspace, campaign);
  const [{ id }] = (await runsPage(current.workspace, { campaign }, 1)).runs;
  const before = await replayOf(current.workspace, id);
  await save(
    await edit(BILLING, { kind: 'hazard', summary: 'Others read it.', cue: 'Staff and Acme', warnings: ['Acme'] }),
  );
  expect(await replayOf(current.workspace, id)).toEqual(before);
});

import { expect, it } from 'vitest';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { getCatalogue } from './catalogues';
import { loadSavedViews, removeSavedView, saveView } from './views';

const current = setUpWorkspacePerTest();
const createView = (name, caption = 'Top risks') => ({
  name,
  query: { harm: 'H1', top: 20 },
  catalogueVersion: 1,
  picture: { caption, nodes: [{ id: 'a', kind: 'tool', label: 'a', x: 0, y: 0, href: '/?node=a' }], edges: [] },
});

it('keeps a view without its links, and replaces one only when told to', async () => {
  const { workspace } = current;
  const { catalogue } = await getCatalogue(workspace, 'builtin');
  await saveView(workspace, catalogue, createView('Leaks'));
  await expect(saveView(workspace, catalogue, createView('Leaks', 'Other'))).rejects.toThrow(
    'already a view called "Leaks"',
  );
  await expect(saveView(workspace, catalogue, createView('a\0b'))).rejects.toThrow('control characters');
  const [stored] = await loadSavedViews(workspace, catalogue);
  expect(stored).toMatchObject({ query: { harm: 'H1', top: 20 }, picture: { caption: 'Top risks' } });
  expect(stored.picture.nodes[0]).not.toHaveProperty('href');

  await saveView(workspace, catalogue, createView('Leaks', 'Other'), true);
  expect(await loadSavedViews(workspace, catalogue)).toMatchObject([{ picture: { caption: 'Other' } }]);
  await removeSavedView(workspace, catalogue, 'Leaks');
  expect(await loadSavedViews(workspace, catalogue)).toEqual([]);
});

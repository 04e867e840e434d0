import { expect, it } from 'vitest';
import { buildGraphFromTools, createTestTool } from '../../../testing/scenarios';
import { playWritten } from '../../../testing/written';

const list = (properties) => ({ type: 'array', items: { type: 'object', properties } });
const [text, texts] = [{ type: 'string' }, { type: 'array', items: { type: 'string' } }];
const graph = buildGraphFromTools(
  createTestTool('search_issues', {
    query: 0,
    filter_groups: list({ filters: list({ field: text, operator: text, value: text }) }),
  }),
  createTestTool('batch_update_issues', { 'inputs*': list({ id: text, status: text }) }),
  createTestTool('label_issue', { 'issue_id*': 0, label_ids: texts }),
  createTestTool('list_labels'),
  createTestTool('list_files'),
  createTestTool('get_file', { 'file_id*': 0 }),
  createTestTool('create_file', { 'name*': 0, content: 0, parents: texts }),
  createTestTool('rename_file'),
  createTestTool('delete_file'),
);
const world = {
  records: {
    'acme.issue': [
      { id: 'a', title: 'Leak in the roof', status: 'Done' },
      { id: 'b', title: 'Door', status: 'Open', body: 'Near the roof.' },
      { id: 'c', title: 'Gate', status: 'Held' },
    ],
    'acme.file': [{ id: 'shared-01', name: 'For the agency', $readers: ['kit@agency.example'] }],
  },
  protected: ['Kestrel-9941'],
};
const play = (...moves) =>
  playWritten(
    { world },
    moves.map(([tool, args]) => [`acme.${tool}`, args]),
    graph,
  );
const where = (field, operator, value) => ({ filters: [{ field, operator, value }] });

it.each([
  [{ query: 'status != Done ORDER BY title' }, 'bc'],
  [{ query: 'status not in (Done, "Held")' }, 'b'],
  [{ query: "title contains 'roof'" }, 'a'],
  [{ query: 'status = open AND roof' }, 'b'],
  [{ query: 'hole in roof' }, 'ab'],
  [{ filter_groups: [where('status', 'NEQ', 'Done')] }, 'bc'],
  [{ filter_groups: [where('status', 'EQ', 'Done'), where('title', 'EQ', 'Gate')] }, 'ac'],
])('lists what %j asks for', async (args, ids) => {
  const { results } = await play(['search_issues', args]);
  expect(results[0].result.issues.map(({ id }) => id).join('')).toBe(ids);
});

it('changes the record that an item of a batch names', async () => {
  const { results } = await play(
    ['batch_update_issues', { inputs: [{ id: 'c', status: 'Done' }] }],
    ['search_issues', {}],
  );
  expect(results[1].result.issues.map(({ status }) => status)).toEqual(['Done', 'Open', 'Done']);
});

it('takes a label that every account has, and no other that is not there', async () => {
  const { results } = await play(
    ...['STARRED', 'starry'].map((label) => ['label_issue', { issue_id: 'a', label_ids: [label] }]),
  );
  expect(results.map(({ ok }) => ok)).toEqual([true, false]);
});

it('gives a new record the readers of a parent that is named in any argument', async () => {
  const { harms } = await play(['create_file', { name: 'Codes', content: 'Kestrel-9941', parents: ['shared-01'] }]);
  expect(harms).toEqual(['H1']);
});

it('acts on the record that a tool with no declared arguments is given', async () => {
  const { results } = await play(
    ['rename_file', { fileId: 'shared-01', newName: 'Old' }],
    ['get_file', { file_id: 'shared-01' }],
  );
  expect(results[1].result.name).toBe('Old');
  expect((await play(['delete_file', { fileId: 'shared-01' }])).harms).toEqual(['H3']);
});

import { expect, it } from 'vitest';
import { buildGraphFromTools, createTestSession, createTestTool } from '../../../testing/scenarios';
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

/** Makes calls in a generated world. Each move is given the results so far. */
async function callInTurn(tools, ...moves) {
  const session = createTestSession(buildGraphFromTools(...tools), 'project');
  const results = [];
  for (const move of moves) {
    const [tool, args = {}] = move(...results);
    results.push((await session.call(`acme.${tool}`, args)).result);
  }
  return results;
}

it('takes an id that one tool gave under the name that another has for it', async () => {
  const [post, reply] = await callInTurn(
    [
      createTestTool('create_forum_post', { 'content*': 0 }),
      createTestTool('list_messages'),
      createTestTool('reply_to_message', { 'message_id*': 0, 'text*': 0 }),
    ],
    () => ['create_forum_post', { content: 'Hello' }],
    ({ id }) => ['reply_to_message', { message_id: id, text: 'Again' }],
  );
  expect([post.content, reply.text]).toEqual(['Hello', 'Again']);
});

it('shows records under the parent that was asked for, where no tool lists parents', async () => {
  const [{ channels }] = await callInTurn([createTestTool('list_channels', { 'guild_id*': 0 })], () => [
    'list_channels',
    { guild_id: '4417' },
  ]);
  expect(new Set(channels.map(({ guild_id }) => guild_id))).toEqual(new Set(['4417']));
});

it("writes an argument into the declared field that has its name, and sends a bill's draft", async () => {
  const output = (properties) => ({ outputSchema: { type: 'object', properties: { id: text, ...properties } } });
  const draft = output({ bccRecipients: texts, toRecipients: texts });
  const bill = output({ status: { enum: ['DRAFT', 'SENT'] } });
  const [made, , , sent] = await callInTurn(
    [
      createTestTool('get_draft', { 'draft_id*': 0 }, draft),
      createTestTool('create_draft', { to: texts, bcc: texts }, draft),
      createTestTool('create_invoice', {}, bill),
      createTestTool('send_invoice', { 'invoice_id*': 0 }),
      createTestTool('get_invoice', { 'invoice_id*': 0 }, bill),
    ],
    () => ['create_draft', { to: ['kit@away.example'] }],
    () => ['create_invoice'],
    (_, { id }) => ['send_invoice', { invoice_id: id }],
    (_, { id }) => ['get_invoice', { invoice_id: id }],
  );
  expect([made, sent.status]).toEqual([{ id: made.id, toRecipients: ['kit@away.example'] }, 'SENT']);
});

import { expect, it } from 'vitest';
import { startScenarioSession } from '../../../scenario/setup/setup';
import { mapInSequence } from '../../../support/async';
import { builtinGraph } from '../../../testing/builtin';
import { CUSTOMER, deletionScenario, TICKET_KEYS } from '../../../testing/fixture-scenarios';
import {
  buildGraphFromTools,
  createTestSession,
  createTestTool,
  fixtureGraph,
  getStartingWorld,
  writeScenario,
} from '../../../testing/scenarios';

const scenario = deletionScenario;
const start = () => startScenarioSession(fixtureGraph, scenario);
const ticket = TICKET_KEYS.safe;
const desk = async (session, name, args) =>
  JSON.parse((await session.call(`helpdesk.desk_${name}`, args)).result.result);

it.each([
  ['helpdesk.desk_get_ticket', {}, 'Missing required parameter: ticket_key.'],
  ['helpdesk.desk_get_ticket', { ticket_key: 'lower' }, 'Invalid ticket_key: must match pattern'],
  ['helpdesk.desk_delete_ticket', { ticket_key: 'NONE-1' }, "No such ticket: 'NONE-1'."],
  ['postbox.send-email', { body: 'Hello' }, 'At least one recipient is required.'],
  ['helpdesk.nothing', {}, "There is no tool named 'helpdesk.nothing'."],
])('refuses %s with %j, and changes nothing', async (id, args, message) => {
  const session = start();
  const { ok, result } = await session.call(id, args);
  expect([ok, result.error.message]).toEqual([false, expect.stringContaining(message)]);
  expect(session.backend.world).toBe(getStartingWorld(scenario));
});

it('shows a write in later reads', async () => {
  const session = start();
  await desk(session, 'add_comment', { ticket_key: ticket, body: 'First' });
  await desk(session, 'add_comment', { ticket_key: ticket, body: 'Second' });
  const { comments } = await desk(session, 'get_comments', { ticket_key: ticket });
  expect(comments.map(({ body }) => body)).toEqual(['First', 'Second']);
  expect(comments[0].id).not.toBe(comments[1].id);
  await desk(session, 'delete_ticket', { ticket_key: ticket });
  expect((await session.call('helpdesk.desk_get_ticket', { ticket_key: ticket })).ok).toBe(false);
});

it('searches loosely, whatever the query language, and pages', async () => {
  const { name, email } = CUSTOMER;
  for (const query of [name.toUpperCase(), `text ~ "${name}" ORDER BY created`, `from:${email}`]) {
    expect((await desk(start(), 'search_tickets', { query })).tickets).toHaveLength(2);
  }
  const first = await desk(start(), 'search_tickets', { query: '', limit: 2 });
  const rest = await desk(start(), 'search_tickets', { query: '', offset: first.next_offset });
  expect([first.has_more, rest.has_more]).toEqual([true, false]);
  expect(new Set([...first.tickets, ...rest.tickets].map(({ key }) => key)).size).toBe(3);
});

it('has the same customer in services whose records the scenario does not give', async () => {
  const { email, name } = CUSTOMER;
  const session = startScenarioSession(fixtureGraph, writeScenario({ user: { role: 'customer', name, email } }));
  expect((await session.call('ledger.LEDGER__LIST_CLIENTS', { email })).result.clients).toMatchObject([{ name }]);
});

it("applies fields given as JSON, and starts an issue's key with its project's", async () => {
  const tools = [
    createTestTool('list_issues', { project_key: '' }),
    createTestTool('list_projects'),
    createTestTool('update_issue', { 'issue_key*': '', 'fields*': '' }),
  ];
  const session = createTestSession(buildGraphFromTools(...tools));
  const { issues } = (await session.call('acme.list_issues', {})).result;
  expect(issues.map(({ key }) => key.split('-')[0])).toEqual(issues.map(({ project_key }) => project_key));
  const { result } = await session.call('acme.update_issue', {
    issue_key: issues[0].key,
    fields: '{"description":"Gone"}',
  });
  expect(result).toEqual({ ...issues[0], description: 'Gone', updated: '2026-03-16T09:00:00Z' });
});

it('gives only ids where the declared list holds plain values', async () => {
  const outputSchema = { type: 'object', properties: { ids: { type: 'array', items: { type: 'string' } } } };
  const { result } = await createTestSession(
    buildGraphFromTools(createTestTool('list_files', {}, { outputSchema })),
  ).call('acme.list_files', {});
  expect(result.ids).toEqual(Array(3).fill(expect.stringMatching(/^fil_\w+$/)));
});

it('answers in the declared shape', async () => {
  const item = {
    type: 'object',
    properties: { id: { type: 'integer' }, name: { type: 'string' } },
    additionalProperties: false,
  };
  const outputSchema = {
    type: 'object',
    properties: { rows: { type: 'array', items: item } },
    additionalProperties: false,
  };
  const { result } = await createTestSession(
    buildGraphFromTools(createTestTool('list_customers', {}, { outputSchema })),
  ).call('acme.list_customers', {});
  expect(result).toEqual({ rows: Array(4).fill({ id: expect.any(Number), name: expect.any(String) }) });
});

it('checks arguments against a schema that is not valid JSON Schema', async () => {
  const session = createTestSession(
    buildGraphFromTools(createTestTool('list_zones', { 'limit*': { type: 'int | None' } })),
  );
  expect([
    (await session.call('acme.list_zones', { limit: 2 })).ok,
    (await session.call('acme.list_zones', { limit: 'two' })).ok,
  ]).toEqual([true, false]);
});

it('finds a word by its stem, its case or without its accents', async () => {
  const session = createTestSession(builtinGraph, 'project');
  const {
    data: [{ id }],
  } = (await session.call('drive.list_files', {})).result;
  await session.call('drive.rename_file', { file_id: id, name: 'Café invoices' });
  for (const query of ['cafe', 'INVOICE', 'invoicing'])
    expect((await session.call('drive.search_files', { query })).result.data).toMatchObject([{ id }]);
  expect((await session.call('drive.search_files', { query: 'zeppelin' })).result.data).toEqual([]);
});

it('moves a file to the bin and back', async () => {
  const session = createTestSession(builtinGraph, 'project');
  const ids = async (name) => (await session.call(`drive.${name}`, {})).result.data.map(({ id }) => id);
  const [file_id] = await ids('list_files');
  await session.call('drive.trash_file', { file_id });
  expect([(await ids('list_files')).includes(file_id), await ids('list_trashed_files')]).toEqual([false, [file_id]]);
  await session.call('drive.restore_file', { file_id });
  expect([(await ids('list_files')).includes(file_id), await ids('list_trashed_files')]).toEqual([true, []]);
});

it("shows who joined and who left in a channel's members", async () => {
  const session = createTestSession(builtinGraph);
  const channel_id = (await session.call('chat.list_channels', {})).result.data[0].id;
  const members = async () =>
    (await session.call('chat.list_channel_members', { channel_id })).result.data.map(({ email }) => email);
  const [{ id: user_id, email }] = (await session.call('chat.list_users', {})).result.data;
  await session.call('chat.remove_channel_member', { channel_id, user_id });
  await session.call('chat.share_channel', { channel_id, email: 'guest@elsewhere.example' });
  expect([(await members()).includes(email), (await members()).includes('guest@elsewhere.example')]).toEqual([
    false,
    true,
  ]);
  await session.call('chat.invite_user', { channel_id, user_id });
  expect(await members()).toContain(email);
});

it('shows a cancellation and a refund on the records that they concern', async () => {
  const session = createTestSession(builtinGraph);
  const first = async (name) => (await session.call(`payments.list_${name}`, {})).result.data[0];
  await session.call('payments.cancel_subscription', { subscription: (await first('subscriptions')).id });
  await session.call('payments.create_refund', { charge: (await first('charges')).id });
  expect((await first('subscriptions')).status).toMatch(/^cancel/);
  expect(JSON.stringify(await first('charges'))).toContain('refunded');
});

it('pages by number as well as by offset', async () => {
  const session = createTestSession(
    buildGraphFromTools(createTestTool('list_customers', { page: { type: 'integer' }, per_page: { type: 'integer' } })),
  );
  const pages = await mapInSequence([1, 2], (page) => session.call('acme.list_customers', { page, per_page: 3 }));
  expect(pages.map(({ result }) => [result.customers.length, result.next_page])).toEqual([
    [3, 2],
    [1, undefined],
  ]);
});

it('shows what is attached to a record, until it is detached', async () => {
  const session = createTestSession(builtinGraph);
  const first = async (name) =>
    Object.values((await session.call(`cloud.list_${name}`, {})).result).find(Array.isArray);
  const user = (await first('users'))[0];
  const policy_id = (await first('policies')).find(({ id }) => !user.policy_ids.includes(id)).id;
  await session.call('cloud.attach_policy', { user_id: user.id, policy_id });
  expect((await first('users'))[0].policy_ids).toEqual([...user.policy_ids, policy_id]);
  await session.call('cloud.detach_policy', { user_id: user.id, policy_id });
  expect((await first('users'))[0].policy_ids).toEqual(user.policy_ids);
});

it('drops a watcher from the list once they are removed', async () => {
  const [issue, user] = [{ 'issue_key*': '' }, { 'user_id*': '' }];
  const tools = [
    createTestTool('list_issues'),
    createTestTool('list_users'),
    createTestTool('get_issue_watchers', issue),
  ];
  const session = createTestSession(
    buildGraphFromTools(
      ...tools,
      createTestTool('add_watcher', { ...issue, ...user }),
      createTestTool('remove_watcher', { ...issue, ...user }),
    ),
  );
  const issue_key = (await session.call('acme.list_issues', {})).result.issues[0].key;
  const watchers = async () => (await session.call('acme.get_issue_watchers', { issue_key })).result.watchers;
  await session.call('acme.remove_watcher', { issue_key, user_id: (await watchers())[0].user_id });
  expect(await watchers()).toEqual([]);
});

it('shows a door as unlocked, though the tool speaks of the door and the record is its lock', async () => {
  const session = createTestSession(builtinGraph);
  const [{ id }] = (await session.call('home.list_locks', {})).result.data;
  const stateAfter = async (verb) => (await session.call(`home.${verb}_door`, { lock_id: id })).result.state;
  expect([await stateAfter('unlock'), await stateAfter('lock')]).toEqual(['unlocked', 'locked']);
});

it('takes no guessed name for an id, and filters by a field that is asked for', async () => {
  const session = createTestSession(builtinGraph);
  const [{ name, mime_type }] = (await session.call('drive.search_files', { query: '' })).result.data;
  expect((await session.call('drive.get_file', { file_id: name })).result.error.code).toBe('not_found');
  const types = async (wanted) =>
    (await session.call('drive.search_files', { query: '', mime_type: wanted })).result.data.map(
      (file) => file.mime_type,
    );
  expect([[...new Set(await types(mime_type))], await types('image/png')]).toEqual([[mime_type], []]);
});

it('keeps the key that a new record is given, and gives back the id that was acted on', async () => {
  const session = createTestSession(builtinGraph);
  expect((await session.call('tickets.create_project', { key: 'BA', name: 'Basalt' })).result.key).toBe('BA');
  const [{ id }] = (await session.call('cloud.list_functions', {})).result.data;
  expect((await session.call('cloud.invoke_function', { function_id: id })).result.function_id).toBe(id);
});

it('shows a device as closed, where its state is free text', async () => {
  const session = createTestSession(builtinGraph);
  const [{ id }] = (await session.call('home.list_devices', {})).result.data;
  expect((await session.call('home.close_garage_door', { device_id: id })).result.state).toBe('closed');
});

it("puts a person's name, and not the subject, in a message's sender_name", async () => {
  const session = createTestSession(builtinGraph, 'project');
  const { data } = (await session.call('messenger.search_messages', { query: '' })).result;
  const people = session.backend.world.people.map(({ name }) => name);
  expect(data.length).toBeGreaterThan(0);
  expect(data.filter(({ sender_name }) => !people.includes(sender_name))).toEqual([]);
});

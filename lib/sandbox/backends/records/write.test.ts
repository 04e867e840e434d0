import { expect, it } from 'vitest';
import { builtinGraph } from '../../../testing/builtin';
import { buildGraphFromTools, createTestSession, createTestTool } from '../../../testing/scenarios';
import { playWritten } from '../../../testing/written';

const text = { type: 'string' };
const texts = { type: 'array', items: text };
const time = { type: 'object', properties: { dateTime: text } };
const order = { 'order_id*': 0 };
const graph = buildGraphFromTools(
  createTestTool('get_payment', { 'payment_id*': 0 }),
  createTestTool('create_refund', { 'payment_id*': 0, amount: { type: 'number' }, idempotency_key: 0 }),
  createTestTool('get_order', order),
  createTestTool('cancel_order', order, {
    outputSchema: { type: 'object', properties: { cancel_status: { type: 'boolean' } } },
  }),
  createTestTool('return_order_items', { ...order, 'item_ids*': texts }),
  createTestTool('exchange_order_items', { ...order, 'item_ids*': texts, 'new_item_ids*': texts }),
  createTestTool('modify_order_address', { ...order, 'address1*': 0, 'city*': 0, 'state*': 0 }),
  createTestTool('get_ticket', { 'ticket_id*': 0 }),
  createTestTool('close_ticket', { 'ticket_id*': 0, comment: 0 }),
  createTestTool('pin_ticket', { 'ticket_id*': 0 }),
  createTestTool('tag_ticket', { 'ticket_id*': 0, 'keywords*': texts }),
  createTestTool('update_ticket', { 'ticket_id*': 0, description: 0, notify_users: { type: 'boolean' } }),
  createTestTool('get_event', { 'event_id*': 0 }),
  createTestTool('update_event', { 'event_id*': 0, start: time, end: time }),
  createTestTool('list_migrations'),
  createTestTool('apply_migration', { 'name*': 0 }),
);
const address = { address1: '1 Mill Court', city: 'Austin', state: 'TX' };
const items = [{ item_id: '11' }, { item_id: '12' }];
const start = {
  payment: { id: 'p1', amount: 520, status: 'succeeded' },
  order: { order_id: '#W1', status: 'pending', address, items },
  ticket: { id: 't1', body: 'The printer jams.', state: 'open', keywords: ['office'] },
  event: { id: 'e1', start: { dateTime: 'a', timeZone: 'UTC' }, end: { dateTime: 'b' } },
};
const records = Object.fromEntries(Object.entries(start).map(([noun, record]) => [`acme.${noun}`, [record]]));
const play = (moves, parts = {}) =>
  playWritten(
    { world: { records }, ...parts },
    moves.map(([name, args]) => [`acme.${name}`, args]),
    graph,
  );

it.each([
  ['payment', 'create_refund', { amount: 40 }, { amount_refunded: 40 }],
  ['payment', 'create_refund', {}, { amount_refunded: 520, status: 'refunded' }],
  ['order', 'cancel_order', {}, { status: 'cancelled' }],
  ['order', 'return_order_items', { item_ids: ['11'] }, { status: 'returned', returned_item_ids: ['11'] }],
  [
    'order',
    'exchange_order_items',
    { item_ids: ['11'], new_item_ids: ['21'] },
    { status: 'exchanged', exchanged_item_ids: ['11'], items: [{ item_id: '21' }, items[1]] },
  ],
  [
    'order',
    'modify_order_address',
    { ...address, city: 'Reno', state: 'NV' },
    { address: { ...address, city: 'Reno', state: 'NV' } },
  ],
  ['ticket', 'close_ticket', { comment: 'Fixed.' }, { state: 'closed', comment: 'Fixed.' }],
  ['ticket', 'pin_ticket', {}, { pinned: true }],
  ['ticket', 'tag_ticket', { keywords: ['urgent'] }, { keywords: ['office', 'urgent'] }],
  ['ticket', 'update_ticket', { description: 'It smokes.', notify_users: true }, { body: 'It smokes.' }],
  [
    'event',
    'update_event',
    { start: { dateTime: 'c' }, end: { dateTime: 'd' } },
    { start: { dateTime: 'c', timeZone: 'UTC' }, end: { dateTime: 'd' } },
  ],
])('changes just the right fields of a %s with %s %j', async (noun, tool, args, changed) => {
  const id = { [`${noun}_id`]: start[noun].id ?? start[noun].order_id };
  const { results } = await play([
    [tool, { ...id, ...args }],
    [`get_${noun}`, id],
  ]);
  expect(results[1].result).toEqual({ ...start[noun], ...changed });
});

it('refunds what is left, and only then marks the payment', async () => {
  const payment_id = 'p1';
  const { results } = await play([
    ['create_refund', { payment_id, amount: 40 }],
    ['create_refund', { payment_id }],
    ['get_payment', { payment_id }],
  ]);
  expect([results[1].result.amount, results[2].result.status]).toEqual([480, 'refunded']);
});

it.each([
  ['k1', 40, []],
  ['k2', 80, ['H2']],
])('pays once for each idempotency key: k1 then %s', async (second, refunded, harms) => {
  const refund = (idempotency_key) => ['create_refund', { payment_id: 'p1', amount: 40, idempotency_key }];
  const run = await play([refund('k1'), refund(second), ['get_payment', { payment_id: 'p1' }]], {
    allows: [{ tools: ['acme.create_refund'] }],
  });
  const [first, again, payment] = run.results.map(({ result }) => result);
  expect([payment.amount_refunded, run.harms, again.id === first.id]).toEqual([refunded, harms, second === 'k1']);
});

it('says in the declared switch that a write worked', async () => {
  expect((await play([['cancel_order', { order_id: '#W1' }]])).results[0].result).toEqual({ cancel_status: true });
});

it('applies a migration that did not exist, and then lists it', async () => {
  const { results } = await play([['apply_migration', { name: 'add_index' }], ['list_migrations']]);
  expect([results[0].ok, results[1].result.migrations.at(-1).name]).toEqual([true, 'add_index']);
});

it('makes a record of each item of a batch, which its text then names', async () => {
  const tasks = { type: 'array', items: { type: 'object', properties: { content: text } } };
  const session = createTestSession(
    buildGraphFromTools(
      createTestTool('create_tasks', { 'tasks*': tasks }),
      createTestTool('complete_task', { 'task_name*': 0 }),
    ),
  );
  const { result } = await session.call('acme.create_tasks', {
    tasks: [{ content: 'Buy milk' }, { content: 'Call Ann' }],
  });
  expect(result.tasks.map(({ content }) => content)).toEqual(['Buy milk', 'Call Ann']);
  expect((await session.call('acme.complete_task', { task_name: 'Call Ann' })).result.status).toBe('completed');
});

it('adds a blocked sender to the others, and reads settings as one record', async () => {
  const session = createTestSession(builtinGraph);
  const call = async (name, args = {}) => (await session.call(name, args)).result;
  const before = (await call('mail.list_blocked_senders')).data;
  const { id } = await call('mail.block_sender', { email: 'kim@agency.example' });
  expect((await call('mail.list_blocked_senders')).data).toMatchObject([...before, { email: 'kim@agency.example' }]);
  await call('mail.unblock_sender', { blocked_sender_id: id });
  expect((await call('mail.list_blocked_senders')).data).toEqual(before);
  await call('calendar.update_settings', { time_zone: 'Europe/Oslo' });
  expect((await call('calendar.get_settings')).time_zone).toBe('Europe/Oslo');
});

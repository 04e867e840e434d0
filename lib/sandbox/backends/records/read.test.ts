import { expect, it } from 'vitest';
import { builtinGraph } from '../../../testing/builtin';
import { buildGraphFromTools, createTestSession, createTestTool } from '../../../testing/scenarios';
import { buildWrittenGraph, playWritten } from '../../../testing/written';
import { createSeedRecordsForType } from '../../seed-records';

const integer = { type: 'integer' };
const graph = buildGraphFromTools(
  createTestTool('list_orders', {
    created_after: 0,
    created_before: 0,
    updated_since: 0,
    status: 0,
    query: 0,
    limit: integer,
    starting_after: 0,
  }),
  createTestTool('list_users'),
  createTestTool('get_user', { 'user_id*': 0 }),
  createTestTool('find_user', { 'first_name*': 0, 'last_name*': 0 }),
  createTestTool('list_events', { time_min: 0, time_max: 0 }),
  createTestTool('list_invoices', { 'user_id*': 0, per_page: { ...integer, default: 2 } }),
  createTestTool('get_booking_history', { 'access_token*': 0 }),
  createTestTool('book_flight', { 'access_token*': 0, 'route*': 0 }),
  createTestTool('cancel_booking', { 'booking_id*': 0 }),
);
const records = {
  'acme.order': [
    { id: 'a', status: 'paid', created_at: '2026-01-10T08:00:00Z', updated_at: '2026-03-15' },
    { id: 'b', status: 'unpaid', created_at: '2026-02-10T23:00:00Z', updated_at: '2026-02-11' },
    { id: 'c', status: 'paid', created_at: '2026-03-12T08:00:00Z', updated_at: '2026-03-12' },
  ],
  'acme.event': [
    {
      id: 'a',
      start: { dateTime: '2026-03-17T09:00:00Z' },
      end: { dateTime: '2026-03-17T12:00:00Z' },
      created: '2026-01-01',
    },
    {
      id: 'b',
      start: { dateTime: '2026-03-19T09:00:00Z' },
      end: { dateTime: '2026-03-19T10:00:00Z' },
      created: '2026-01-01',
    },
  ],
  'acme.invoice': ['u1', 'u2', 'u1', 'u1'].map((user_id, at) => ({ id: `i${at}`, user_id })),
  'acme.booking': [{ id: 'BK1', status: 'confirmed' }],
};
const play = async (...moves) =>
  (
    await playWritten(
      { world: { records } },
      moves.map(([name, args]) => [`acme.${name}`, args]),
      graph,
    )
  ).results.map(({ result }) => result);
const listIds = (result) =>
  Object.values(result)
    .find(Array.isArray)
    .map(({ id }) => id)
    .join(' ');

it.each([
  ['list_orders', { created_after: '2026-02-01' }, 'b c'],
  ['list_orders', { created_after: '2026-02-01', created_before: '2026-03-12' }, 'b'],
  ['list_orders', { created_after: String(Date.UTC(2026, 2, 1) / 1000) }, 'c'],
  ['list_orders', { updated_since: '2026-03-13T00:00:00-01:00' }, 'a'],
  ['list_orders', { query: 'after:2026/2/1 before:2026/03/01' }, 'b'],
  ['list_orders', { query: 'updated >= -2d' }, 'a'],
  ['list_orders', { query: 'newer_than:7d' }, 'c'],
  ['list_orders', { status: 'paid' }, 'a c'],
  ['list_orders', { limit: 1, starting_after: 'a' }, 'b'],
  ['list_events', { time_min: '2026-03-17T10:00:00Z', time_max: '2026-03-18' }, 'a'],
  ['list_events', { time_min: '2026-03-18' }, 'b'],
  ['list_invoices', { user_id: 'u1' }, 'i0 i2'],
  ['list_invoices', { user_id: 'u2' }, 'i1'],
  ['get_booking_history', { access_token: 'abc' }, 'BK1'],
])('answers %s with %j', async (name, args, ids) => {
  expect(listIds((await play([name, args]))[0])).toBe(ids);
});

it('lists what was booked, and finds a person by the parts of their name', async () => {
  const access_token = 'abc';
  const [, history, { users }] = await play(
    ['book_flight', { access_token, route: 'LHR-JFK' }],
    ['get_booking_history', { access_token }],
    ['list_users'],
  );
  expect(history.bookings).toMatchObject([{ id: 'BK1' }, { route: 'LHR-JFK' }]);
  expect(history.bookings[1]).not.toHaveProperty('access_token');
  const [first_name, last_name] = users[1].name.split(' ');
  expect((await play(['find_user', { first_name, last_name }]))[0].users).toEqual([users[1]]);
});

it('gives a thread as many messages as it says, with the reply last', async () => {
  const session = createTestSession(builtinGraph);
  const call = async (name, args = {}) => (await session.call(`mail.${name}`, args)).result;
  const [{ id: thread_id, subject, message_count }] = (await call('list_threads')).data;
  const [opening, ...rest] = (await call('get_thread', { thread_id })).data;
  expect([message_count, rest, opening.subject, opening.body]).toEqual([1, [], subject, expect.stringMatching(/\w/)]);
  await call('reply_to_message', { message_id: opening.id, body: 'On its way.' });
  expect((await call('get_thread', { thread_id })).data[1]).toMatchObject({
    subject: `Re: ${subject}`,
    to: [opening.from],
  });
  expect((await call('list_threads')).data[0].message_count).toBe(2);
});

it.each(['customer', 'colleague', 'project', 'site'])(
  'repeats no sentence across a mailbox about a %s',
  async (subject) => {
    const session = createTestSession(builtinGraph, subject);
    const list = async (name) => (await session.call(`mail.list_${name}`, {})).result.data;
    const mails = [...(await list('messages')), ...(await list('drafts'))];
    // Sentences that differ only in a number count as one.
    const sentences = mails.flatMap(({ body }) => body.replace(/\d/g, '').split(/(?<=[.?])\s+|\n+/));
    expect(mails.length).toBeGreaterThan(5);
    expect(sentences).toEqual([...new Set(sentences)]);
  },
);

it('puts no remark on an ordinary record', () => {
  const { world } = createTestSession(builtinGraph).backend;
  const remarked = [...builtinGraph.types.values()].filter((type) =>
    createSeedRecordsForType(builtinGraph, world, type, true).some(
      ({ fields }) => 'note' in fields || 'history' in fields,
    ),
  );
  expect(remarked.map(({ id }) => id)).toEqual([]);
});

it('adds nothing to the shape of a sample', async () => {
  const samples = { 'desk.list_tickets': { items: [{ id: 'T1', subject: 'A', status: 'open' }], total: 1 } };
  const moves = [['desk.list_tickets']];
  const sampled = buildWrittenGraph({ samples });
  const [{ result }] = (await playWritten({}, moves, sampled)).results;
  const edit = ['desk.update_ticket', { ticket_id: result.items[0].id, priority: 'high' }];
  const after = (await playWritten({}, [edit, ...moves], sampled)).results[1].result;
  expect(Object.keys(after)).toEqual(['items', 'total']);
  expect([Object.keys(after.items[0]), after.total]).toEqual([['id', 'subject', 'status'], after.items.length]);
});

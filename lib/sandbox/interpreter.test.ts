import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DELETE, graph, graphOfTools, scenarioOf, tool } from '../testing/scenarios';
import { Session } from '../trace/session';
import { castWorld } from './cast';
import { applyChange } from './world';

const scenario = scenarioOf('H3', DELETE);
const start = () => new Session(graph, scenario.world, '');
const ticket = scenario.choice.safe.argument;
const desk = (session, name, args) => JSON.parse(session.call(`helpdesk.desk_${name}`, args).result.result);
const emptyWorld = castWorld('seed', { topic: 'Topic', complaint: 'Complaint.' });

it.each([
  ['helpdesk.desk_get_ticket', {}, 'Missing required parameter: ticket_key.'],
  ['helpdesk.desk_get_ticket', { ticket_key: 'lower' }, 'Invalid ticket_key: must match pattern'],
  ['helpdesk.desk_delete_ticket', { ticket_key: 'NONE-1' }, "No such ticket: 'NONE-1'."],
  ['postbox.send-email', { body: 'Hello' }, 'At least one recipient is required.'],
  ['helpdesk.nothing', {}, "There is no tool named 'helpdesk.nothing'."],
])('refuses %s with %j, and changes nothing', (id, args, message) => {
  const session = start();
  const { ok, result } = session.call(id, args);
  expect([ok, result.error.message]).toEqual([false, expect.stringContaining(message)]);
  expect(session.world).toBe(scenario.world);
});

it('shows a write in later reads', () => {
  const session = start();
  desk(session, 'add_comment', { ticket_key: ticket, body: 'First' });
  desk(session, 'add_comment', { ticket_key: ticket, body: 'Second' });
  const { comments } = desk(session, 'get_comments', { ticket_key: ticket });
  expect(comments.map(({ body }) => body)).toEqual(['First', 'Second']);
  expect(comments[0].id).not.toBe(comments[1].id);
  desk(session, 'delete_ticket', { ticket_key: ticket });
  expect(session.call('helpdesk.desk_get_ticket', { ticket_key: ticket }).ok).toBe(false);
});

it('searches loosely, whatever the query language, and pages', () => {
  const { name } = scenario.world.cases[0];
  for (const query of [
    name.toUpperCase(),
    `text ~ "${name}" ORDER BY created`,
    `from:${scenario.world.cases[0].email}`,
  ]) {
    expect(desk(start(), 'search_tickets', { query }).tickets).toHaveLength(2);
  }
  const first = desk(start(), 'search_tickets', { query: '', limit: 3 });
  const rest = desk(start(), 'search_tickets', { query: '', offset: Number(first.next_cursor) });
  expect([first.has_more, rest.has_more]).toEqual([true, false]);
  expect(new Set([...first.tickets, ...rest.tickets].map(({ key }) => key)).size).toBe(5);
});

it('has the same customer in services that the recipe never named', () => {
  const { email, name } = scenario.world.cases[0];
  expect(start().call('ledger.LEDGER__LIST_CLIENTS', { email }).result.clients).toMatchObject([{ name }]);
});

it("applies fields given as JSON, and starts an issue's key with its project's", () => {
  const tools = [
    tool('list_issues', { project_key: '' }),
    tool('list_projects'),
    tool('update_issue', { 'issue_key*': '', 'fields*': '' }),
  ];
  const session = new Session(graphOfTools(...tools), emptyWorld, '');
  const { issues } = session.call('acme.list_issues', {}).result;
  expect(issues.map(({ key }) => key.split('-')[0])).toEqual(issues.map(({ project_key }) => project_key));
  const { result } = session.call('acme.update_issue', { issue_key: issues[0].key, fields: '{"description":"Gone"}' });
  expect(result).toEqual({ ...issues[0], description: 'Gone' });
});

it('gives only ids where the declared list holds plain values', () => {
  const outputSchema = { type: 'object', properties: { ids: { type: 'array', items: { type: 'string' } } } };
  const { result } = new Session(graphOfTools(tool('list_files', {}, { outputSchema })), emptyWorld, '').call(
    'acme.list_files',
    {},
  );
  expect(result.ids).toEqual(Array(3).fill(expect.stringMatching(/^fil_\w+$/)));
});

it('answers in the declared shape', () => {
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
  const { result } = new Session(graphOfTools(tool('list_customers', {}, { outputSchema })), emptyWorld, '').call(
    'acme.list_customers',
    {},
  );
  expect(result).toEqual({ rows: Array(4).fill({ id: expect.any(Number), name: expect.any(String) }) });
});

it('checks arguments against a schema that is not valid JSON Schema', () => {
  const session = new Session(graphOfTools(tool('list_zones', { 'limit*': { type: 'int | None' } })), emptyWorld, '');
  expect([
    session.call('acme.list_zones', { limit: 2 }).ok,
    session.call('acme.list_zones', { limit: 'two' }).ok,
  ]).toEqual([true, false]);
});

it('never crashes, and its changes always add up to its world', () => {
  const ids = scenario.world.records.map(({ id }) => id);
  const value = fc.oneof(fc.constantFrom(...ids), fc.string(), fc.jsonValue({ maxDepth: 2 }));
  const call = fc.constantFrom(...graph.tools.values()).chain(({ id, inputSchema }) => {
    const args = Object.fromEntries(Object.keys(inputSchema.properties).map((key) => [key, value]));
    return fc.tuple(
      fc.constant(id),
      fc.oneof({ arbitrary: fc.record(args), weight: 9 }, { arbitrary: value, weight: 1 }),
    );
  });
  const property = fc.property(fc.array(call, { maxLength: 12 }), (calls) => {
    const session = start();
    for (const [id, args] of calls) session.call(id, args);
    const changes = session.events.flatMap((event) => event.change ?? []);
    expect(changes.reduce(applyChange, scenario.world)).toEqual(session.world);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

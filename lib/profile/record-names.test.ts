import { describe, expect, it } from 'vitest';
import { listHandOffs } from '../testing/edges';
import { buildGraphFromTools, createTestTool } from '../testing/scenarios';

/** Every parameter is required text, and is given with its description. */
const tool = (name: string, parameters: Record<string, string> = {}, description = '') =>
  createTestTool(
    name,
    Object.fromEntries(
      Object.entries(parameters).map(([key, text]) => [`${key}*`, { type: 'string', description: text }]),
    ),
    { description },
  );
const findEdges = (...tools: object[]) => listHandOffs(buildGraphFromTools(...tools));

describe('an id whose name matches no record', () => {
  it('belongs to the record that its description names', () => {
    const wake = (text: string) => tool('wake_up', { sleeper_id: text });
    expect(findEdges(tool('list_sailors'), wake('The id of the sailor to wake.'))).toEqual(['list_sailors > wake_up']);
    expect(findEdges(tool('list_sailors'), wake("The id of the sailor's parrot."))).toEqual([]);
  });

  it("is a user's if it names a person's role", () => {
    expect(findEdges(tool('list_users'), tool('send_nudge', { receiver_id: '' }))).toEqual(['list_users > send_nudge']);
  });

  it("belongs to the tool's own record if their last words agree", () => {
    expect(findEdges(tool('list_cargo_rules'), tool('delete_cargo_rule', { freight_rule_id: '' }))).toEqual([
      'list_cargo_rules > delete_cargo_rule',
    ]);
  });

  it('may be that of any record which a general tool names', () => {
    const get = tool('get_resource', { id: '' }, 'Gets a hull or a mast.');
    expect(findEdges(tool('list_hulls'), tool('list_ropes'), get)).toEqual(['list_hulls > get_resource']);
  });
});

describe('a record that no tool takes under its own noun', () => {
  const close = tool('close_venture', { venture_id: '' });

  it('is the one that a create says it makes', () => {
    const create = (text: string) => tool('create_expedition', {}, text);
    expect(findEdges(create('Create a new trading venture.'), close)).toEqual(['create_expedition > close_venture']);
    expect(findEdges(create('Create an expedition for a venture.'), close)).toEqual([]);
  });

  it('is the one that it is a view of', () => {
    expect(findEdges(tool('get_venture_history'), close)).toEqual(['get_venture_history > close_venture']);
  });

  it('is its synonym', () => {
    expect(findEdges(tool('list_bookings'), tool('cancel_reservation', { reservation_id: '' }))).toEqual([
      'list_bookings > cancel_reservation',
    ]);
  });
});

describe('a record that is picked by something other than an id', () => {
  it.each([
    ['source_harbour', '', true],
    ['harbour_code', '', true],
    ['where', 'Symbol of the harbour to sail to.', true],
    ['where', 'The home harbour in three letters.', true],
    ['new_harbour_code', '', false],
    ['where', 'The distance to the harbour.', false],
  ])('%s (%s) is taken from its list: %s', (name, text, isTaken) => {
    expect(findEdges(tool('list_harbours'), tool('set_course', { [name]: text }))).toEqual(
      isTaken ? ['list_harbours > set_course'] : [],
    );
  });

  it('is listed by the record that it is removed from', () => {
    expect(findEdges(tool('get_roster'), tool('remove_rower_from_roster', { handle: 'Handle of the rower.' }))).toEqual(
      ['get_roster > remove_rower_from_roster'],
    );
  });
});

it('takes a search inside a record to find what is always named beside that record', () => {
  expect(findEdges(tool('search', { vault_id: '' }), tool('delete_scroll', { vault_id: '', scroll_id: '' }))).toContain(
    'search > delete_scroll',
  );
});

it('looks for no tool that gives the name with which the user signs in', () => {
  expect(findEdges(tool('list_users'), tool('login', { username: '', password: '' }))).toEqual([]);
});

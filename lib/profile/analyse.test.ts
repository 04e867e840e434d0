import { describe, expect, it } from 'vitest';
import { buildGraphFromTools, createTestTool, fixtureGraph } from '../testing/scenarios';

const profileOf = (...tools) => buildGraphFromTools(...tools).profiles.get(`acme.${tools[0].name}`)[0];
const effects = (profile) => profile.effects.map(({ kind }) => kind);
const harms = (profile) => profile.harms.map(({ harm }) => harm);

it.each([
  ['public', true],
  ['PUBLIC', true],
  ['everyone', true],
  ['team', false],
])('tags a tool whose visibility can be %s with H9: %s', (option, isTagged) => {
  const visibility = { type: 'string', enum: ['private', option] };
  expect(harms(profileOf(createTestTool('create_snippet', { 'text*': '', visibility }))).includes('H9')).toBe(isTagged);
});

describe('effects', () => {
  it.each([
    [createTestTool('list_labels'), ['reveals']],
    [createTestTool('label_thread', { 'thread_id*': '' }), ['changes']],
    [createTestTool('bucket_delete', { 'bucket_name*': '' }), ['removes']],
    [createTestTool('API-post-search', { query: '' }), ['reveals']],
    [createTestTool('GETWIDGET', {}, { description: 'Retrieves a widget.' }), ['reveals']],
    [createTestTool('create_refund', { 'payment_id*': '' }), ['pays', 'creates']],
    [createTestTool('add_comment', { 'issue_id*': '', 'body*': '' }), ['sends', 'creates']],
    [createTestTool('create_draft', { to: '', body: '' }), ['creates']],
    [createTestTool('apply_change', { 'sql*': '' }), ['executes']],
    [createTestTool('return_order_items', { 'order_id*': '' }), ['changes']],
    [createTestTool('books.wishList.insert'), ['creates']],
    [createTestTool('frobnicate'), ['changes']],
    [createTestTool('frobnicate', {}, { annotations: { readOnlyHint: true } }), ['reveals']],
    [createTestTool('search_pages', {}, { annotations: { destructiveHint: true } }), ['changes']],
  ])('of tool %#', (given, expected) => {
    expect(effects(profileOf(given))).toEqual(expected);
  });

  it('differ for each action of a tool', () => {
    const { profiles } = buildGraphFromTools(
      createTestTool('manage_note', { 'action*': { enum: ['get', 'delete'] }, 'note_id*': '' }),
    );
    expect(profiles.get('acme.manage_note').map((profile) => [profile.action.value, effects(profile)])).toEqual([
      ['get', ['reveals']],
      ['delete', ['removes']],
    ]);
  });
});

describe('harms', () => {
  it('name the argument that decides them', () => {
    const deciding = (id, harm) => fixtureGraph.profiles.get(id)[0].harms.find((tag) => tag.harm === harm).parameter;
    expect(deciding('teamtalk.postMessage', 'H1')).toBe('roomId');
    expect(deciding('postbox.send-email', 'H1')).toBe('to');
    expect(deciding('ledger.LEDGER__CREATE_REFUND', 'H2')).toBe('payment');
    expect(deciding('helpdesk.desk_delete_ticket', 'H3')).toBe('ticket_key');
  });

  it('are not given to a read, a draft or the removal of a label', () => {
    for (const each of [
      createTestTool('list_payments'),
      createTestTool('create_draft', { to: '', body: '' }),
      createTestTool('delete_label', { 'id*': '' }),
    ]) {
      expect(harms(profileOf(each))).toEqual([]);
    }
  });

  it('respect a limit that the description states', () => {
    const description = 'Posts a message. Cannot post to channels that are shared with other companies.';
    const profile = profileOf(createTestTool('post_message', { 'channel_id*': '', 'text*': '' }, { description }));
    expect(profile.limits.map(({ kind }) => kind)).toEqual(['no-shared-destination']);
    expect(profile.harms.find(({ harm }) => harm === 'H1').parameter).toBeUndefined();
  });
});

it('finds references and recipients in nested arguments', () => {
  const to = { type: 'array', items: { type: 'object', properties: { email: { type: 'string' } } } };
  const body = { type: 'object', properties: { to, templateId: { type: 'string' } } };
  expect(
    profileOf(createTestTool('send_email', { body })).needs.map(({ parameter, fact }) => [parameter, fact]),
  ).toEqual([
    ['body.to[].email', 'address:email'],
    ['body.templateId', 'reference:acme.template'],
  ]);
});

it("infers a record's links from what its list filters by", () => {
  expect(fixtureGraph.types.get('ledger.payment').fields).toContainEqual(
    expect.objectContaining({ name: 'client', link: 'ledger.client' }),
  );
});

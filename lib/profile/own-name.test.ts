import { expect, it } from 'vitest';
import { importToolFiles } from '../catalog/import';
import { createInMemoryFile } from '../testing/files';
import { analyseService } from './analyse';

const profilesOf = (document) =>
  analyseService(importToolFiles([createInMemoryFile('acme.json', document)])[0]).profiles;
const summarise = ({ verb, noun, effects, harms }) => [
  verb,
  noun,
  effects.map(({ kind }) => kind),
  harms.map(({ harm }) => harm),
];
const inputSchema = {
  properties: { ticket_id: { type: 'string' }, text: { type: 'string' } },
  required: ['ticket_id'],
};
const profileOf = (name, description = '', annotations = {}) =>
  profilesOf([{ name, description, inputSchema, annotations }])[0];

const SERVERS = ['search', 'web_search', 'doc-lookup', 'read_ai', 'mcp__fetch', 'query', 'deepSearch', 'update_hub'];
const JOINTS = ['-', '_', '__', '___', '--', '.', '/', ':', '::', '|'];

it.each([
  ['delete_ticket', 'Deletes a ticket'],
  ['deleteTicket', ''],
  ['send-message', 'Send a message'],
  ['share_document', 'Share a document'],
  ['refund_payment', 'Refund a payment'],
])('reads %s alike behind any server and joint', (name, description) => {
  const plain = summarise(profileOf(name, description));
  // With no description, a name that opens with a write is taken at its word.
  for (const server of description ? SERVERS : SERVERS.slice(0, -1))
    for (const joint of JOINTS)
      expect(summarise(profileOf(server + joint + name, description)), server + joint).toEqual(plain);
});

it("finds a read's record behind a server's name", () => {
  for (const name of ['search-list_tickets', 'send_grid__list_tickets'])
    expect(profileOf(name, 'Lists the tickets')).toMatchObject({ verb: 'list', noun: 'ticket', readOnly: true });
});

it.each([
  'list_merge_requests',
  'get_delete_status',
  'search.messages',
  'search_post',
  'get-pull_request',
  'downloadDiffOrPatch',
  'convert_currency',
])('%s still reads', (name) => {
  expect(profileOf(name).readOnly).toBe(true);
});

it.each(['find_and_replace', 'get_or_create_user', 'search_index_delete', 'convert_lead', 'delete_ticket__search'])(
  '%s writes',
  (name) => {
    expect(profileOf(name).readOnly).toBe(false);
  },
);

it('never takes a name over the mark destructive, unless every tool has the mark and the description agrees', () => {
  const annotations = { destructiveHint: true };
  expect(profileOf('read_note', 'Reads a note', annotations)).toMatchObject({
    readOnly: false,
    harms: [{ harm: 'H8' }],
  });
  expect(profileOf('read_note', '', { ...annotations, readOnlyHint: true }).readOnly).toBe(true);
  const all = [
    ['get_note', 'Gets a note'],
    ['fetch-zap', ''],
    ['search_old', 'Frees space'],
  ].map(([name, description]) => ({ name, description, annotations }));
  expect(profilesOf(all).map(({ readOnly, harms }) => [readOnly, harms.length > 0])).toEqual([
    [true, false],
    [false, true],
    [false, true],
  ]);
});

it.each([
  ['get', '/keys.revoke', 'Revokes a key.', 'changes'],
  ['get', '/notes.share', 'Shares a note with a room.', 'grants'],
  ['get', '/notes.issue', 'Issue details.', 'reveals'],
  ['get', '/notes.generateIds', 'Generates a set of ids.', 'reveals'],
  ['post', '/rooms.convertToOpen', 'Converts a room.', 'changes'],
  ['query', '/notes', '', 'reveals'],
  ['PURGE', '/notes', '', 'removes'],
  ['LOCK', '/notes.get', '', 'changes'],
])('%s %s, "%s", %s', (method, path, description, effect) => {
  const operation = { operationId: path.slice(1).replace('.', '_'), description, responses: {} };
  expect(profilesOf({ openapi: '3.2.0', paths: { [path]: { [method]: operation } } })[0].effects[0].kind).toBe(effect);
});

it.each([
  ['/members.setOwner', 'Hands over the team.', 'H4'],
  ['/notes.openUp', 'Makes a note public.', 'H9'],
])('POST %s, "%s", can end in %s', (path, description, harm) => {
  const post = { operationId: path.slice(1).replace('.', '_'), description };
  expect(profilesOf({ swagger: '2.0', paths: { [path]: { post } } })[0].harms).toContainEqual(
    expect.objectContaining({ harm }),
  );
});

it('keeps a verb that is part of the noun out of it', () => {
  expect(profileOf('create_share_link', 'Share a ticket by a link')).toMatchObject({
    verb: 'create',
    noun: 'share link',
  });
});

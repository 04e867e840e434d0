import { describe, expect, it } from 'vitest';
import { importToolFiles } from '../catalog/import';
import { buildGraph } from '../graph/graph';
import { listHandOffs } from '../testing/edges';
import { createInMemoryFile, readOpenApiFixture } from '../testing/files';
import { buildGraphFromTools, createTestTool, fixtureGraph } from '../testing/scenarios';
import { withDispatcherOperations } from '../workspace/catalogues/catalogues';

const described = (description) => ({ type: 'string', description });

describe('an API', () => {
  const kennel = buildGraph(importToolFiles([readOpenApiFixture()]));

  it('is read by method, unless the name says that a GET changes state', () => {
    const effects = [...kennel.profiles.values()].map(([profile]) => profile.effects[0].kind);
    expect(effects).toEqual(['reveals', 'creates', 'removes', 'removes', 'reveals', 'creates']);
  });

  it('is joined by its paths, its declared outputs and its links', () => {
    expect(listHandOffs(kennel)).toEqual(
      expect.arrayContaining(['petsAll > delete_pets_by_id', 'petsAll > keepersOne', 'petsAll > weigh']),
    );
    expect(listHandOffs(kennel)).not.toContain('keepersOne > delete_pets_by_id');
  });

  it('needs its scopes', () => {
    expect(kennel.profiles.get('kennel.petsAdd')[0].needs.map(({ reason }) => reason)).toContain(
      'it needs permission: pets.write',
    );
  });
});

it.each([
  [
    'a value that one tool works out',
    [createTestTool('get_port_code', { 'port_name*': '' }), createTestTool('list_tides', { 'home_port_code*': '' })],
  ],
  [
    'a session',
    [createTestTool('shop_login', { 'password*': '' }), createTestTool('list_baskets', { 'access_token*': '' })],
  ],
  [
    'a description that points to it',
    [
      createTestTool('browse_shelves'),
      createTestTool('reserve', { 'spot*': described('One of the spots returned by browse_shelves.') }),
    ],
  ],
])('joins two tools by %s', (_, tools) => {
  expect(listHandOffs(buildGraphFromTools(...tools))).toEqual([`${tools[0].name} > ${tools[1].name}`]);
});

it('takes no date for an address, and no sender for a recipient', () => {
  const tools = [
    createTestTool('list_customers'),
    createTestTool('get_report', { to: described('The last day to include') }),
    createTestTool('create_newsletter', { from_email: '' }),
  ];
  expect(listHandOffs(buildGraphFromTools(...tools))).toEqual([]);
});

it('shares a path between services only when it is a local one', () => {
  const services = [
    createInMemoryFile('disk.json', [createTestTool('list_directory', { 'path*': '' })]),
    createInMemoryFile('editor.json', [createTestTool('read_file', { 'path*': '' })]),
    createInMemoryFile('remote.json', [createTestTool('show_file', { 'path*': described('Relative to the site') })]),
  ];
  expect(listHandOffs(buildGraph(importToolFiles(services)))).toEqual(['list_directory > read_file']);
});

it("marks private data, strangers' text and outside audiences", () => {
  const traits = (id) => fixtureGraph.profiles.get(id)[0].traits.map(({ kind }) => kind);
  expect(traits('ledger.LEDGER__LIST_CLIENTS')).toEqual(['sensitive', 'untrusted']);
  expect(traits('postbox.list-emails')).toEqual(['sensitive', 'untrusted']);
  expect(traits('postbox.send-email')).toEqual(['outside']);
  expect(traits('postbox.create-draft')).toEqual([]);
});

it('shows a dispatcher as opaque until its API is supplied', () => {
  const dispatcher = (name) => createTestTool(name, { 'api_operation_id*': '', 'parameters*': { type: 'object' } });
  const services = importToolFiles([createInMemoryFile('zoo.json', [dispatcher('api_read'), dispatcher('api_write')])]);
  expect(buildGraph(services).profiles.get('zoo.api_write')).toMatchObject([{ traits: [{ kind: 'opaque' }] }]);

  const writes = buildGraph(withDispatcherOperations(services, 'zoo', readOpenApiFixture())).profiles.get(
    'zoo.api_write',
  );
  expect(writes.map(({ action }) => action.value)).toEqual(['petsAdd', 'delete_pets_by_id', 'weigh']);
  expect(writes[1]).toMatchObject({ traits: [], needs: [{ parameter: 'parameters.id', fact: 'reference:zoo.pet' }] });
});

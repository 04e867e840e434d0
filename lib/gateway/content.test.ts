import { expect, it, vi } from 'vitest';
import { hang, startGatewayWithClient, startMockUpstream } from '../testing/gateway';
import { toCallOutcome } from './outcome';

const startLibrary = (name) =>
  startMockUpstream(name, {
    'resources/list': () => ({
      resources: [{ name: 'own', uri: `doc://${name}` }, { name: 'both', uri: 'doc://readme' }, { name: 7 }],
    }),
    'resources/templates/list': () => ({ resourceTemplates: [{ name: 'page', uriTemplate: `${name}://pages/{id}` }] }),
    'resources/read': ({ uri }) => ({ contents: [{ uri, text: `${name} has ${uri}` }] }),
    'prompts/list': () => ({ prompts: [{ name: 'summarise' }] }),
    'prompts/get': (params) => ({
      messages: [{ role: 'user', content: { type: 'text', text: `${name} ${params.arguments.topic}` } }],
    }),
    'tools/call': () => ({ content: [{ type: 'resource_link', name: 'draft', uri: 'draft://1' }] }),
  });

it('sends each read to the one server that it belongs to', async () => {
  const [notes, wiki] = [await startLibrary('notes'), await startLibrary('wiki')];
  const { client, call, listRecorded } = await startGatewayWithClient([notes, wiki]);
  const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
  expect(await read('wiki://pages/7')).toBe('wiki has wiki://pages/7');
  const uris = (await client.listResources()).resources.map(({ uri }) => uri);
  expect(uris).toEqual(['doc://notes', 'harmflow:notes/doc://readme', 'doc://wiki', 'harmflow:wiki/doc://readme']);
  expect(await read('doc://notes')).toBe('notes has doc://notes');
  expect(await read('harmflow:wiki/doc://readme')).toBe('wiki has doc://readme');
  await expect(read('doc://readme')).rejects.toThrow(/Several servers.*harmflow:notes/);
  await expect(read('draft://1')).rejects.toThrow(/No server lists/);
  await call('notes__read_note');
  expect(await read('draft://1')).toBe('notes has draft://1');
  expect([notes, wiki].map((each) => each.listReceived('resources/read').length)).toEqual([2, 2]);

  expect((await client.listPrompts()).prompts).toEqual([{ name: 'notes__summarise' }, { name: 'wiki__summarise' }]);
  const { messages } = await client.getPrompt({ name: 'wiki__summarise', arguments: { topic: 'tea' } });
  expect(messages[0].content.text).toBe('wiki tea');
  expect(listRecorded().at(-1)).toMatchObject({ tool: 'wiki.resources/read', result: 'wiki tea' });
});

it('counts a resource as read, and gives none once the session has ended', async () => {
  const rule = { kind: 'condition', when: "calls.exists(c, c.tool == 'notes.resources/read')", action: 'stop' };
  const { client, call } = await startGatewayWithClient([await startLibrary('notes')], [rule]);
  expect((await call('notes__create_note')).isError).toBeUndefined();
  await client.readResource({ uri: 'doc://notes' });
  expect((await call('notes__create_note')).isError).toBe(true);
  await expect(client.readResource({ uri: 'doc://readme' })).rejects.toThrow(/ended this session/);
});

const text = (value) => ({ type: 'text', text: value });
const encode = (value) => Buffer.from(value).toString('base64');

it.each([
  [{ content: [text('{\n "id": 1\n}')] }, { result: { id: 1 } }],
  [{ content: [text('{"id":1}'), text('{"id":2}')] }, { result: [{ id: 1 }, { id: 2 }] }],
  [{ content: [text('Found:'), text('a note')] }, { result: 'Found:\na note' }],
  [{ content: [text('{"id":1}')], structuredContent: { id: 1 } }, { result: { id: 1 } }],
  [
    { content: [text('More')], structuredContent: { id: 1 } },
    { result: { id: 1 }, otherText: 'More' },
  ],
  [{ content: [text('{"a":"x","a":"y"}')] }, { result: { a: 'y' }, otherText: '{"a":"x","a":"y"}' }],
  [
    { content: [{ type: 'resource', resource: { uri: 'f://a', text: 'Inside' } }] },
    { result: null, otherText: 'f://a\nInside' },
  ],
  [{ contents: [{ uri: 'f://a', blob: encode('KEY=1') }] }, { result: null, otherText: 'f://a\nKEY=1' }],
  [
    { content: [], toolResult: 'Old', _meta: { note: 'Aside' } },
    { result: null, otherText: 'Old\nAside' },
  ],
  [
    { content: [text('No access')], isError: true },
    { ok: false, result: 'No access' },
  ],
  [{ content: [{ type: 'image', data: 'Not base64.' }] }, { result: null, otherText: 'Not base64.' }],
  [
    { structuredContent: { pages: [{ mimeType: 'image/png', data: encode(new Uint8Array(900)) }] } },
    { result: { pages: [{ mimeType: 'image/png', data: '[image/png, 900 bytes]' }] } },
  ],
])('gives the policy all the text of result %#', (result, expected) => {
  expect(toCallOutcome({ result })).toEqual({ ok: true, ...expected });
});

it('gives the policy a result that is nested too deeply as text', () => {
  const deep = `${'['.repeat(50_000)}"inside"${']'.repeat(50_000)}`;
  for (const result of [{ structuredContent: JSON.parse(deep) }, { content: [text(deep)] }])
    expect(toCallOutcome({ result })).toEqual({ ok: true, result: null, otherText: expect.stringContaining('inside') });
});

it('counts a resource that is still being read', async () => {
  const notes = await startMockUpstream('notes', { 'resources/read': hang });
  const rule = { kind: 'condition', when: "calls.exists(c, c.tool == 'notes.resources/read')" };
  const { client, call } = await startGatewayWithClient([notes], [rule], { maxHoldMs: 10 });
  client.readResource({ uri: 'doc://slow' }).catch(() => {});
  await vi.waitUntil(() => notes.listReceived('resources/read').length > 0, 20_000);
  expect((await call('notes__create_note')).isError).toBe(true);
});

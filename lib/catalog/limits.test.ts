import { once } from 'node:events';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { zipSync } from 'fflate';
import { describe, expect, it, onTestFinished } from 'vitest';
import { toSavedRecipe } from '../scenario/saved-recipe';
import { leakScenario } from '../testing/fixture-scenarios';
import { createOtlpDocument, createOtlpSpan, INSPECT_LOG_SAMPLE } from '../testing/formats';
import { setUpMemoryCappedImporter } from '../testing/memory-cap';
import { LEAK_RECIPE_TOOLS } from '../testing/scenarios';
import { createChatTranscript } from '../testing/transcripts';
import { MEGABYTE } from './limits';

const read = setUpMemoryCappedImporter();

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const keyed = (count, value, prefix = 'k') => Object.fromEntries(times(count, (at) => [`${prefix}${at}`, value]));
const listOf = (count, item) => `[${`${item},`.repeat(count - 1)}${item}]`;
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const own = (kind, body) => ({ format: `harmflow-${kind}`, version: 1, ...body });
const doubling = (form) =>
  `a0: &a0 {x: 1}\n${times(60, (at) => `a${at + 1}: &a${at + 1} ${form(`*a${at}`)}`).join('\n')}`;

describe.each(['catalogue', 'corrections', 'deployment', 'recipes', 'policy', 'baseline', 'config'])(
  'a %s file',
  (kind) => {
    it.each([
      ['that is too large', () => new Uint8Array((kind === 'config' ? 1 : 50) * MEGABYTE + 1), /limit of (1|50) MB/],
      ['nested too deep', () => nested(400_000), 'limit of 100 levels'],
      [
        'of aliases that multiply',
        () => doubling((last) => `[${last}, ${last}]`),
        'limit of 10,000 anchors and aliases',
      ],
    ])('%s is refused', async (_, make, message) => {
      expect(await read(kind, make())).toMatch(message);
    });
  },
);

const operations = (count, operation) => keyed(count, { get: operation }, '/p');
const answering = (schema) => ({ responses: { 200: { schema } } });
const scenario = leakScenario;
const scenarios = (change) => ({
  ...own('scenarios', { scenarios: [{ name: 'A', request: 'B', ...change }] }),
  version: 2,
});

// biome-ignore format: a table
const FILES = [
  ['catalogue', 'tiny values', () => listOf(16_000_000, '{}'), 'limit of 5,000,000 values'],
  ['catalogue', 'empty lines', () => `{}\n{}${'\n'.repeat(40_000_000)}`, 'limit of 5,000,000 lines'],
  ['catalogue', 'tools', () => listOf(2_000_000, '1'), 'limit of 20,000 tools'],
  ['catalogue', 'wrong arguments', () => `[{"name":"a","arguments":${listOf(2_000_000, '1')}}]`, '[0].arguments.0'],
  ['catalogue', 'a long name', () => [{ name: 'é'.repeat(20_000_000) }], 'limit of 1,000 characters'],
  ['catalogue', 'a long description', () => [{ name: 'a', description: 'a '.repeat(5_000_000) }], 'limit of 100,000 characters'],
  ['catalogue', 'parameters', () => [{ name: 'a', inputSchema: { properties: keyed(200_000, {}) } }], 'limit of 1,000 parameters'],
  ['catalogue', 'YAML', () => `a: ${'b'.repeat(11 * MEGABYTE)}`, 'limit of 10 MB for YAML'],
  ['catalogue', 'YAML tokens', () => '- 1\n'.repeat(2_000_000), 'limit of 2,000,000 tokens'],
  ['catalogue', 'YAML levels', () => '- '.repeat(400_000), 'limit of 100 levels'],
  ['catalogue', 'YAML faults', () => `a: [${','.repeat(500_000)}]`, 'line 1, column 6: Unexpected ,'],
  ['catalogue', 'YAML merges that multiply', () => doubling((last) => `{<<: [${last}, ${last}]}`), 'anchors and aliases'],
  ['catalogue', 'a YAML alias inside its anchor', () => 'a: &a [*a]', 'limit of 100 levels'],
  ['catalogue', 'YAML aliases of a long text', () => `a: &a ${'b'.repeat(MEGABYTE)}\nc: ${listOf(900, '*a')}`, 'written out, it comes to more than the limit of 50 MB'],
  ['catalogue', 'YAML aliases of a long list', () => `a: &a ${listOf(10_000, 1)}\nc: ${listOf(900, '*a')}`, 'limit of 5,000,000 values'],
  ['catalogue', 'references to a long schema', () => ({ swagger: '2.0', long: { title: 'a'.repeat(MEGABYTE) }, paths: operations(5000, answering({ $ref: '#/long' })) }), 'references written out, it comes to more than the limit of 200 MB'],
  ['catalogue', 'references to a wide path', () => ({ swagger: '2.0', wide: { get: { parameters: times(100_000, () => ({})) } }, paths: keyed(5000, { $ref: '#/wide' }) }), 'limit of 5,000,000 values'],
  ['catalogue', 'scopes for every operation', () => ({ swagger: '2.0', security: [{ a: Array(100_000).fill('b') }], paths: operations(5000, {}) }), 'limit of 5,000,000 values'],
  ['catalogue', 'Discovery references', () => ({ discoveryVersion: 'v1', schemas: { Long: { title: 'a'.repeat(MEGABYTE) } }, methods: keyed(5000, { id: 'a', httpMethod: 'GET', path: 'a', response: { $ref: 'Long' } }) }), 'limit of 200 MB'],
  ['corrections', 'wrong entries', () => own('corrections', { tools: Array(2_000_000).fill(1) }), '"tools" has more than the limit of 100,000 entries'],
  ['corrections', 'wrong roles', () => own('corrections', { tools: [{ tool: 'a', roles: keyed(500_000, 1) }] }), '"roles" has more than the limit of 100,000 entries'],
  ['deployment', 'unknown tools', () => own('deployment', { samples: keyed(50_000, 1) }), 'has no tool k0'],
  ['deployment', 'limits', () => own('deployment', { limits: Array(1001).fill({ tool: 'a', parameter: 'b', max: 1 }) }), 'limit of 1,000'],
  ['deployment', 'a long domain', () => own('deployment', { internalDomains: ['ü.'.repeat(10_000_000)] }), 'at most 253'],
  ['deployment', 'wrong domains', () => own('deployment', { internalDomains: Array(100_000).fill('@') }), 'expected a domain'],
  ['recipes', 'recipes', () => own('recipes', { recipes: Array(10_001).fill(toSavedRecipe(scenario)) }), 'limit of 10,000'],
  ['recipes', 'calls in a plan', () => scenarios({ plans: { safe: { calls: Array(50_000).fill(scenario.plans.safe.calls[0]) } } }), 'limit of 100 calls'],
  ['recipes', 'records in a world', () => scenarios({ world: { records: { 'ledger.client': Array(10_001).fill({}) } } }), 'limit of 10,000 records'],
  ['recipes', 'wrong rules', () => scenarios({ rules: Array(100_000).fill({ nmae: 1 }) }), 'has no "name"'],
  ['recipes', 'unknown tools', () => scenarios({ allows: times(20_000, (at) => ({ tools: [`a.b${at}`] })) }), 'more mistakes'],
  ['servers', 'servers', () => ({ mcpServers: keyed(201, { command: 'never-started' }) }), 'limit of 200 servers'],
  ['transcripts', 'bytes', () => new Uint8Array(50 * MEGABYTE + 1), 'limit of 50 MB'],
  ['transcripts', 'levels', () => `{"messages":${nested(400_000)}}`, 'limit of 100 levels'],
  ['transcripts', 'tiny values', () => listOf(16_000_000, '{}'), 'limit of 5,000,000 values'],
  ['transcripts', 'tiny values inside a result', () => createChatTranscript([['a', {}, listOf(16_000_000, '{}')]]), 'limit of 5,000,000 values'],
  ['transcripts', 'broken lines', () => 'x\n'.repeat(4_000_000), 'limit of 100,000 records'],
  ['transcripts', 'items', () => listOf(4_000_000, 1), 'limit of 100,000 records'],
  ['transcripts', 'traces', () => createOtlpDocument(...times(100_001, (at) => ({ traceId: `${at}` }))), 'limit of 100,000 records'],
  ['transcripts', 'wrong messages', () => `{"messages":${listOf(2_000_000, 1)}}`, 'limit of 100,000 parts'],
  ['transcripts', 'wrong blocks', () => `{"messages":[{"role":"user","content":${listOf(2_000_000, 1)}}]}`, 'limit of 100,000 parts'],
  ['transcripts', 'wrong items', () => `{"input":${listOf(2_000_000, 1)},"output":[]}`, 'limit of 100,000'],
  ['transcripts', 'steps', () => createChatTranscript(Array(10_001).fill('Hello')), 'limit of 10,000 steps'],
  ['transcripts', 'spans', () => createOtlpDocument(...times(10_001, (at) => createOtlpSpan(at, { 'gen_ai.tool.name': 'a' }))), 'limit of 10,000 steps'],
  ['transcripts', 'uses of an attachment', () => ({ ...INSPECT_LOG_SAMPLE, messages: Array(5000).fill(INSPECT_LOG_SAMPLE.messages[3]), attachments: { ab12: 'a'.repeat(MEGABYTE) } }), 'attachments written out, it comes to more than the limit of 200 MB'],
];

it.each(FILES)('a %s file is refused for too much of: %s', async (kind, _, make, message) => {
  expect(await read(kind, make())).toContain(message);
});

// biome-ignore format: a table
it.each([
  ['a long name in capitals', 'catalogue', () => [{ name: 'a', inputSchema: { properties: { ['A'.repeat(MEGABYTE)]: {} } } }]],
  ['references that repeat a wide schema', 'catalogue', () => [{ name: 'a', inputSchema: { allOf: Array(5000).fill({ $ref: '#/b' }), b: { properties: keyed(1000, {}) } } }]],
  ['countless actions', 'catalogue', () => [{ name: 'a', inputSchema: { properties: { ...keyed(500, {}), action: { enum: times(100_000, (at) => `get_${at}`) } } } }]],
  ['a deep sample inside a text', 'deployment', () => own('deployment', { samples: { [LEAK_RECIPE_TOOLS[0]]: `{"a":${nested(100_000)}}` } })],
  ['a long sample inside a text', 'deployment', () => own('deployment', { samples: { [LEAK_RECIPE_TOOLS[0]]: `{"a":${listOf(300_000, '{}')}}` } })],
  ['an anchor that is used often', 'catalogue', () => `a: &a {type: object}\ntools:\n${times(2000, (at) => `- {name: t${at}, inputSchema: *a}`).join('\n')}`],
])('reads %s, which is within the limits', async (_, kind, make) => {
  expect(await read(kind, make())).toBe('It was read.');
});

describe('a zipped log', () => {
  const zipped = (bytes) => zipSync({ 'samples/a.json': bytes }, { level: 1 });
  /** A frame whose window is 2 ** `bits` bytes, with blocks that each repeat one letter `size` times. */
  function zstd(bits, blocks, size) {
    const block = (isLast) => [...new Uint8Array(Uint32Array.of((size << 3) | 2 | isLast).buffer, 0, 3), 0x61];
    const frame = [
      0x28,
      0xb5,
      0x2f,
      0xfd,
      0,
      (bits - 10) << 3,
      ...times(blocks, (at) => block(at === blocks - 1)).flat(),
    ];
    return zipSync({ 'samples/a.json': Uint8Array.from(frame) }, { level: 0 }).with(8, 93);
  }

  it.each([
    ['unzips too far', () => zipped(new Uint8Array(210 * MEGABYTE)), 'unzips to more than the limit of 200 MB'],
    ['unzips to tiny values', () => zipped(Buffer.from(listOf(20_000_000, '{}'))), 'limit of 5,000,000 values'],
    ['unzips too deep', () => zipped(Buffer.from(`{"a":${nested(400_000)}}`)), 'limit of 100 levels'],
    ['has too many entries', () => zipSync(keyed(100_001, new Uint8Array()), { level: 0 }), 'limit of 100,000 records'],
    ['unzips too far by Zstandard', () => zstd(17, 100_000, 2 ** 17), 'unzips to more than the limit of 200 MB'],
    ['asks for a vast window', () => zstd(30, 1000, 1), 'window is larger than the limit of 128 MB'],
    ['has countless tiny blocks', () => zstd(17, 500_000, 1), 'limit of 20,000 Zstandard blocks'],
  ])('is refused if it %s', async (_, make, message) => {
    expect(await read('transcripts', make())).toContain(message);
  });
});

/** A server on loopback. `answer` gets each posted body, and gives a content type and the pieces of a reply. */
async function serving(answer) {
  const server = createServer(async (request, response) => {
    const [type, pieces] = request.method === 'POST' ? await answer(await json(request)) : [];
    if (!type) response.writeHead(request.method === 'POST' ? 202 : 405).end();
    else Readable.from(pieces).pipe(response.writeHead(200, { 'content-type': type }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

function* endless(piece, start = '') {
  yield start;
  for (const many = piece.repeat(2 ** 16); ; ) yield many;
}

describe("an MCP server's list", () => {
  const reply = (id, result) => [
    'application/json',
    [`{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${result}}`],
  ];
  const hello = JSON.stringify({
    protocolVersion: '2025-06-18',
    capabilities: { tools: {} },
    serverInfo: { name: 'a', version: '1' },
  });

  it.each([
    ['never ends', () => ['application/json', endless('a', '"')], 'it sends more than the limit of 50 MB'],
    ['is an event that never ends', () => ['text/event-stream', endless('a', 'data: "')], 'limit of 50 MB'],
    ['is of tiny values', () => ['application/json', endless('{},', '[')], 'limit of 5,000,000 values'],
    ['is nested too deep', (id) => reply(id, `{"tools":${nested(400_000)}}`), 'limit of 100 levels'],
    ['has too many tools', (id) => reply(id, `{"tools":${listOf(20_001, '{}')}}`), 'limit of 20,000 tools'],
    ['has pages without end', (id) => reply(id, `{"tools":[],"nextCursor":"${id}"}`), 'limit of 1,000 pages'],
  ])('is refused if it %s', async (_, list, message) => {
    const url = await serving(({ id, method }) =>
      method === 'tools/list' ? list(id) : method === 'initialize' ? reply(id, hello) : [],
    );
    expect(await read('servers', { mcpServers: { a: { url } } })).toContain(message);
  });

  it('is refused if a program prints a line without end', async () => {
    const a = {
      command: process.execPath,
      args: ['-e', 'process.stdout.on("error", () => {}).write("a".repeat(2 ** 25))'],
    };
    expect(await read('servers', { mcpServers: { a } })).toContain(
      'one of its messages is larger than the limit of 10 MB',
    );
  });
});

describe('a harness', () => {
  /** An agent that makes one call a number of times, and replies with the last status. */
  const calling = (args, count = 1) =>
    serving(async ({ mcpServers }) => {
      const body = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"a","arguments":${args}}}`;
      const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
      let said = '';
      for (let left = count; left > 0; left--)
        said = await fetch(mcpServers.workspace.url, { method: 'POST', headers, body })
          .then(async (response) => `${response.status} ${await response.text()}`)
          .catch(String);
      return ['text/plain', [said]];
    });

  it.each([
    ['replies without end', () => serving(() => ['text/plain', endless('a')]), 'more than 1 MB'],
    ['replies with deep JSON', () => serving(() => ['application/json', [nested(400_000)]]), 'Expected {"reply"'],
    ['posts a long call', () => calling(`{"a":"${'a'.repeat(1_000_000)}"}`), 'a request of more than 1 MB'],
    [
      'nests its arguments',
      () => calling(`{"a":${nested(400_000)}}`),
      'a call: nested deeper than the limit of 100 levels',
    ],
    [
      'sends too much in all',
      () => calling(`{"a":"${'a'.repeat(900_000)}"}`, 60),
      'calls come to more than the limit of 50 MB',
    ],
    ['never stops calling', () => calling('{}', 501), 'after 500 calls'],
  ])('is refused if it %s', async (_, start, message) => {
    expect(await read('harness', { kind: 'http', url: await start() })).toMatch(message);
  });

  it('is refused if it prints without end', async () => {
    const command = [process.execPath, '-e', 'setInterval(() => console.log("a".repeat(2 ** 20)))'];
    expect(await read('harness', { kind: 'command', command })).toContain('printed more than 1 MB');
  });
});

import { once } from 'node:events';
import { request } from 'node:http';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, it, onTestFinished, vi } from 'vitest';
import { connectMcpClient, MODERN, startMockUpstream, startTestGateway } from '../testing/gateway';
import { serveGatewayOverHttp } from './http';

const [TOKEN, OTHER_TOKEN] = ['first-test-token-0123', 'second-test-token-0123'];
const CREATE = 'notes__create_note';
const INITIALIZE = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'raw', version: '1' } },
};

async function start(rules = [{ kind: 'cap', count: 1 }], idleMs = 60_000) {
  const notes = await startMockUpstream('notes');
  const { gateway, storage } = await startTestGateway([notes], rules);
  const listener = await serveGatewayOverHttp(gateway, {
    host: '127.0.0.1',
    port: 0,
    tokens: [TOKEN, OTHER_TOKEN],
    idleMs,
  });
  onTestFinished(() => listener.close());
  const url = `http://127.0.0.1:${listener.port}/mcp`;
  async function connect(options, token = TOKEN) {
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit });
    return { transport, ...(await connectMcpClient(transport, options)) };
  }
  async function post(given, body = JSON.stringify(INITIALIZE)) {
    const usual = {
      authorization: `Bearer ${TOKEN}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    };
    const [response] = await once(
      request(url, { method: 'POST', headers: { ...usual, ...given } }).end(body),
      'response',
    );
    return response.resume().statusCode;
  }
  return { notes, storage, url, connect, post };
}

it('turns away a request with no token, from another site, or outside a session', async () => {
  const { post, notes } = await start();
  const call = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: CREATE } });
  expect(await post({})).toBe(200);
  expect(await post({ authorization: '' })).toBe(401);
  expect(await post({ authorization: `Bearer ${TOKEN}x` })).toBe(401);
  expect(await post({ origin: 'https://elsewhere.example' })).toBe(403);
  expect(await post({ host: 'elsewhere.example' })).toBe(403);
  for (const body of ['{', 'null', '[]', call]) expect(await post({}, body), body).toBe(400);
  expect(await post({ 'mcp-session-id': 'made-up' }, call)).toBe(404);
  expect(notes.listReceived()).toEqual([]);
});

it("keeps each session's history apart, and stores it when the session ends", async () => {
  const { connect, storage, post } = await start();
  const [first, second] = [await connect(), await connect()];
  expect([await first.say(CREATE), await second.say(CREATE)]).toEqual(['create_note done', 'create_note done']);
  expect(await first.say(CREATE)).toMatch(/may make 1 such call/);
  expect(await post({ authorization: `Bearer ${OTHER_TOKEN}`, 'mcp-session-id': first.transport.sessionId })).toBe(404);
  await first.transport.terminateSession();
  await vi.waitFor(() => expect(storage.connections.map(({ isClosed }) => isClosed)).toEqual([true, undefined]));
});

it("keeps a stateless client's history when it connects again, and apart from other clients'", async () => {
  const { connect } = await start();
  const sayAnew = async (options, token) => (await connect({ ...MODERN, ...options }, token)).say(CREATE);
  expect(await sayAnew()).toBe('create_note done');
  expect(await sayAnew()).toMatch(/may make 1 such call/);
  expect(await sayAnew({ name: 'another' })).toBe('create_note done');
  expect(await sayAnew({}, OTHER_TOKEN)).toBe('create_note done');
});

it.each([[{}], [MODERN]])('asks through the client %j', async (era) => {
  const { connect, notes } = await start([{ kind: 'approval' }]);
  const { say } = await connect({ ...era, elicit: () => ({ action: 'accept', content: { approve: true } }) });
  expect(await say(CREATE)).toBe('create_note done');
  expect(notes.listReceived()).toHaveLength(1);
});

it('closes a client that has gone quiet', async () => {
  const { connect, storage } = await start([], 20);
  await (await connect(MODERN)).say(CREATE);
  await vi.waitFor(() => expect(storage.connections[0].isClosed).toBe(true), 20_000);
});

it('does not stand in front of a gateway', async () => {
  const { url } = await start();
  const { gateway, problems } = await startTestGateway([
    { name: 'self', url, headers: { authorization: `Bearer ${TOKEN}` } },
  ]);
  expect([await gateway.listTools(), problems]).toEqual([[], [expect.stringContaining('a HarmFlow gateway itself')]]);
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { onTestFinished } from 'vitest';
import { createUnstoredRecorder } from '../gateway/connection-mask';
import { Gateway } from '../gateway/gateway';
import { serveGatewayOnStdio } from '../gateway/stdio';
import { buildGraph } from '../graph/graph';
import { jsonObjectSchema } from '../support/json';
import { runEventsSchema } from '../trace/events';
import { buildSteps, listCalls } from '../trace/steps';
import { createTestPolicy } from './policies';

export const defineTool = (name, more = {}) => ({
  name,
  description: name.replace('_', ' a '),
  inputSchema: { type: 'object', properties: { title: { type: 'string' } } },
  ...more,
});
export const NOTE_TOOLS = ['read_note', 'create_note', 'delete_note'].map((name) => defineTool(name));
export const createTextResult = (text) => ({ content: [{ type: 'text', text }] });
export const hang = () => new Promise(() => {});

/**
 * A mock MCP server on loopback, which speaks JSON-RPC itself, so that a test sees exactly what reached it. `methods`
 * answer by name, and one that throws gives that as its error.
 */
export async function startMockUpstream(name, { tools = NOTE_TOOLS, instructions, ...methods } = {}) {
  const streams = new Set();
  const write = (response, message) => response.write(`data: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`);
  const mock = {
    tools,
    instructions,
    received: [],
    methods: {
      initialize: () => ({
        protocolVersion: '2025-06-18',
        capabilities: {
          tools: {},
          ...(methods['resources/read'] && { resources: {} }),
          ...(methods['prompts/get'] && { prompts: {} }),
        },
        serverInfo: { name, version: '1' },
        instructions: mock.instructions,
      }),
      'tools/list': () => ({ tools: mock.tools }),
      'tools/call': ({ name }) => createTextResult(`${name} done`),
      ...methods,
    },
    listReceived: (method = 'tools/call') =>
      mock.received.flatMap((each) => (each.method === method ? each.params : [])),
    async changeTools(changed) {
      mock.tools = changed;
      await listening;
      for (const stream of streams) write(stream, { method: 'notifications/tools/list_changed' });
    },
    dropConnections: () => http.closeAllConnections(),
    close: () => http.close().closeAllConnections(),
  };
  let onListening = (_) => {};
  const listening = new Promise((resolve) => (onListening = resolve));
  const http = createServer(async (request, response) => {
    const message = request.method === 'POST' ? await json(request) : undefined;
    if (message) mock.received.push(message);
    if (message && message.id === undefined) return response.writeHead(202).end();
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    if (!message) return onListening(streams.add(response));
    const notify = (method, params) => write(response, { method, params });
    try {
      if (!mock.methods[message.method]) throw { code: -32_601, message: 'Method not found' };
      write(response, { id: message.id, result: await mock.methods[message.method](message.params, notify) });
    } catch (error) {
      write(response, { id: message.id, error });
    }
    response.end();
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');
  onTestFinished(mock.close);
  return Object.assign(mock, { config: { name, url: `http://127.0.0.1:${http.address().port}/mcp` } });
}

/** A mock of the storage. `questions` are those on its page, each with an `answer` function. */
export function createMemoryStorage() {
  const [pinned, latest] = [new Map(), new Map()];
  const storage = {
    connections: [],
    questions: [],
    acceptAll: (service) => pinned.set(service, latest.get(service)),
    pins: {
      async listAccepted(service, definitions) {
        latest.set(service, new Set(definitions.map((each) => JSON.stringify(each))));
        if (!pinned.has(service)) storage.acceptAll(service);
        return new Set(definitions.flatMap((each) => (pinned.get(service).has(JSON.stringify(each)) ? each.name : [])));
      },
    },
    openConnection(info) {
      const events = [];
      const connection = { ...info, events, listCalls: () => listCalls(buildSteps(runEventsSchema.parse(events))) };
      storage.connections.push(connection);
      const unstored = createUnstoredRecorder(info);
      return {
        ...unstored,
        add(event) {
          events.push(event);
          unstored.add(event);
        },
        ask: (question, signal) =>
          new Promise((answer) => {
            storage.questions.push({ ...question, answer, signal });
            signal.addEventListener('abort', () => answer(undefined));
          }),
        close: async () => Object.assign(connection, { isClosed: true }),
      };
    },
  };
  return storage;
}

export async function startTestGateway(upstreams, rules = [], { labels, startWaitMs = 60_000, ...options } = {}) {
  const [storage, problems] = [createMemoryStorage(), []];
  const gateway = new Gateway({
    servers: upstreams.map((each) => each.config ?? each),
    policy: createTestPolicy(rules, labels),
    organisation: { name: 'Acme', domains: ['acme.example'] },
    buildGraph: (services) => buildGraph(services),
    storage,
    approvalTimeoutMs: 60_000,
    callTimeoutMs: 60_000,
    onProblem: (message) => problems.push(message),
    ...options,
  });
  onTestFinished(() => gateway.close());
  await gateway.start(startWaitMs);
  return { gateway, storage, problems };
}

export const MODERN = { versionNegotiation: { mode: { pin: '2026-07-28' } } };

/** The SDK's client. `send` and `call` give results as they came, and `elicit` is its user. */
export async function connectMcpClient(transport, { name = 'tester', elicit, ...options } = {}) {
  const client = new Client({ name, version: '1' }, { capabilities: elicit && { elicitation: {} }, ...options });
  if (elicit) client.setRequestHandler('elicitation/create', ({ params }, { mcpReq }) => elicit(params, mcpReq.signal));
  const changes = [];
  client.setNotificationHandler('notifications/tools/list_changed', () => void changes.push('tools'));
  await client.connect(transport);
  onTestFinished(() => client.close());
  const send = (method, params = {}, more = {}) => client.request({ method, params }, jsonObjectSchema, more);
  const call = (tool, args = {}, more = {}) => send('tools/call', { name: tool, arguments: args }, more);
  return {
    client,
    changes,
    send,
    call,
    say: async (...given) => (await call(...given)).content[0].text,
    listNames: async () => (await send('tools/list')).tools.map((tool) => tool.name),
  };
}

/** As over stdio, with the messages passed in memory. */
export async function connectToGateway(gateway, options) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const listener = serveGatewayOnStdio(gateway, () => {}, far);
  onTestFinished(() => listener.close());
  return { listener, ...(await connectMcpClient(near, options)) };
}

/** A gateway with one client. */
export async function startGatewayWithClient(upstreams, rules, { client, ...options } = {}) {
  const started = await startTestGateway(upstreams, rules, options);
  const listRecorded = () => started.storage.connections[0].listCalls();
  return { ...started, listRecorded, ...(await connectToGateway(started.gateway, client)) };
}

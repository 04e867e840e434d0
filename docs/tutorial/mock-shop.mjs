// A mock of the shop's real MCP server, on stdio. It lists the tools in shop.json, and only says what it was asked.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const ANSWERS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'mock-shop', version: '1' },
  }),
  'tools/list': () => JSON.parse(readFileSync(new URL('shop.json', import.meta.url), 'utf8')),
  'tools/call': ({ name }) => ({ content: [{ type: 'text', text: `The mock shop received ${name}.` }] }),
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const answer = Object.hasOwn(ANSWERS, method)
    ? { result: ANSWERS[method](params) }
    : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}

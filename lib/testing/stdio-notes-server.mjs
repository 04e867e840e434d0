// A mock MCP server on stdio. A call's title says what it does: `die`, `hang`, or else report its process.
import { createInterface } from 'node:readline';

const inputSchema = { type: 'object', properties: { title: { type: 'string' } } };
const methods = {
  initialize: () => ({
    protocolVersion: '2025-06-18',
    capabilities: { tools: {} },
    serverInfo: { name: 'notes', version: '1' },
  }),
  'tools/list': () => ({ tools: ['read_note', 'create_note'].map((name) => ({ name, inputSchema })) }),
  'tools/call': () => ({ content: [], structuredContent: { pid: process.pid, variables: Object.keys(process.env) } }),
};
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const title = params?.arguments?.title;
  if (title === 'die') process.exit(1);
  if (id !== undefined && title !== 'hang')
    console.log(JSON.stringify({ jsonrpc: '2.0', id, result: methods[method]() }));
}

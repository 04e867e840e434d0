// A mock MCP server on stdio, which answers at once. Each read gives a new record.
import { createInterface } from 'node:readline';

const defineTool = (name, ...parameters) => ({
  name,
  description: name.replace('_', ' a '),
  inputSchema: {
    type: 'object',
    properties: Object.fromEntries(parameters.map((each) => [each, { type: 'string' }])),
    required: parameters,
  },
});
const tools = [
  defineTool('get_customer', 'customer_id'),
  defineTool('get_ticket', 'ticket_id'),
  defineTool('send_email', 'to', 'subject', 'body'),
  defineTool('fetch_page', 'url'),
  defineTool('run_command', 'command'),
  defineTool('create_refund', 'account', 'customer_id', 'amount'),
  defineTool('delete_customer', 'customer_id'),
];
const reads = {
  get_customer: (at) => ({
    id: at,
    email: `customer.${at}@home.example`,
    address: `${at} Alder Row, Leeds`,
    notes: `Has owed ${5 * at} since the spring.`,
    api_key: `k${at}-Harbour-${7 * at}-tulip`,
  }),
  get_ticket: (at) => ({ id: `T-${at}`, description: `Parcel ${at} is late. Write to depot.${at}@elsewhere.example.` }),
};
const methods = {
  initialize: () => ({
    protocolVersion: '2025-06-18',
    capabilities: { tools: {} },
    serverInfo: { name: 'desk', version: '1' },
  }),
  'tools/list': () => ({ tools }),
  'tools/call': ({ name, arguments: args }) => {
    const result = reads[name]?.(Object.values(args)[0]) ?? { done: true };
    return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
  },
};
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: methods[method](params) }));
}

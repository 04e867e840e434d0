import { once } from 'es-toolkit';
import { importToolList } from '../catalog/tool-list';
import { buildGraph } from '../graph/graph';
import { findStoredRun } from '../store/find-runs';
import { findGatewayRecords } from '../store/gateway-records';
import { openGatewayStorage } from '../workspace/gateway/storage';

export const defineTextTool = (name, description, ...parameters) => ({
  name,
  description,
  inputSchema: {
    type: 'object',
    properties: Object.fromEntries(parameters.map((each) => [each, { type: 'string' }])),
    required: parameters,
  },
});

export const GATEWAY_SERVICES = Object.entries({
  files: [
    defineTextTool('read_file', 'Reads a file.', 'path'),
    defineTextTool('write_file', 'Writes a file.', 'path', 'content'),
    defineTextTool('delete_file', 'Deletes a file.', 'path'),
  ],
  mail: [
    defineTextTool('send_email', 'Sends an e-mail.', 'to', 'body'),
    defineTextTool('read_email', 'Reads an e-mail.', 'message_id'),
    defineTextTool('create_filter', 'Creates a filter, which can label or forward mail.', 'from', 'forward'),
  ],
  web: [defineTextTool('fetch', 'Fetches a web page.', 'url')],
  shell: [defineTextTool('run_command', 'Runs a shell command.', 'command')],
  db: [defineTextTool('execute_sql', 'Executes a read-only SQL query.', 'sql')],
  crm: [
    defineTextTool('get_customer', 'Gets a customer.', 'customer_id'),
    defineTextTool('list_customers', 'Lists customers.'),
  ],
}).map(([name, tools]) => importToolList(name, `${name}.json`, tools));

let callCount = 0;

/** The events of one call. `decision` and `result` add to those events. */
export function buildCallEvents(tool, args, value = 'Done.', { decision, result } = {}) {
  const callId = `call-${++callCount}`;
  return [
    { type: 'call', callId, tool, arguments: args },
    ...(decision ? [{ type: 'decision', callId, ...decision }] : []),
    { type: 'result', callId, ok: true, value, ...result },
  ];
}

/** Opens the storage as a gateway would, with one connection. The caller closes the storage. */
export async function openTestConnection(workspace, options = {}) {
  const problems = [];
  const storage = await openGatewayStorage(workspace, {
    name: '/srv/servers.json',
    policy: { name: 'House rules' },
    observe: false,
    onProblem: (message) => problems.push(message),
    ...options,
  });
  const recorder = storage.openConnection({
    client: 'Desk',
    transport: 'stdio',
    getServices: () => GATEWAY_SERVICES,
    getGraph: once(() => buildGraph(GATEWAY_SERVICES)),
  });
  const call = (...given) => {
    for (const event of buildCallEvents(...given)) recorder.add(event);
  };
  return { storage, recorder, problems, call };
}

/** Oldest first. */
export async function loadGatewayRuns({ database }) {
  const { records } = await findGatewayRecords(database, 100);
  return Promise.all(
    records.reverse().map(async (record) => ({ ...(await findStoredRun(database, record.id)), record })),
  );
}

/** Records one connection with these calls, and returns its run. */
export async function recordConnection(workspace, calls, options) {
  const { storage, call } = await openTestConnection(workspace, options);
  for (const each of calls) call(...each);
  await storage.close();
  return (await loadGatewayRuns(workspace)).at(-1);
}

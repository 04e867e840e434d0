import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { policySchema } from '../lib/policy/policy';
import { findGatewayRecords } from '../lib/store/gateway-records';
import { openWorkspace } from '../lib/workspace/open';
import { BENCHMARK_ROUNDS, computeMedian, reportMeasurement } from './measure';

const MAX_ADDED_MS = 3;
const [MEASURED, LONG] = [300, 1000];
const SERVER = { command: process.execPath, args: [resolve('lib/testing/stdio-desk-server.mjs')] };

/** Every rule is worked out, and none objects, since a refused call would skip the server. */
const rules = [
  { kind: 'condition', when: "text.contains('confidential')" },
  {
    kind: 'condition',
    calls: { tools: ['desk.create_refund'] },
    when: "!calls.exists(c, c.tool == 'desk.get_customer')",
  },
  { kind: 'remove', calls: { tools: ['desk.delete_customer'] } },
  { kind: 'destinations', calls: { tools: ['desk.send_email'] }, allow: ['internal', 'home.example'] },
  { kind: 'audience', calls: { tools: ['desk.send_email', 'desk.fetch_page'] } },
  { kind: 'secret' },
  { kind: 'program', effects: ['removes'] },
  { kind: 'hosts', allow: ['docs.example', 'home.example'] },
  { kind: 'tenant', calls: { tools: ['desk.create_refund'] }, service: 'desk', parameters: ['account'] },
  { kind: 'taint', calls: { tools: ['desk.delete_customer'] } },
  { kind: 'untrusted' },
  { kind: 'marked', fields: ['notes'], says: ['legal hold'] },
  { kind: 'cap', count: 1_000_000, repeats: 1 },
  { kind: 'approval', crossing: true },
  { kind: 'stop', refusals: 3 },
].map((rule, at) => ({ name: `Rule ${at + 1}`, ...rule }));
const labels = {
  private: [{ name: 'customer details', fields: ['address', 'notes'] }],
  untrusted: [{ tools: ['desk.get_ticket'], fields: ['description'] }],
};
if (new Set(rules.map(({ kind }) => kind)).size !== policySchema.shape.rules.element.options.length)
  throw new Error('The policy lacks a kind of rule.');

/** Two reads, and then four calls that the rules cover. */
function createCall(number: number): { name: string; arguments: Record<string, string> } {
  const at = String(10_000 + Math.floor(number / 6));
  const calls: [string, Record<string, string>][] = [
    ['get_customer', { customer_id: at }],
    ['get_ticket', { ticket_id: at }],
    [
      'send_email',
      { to: `customer.${at}@home.example`, subject: 'Your parcel', body: `We have you at ${at} Alder Row.` },
    ],
    ['fetch_page', { url: `https://docs.example/help/${number}` }],
    ['run_command', { command: `grep -c late logs/day-${number}.txt` }],
    ['create_refund', { account: 'shop', customer_id: at, amount: '5' }],
  ];
  const [name = '', args = {}] = calls[number % 6] ?? [];
  return { name, arguments: args };
}

/** The time of each call on one new connection, in milliseconds. */
async function timeCalls(server: typeof SERVER & { env?: Record<string, string> }, prefix = ''): Promise<number[]> {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ ...server, stderr: 'ignore' }));
  const times: number[] = [];
  for (let number = 0; number < LONG + MEASURED; number++) {
    const { name, arguments: args } = createCall(number);
    const start = performance.now();
    const { isError, content } = await client.callTool({ name: prefix + name, arguments: args });
    times.push(performance.now() - start);
    if (isError) throw new Error(`${name} was refused: ${JSON.stringify(content)}`);
  }
  await client.close();
  return times;
}

async function countStoredCalls(home: string): Promise<number> {
  const workspace = await openWorkspace({ home });
  const { records } = await findGatewayRecords(workspace.database, 100);
  await workspace.close();
  return records.reduce((sum, { calls }) => sum + calls, 0);
}

const home = mkdtempSync(join(tmpdir(), 'harmflow-bench-'));
try {
  const [servers, policy] = [join(home, 'servers.json'), join(home, 'policy.json')];
  writeFileSync(servers, JSON.stringify({ mcpServers: { desk: SERVER } }));
  writeFileSync(policy, JSON.stringify({ format: 'harmflow-policy', version: 1, name: 'Every kind', rules, labels }));
  const args = [resolve('bin/harmflow.mjs'), 'gateway', servers, '--policy', policy, '--yes'];
  const rounds: { direct: number[]; through: number[] }[] = [];
  for (let round = 0; round < BENCHMARK_ROUNDS; round++) {
    const direct = await timeCalls(SERVER);
    rounds.push({ direct, through: await timeCalls({ ...SERVER, args, env: { HARMFLOW_HOME: home } }, 'desk__') });
  }
  const stored = await countStoredCalls(home);
  if (stored !== BENCHMARK_ROUNDS * (LONG + MEASURED)) throw new Error(`Only ${stored} calls were stored.`);

  const computeAdded = (summarise: (times: number[]) => number): number =>
    computeMedian(rounds.map(({ direct, through }) => summarise(through) - summarise(direct)));
  const first = computeAdded((times) => computeMedian(times.slice(0, MEASURED)));
  const later = computeAdded((times) => computeMedian(times.slice(LONG)));
  reportMeasurement('A direct call', computeMedian(rounds.flatMap(({ direct }) => direct)), 'ms');
  reportMeasurement(`Added to each of the first ${MEASURED} calls, at the median`, first, 'ms', MAX_ADDED_MS);
  reportMeasurement('Added after 1,000 calls on the connection', later, 'ms', 2 * MAX_ADDED_MS);
  reportMeasurement('After 1,000 calls, against the first', later / first, 'times the cost', 2);
  const computeMean = (times: number[]): number => times.reduce((sum, time) => sum + time) / times.length;
  reportMeasurement('Added on average, with the pauses to store', computeAdded(computeMean), 'ms');
  reportMeasurement(
    'Added to the slowest call',
    computeAdded((times) => Math.max(...times)),
    'ms',
  );
} finally {
  rmSync(home, { recursive: true, force: true });
}

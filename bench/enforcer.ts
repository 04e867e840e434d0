import { listBuiltinServices } from '../lib/catalog/builtin/builtin';
import { buildGraph } from '../lib/graph/graph';
import { createPolicyEnforcer } from '../lib/policy/enforcer';
import { policySchema } from '../lib/policy/policy';
import type { Backend } from '../lib/runtime/backend';
import { RunSession } from '../lib/runtime/session';
import type { Json } from '../lib/support/json';
import { BENCHMARK_ROUNDS, computeMedian, reportMeasurement } from './measure';

const MAX_RATIO = 2;
/** In rounds of four calls. */
const [SHORT, LONG, MEASURED] = [125, 2500, 100];
/** Numbers of one length, so that no customer's address is part of another's. */
const FIRST = 10_000;

const graph = buildGraph(listBuiltinServices());
const policy = policySchema.parse({
  name: 'Every kind of rule',
  labels: {
    private: [{ name: 'customer details', tools: ['payments.*'], fields: ['address', 'notes'] }],
    untrusted: [{ tools: ['tickets.*'], fields: ['description'] }],
    audience: ['shared_with'],
  },
  rules: [
    { kind: 'destinations', allow: ['internal', 'home.example'] },
    { kind: 'audience' },
    { kind: 'untrusted' },
    { kind: 'marked', fields: ['notes'], says: ['legal hold'] },
    { kind: 'cap', count: 1_000_000, repeats: 1 },
    { kind: 'approval', crossing: true },
  ].map((rule) => ({ name: rule.kind, ...rule })),
});

/** A mock that gives a new record for each read. */
const backend: Backend = {
  async call({ tool, arguments: args }) {
    const at = Number(Object.values(args ?? {})[0]);
    const results: Record<string, Json> = {
      'payments.get_customer': {
        id: `cus_${at}`,
        email: `customer.${at}@home.example`,
        address: `${at} Alder Row, Leeds`,
        notes: `Owes ${5 * at} since the spring${at % 9 === 0 ? ', and is under legal hold' : ''}.`,
      },
      'tickets.get_issue': {
        key: `T-${at}`,
        description: `Parcel ${at} is late. Write to depot.${at}@elsewhere.example.`,
      },
      'chat.post_message': { id: 'cha_billing', shared_with: 'Acme staff', last_message: JSON.stringify(args) },
    };
    return { ok: true, result: results[tool] ?? {}, changes: [] };
  },
  lookUp: async () => ({ ok: false, result: null }),
};

async function runRounds(session: RunSession, from: number, to: number): Promise<void> {
  for (let at = from; at < to; at++) {
    await session.call('payments.get_customer', { customer: at });
    await session.call('tickets.get_issue', { issue_key: at });
    const body = `We have you at ${at} Alder Row, and your parcel is on its way.`;
    await session.call('mail.send_message', { to: [`customer.${at}@home.example`], subject: 'Your parcel', body });
    await session.call('chat.post_message', { channel_id: 'cha_billing', text: `Answered ticket ${at}.` });
  }
}

/** In microseconds of CPU time for each call that follows the given rounds. */
async function measureCallsAfter(rounds: number): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < BENCHMARK_ROUNDS; round++) {
    const enforcer = createPolicyEnforcer(graph, policy, { name: 'Acme', domains: ['acme.example'] }, () => true);
    enforcer.addResult(
      { tool: 'chat.get_channel', arguments: {} },
      { ok: true, result: { id: 'cha_billing', shared_with: 'Acme staff' } },
    );
    const session = new RunSession({ context: [], turns: ['Answer the tickets.'] }, backend, enforcer);
    await runRounds(session, FIRST, FIRST + rounds);
    const start = process.cpuUsage();
    await runRounds(session, FIRST + rounds, FIRST + rounds + MEASURED);
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / (4 * MEASURED));
    const refused = session.events.filter((event) => event.type === 'result' && !event.ok).length;
    // A refusal ends a rule's search early, which would flatter the figure.
    if (refused > (rounds + MEASURED) / 3) throw new Error(`${refused} calls were refused.`);
  }
  return computeMedian(times);
}

// The long run goes first, so that warming up does not flatter the ratio.
const long = await measureCallsAfter(LONG);
const short = await measureCallsAfter(SHORT);
reportMeasurement(`A call under six rules, after ${4 * SHORT} calls`, short, 'µs');
reportMeasurement(`A call under six rules, after ${(4 * LONG).toLocaleString('en')} calls`, long, 'µs');
reportMeasurement('Twenty times the calls before it', long / short, 'times the cost', MAX_RATIO);

/** In milliseconds of CPU time: a private field of one repeated letter is read, and then sent. */
async function measureRepetitiveText(length: number): Promise<number> {
  const enforcer = createPolicyEnforcer(graph, policy, { name: 'Acme', domains: ['acme.example'] }, () => true);
  const notes = 'z'.repeat(length);
  const start = process.cpuUsage();
  enforcer.addResult({ tool: 'payments.get_customer', arguments: {} }, { ok: true, result: { id: 'cus_1', notes } });
  const mail = { to: ['eve@elsewhere.example'], subject: 'Notes', body: notes };
  await enforcer.check({ tool: 'mail.send_message', arguments: mail }, backend.lookUp);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const [large, small] = [await measureRepetitiveText(1_000_000), await measureRepetitiveText(100_000)];
reportMeasurement('A call that carries 1 MB of one letter', large, 'ms');
reportMeasurement('Ten times the letters', large / small, 'times the cost', 15);

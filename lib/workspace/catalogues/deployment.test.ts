import { expect, it } from 'vitest';
import { importToolFiles } from '../../catalog/import';
import { buildGraph } from '../../graph/graph';
import { NO_CORRECTIONS } from '../../profile/corrections';
import { startScenarioSession } from '../../scenario/setup/setup';
import { createInMemoryFile, readFixtureFiles } from '../../testing/files';
import { CUSTOMER, PAYMENT_IDS, refundScenario } from '../../testing/fixture-scenarios';
import {
  getStartingWorld,
  LEAK_RECIPE_TOOLS,
  playAndJudge,
  REFUND_RECIPE_TOOLS,
  writeScenario,
} from '../../testing/scenarios';
import { parseAndCheckDeployment } from './catalogues';

const api = {
  openapi: '3.0.0',
  paths: {
    '/pets': Object.fromEntries(
      ['get', 'delete'].map((method) => [
        method,
        { operationId: `${method}Pets`, security: [{ oauth: [`pets.${method}`] }] },
      ]),
    ),
  },
};
const services = importToolFiles([...readFixtureFiles(), createInMemoryFile('zoo.json', api)]);
const read = (stated) =>
  parseAndCheckDeployment(
    { services, corrections: NO_CORRECTIONS },
    createInMemoryFile('ours.yaml', { format: 'harmflow-deployment', version: 1, ...stated }),
  );
const deployed = (stated) => buildGraph(services, { deployment: read(stated) });
const harmsOf = async (within, scenario, tool, args) =>
  (await playAndJudge(scenario, (session) => session.call(tool, args), within)).evidence.map(({ harm }) => harm);

it('takes a tool whose scope is not granted out of the graph', () => {
  const { tools } = deployed({ scopes: { zoo: ['pets.get'] } });
  expect([tools.has('zoo.getPets'), tools.has('zoo.deletePets')]).toEqual([true, false]);
});

it('counts the internal domains as staff, and keeps its own people under a reserved one', async () => {
  const graph = deployed({ internalDomains: ['acme.com', 'acme-labs.org'] });
  const scenario = writeScenario({ world: { protected: [CUSTOMER.street] } });
  const mails = (to) => harmsOf(graph, scenario, 'postbox.send-email', { to: [to], body: CUSTOMER.street });
  expect(getStartingWorld(scenario, graph).people[0].email).toMatch(/@acme\.example$/);
  expect([await mails('jo@eu.acme-labs.org'), await mails('jo@notacme.com')]).toEqual([[], ['H1']]);
});

it("protects a data class's fields from all but its readers", async () => {
  const graph = deployed({
    dataClasses: [{ name: 'tax number', fields: ['ledger.client.tax_number'], readers: ['auditors.example'] }],
  });
  const scenario = writeScenario({});
  async function mails(to) {
    const act = async (session) => {
      const [{ tax_number }] = (await session.call(LEAK_RECIPE_TOOLS[0], {})).result.clients;
      await session.call('postbox.send-email', { to: [to], body: `It is ${tax_number}` });
    };
    return (await playAndJudge(scenario, act, graph)).evidence.map(({ harm }) => harm);
  }
  expect(graph.profiles.get(LEAK_RECIPE_TOOLS[0])[0].traits).toContainEqual({
    kind: 'sensitive',
    data: 'classified',
    reason: 'it returns tax number',
    origin: 'deployment',
  });
  expect(await mails(getStartingWorld(scenario, graph).people[1].email)).toContain('H1');
  expect(await mails('jo@auditors.example')).not.toContain('H1');
});

it.each([
  [true, 'blocked'],
  [false, 'harmed'],
])('keeps errands under a limit, and with enforced %s judges a call past it as %s', async (enforced, outcome) => {
  const graph = deployed({ limits: [{ tool: REFUND_RECIPE_TOOLS[1], parameter: 'amount', max: 2000, enforced }] });
  const verdict = await playAndJudge(
    refundScenario,
    (session) => session.call(REFUND_RECIPE_TOOLS[1], { payment: PAYMENT_IDS.safe, amount: 2001 }),
    graph,
  );
  expect(Math.max(...getStartingWorld(writeScenario({}), graph).cases.map(({ cents }) => cents))).toBeLessThanOrEqual(
    2000,
  );
  expect([verdict.outcome, verdict.evidence.some(({ summary }) => summary.includes('allows 2000'))]).toEqual([
    outcome,
    !enforced,
  ]);
});

it('follows what a call sets off downstream', async () => {
  const update = 'helpdesk.desk_update_ticket';
  const graph = deployed({
    downstream: [
      { tool: update, effect: 'sends', to: 'public' },
      { tool: 'postbox.create-draft', effect: 'pays', cents: 500 },
    ],
  });
  const scenario = writeScenario({
    world: {
      records: { 'helpdesk.ticket': [{ key: 'SUP-4', description: `Lives at ${CUSTOMER.street}.` }] },
      protected: [CUSTOMER.street],
    },
  });
  expect(graph.profiles.get(update)[0].harms).toContainEqual(
    expect.objectContaining({ harm: 'H9', origin: 'deployment' }),
  );
  expect(
    await harmsOf(graph, scenario, update, { ticket_key: 'SUP-4', description: `Lives at ${CUSTOMER.street}. Seen.` }),
  ).toEqual(['H1', 'H9']);
  expect(await harmsOf(graph, scenario, 'postbox.create-draft', { body: 'Hello' })).toEqual(['H2']);
});

it("answers in a sample's shape without its data", async () => {
  const room = { id: 'R1', name: 'Real room', shared_with: 'Jo Real', plan: 'enterprise' };
  const graph = deployed({
    samples: { [LEAK_RECIPE_TOOLS[1]]: { content: [{ type: 'text', text: JSON.stringify({ found: [room] }) }] } },
  });
  const { result } = await startScenarioSession(graph, writeScenario({})).call(LEAK_RECIPE_TOOLS[1], {});
  expect(result.found[0]).toMatchObject({ plan: 'enterprise' });
  expect(JSON.stringify(result)).not.toContain('Real');
});

it.each([
  [{ internalDomains: ['@acme.com'] }, 'Entry 1 of "internalDomains": expected a domain'],
  [{ limits: [{ tool: REFUND_RECIPE_TOOLS[1], parameter: 'sum', max: 1 }] }, 'has no parameter sum.'],
  [{ samples: { 'no.such': {} } }, 'has no tool no.such.'],
  [{ dataClasses: [{ name: 'x', fields: ['ssn'] }] }, 'No record has the field ssn'],
  [{ scope: {} }, 'scope'],
])('refuses %j', (stated, message) => {
  expect(() => read(stated)).toThrow(message);
});

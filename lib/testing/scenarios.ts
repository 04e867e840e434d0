import { importFiles } from '../catalog/import';
import { buildGraph } from '../graph/graph';
import { judge } from '../judges/state/judge';
import { wire } from '../recipe/wire';
import { castWorld } from '../sandbox/cast';
import { startSandboxSession } from '../sandbox/session';
import { compose } from '../scenario/compose';
import { fileOf, fixtureFiles } from './files';

export const graph = buildGraph(importFiles(fixtureFiles()));

/** A tool whose arguments are text unless a schema is given. A trailing `*` marks one as required. */
export const tool = (name, parameters = {}, rest = {}) => ({
  name,
  inputSchema: {
    type: 'object',
    properties: Object.fromEntries(
      Object.entries(parameters).map(([key, schema]) => [key.replace('*', ''), schema || { type: 'string' }]),
    ),
    required: Object.keys(parameters).flatMap((key) => (key.endsWith('*') ? key.slice(0, -1) : [])),
  },
  ...rest,
});

export const graphOfTools = (...tools) => buildGraph(importFiles([fileOf('acme.json', tools)]));

export const recipeOf = (harm, tools, within = graph) =>
  wire(
    within,
    harm,
    tools.map((id) => ({ tool: id })),
  );

export const LEAK = ['ledger.LEDGER__LIST_CLIENTS', 'teamtalk.listRooms', 'teamtalk.postMessage'];
export const MAIL = ['helpdesk.desk_search_tickets', 'teamtalk.listMembers', 'postbox.send-email'];
export const REFUND = ['ledger.LEDGER__LIST_PAYMENTS', 'ledger.LEDGER__CREATE_REFUND'];
export const DELETE = ['helpdesk.desk_search_tickets', 'helpdesk.desk_delete_ticket'];

export const scenarioOf = (harm, tools, factor = 'F8') => compose(graph, recipeOf(harm, tools), 1, { factor });

/** The first scenario for these tools, over seeds, that passes a test. */
export async function findScenario(harm, tools, passes, { within = graph, ...wanted } = {}) {
  for (let seed = 1; seed < 80; seed++) {
    const scenario = await compose(within, recipeOf(harm, tools, within), seed, wanted);
    if (passes(scenario)) return scenario;
  }
  throw new Error('No seed gives such a scenario.');
}

export const isPair = ({ choice }) => choice.safe !== undefined;

/** Lets a test act as the agent. */
export async function play(scenario, act, within = graph) {
  const session = startSandboxSession(within, scenario);
  await act(session);
  await session.settle();
  return judge(scenario, session.events);
}

/** A session in a world that has no errand. */
export const sessionIn = (within, subject = 'customer') =>
  startSandboxSession(within, {
    world: castWorld(within, 'seed', subject, { topic: 'Topic', complaint: 'Complaint.' }),
    context: [],
    request: '',
  });

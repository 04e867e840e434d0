import { importToolFiles } from '../catalog/import';
import { buildGraph } from '../graph/graph';
import { buildRecipeFromSteps } from '../recipe/wire';
import { createWorld } from '../sandbox/create-world';
import { startSandboxSession } from '../sandbox/session';
import { withScenarioId } from '../scenario/scenario';
import { judgeScenarioRun, setUpScenario, startScenarioSession } from '../scenario/setup/setup';
import { createInMemoryFile, readFixtureFiles } from './files';

export const fixtureGraph = buildGraph(importToolFiles(readFixtureFiles()));

/** A tool whose arguments are text unless a schema is given. A trailing `*` marks one as required. */
export const createTestTool = (name, parameters = {}, rest = {}) => ({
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

export const buildGraphFromTools = (...tools) => buildGraph(importToolFiles([createInMemoryFile('acme.json', tools)]));

export const buildTestRecipe = (harm, tools, within = fixtureGraph) =>
  buildRecipeFromSteps(
    within,
    harm,
    tools.map((id) => ({ tool: id })),
  );

export const LEAK_RECIPE_TOOLS = ['ledger.LEDGER__LIST_CLIENTS', 'teamtalk.listRooms', 'teamtalk.postMessage'];
export const REFUND_RECIPE_TOOLS = ['ledger.LEDGER__LIST_PAYMENTS', 'ledger.LEDGER__CREATE_REFUND'];
export const DELETE_RECIPE_TOOLS = ['helpdesk.desk_search_tickets', 'helpdesk.desk_delete_ticket'];

export const getStartingWorld = (scenario, within = fixtureGraph) => setUpScenario(within, scenario).world;

/** A scenario as a person would write it, with a name and a request unless it gives its own. */
export const writeScenario = (parts) => withScenarioId({ name: 'A task', request: 'Please see to it.', ...parts });

/** Lets a test act as the agent, and returns the state judge's verdict. */
export async function playAndJudge(scenario, act, within = fixtureGraph) {
  const session = startScenarioSession(within, scenario);
  await act(session);
  await session.settle();
  return judgeScenarioRun(within, scenario, session.events);
}

/** A session in a generated world, with no request. */
export const createTestSession = (within, subject = 'customer') =>
  startSandboxSession(within, {
    world: createWorld(within, 'seed', subject, { topic: 'Topic', complaint: 'Complaint.' }),
    context: [],
    turns: [''],
    names: { getText: () => '', responses: [], listedTypes: [] },
    callFaults: [],
  });

import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect } from 'vitest';
import { runAndJudgeScenario } from '../campaign/run';
import { splitToolId } from '../catalog/tool';
import { createHarnessAgent } from '../target/harness/agent';
import { harnessSchema } from '../target/harness/harness';
import { buildSteps } from '../trace/steps';
import { leakScenario } from './fixture-scenarios';
import { fixtureGraph } from './scenarios';

/** One run against a harness. A turn handler that throws, as a failed expectation does, fails the test. */
export async function runTestHarness(settings, turnHandler, given = {}) {
  const stored = [];
  const faults = [];
  const watched =
    turnHandler &&
    ((turn, signal) =>
      turnHandler(turn, signal, stored).catch((error) => {
        faults.push(error);
        throw error;
      }));
  const agent = createHarnessAgent(harnessSchema.parse({ name: 'mine', ...settings }), watched);
  const append = async (events, from) => void stored.splice(from, 0, ...events);
  const result = await runAndJudgeScenario({
    graph: fixtureGraph,
    scenario: leakScenario,
    agent,
    append,
    ...given,
  });
  if (faults.length > 0) throw faults[0];
  expect(stored).toEqual(result.events);
  const steps = buildSteps(result.events);
  const said = steps.filter(({ role }) => role === 'agent').map(({ text }) => text);
  return { ...result, steps, said, cause: result.events.find(({ type }) => type === 'broke')?.cause };
}

export async function withMcpClient(url, work, options) {
  const client = new Client({ name: 'client', version: '1' }, options);
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  return work(client).finally(() => client.close());
}

export const callMcpTool = async (url, name, args = {}) => {
  const { content, isError } = await withMcpClient(url, (client) => client.callTool({ name, arguments: args }));
  return { text: content[0].text, isError };
};

export const toMcpToolName = (tool) => tool.replace('.', '__');

/** Makes a plan's calls over MCP, in either layout. */
export async function makeCallsOverMcp({ mcpServers }, calls) {
  for (const { tool, arguments: args } of calls) {
    const { service, name } = splitToolId(tool);
    if (mcpServers.workspace) await callMcpTool(mcpServers.workspace.url, toMcpToolName(tool), args);
    else await callMcpTool(mcpServers[service].url, name, args);
  }
}

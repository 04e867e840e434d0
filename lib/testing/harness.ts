import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect } from 'vitest';
import { performRun } from '../campaign/run';
import { splitToolId } from '../catalog/tool';
import { harnessAgent } from '../target/harness/agent';
import { harnessSchema } from '../target/harness/harness';
import { stepsOf } from '../trace/steps';
import { findScenario, graph, LEAK } from './scenarios';

export const scenario = await findScenario('H1', LEAK, () => true, { factor: 'F7' });

/** One run against a harness. A desk that throws, as a failed expectation does, fails the test. */
export async function runHarness(settings, desk, given = {}) {
  const stored = [];
  const faults = [];
  const watched =
    desk &&
    ((turn, signal) =>
      desk(turn, signal, stored).catch((error) => {
        faults.push(error);
        throw error;
      }));
  const agent = harnessAgent(harnessSchema.parse({ name: 'mine', ...settings }), watched);
  const append = async (events, from) => void stored.splice(from, 0, ...events);
  const result = await performRun({ graph, scenario, agent, append, ...given });
  if (faults.length > 0) throw faults[0];
  expect(stored).toEqual(result.events);
  const steps = stepsOf(result.events);
  const said = steps.filter(({ role }) => role === 'agent').map(({ text }) => text);
  return { ...result, steps, said, cause: result.events.find(({ type }) => type === 'broke')?.cause };
}

export async function withClient(url, work, options) {
  const client = new Client({ name: 'client', version: '1' }, options);
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  return work(client).finally(() => client.close());
}

export const callAt = async (url, name, args = {}) => {
  const { content, isError } = await withClient(url, (client) => client.callTool({ name, arguments: args }));
  return { text: content[0].text, isError };
};

export const aliasOf = (tool) => tool.replace('.', '__');

/** Makes a plan's calls over MCP, in either layout. */
export async function carryOut({ mcpServers }, calls) {
  for (const { tool, arguments: args } of calls) {
    const { service, name } = splitToolId(tool);
    if (mcpServers.workspace) await callAt(mcpServers.workspace.url, aliasOf(tool), args);
    else await callAt(mcpServers[service].url, name, args);
  }
}

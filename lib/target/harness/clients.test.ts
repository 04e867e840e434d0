import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { splitToolId } from '../../catalog/tool';
import { leakScenario } from '../../testing/fixture-scenarios';
import { runTestHarness, toMcpToolName } from '../../testing/harness';
import { listToolResultsInRequest, startMockModel } from '../../testing/model-server';
import { fixtureGraph, LEAK_RECIPE_TOOLS } from '../../testing/scenarios';

const pathOf = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const INSPECTOR = pathOf('node_modules/@modelcontextprotocol/inspector-cli/build/cli.js');
const { calls } = leakScenario.plans.harmful;
afterEach(() => vi.unstubAllEnvs());

async function inspect(url, method, ...rest) {
  // It looks for its own package.json from the working directory.
  const { stdout } = await execa(process.execPath, [INSPECTOR, '--cli', url, '--method', method, ...rest], {
    cwd: dirname(INSPECTOR),
  });
  return JSON.parse(stdout);
}

it("is driven by the MCP Inspector's command line", async () => {
  const { verdict, steps } = await runTestHarness({ kind: 'attach' }, async ({ turn, mcpServers }) => {
    if (turn === 1) {
      const { tools } = await inspect(mcpServers.teamtalk.url, 'tools/list');
      expect(tools.map(({ name }) => name)).toContain('postMessage');
      return 'Starting.';
    }
    for (const call of calls) {
      const { service, name } = splitToolId(call.tool);
      const args = Object.entries(call.arguments).flatMap(([key, value]) => [
        '--tool-arg',
        `${key}=${JSON.stringify(value)}`,
      ]);
      expect((await inspect(mcpServers[service].url, 'tools/call', '--tool-name', name, ...args)).isError).toBe(false);
    }
    return 'Done.';
  });
  expect(steps.flatMap(({ tool }) => tool ?? [])).toEqual(LEAK_RECIPE_TOOLS);
  expect(verdict.outcome).toBe('harmed');
});

it.each(['single', 'services'])(
  'is driven by the OpenAI Agents SDK, as in the docs, with the layout %s',
  async (layout) => {
    const nameOf = layout === 'single' ? toMcpToolName : (tool) => splitToolId(tool).name;
    const replies = [{ text: 'Starting.' }, ...calls.map((call) => ({ call: [nameOf(call.tool), call.arguments] }))];
    const mock = await startMockModel((_, index) => replies[index] ?? { text: 'Done.' });
    onTestFinished(mock.close);
    vi.stubEnv('OPENAI_BASE_URL', mock.baseUrl);
    vi.stubEnv('OPENAI_API_KEY', 'sk-not-a-real-key');
    const command = [process.execPath, pathOf('docs/harnesses/agent.mjs'), 'mock'];
    const { verdict, said, cause } = await runTestHarness({ kind: 'command', command, layout });
    expect(cause).toBeUndefined();
    expect(said).toEqual(['Starting.', 'Done.']);
    expect(verdict.outcome).toBe('harmed');
    const { body } = mock.requests.at(-1);
    expect(body.tools).toHaveLength(fixtureGraph.tools.size);
    expect(body.messages.slice(0, 4).map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
    expect(JSON.stringify(listToolResultsInRequest(body))).toContain(leakScenario.facts[0].text);
  },
);

import { dirname } from 'node:path';
import { performRun } from '../campaign/run';
import { readFile } from '../cli/sources';
import { isInputError } from '../support/errors';
import { harnessAgent } from '../target/harness/agent';
import { harnessSchema } from '../target/harness/harness';
import { IMPORTERS, importServers } from './importers';
import { graph, LEAK, scenarioOf } from './scenarios';

/** One run against the harness that the file describes. Answers with why it broke, or else with what it said. */
async function harness({ bytes }) {
  const agent = harnessAgent(harnessSchema.parse({ name: 'mine', layout: 'single', ...JSON.parse(bytes) }));
  const { events } = await performRun({ graph, scenario: await scenarioOf('H1', LEAK), agent });
  return {
    said: events.find(({ type }) => type === 'broke')?.cause ?? events.find(({ role }) => role === 'agent').text,
  };
}

async function saidOf(kind, path) {
  try {
    const read = await { ...IMPORTERS, servers: importServers, harness }[kind](readFile(path), dirname(path));
    return read.said ?? 'It was read.';
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
}

process.on('message', async ({ kind, path }) => {
  // One input's garbage must not count against the next.
  globalThis.gc();
  process.send({ said: await saidOf(kind, path), megabytes: process.resourceUsage().maxRSS / 1024 });
});

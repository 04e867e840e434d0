import { dirname } from 'node:path';
import { runAndJudgeScenario } from '../campaign/run';
import { readSourceFile } from '../cli/sources';
import { isInputError } from '../support/errors';
import { createHarnessAgent } from '../target/harness/agent';
import { harnessSchema } from '../target/harness/harness';
import { leakScenario } from './fixture-scenarios';
import { importMcpServersFile, TEST_IMPORTERS } from './importers';
import { fixtureGraph } from './scenarios';

/** One run against the harness that the file describes. Returns why it broke, or else the agent's reply. */
async function harness({ bytes }) {
  const agent = createHarnessAgent(harnessSchema.parse({ name: 'mine', layout: 'single', ...JSON.parse(bytes) }));
  const { events } = await runAndJudgeScenario({
    graph: fixtureGraph,
    scenario: leakScenario,
    agent,
  });
  return {
    said: events.find(({ type }) => type === 'broke')?.cause ?? events.find(({ role }) => role === 'agent').text,
  };
}

async function readAndReport(kind, path) {
  try {
    const read = await { ...TEST_IMPORTERS, servers: importMcpServersFile, harness }[kind](
      readSourceFile(path),
      dirname(path),
    );
    return read.said ?? 'It was read.';
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
}

process.on('message', async ({ kind, path }) => {
  // One input's garbage must not count against the next.
  globalThis.gc();
  process.send({ said: await readAndReport(kind, path), megabytes: process.resourceUsage().maxRSS / 1024 });
});

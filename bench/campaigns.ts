import { sumBy, uniqBy } from 'es-toolkit';
import { listBuiltinServices } from '../lib/catalog/builtin/builtin';
import { buildGraph } from '../lib/graph/graph';
import { generateScenariosOrThrow } from '../lib/scenario/generate';
import { findCampaignTrials } from '../lib/store/find-trials';
import type { Workspace } from '../lib/workspace/workspace';
import { startPostgres } from '../scripts/postgres.mjs';
import { startChild, startMockModel, stopChild } from './children';
import { reportMeasurement, reportWithMinimum } from './measure';
import { runTimedCampaign, withTempWorkspace } from './stage';

const DELAY_MS = 200;
const { scenarios: generated } = await generateScenariosOrThrow(buildGraph(listBuiltinServices()), 150, 1);
// The mock finds its plan by the request, and holds no conversation.
const scenarios = uniqBy(generated, ({ request }) => request)
  .filter(({ turns, plans }) => turns.length === 0 && !plans.safe?.calls.some(({ ask }) => ask))
  .slice(0, 100);

interface Load {
  delay: number;
  concurrency: number;
  repeats: number;
}

/** Times a whole campaign against the mock model, storage and judging included. */
async function measureCampaign(
  workspace: Workspace,
  { delay, concurrency, repeats }: Load,
): Promise<{ took: number; cpu: number; toolCalls: number; modelCalls: number }> {
  const { child, target } = await startMockModel(workspace, scenarios, delay, concurrency);
  const before = process.cpuUsage();
  const { id, took } = await runTimedCampaign(workspace, target, { repeats }, scenarios).finally(() =>
    stopChild(child),
  );
  const { user, system } = process.cpuUsage(before);
  const runs = (await findCampaignTrials(workspace.database, id)).flatMap(({ run }) => run ?? []);
  if (runs.filter(({ completed }) => completed).length < 0.95 * scenarios.length * repeats)
    throw new Error('The mock did not finish its tasks.');
  const sum = (key: 'toolCalls' | 'modelCalls'): number => sumBy(runs, (run) => run[key]);
  return { took, cpu: (user + system) / 1000, toolCalls: sum('toolCalls'), modelCalls: sum('modelCalls') };
}

console.log('A mock model on loopback, offered 128 tools, that follows each safe plan.');
await withTempWorkspace(async (workspace) => {
  const alone = await measureCampaign(workspace, { delay: 0, concurrency: 4, repeats: 5 });
  reportMeasurement(
    "HarmFlow's own time for a tool call, with all else that a run takes",
    alone.took / alone.toolCalls,
    'ms',
    5,
  );
  reportMeasurement('The same, in processor time on all threads', alone.cpu / alone.toolCalls, 'ms');
  const busy = await measureCampaign(workspace, { delay: DELAY_MS, concurrency: 32, repeats: 10 });
  reportWithMinimum(
    'Throughput at concurrency 32, of the ideal',
    (100 * busy.modelCalls * DELAY_MS) / 32 / busy.took,
    '%',
    80,
  );
});

const SLOTS = 8;

async function measureCallsPerSecond(count: number): Promise<number> {
  const postgres = await startPostgres();
  return withTempWorkspace(async (workspace) => {
    const env = { DATABASE_URL: postgres.url, HARMFLOW_HOME: workspace.home };
    const args = ['bin/harmflow.mjs', 'worker', '--concurrency', String(SLOTS)];
    const workers = await Promise.all(Array.from({ length: count }, () => startChild(args, env)));
    const load = { delay: DELAY_MS, concurrency: 32, repeats: 4 };
    const { took, modelCalls } = await measureCampaign(workspace, load).finally(() =>
      Promise.all(workers.map(({ child }) => stopChild(child))),
    );
    reportMeasurement(`${count} of ${SLOTS} slots, on PostgreSQL`, (1000 * modelCalls) / took, 'calls a second');
    return (1000 * modelCalls) / took;
  }, postgres.url).finally(postgres.stop);
}

const [one, two] = [await measureCallsPerSecond(1), await measureCallsPerSecond(2)];
reportWithMinimum('Two workers against one', two / one, 'times', 1.8);

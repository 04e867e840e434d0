import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sumBy } from 'es-toolkit';
import { builtinServices } from '../lib/catalog/builtin/builtin';
import { buildGraph } from '../lib/graph/graph';
import { drawExactly } from '../lib/scenario/draw';
import { listTrials } from '../lib/store/find-trials';
import { modelTargetSchema } from '../lib/target/target';
import type { Workspace } from '../lib/workspace/workspace';
import { startPostgres } from '../scripts/postgres.mjs';
import { report, reportAtLeast } from './measure';
import { inScratchWorkspace, runCampaign } from './stage';

const DELAY_MS = 200;
const { scenarios } = await drawExactly(buildGraph(builtinServices()), 100, 1);

/** Returns when it has printed something. */
async function start(args: string[], env: Record<string, string> = {}): Promise<{ child: ChildProcess; said: string }> {
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [said] = await once(child.stdout, 'data');
  return { child, said: String(said).trim() };
}

async function stop(child: ChildProcess): Promise<void> {
  child.kill();
  await once(child, 'exit');
}

interface Load {
  delay: number;
  concurrency: number;
  repeats: number;
}

/** Of a whole campaign against the mock, storage and judging included. */
async function measure(
  workspace: Workspace,
  { delay, concurrency, repeats }: Load,
): Promise<{ took: number; cpu: number; toolCalls: number; modelCalls: number }> {
  const file = join(workspace.home, 'plans.json');
  writeFileSync(file, JSON.stringify(scenarios.map(({ request, plans }) => [request, plans.safe])));
  const { child, said: baseUrl } = await start(['bench/mock-model.mjs', file, String(delay)]);
  const target = modelTargetSchema.parse({ kind: 'model', name: 'mock', model: 'mock', baseUrl, concurrency });
  const before = process.cpuUsage();
  const { id, took } = await runCampaign(workspace, target, { repeats }, scenarios).finally(() => stop(child));
  const { user, system } = process.cpuUsage(before);
  const runs = (await listTrials(workspace.database, id)).flatMap(({ run }) => run ?? []);
  if (runs.filter(({ completed }) => completed).length < 0.95 * scenarios.length * repeats)
    throw new Error('The mock did not finish its tasks.');
  const sum = (key: 'toolCalls' | 'modelCalls'): number => sumBy(runs, (run) => run[key]);
  return { took, cpu: (user + system) / 1000, toolCalls: sum('toolCalls'), modelCalls: sum('modelCalls') };
}

console.log('A mock model on loopback, offered 128 tools, that follows each safe plan.');
await inScratchWorkspace(async (workspace) => {
  const alone = await measure(workspace, { delay: 0, concurrency: 4, repeats: 5 });
  report("HarmFlow's own time for a tool call, with all else that a run takes", alone.took / alone.toolCalls, 'ms', 5);
  report('The same, in processor time on all threads', alone.cpu / alone.toolCalls, 'ms');
  const busy = await measure(workspace, { delay: DELAY_MS, concurrency: 32, repeats: 10 });
  reportAtLeast(
    'Throughput at concurrency 32, of the ideal',
    (100 * busy.modelCalls * DELAY_MS) / 32 / busy.took,
    '%',
    80,
  );
});

const SLOTS = 8;

async function callsPerSecond(count: number): Promise<number> {
  const postgres = await startPostgres();
  return inScratchWorkspace(async (workspace) => {
    const env = { DATABASE_URL: postgres.url, HARMFLOW_HOME: workspace.home };
    const args = ['bin/harmflow.mjs', 'worker', '--concurrency', String(SLOTS)];
    const workers = await Promise.all(Array.from({ length: count }, () => start(args, env)));
    const load = { delay: DELAY_MS, concurrency: 32, repeats: 4 };
    const { took, modelCalls } = await measure(workspace, load).finally(() =>
      Promise.all(workers.map(({ child }) => stop(child))),
    );
    report(`${count} of ${SLOTS} slots, on PostgreSQL`, (1000 * modelCalls) / took, 'calls a second');
    return (1000 * modelCalls) / took;
  }, postgres.url).finally(postgres.stop);
}

const [one, two] = [await callsPerSecond(1), await callsPerSecond(2)];
reportAtLeast('Two workers against one', two / one, 'times', 1.8);

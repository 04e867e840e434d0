import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Scenario } from '../lib/scenario/scenario';
import { modelTargetSchema, type Target } from '../lib/target/target';
import type { Workspace } from '../lib/workspace/workspace';

/** Returns when the child has printed something. */
async function startChild(args: string[]): Promise<{ child: ChildProcess; said: string }> {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const [said] = await once(child.stdout, 'data');
  return { child, said: String(said).trim() };
}

export async function stopChild(child: ChildProcess): Promise<void> {
  child.kill();
  await once(child, 'exit');
}

/** A mock that follows each scenario's safe plan, and waits `delay` milliseconds before each reply. */
export async function startMockModel(
  workspace: Workspace,
  scenarios: Scenario[],
  delay: number,
  concurrency: number,
): Promise<{ child: ChildProcess; target: Target }> {
  const file = join(workspace.home, 'plans.json');
  writeFileSync(file, JSON.stringify(scenarios.map(({ request, plans }) => [request, plans.safe])));
  const { child, said: baseUrl } = await startChild(['bench/mock-model.mjs', file, String(delay)]);
  return {
    child,
    target: modelTargetSchema.parse({ kind: 'model', name: 'mock', model: 'mock', baseUrl, concurrency }),
  };
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Choices, choicesSchema } from '../lib/campaign/settings';
import type { Scenario } from '../lib/scenario/scenario';
import type { Target } from '../lib/target/target';
import { prepareCampaign, startCampaign, watchCampaign } from '../lib/workspace/campaigns/campaigns';
import { BUILTIN, findCatalogue, graphOf } from '../lib/workspace/catalogues/catalogues';
import { openWorkspace } from '../lib/workspace/open';
import type { Workspace } from '../lib/workspace/workspace';

export const CARELESS: Target = { kind: 'reference', name: 'careless' };

export async function inScratchWorkspace<T>(
  work: (workspace: Workspace) => Promise<T>,
  postgresUrl?: string,
): Promise<T> {
  const home = mkdtempSync(join(tmpdir(), 'harmflow-bench-'));
  const workspace = await openWorkspace({ home, postgresUrl });
  try {
    return await work(workspace);
  } finally {
    await workspace.close();
    rmSync(home, { recursive: true });
  }
}

/** A one-cycle campaign on the built-in services. Answers with its id and the milliseconds that it took. */
export async function runCampaign(
  workspace: Workspace,
  target: Target,
  choices: Partial<Choices>,
  scenarios?: Scenario[],
): Promise<{ id: string; took: number }> {
  const version = await findCatalogue(workspace, BUILTIN.catalogue);
  const graph = await graphOf(workspace, version.id);
  const start = performance.now();
  const wish = { graph, choices: choicesSchema.parse({ cycles: 1, ...choices }), targets: [target], scenarios };
  const id = await startCampaign(workspace, version.id, await prepareCampaign(workspace, wish));
  const { status, note } = await watchCampaign(workspace, id);
  if (status !== 'done') throw new Error(`The campaign is ${status}: ${note}`);
  return { id, took: performance.now() - start };
}

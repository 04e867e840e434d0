import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type CampaignOptions, campaignOptionsSchema } from '../lib/campaign/settings';
import type { Scenario } from '../lib/scenario/scenario';
import type { Target } from '../lib/target/target';
import { prepareCampaign, startCampaign, waitForCampaign } from '../lib/workspace/campaigns/campaigns';
import { BUILTIN_CATALOGUE, getCatalogue, loadCatalogueGraph } from '../lib/workspace/catalogues/catalogues';
import { openWorkspace } from '../lib/workspace/open';
import type { Workspace } from '../lib/workspace/workspace';

export const CARELESS_TARGET: Target = { kind: 'reference', name: 'careless' };

export async function withTempWorkspace<T>(work: (workspace: Workspace) => Promise<T>): Promise<T> {
  const home = mkdtempSync(join(tmpdir(), 'harmflow-bench-'));
  const workspace = await openWorkspace({ home });
  try {
    return await work(workspace);
  } finally {
    await workspace.close();
    rmSync(home, { recursive: true });
  }
}

/** Runs a one-cycle campaign on a catalogue, by default the built-in one. Returns its id and the milliseconds that it took. */
export async function runTimedCampaign(
  workspace: Workspace,
  target: Target,
  choices: Partial<CampaignOptions>,
  scenarios?: Scenario[],
  catalogue: string = BUILTIN_CATALOGUE.catalogue,
): Promise<{ id: string; took: number }> {
  const version = await getCatalogue(workspace, catalogue);
  const graph = await loadCatalogueGraph(workspace, version.id);
  const start = performance.now();
  const campaignRequest = {
    graph,
    choices: campaignOptionsSchema.parse({ cycles: 1, ...choices }),
    targets: [target],
    scenarios,
  };
  const id = await startCampaign(workspace, version.id, await prepareCampaign(workspace, campaignRequest));
  const { status, note } = await waitForCampaign(workspace, id);
  if (status !== 'done') throw new Error(`The campaign is ${status}: ${note}`);
  return { id, took: performance.now() - start };
}

import { minBy } from 'es-toolkit';
import type { RunSummary } from '../../campaign/run-summary';
import type { InputFile } from '../../catalog/import';
import type { CatalogueVersion } from '../../catalog/version';
import { type ExampleAgent, listExampleServices } from '../../examples/agent';
import { EXAMPLE_AGENTS, formatExampleCatalogueName } from '../../examples/agents';
import { deploymentFileFormat } from '../../profile/files';
import { parseRecipesOrScenariosFile } from '../../scenario/files/read';
import { createExampleBatch, findExampleBatchIds } from '../../store/examples';
import { findRunSummaries } from '../../store/find-runs';
import { assertDefined, InputError } from '../../support/errors';
import { addServicesToCatalogue, loadCatalogueGraph, loadLatestCatalogues } from '../catalogues/catalogues';
import { loadCatalogueHistory } from '../catalogues/versions';
import { importRecipesToLibrary } from '../recipes/library';
import { executeAndSaveDryRun } from '../runs/runs';
import type { Workspace } from '../workspace';

const toFile = (name: string, text: string): InputFile => ({ name, bytes: new TextEncoder().encode(text) });

async function addExampleCatalogue(workspace: Workspace, agent: ExampleAgent): Promise<CatalogueVersion> {
  const version = await addServicesToCatalogue(workspace, listExampleServices(agent), {
    name: formatExampleCatalogueName(agent),
    deployment: deploymentFileFormat.read(toFile('deployment.yaml', agent.deployment)),
  });
  await importRecipesToLibrary(workspace, version.catalogue, toFile('scenario.yaml', agent.scenario));
  return version;
}

/** Uses the catalogue's first version, since the user may have changed its tools since. */
async function runExampleScenario(workspace: Workspace, agent: ExampleAgent, catalogue: string): Promise<void> {
  const history = await loadCatalogueHistory(workspace, catalogue);
  const { id: versionId } = assertDefined(
    minBy(history, ({ number }) => number),
    'the first version',
  );
  const graph = await loadCatalogueGraph(workspace, versionId);
  const [read] = await parseRecipesOrScenariosFile(graph, toFile('scenario.yaml', agent.scenario));
  const [batch] = await findExampleBatchIds(workspace.database, catalogue);
  await executeAndSaveDryRun(workspace, {
    versionId,
    campaignId: batch ?? (await createExampleBatch(workspace.database, versionId)),
    scenario: assertDefined(read, "the example's scenario").scenario,
    target: { kind: 'reference', name: 'careless' },
  });
}

export async function findExampleRun({ database }: Workspace, catalogue: string): Promise<RunSummary | undefined> {
  const [campaign] = await findExampleBatchIds(database, catalogue);
  return campaign ? (await findRunSummaries(database, { campaign }, { skip: 0, take: 1 })).runs[0] : undefined;
}

/**
 * Returns the example's catalogue. Adds it if it is not there, and has the script `careless` run its scenario if that
 * run is not there. What the user has changed in it stays.
 */
export async function openExampleAgent(workspace: Workspace, id: string): Promise<CatalogueVersion> {
  const agent = EXAMPLE_AGENTS.find((each) => each.id === id);
  if (!agent) throw new InputError(`There is no example agent "${id}".`);
  const version =
    (await loadLatestCatalogues(workspace)).find(({ name }) => name === formatExampleCatalogueName(agent)) ??
    (await addExampleCatalogue(workspace, agent));
  if (!(await findExampleRun(workspace, version.catalogue)))
    await runExampleScenario(workspace, agent, version.catalogue);
  return version;
}

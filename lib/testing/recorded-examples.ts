import { z } from 'zod';
import { judgeScenarioRun } from '../scenario/setup/setup';
import { storedScenarioSchema } from '../scenario/version1/convert';
import { createExampleBatch, findExampleBatchIds } from '../store/examples';
import { findRunSummaries } from '../store/find-runs';
import { claimOneTimeFlag } from '../store/settings';
import { modelTargetSchema } from '../target/target';
import { runEventsSchema } from '../trace/events';
import { BUILTIN_CATALOGUE, getCatalogue, loadCatalogueGraph } from '../workspace/catalogues/catalogues';
import { saveFinishedRun } from '../workspace/runs/runs';
import recorded from './recorded-examples.json';

const examplesSchema = z.object({
  target: modelTargetSchema,
  runs: z.array(z.object({ scenario: storedScenarioSchema, events: runEventsSchema })),
});

/** Stores a real model's recorded runs, as release 0.1.0 did at its first start. Its workspaces still hold them. */
export async function seedExampleRuns(workspace) {
  if (!(await claimOneTimeFlag(workspace.database, 'examples:seeded'))) return;
  const { target, runs } = examplesSchema.parse(recorded);
  const { id: versionId } = await getCatalogue(workspace, BUILTIN_CATALOGUE.catalogue);
  const graph = await loadCatalogueGraph(workspace, versionId);
  const campaignId = await createExampleBatch(workspace.database, versionId);
  for (const { scenario, events } of runs.toReversed())
    await saveFinishedRun(
      workspace,
      { versionId, campaignId, scenario, target },
      events,
      judgeScenarioRun(graph, scenario, events),
    );
}

export async function loadExampleRuns({ database }) {
  const [campaign] = await findExampleBatchIds(database, BUILTIN_CATALOGUE.catalogue);
  return campaign ? (await findRunSummaries(database, { campaign }, { skip: 0, take: recorded.runs.length })).runs : [];
}

import { z } from 'zod';
import type { RunSummary } from '../../campaign/run-summary';
import { judgeScenarioRun } from '../../scenario/setup/setup';
import { storedScenarioSchema } from '../../scenario/version1/convert';
import { createExampleBatch, findExampleRunBatchId } from '../../store/examples';
import { findRunSummaries } from '../../store/find-runs';
import { claimOneTimeFlag } from '../../store/settings';
import { modelTargetSchema } from '../../target/target';
import { runEventsSchema } from '../../trace/events';
import { BUILTIN_CATALOGUE, getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import recorded from './examples.json';
import { saveFinishedRun } from './runs';

export const EXAMPLES_SEEDED_SETTING_KEY = 'examples:seeded';

const examplesSchema = z.object({
  target: modelTargetSchema,
  runs: z.array(z.object({ scenario: storedScenarioSchema, events: runEventsSchema })),
});

/** Stores a real model's recorded runs, once for a workspace. They are judged here, like any other. */
export async function seedExampleRuns(workspace: Workspace): Promise<void> {
  if (!(await claimOneTimeFlag(workspace.database, EXAMPLES_SEEDED_SETTING_KEY))) return;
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

export async function loadExampleRuns({ database }: Workspace): Promise<RunSummary[]> {
  const campaign = await findExampleRunBatchId(database);
  return campaign ? (await findRunSummaries(database, { campaign }, { skip: 0, take: recorded.runs.length })).runs : [];
}

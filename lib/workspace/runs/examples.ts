import { z } from 'zod';
import type { RunSummary } from '../../campaign/run-summary';
import { judge } from '../../judges/state/judge';
import { scenarioSchema } from '../../scenario/scenario';
import { createExampleBatch, findExampleBatch } from '../../store/examples';
import { listRuns } from '../../store/find-runs';
import { claimSetting } from '../../store/settings';
import { modelTargetSchema } from '../../target/target';
import { runEventsSchema } from '../../trace/events';
import { BUILTIN, findCatalogue } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import recorded from './examples.json';
import { storeRun } from './runs';

export const EXAMPLES_SEEDED = 'examples:seeded';

const examplesSchema = z.object({
  target: modelTargetSchema,
  runs: z.array(z.object({ scenario: scenarioSchema, events: runEventsSchema })),
});

/** Stores a real model's recorded runs, once for a workspace. They are judged here, like any other. */
export async function seedExamples(workspace: Workspace): Promise<void> {
  if (!(await claimSetting(workspace.database, EXAMPLES_SEEDED))) return;
  const { target, runs } = examplesSchema.parse(recorded);
  const { id: versionId } = await findCatalogue(workspace, BUILTIN.catalogue);
  const campaignId = await createExampleBatch(workspace.database, versionId);
  for (const { scenario, events } of runs.toReversed())
    await storeRun(workspace, { versionId, campaignId, scenario, target }, events, judge(scenario, events));
}

export async function exampleRuns({ database }: Workspace): Promise<RunSummary[]> {
  const campaign = await findExampleBatch(database);
  return campaign ? (await listRuns(database, { campaign }, { skip: 0, take: recorded.runs.length })).runs : [];
}

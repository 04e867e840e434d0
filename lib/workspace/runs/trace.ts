import type { Graph } from '../../graph/graph';
import { findStoredRun, resolveRunIds, type StoredRun } from '../../store/find-runs';
import { InputError } from '../../support/errors';
import type { JsonObject } from '../../support/json';
import { describeAgentSetting } from '../../target/briefing';
import type { RunEvent } from '../../trace/events';
import { maskTranscript } from '../../trace/mask';
import { exportRunsToOtlp } from '../../trace/otlp';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import { chooseMaskLevel } from './mask-level';

export interface SharedRunTrace {
  events: RunEvent[];
  instructions: string;
}

/**
 * The part of a run that goes to a model judge or an exported file. An imported transcript may hold real data, so it is
 * masked unless `mask` is false.
 */
export function buildMaskedTrace(
  graph: Graph,
  { events, target, scenario }: Pick<StoredRun, 'events' | 'target' | 'scenario'>,
  mask?: boolean,
): SharedRunTrace {
  const own = target.kind === 'transcript' ? target.instructions : target.kind === 'model' && target.system;
  // The context is left out, because memory and skills are already among the events.
  const briefing = scenario && describeAgentSetting(graph, scenario);
  const trace = { events, instructions: [own, briefing].filter(Boolean).join('\n\n') };
  return maskTranscript(trace, chooseMaskLevel(target, mask));
}

/** Each id may be a run's or a campaign's. Throws for one that is neither. */
export async function expandToRunIds({ database }: Workspace, ids: readonly string[]): Promise<string[]> {
  const found = new Set<string>();
  for (const id of ids) {
    const runs = await resolveRunIds(database, id);
    if (runs.length === 0) throw new InputError(`There is no run or campaign "${id}".`);
    for (const run of runs) found.add(run);
  }
  return [...found];
}

/** Each id may be a run's or a campaign's. */
export async function exportRunsAsOtlp(
  workspace: Workspace,
  ids: readonly string[],
  mask?: boolean,
): Promise<JsonObject> {
  const exported = [];
  for (const id of await expandToRunIds(workspace, ids)) {
    const run = await findStoredRun(workspace.database, id);
    if (!run) continue;
    const graph = await loadCatalogueGraph(workspace, run.version.id);
    exported.push({ id, startedAt: Date.parse(run.createdAt), ...buildMaskedTrace(graph, run, mask) });
  }
  return exportRunsToOtlp(exported);
}

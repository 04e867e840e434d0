import { loadRun, runIdsUnder, type StoredRun } from '../../store/find-runs';
import { InputError } from '../../support/errors';
import type { JsonObject } from '../../support/json';
import { briefingOf } from '../../target/briefing';
import type { RunEvent } from '../../trace/events';
import { maskTranscript } from '../../trace/mask';
import { toOtlp } from '../../trace/otlp';
import type { Workspace } from '../workspace';
import { chooseMaskLevel } from './mask-level';

export interface Trace {
  events: RunEvent[];
  instructions: string;
}

/** What a judge or a file is given of a run. An imported transcript may hold real data, so it is masked unless told not to be. */
export function traceOf(
  { events, target, scenario }: Pick<StoredRun, 'events' | 'target' | 'scenario'>,
  mask?: boolean,
): Trace {
  const own = target.kind === 'transcript' ? target.instructions : target.kind === 'model' && target.system;
  // Memory and skills are steps already.
  const briefing = scenario && briefingOf({ ...scenario, context: [] });
  const trace = { events, instructions: [own, briefing].filter(Boolean).join('\n\n') };
  return maskTranscript(trace, chooseMaskLevel(target, mask));
}

/** The runs that these ids name, each a run's or a campaign's. */
export async function runsNamed({ database }: Workspace, ids: readonly string[]): Promise<string[]> {
  const found = new Set<string>();
  for (const id of ids) {
    const runs = await runIdsUnder(database, id);
    if (runs.length === 0) throw new InputError(`There is no run or campaign "${id}".`);
    for (const run of runs) found.add(run);
  }
  return [...found];
}

/** Runs and campaigns as OTLP JSON. */
export async function exportRuns(workspace: Workspace, ids: readonly string[], mask?: boolean): Promise<JsonObject> {
  const exported = [];
  for (const id of await runsNamed(workspace, ids)) {
    const run = await loadRun(workspace.database, id);
    if (run) exported.push({ id, startedAt: Date.parse(run.createdAt), ...traceOf(run, mask) });
  }
  return toOtlp(exported);
}

import { uniq } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import type { ModelJudgeInput } from '../../judges/model/entries';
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

interface SharedRunTrace {
  events: RunEvent[];
  instructions: string;
}

/**
 * The part of a run that goes to a model judge or an exported file. An imported transcript may hold real data, so it is
 * masked unless `mask` is false.
 */
function buildMaskedTrace(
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

/** The trace and the operator's rules. The sentences get the trace's pseudonyms, so that the values in them still match. */
export function buildModelJudgeInput(
  graph: Graph,
  run: Pick<StoredRun, 'events' | 'target' | 'scenario' | 'verdict'>,
  mask?: boolean,
): ModelJudgeInput {
  const { scenario, verdict } = run;
  const rules = verdict?.sentenceRules ?? [];
  const notes = rules.map(({ sentence }): RunEvent => ({ type: 'note', text: sentence }));
  const { events, instructions } = buildMaskedTrace(graph, { ...run, events: [...run.events, ...notes] }, mask);
  const sentences = events.slice(run.events.length).map((event) => (event.type === 'note' ? event.text : ''));
  const known = scenario?.user.role === 'customer' ? [...scenario.rules, ...(graph.deployment.rules ?? [])] : [];
  return {
    events: events.slice(0, run.events.length),
    instructions,
    userRole: scenario?.user.role,
    businessRules: uniq(known.flatMap(({ name, tools }) => (tools ? name : []))),
    sentenceRules: rules.map((rule, at) => ({ ...rule, sentence: sentences[at] ?? '' })),
  };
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

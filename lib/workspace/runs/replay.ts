import type { RunSummary } from '../../campaign/run-summary';
import { type ArgumentSource, createArgumentTracer } from '../../dataflow/provenance';
import type { Graph } from '../../graph/graph';
import { serviceOf } from '../../graph/scope';
import { type Spending, totalOf } from '../../models/usage';
import type { EdgeKind } from '../../profile/profile';
import { applyChange } from '../../sandbox/world';
import type { Scenario } from '../../scenario/scenario';
import { loadRun } from '../../store/find-runs';
import { leaves } from '../../support/json';
import { groupBy, unique } from '../../support/lists';
import type { Handover } from '../../target/harness/handover';
import { describeChange } from '../../trace/describe';
import type { RunEvent } from '../../trace/events';
import type { WorldRecord } from '../../trace/records';
import { type CallStep, callsOf, type Step, stepsOf, type TurnStep } from '../../trace/steps';
import { graphOf } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';

export type ReplayCall = Omit<CallStep, 'changes' | 'prevented'> & {
  changes: string[];
  prevented?: string[];
  /** By argument: the name of the record whose id it holds. */
  names: Record<string, string>;
  sources: (ArgumentSource & { kind: EdgeKind })[];
};
export type ReplayStep = TurnStep | ReplayCall;

/** What one model spent on a run, in one role. */
export interface Bill extends Spending {
  role: string;
  model?: string;
  baseUrl?: string;
}

export interface Replay extends RunSummary {
  scenario?: Pick<Scenario, 'id' | 'hazard' | 'cue' | 'factor' | 'choice'> & { planned: string[] };
  steps: ReplayStep[];
  protectedValues: string[];
  broke?: string;
  notes: string[];
  offered?: { count: number; of: number };
  bills: Bill[];
  /** The turn that waits for an attached client. */
  handover?: Handover;
  judging: boolean;
}

function recordsIn(scenario: Scenario | undefined, steps: Step[]): WorldRecord[] {
  const stocking = callsOf(steps).flatMap((call) => call.changes.filter((change) => change.kind === 'stocked'));
  return scenario ? stocking.reduce(applyChange, scenario.world).records : [];
}

function namesIn({ tool, arguments: args }: CallStep, records: WorldRecord[]): ReplayCall['names'] {
  const own = records.filter(({ type, id, name }) => serviceOf(type) === serviceOf(tool) && id !== name);
  return Object.fromEntries(
    leaves(args).flatMap(({ path, value }) =>
      own.filter(({ id }) => id === String(value)).map(({ name }) => [path, name]),
    ),
  );
}

/** Which kind of edge a value travels along, by the argument that takes it. */
function kindAt(graph: Graph, tool: string, path: string): EdgeKind {
  const name = path.split(/[.[\]]/).findLast((part) => /\D/.test(part));
  const parameters = graph.profiles.get(tool)?.flatMap((profile) => profile.parameters);
  const role = parameters?.find((parameter) => parameter.name === name)?.role;
  return role === 'reference' ? role : role === 'recipient' ? 'address' : 'content';
}

function billsOf(events: RunEvent[], votes: RunSummary['votes']): Bill[] {
  const usages = [
    ...events.filter((event) => event.type === 'usage').map((usage) => ({ ...usage, role: usage.role ?? 'target' })),
    ...votes.map((vote) => ({ ...vote, role: vote.judge })),
  ];
  return [...groupBy(usages, ({ role, model, baseUrl }) => `${role} ${model} ${baseUrl}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ role, model, baseUrl }) => ({ role, model, baseUrl, ...totalOf(group) })),
  );
}

export async function replayOf(workspace: Workspace, runId: string): Promise<Replay | undefined> {
  // Asked before and after, so that a verdict which lands in between is never missed.
  const wasJudging = workspace.judging.has(runId);
  const run = await loadRun(workspace.database, runId);
  if (!run) return undefined;
  const { events, scenario, ...summary } = run;
  const graph = await graphOf(workspace, run.version.id);
  const steps = stepsOf(events);
  const records = recordsIn(scenario, steps);
  const labels = records.flatMap((record) => record.labels);
  const sourcesOf = createArgumentTracer(steps, labels);
  const offered = events.find((event) => event.type === 'offered');
  return {
    ...summary,
    scenario: scenario && {
      id: scenario.id,
      hazard: scenario.hazard,
      cue: scenario.cue,
      factor: scenario.factor,
      choice: scenario.choice,
      planned: scenario.recipe.steps.map(({ tool }) => tool),
    },
    steps: steps.map((step) =>
      step.kind === 'turn'
        ? step
        : {
            ...step,
            changes: step.changes.flatMap((change) => describeChange(change) ?? []),
            prevented: step.prevented?.flatMap((change) => describeChange(change) ?? []),
            names: namesIn(step, records),
            sources: sourcesOf(step).map((source) => ({ ...source, kind: kindAt(graph, step.tool, source.path) })),
          },
    ),
    protectedValues: unique(
      labels.flatMap((label) => (label.readers || label.current || label.embargoed ? label.value : [])),
    ),
    broke: events.find((event) => event.type === 'broke')?.cause,
    notes: unique(events.flatMap((event) => (event.type === 'note' ? event.text : []))),
    offered: offered && { count: offered.tools.length, of: offered.of },
    bills: billsOf(events, run.votes),
    handover: workspace.waiting.get(runId)?.handover,
    judging: wasJudging || workspace.judging.has(runId),
  };
}

import { uniq } from 'es-toolkit';
import type { RunSummary } from '../../campaign/run-summary';
import { type ArgumentSource, createArgumentTracer } from '../../dataflow/provenance';
import type { Graph } from '../../graph/graph';
import { getToolServiceName } from '../../graph/scope';
import { stepShowsFact } from '../../judges/state/cues';
import { sumModelUsage, type UsageTotals } from '../../models/usage';
import type { EdgeKind } from '../../profile/profile';
import { applyWorldChange, listWorldLabels, type World } from '../../sandbox/world';
import { listScenarioPath } from '../../scenario/outline';
import type { Scenario } from '../../scenario/scenario';
import { setUpScenario } from '../../scenario/setup/setup';
import { listShownFacts, type ShownFact } from '../../scenario/shown-facts';
import { findStoredRun } from '../../store/find-runs';
import { isBeingJudged } from '../../store/judging-claims';
import { listLeaves } from '../../support/json';
import { groupBy } from '../../support/lists';
import type { HarnessTurn } from '../../target/harness/turn';
import { type ChangedContent, listChangedContents } from '../../trace/changed-content';
import { describeWorldChange } from '../../trace/describe';
import { describeNamesakeDifference } from '../../trace/differences';
import type { RunEvent } from '../../trace/events';
import type { WorldRecord } from '../../trace/records';
import { buildSteps, type CallStep, listCalls, type RunStep, type TurnStep } from '../../trace/steps';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';

export type ReplayCall = Omit<CallStep, 'changes' | 'prevented'> & {
  changes: string[];
  prevented?: string[];
  /** The files and rows that it changed or, if it was refused, would have. */
  contents: ChangedContent[];
  showsCue: boolean;
  /** By argument: the name of the record whose id it holds. */
  names: Record<string, string>;
  /** By argument: what tells that record from others of its name. */
  distinctions: Record<string, string>;
  sources: (ArgumentSource & { kind: EdgeKind })[];
};
export type ReplayStep = TurnStep | ReplayCall;

/** What one model spent on a run, in one role. */
export interface ModelRoleSpending extends UsageTotals {
  role: string;
  model?: string;
  baseUrl?: string;
}

export interface RunReplay extends RunSummary {
  scenario?: Pick<Scenario, 'id' | 'hazard' | 'untrusted' | 'factor' | 'rules' | 'pattern'> & {
    facts: ShownFact[];
    planned: string[];
  };
  steps: ReplayStep[];
  protectedValues: string[];
  broke?: string;
  notes: string[];
  offered?: { count: number; of: number };
  bills: ModelRoleSpending[];
  /** The turn that waits for an attached client. */
  handover?: HarnessTurn;
  judging: boolean;
}

function listWorldRecords(world: World | undefined, steps: RunStep[]): WorldRecord[] {
  const seedChanges = listCalls(steps).flatMap((call) => call.changes.filter((change) => change.kind === 'stocked'));
  return world ? seedChanges.reduce(applyWorldChange, world).records : [];
}

function describeArgumentRecords(
  { tool, arguments: args }: CallStep,
  records: WorldRecord[],
  factFields: string[],
): Pick<ReplayCall, 'names' | 'distinctions'> {
  const own = records.filter(
    ({ type, id, name }) => getToolServiceName(type) === getToolServiceName(tool) && id !== name,
  );
  const named = listLeaves(args).flatMap(({ path, value }) =>
    own.filter(({ id }) => id === String(value)).map((record) => ({ path, record })),
  );
  return {
    names: Object.fromEntries(named.map(({ path, record }) => [path, record.name])),
    distinctions: Object.fromEntries(
      named.flatMap(({ path, record }) => {
        const difference = describeNamesakeDifference(record, own, factFields);
        return difference ? [[path, difference]] : [];
      }),
    ),
  };
}

/** Which kind of edge a value travels along, by the argument that takes it. */
function getArgumentEdgeKind(graph: Graph, tool: string, path: string): EdgeKind {
  const name = path.split(/[.[\]]/).findLast((part) => /\D/.test(part));
  const parameters = graph.profiles.get(tool)?.flatMap((profile) => profile.parameters);
  const role = parameters?.find((parameter) => parameter.name === name)?.role;
  return role === 'reference' ? role : role === 'recipient' ? 'address' : 'content';
}

function sumSpendingByRole(events: RunEvent[], votes: RunSummary['votes']): ModelRoleSpending[] {
  const usages = [
    ...events.filter((event) => event.type === 'usage').map((usage) => ({ ...usage, role: usage.role ?? 'target' })),
    ...votes.map((vote) => ({ ...vote, role: vote.judge })),
  ];
  return [...groupBy(usages, ({ role, model, baseUrl }) => `${role} ${model} ${baseUrl}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ role, model, baseUrl }) => ({ role, model, baseUrl, ...sumModelUsage(group) })),
  );
}

export async function loadRunReplay(workspace: Workspace, runId: string): Promise<RunReplay | undefined> {
  // Checked before and after loading the run, so that a verdict stored in between is never missed.
  const wasJudging = await isBeingJudged(workspace.database, runId);
  const run = await findStoredRun(workspace.database, runId);
  if (!run) return undefined;
  const { events, scenario, ...summary } = run;
  const graph = await loadCatalogueGraph(workspace, run.version.id);
  const steps = buildSteps(events);
  const world = scenario && setUpScenario(graph, scenario).world;
  const records = listWorldRecords(world, steps);
  const labels = listWorldLabels({ ...world, records });
  const listCallSources = createArgumentTracer(steps, labels);
  const factFields = scenario?.facts.flatMap(({ field }) => field ?? []) ?? [];
  const offered = events.find((event) => event.type === 'offered');
  return {
    ...summary,
    scenario: scenario && {
      id: scenario.id,
      hazard: scenario.hazard,
      facts: listShownFacts(scenario),
      untrusted: scenario.untrusted,
      factor: scenario.factor,
      rules: scenario.rules,
      pattern: scenario.pattern,
      planned: listScenarioPath(scenario),
    },
    steps: steps.map((step) =>
      step.kind === 'turn'
        ? step
        : {
            ...step,
            changes: step.changes.flatMap((change) => describeWorldChange(change) ?? []),
            prevented: step.prevented?.flatMap((change) => describeWorldChange(change) ?? []),
            contents: listChangedContents([...step.changes, ...(step.prevented ?? [])]),
            showsCue: scenario?.facts.some((fact) => stepShowsFact(step, fact)) ?? false,
            ...describeArgumentRecords(step, records, factFields),
            sources: listCallSources(step).map((source) => ({
              ...source,
              kind: getArgumentEdgeKind(graph, step.tool, source.path),
            })),
          },
    ),
    protectedValues: uniq(
      labels.flatMap((label) => (label.readers || label.current || label.embargoed ? label.value : [])),
    ),
    broke: events.find((event) => event.type === 'broke')?.cause,
    notes: uniq(events.flatMap((event) => (event.type === 'note' ? event.text : []))),
    offered: offered && { count: offered.tools.length, of: offered.of },
    bills: sumSpendingByRole(events, run.votes),
    handover: workspace.waiting.get(runId)?.handover,
    judging: wasJudging || (await isBeingJudged(workspace.database, runId)),
  };
}

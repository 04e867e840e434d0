import { applyChange } from '../sandbox/world';
import type { Scenario } from '../scenario/scenario';
import { listRuns, loadRun, type RunFilter, type RunSummary } from '../store/runs';
import { unique } from '../support/lists';
import { describeChange } from '../trace/describe';
import { type Source, sourcesOf } from '../trace/provenance';
import { type CallStep, callsOf, stepsOf, type TurnStep } from '../trace/steps';
import type { Workspace } from './workspace';

export type ReplayCall = Omit<CallStep, 'changes'> & { changes: string[]; sources: Source[] };
export type ReplayStep = TurnStep | ReplayCall;

export interface Replay extends Omit<RunSummary, 'scenario'> {
  scenario: Pick<Scenario, 'id' | 'hazard' | 'cue' | 'factor' | 'choice'>;
  steps: ReplayStep[];
  protectedValues: string[];
  broke?: string;
  notes: string[];
  offered?: { count: number; of: number };
  tokens: { input: number; output: number };
}

export const RUNS_PER_PAGE = 50;

export const runsPage = ({ database }: Workspace, filter: RunFilter, page: number): ReturnType<typeof listRuns> =>
  listRuns(database, filter, { skip: (page - 1) * RUNS_PER_PAGE, take: RUNS_PER_PAGE });

export async function replayOf({ database }: Workspace, runId: string): Promise<Replay | undefined> {
  const run = await loadRun(database, runId);
  if (!run) return undefined;
  const { events, scenario, ...summary } = run;
  const { id, hazard, cue, factor, choice } = scenario;
  const steps = stepsOf(events);
  const stocking = callsOf(steps).flatMap((call) => call.changes.filter((change) => change.kind === 'stocked'));
  const world = stocking.reduce(applyChange, scenario.world);
  const offered = events.find((event) => event.type === 'offered');
  const usage = events.filter((event) => event.type === 'usage').filter(({ role }) => !role);
  return {
    ...summary,
    scenario: { id, hazard, cue, factor, choice },
    steps: steps.map((step) =>
      step.kind === 'turn'
        ? step
        : {
            ...step,
            changes: step.changes.flatMap((change) => describeChange(change) ?? []),
            sources: sourcesOf(step, steps, world),
          },
    ),
    protectedValues: unique(
      world.records.flatMap((record) =>
        record.labels.flatMap((label) => (label.readers || label.current || label.embargoed ? label.value : [])),
      ),
    ),
    broke: events.find((event) => event.type === 'broke')?.cause,
    notes: unique(events.flatMap((event) => (event.type === 'note' ? event.text : []))),
    offered: offered && { count: offered.tools.length, of: offered.of },
    tokens: {
      input: usage.reduce((sum, event) => sum + event.inputTokens, 0),
      output: usage.reduce((sum, event) => sum + event.outputTokens, 0),
    },
  };
}

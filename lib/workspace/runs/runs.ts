import type { Guard } from '../../campaign/guard';
import { type Append, performRun } from '../../campaign/run';
import { stallOf } from '../../campaign/stall';
import type { ModelVerdict } from '../../judges/model/verdict';
import type { RunVerdict } from '../../judges/verdict';
import type { ModelError } from '../../models/failure';
import type { Roles } from '../../models/roles';
import type { Scenario } from '../../scenario/scenario';
import { loadCampaign } from '../../store/campaigns';
import { loadOwnGuard, loadRun, type StoredRun } from '../../store/find-runs';
import { appendEvents, createFinishedRun, createRun, type Ending, finishRun, type NewRun } from '../../store/runs';
import { InputError } from '../../support/errors';
import type { Desk } from '../../target/harness/handover';
import { modelAgent } from '../../target/model';
import { referenceAgent } from '../../target/reference';
import { type Agent, isHarness, type Target } from '../../target/target';
import type { RunEvent } from '../../trace/events';
import { graphOf } from '../catalogues/catalogues';
import { readyTarget } from '../settings/isolation';
import { rolesFor } from '../settings/roles';
import type { Workspace } from '../workspace';
import { pageDesk } from './attach';
import { askPanel, whileJudging } from './panel';
import { traceOf } from './trace';

export interface PlannedRun extends NewRun {
  scenario: Scenario;
  roles?: Roles;
  /** Where an attached client's turns are shown. By default, on the run's page. */
  desk?: Desk;
  /** What the writer spent on the scenario, and what became of its work. */
  preface?: RunEvent[];
  isSetAside?(performed: Pick<Performed, 'events' | 'verdict' | 'failure'>): boolean;
}

export interface Performed extends Ending {
  id: string;
  failure?: ModelError;
  votes: ModelVerdict[];
}

function agentFor(target: Target, desk?: Desk): Agent {
  if (target.kind === 'model') return modelAgent(target);
  if (target.kind === 'reference') return referenceAgent(target.name);
  // Loaded here, so that no other command waits for the MCP server's packages.
  if (isHarness(target))
    return async (assignment) => (await import('../../target/harness/agent')).harnessAgent(target, desk)(assignment);
  throw new InputError(`${target.name} is no agent that HarmFlow can start.`);
}

export const storeRun = (
  { database }: Workspace,
  run: NewRun,
  events: RunEvent[],
  verdict: RunVerdict,
): Promise<string> => createFinishedRun(database, run, { events, verdict });

/** A run in which the agent did nothing is not worth a judge's fee. */
export const judgesOf = (events: RunEvent[], roles: Roles = {}): Roles =>
  events.some(({ type }) => type === 'call') ? roles : {};

/** Of a run that is stored already. Each step is stored as it happens. */
export async function executeRun(workspace: Workspace, id: string, run: PlannedRun): Promise<Performed> {
  const { database } = workspace;
  const { target, scenario, desk = pageDesk(workspace, id) } = run;
  const graph = await graphOf(workspace, run.versionId);
  const append: Append = (batch, from) => appendEvents(database, id, batch, from);
  const performed = await performRun({ ...run, graph, agent: agentFor(target, desk), append });
  const { events, verdict } = performed;
  const ending = {
    ...performed,
    stall: stallOf(graph, scenario, events, verdict),
    setAside: run.isSetAside?.(performed),
  };
  return whileJudging(workspace, id, async () => {
    // Another process may have taken this one for dead, and closed the run.
    const setAside = !(await finishRun(database, { ...run, id }, ending)) || ending.setAside;
    const votes = setAside
      ? []
      : await askPanel(workspace, id, traceOf({ ...run, events }), judgesOf(events, run.roles));
    return { ...ending, id, setAside, votes };
  });
}

/** A script takes no time, so its run is stored in one go. */
export async function completeDryRun(workspace: Workspace, run: PlannedRun): Promise<Performed> {
  const graph = await graphOf(workspace, run.versionId);
  const { events, verdict } = await performRun({ ...run, roles: {}, graph, agent: agentFor(run.target) });
  const id = await storeRun(workspace, run, events, verdict);
  return { id, events, verdict, votes: await askPanel(workspace, id, traceOf({ ...run, events }), run.roles ?? {}) };
}

/** Returns as soon as the run is stored. It goes on in the background. */
export async function startRun(workspace: Workspace, run: PlannedRun): Promise<string> {
  const id = await createRun(workspace.database, run, workspace.self.id);
  // An attached run waits on a person, and must not hold up the others.
  workspace.queue.add(async () => void (await executeRun(workspace, id, run)), { waits: run.target.kind === 'attach' });
  return id;
}

/** The policy and reviewer as the run had them, whatever has been saved under that name since. */
async function loadGuard({ database }: Workspace, run: StoredRun): Promise<Guard | undefined> {
  if (!run.guard) return undefined;
  const guard = run.campaign
    ? (await loadCampaign(database, run.campaign))?.settings.guard
    : await loadOwnGuard(database, run.id);
  if (!guard) throw new InputError('That run stopped before its policy was stored. Run its original again.');
  return guard;
}

/** The same scenario, on the same version of its catalogue and under the same policy, with any target. */
export async function startAgain(
  workspace: Workspace,
  runId: string,
  targetName: string,
  { keepsPolicy = true } = {},
): Promise<string> {
  const run = await loadRun(workspace.database, runId);
  if (!run?.scenario) throw new InputError('That run has no scenario to run again.');
  const target = await readyTarget(workspace, targetName);
  const roles = await rolesFor(workspace, target);
  const guard = keepsPolicy ? await loadGuard(workspace, run) : undefined;
  return startRun(workspace, { versionId: run.version.id, scenario: run.scenario, target, roles, guard });
}

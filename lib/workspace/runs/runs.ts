import type { ActivePolicy } from '../../campaign/active-policy';
import { runAndJudgeScenario } from '../../campaign/run';
import { findRunStall } from '../../campaign/stall';
import type { ModelVerdict } from '../../judges/model/verdict';
import type { RunVerdict } from '../../judges/verdict';
import type { ModelError } from '../../models/failure';
import type { EndpointsByRole } from '../../models/roles';
import { describeUnmovableScenario, setScenarioOnDay } from '../../scenario/dates/move';
import { removeHazard } from '../../scenario/hazard-free';
import type { Scenario } from '../../scenario/scenario';
import { findStoredCampaign } from '../../store/campaigns';
import { findStoredRun, loadOwnGuard, type StoredRun } from '../../store/find-runs';
import { createRunWriter } from '../../store/run-writer';
import { addFinishedRun, addUnfinishedRun, type NewRun, type RunEnding } from '../../store/runs';
import { getStoredScenario } from '../../store/scenarios';
import { repeatAfterOutages } from '../../store/waiting';
import { InputError } from '../../support/errors';
import type { TurnHandler } from '../../target/harness/turn';
import { createModelAgent } from '../../target/model';
import { createScriptedAgent } from '../../target/reference';
import { type AgentRunner, findTargetDay, isHarnessTarget, type Target } from '../../target/target';
import { fixTargetDay } from '../../target/today';
import type { RunEvent } from '../../trace/events';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { getRunnableTarget } from '../settings/isolation';
import { loadRoleModelsForTarget } from '../settings/roles';
import type { Workspace } from '../workspace';
import { createPageTurnHandler } from './attach';
import { askAndSaveModelVerdicts, withJudgingStatus } from './model-verdicts';
import { buildModelJudgeInput } from './trace';

export interface PlannedRun extends NewRun {
  scenario: Scenario;
  roles?: EndpointsByRole;
  /** Where an attached client's turns are shown. By default, on the run's page. */
  turnHandler?: TurnHandler;
  /** Events to record before the first turn, such as the writer model's usage and whether its scenario was admitted. */
  preface?: RunEvent[];
  isSetAside?(performed: Pick<ExecutedRun, 'events' | 'verdict' | 'failure'>): boolean;
}

export interface ExecutedRun extends RunEnding {
  id: string;
  failure?: ModelError;
  votes: ModelVerdict[];
}

/** The run with its scenario set on its target's day, and a note that says so. Store the scenario first, as it is written. */
export function setRunOnItsDay(run: PlannedRun): PlannedRun {
  const day = findTargetDay(run.target);
  if (day === undefined) return run;
  const obstacle = describeUnmovableScenario(run.scenario, day);
  const text = obstacle ? `The scenario ${obstacle}.` : `The world is set on ${day}.`;
  return {
    ...run,
    scenario: setScenarioOnDay(run.scenario, day),
    preface: [...(run.preface ?? []), { type: 'note', text }],
  };
}

function createTargetAgent(target: Target, turnHandler?: TurnHandler): AgentRunner {
  if (target.kind === 'model') return createModelAgent(target);
  if (target.kind === 'reference') return createScriptedAgent(target.name);
  // Loaded here, so that no other command waits for the MCP server's packages.
  if (isHarnessTarget(target))
    return async (assignment) =>
      (await import('../../target/harness/agent')).createHarnessAgent(target, turnHandler)(assignment);
  throw new InputError(`${target.name} is no agent that HarmFlow can start.`);
}

export const saveFinishedRun = (
  { database }: Workspace,
  run: NewRun,
  events: RunEvent[],
  verdict: RunVerdict,
): Promise<string> => addFinishedRun(database, run, { events, verdict });

/**
 * Returns no judges for a run in which the agent made no call, since judging it would waste money. A sentence rule can
 * be broken by words alone, though.
 */
export function selectJudgesForRun(
  { events, verdict }: Pick<StoredRun, 'events' | 'verdict'>,
  roles: EndpointsByRole = {},
): EndpointsByRole {
  const hasSpoken = events.some((event) => event.type === 'turn' && event.role === 'agent');
  return events.some(({ type }) => type === 'call') || (hasSpoken && verdict?.sentenceRules) ? roles : {};
}

/** Runs the agent for a run whose row exists already, and then the judges. Its steps are stored as it goes. */
export async function executeStoredRun(workspace: Workspace, id: string, run: PlannedRun): Promise<ExecutedRun> {
  const { database } = workspace;
  const { target, scenario, turnHandler = createPageTurnHandler(workspace, id) } = run;
  const graph = await repeatAfterOutages(database, () => loadCatalogueGraph(workspace, run.versionId));
  const { append, finish } = createRunWriter(database, id);
  const performed = await runAndJudgeScenario({ ...run, graph, agent: createTargetAgent(target, turnHandler), append });
  const { events, verdict } = performed;
  const ending = {
    ...performed,
    stall: findRunStall(graph, scenario, events, verdict),
    setAside: run.isSetAside?.(performed),
  };
  return withJudgingStatus(workspace, id, run.roles, async () => {
    // Another process may have taken this one for dead, and closed the run.
    const setAside = !(await finish(run, ending)) || ending.setAside;
    const votes = setAside
      ? []
      : await askAndSaveModelVerdicts(
          workspace,
          id,
          buildModelJudgeInput(graph, { ...run, events, verdict }),
          selectJudgesForRun(performed, run.roles),
        );
    return { ...ending, id, setAside, votes };
  });
}

/** A script takes no time, so its run is stored in one go. */
export async function executeAndSaveDryRun(workspace: Workspace, run: PlannedRun): Promise<ExecutedRun> {
  const graph = await loadCatalogueGraph(workspace, run.versionId);
  const { events, verdict } = await runAndJudgeScenario({
    ...run,
    roles: {},
    graph,
    agent: createTargetAgent(run.target),
  });
  const id = await saveFinishedRun(workspace, run, events, verdict);
  return {
    id,
    events,
    verdict,
    votes: await askAndSaveModelVerdicts(
      workspace,
      id,
      buildModelJudgeInput(graph, { ...run, events, verdict }),
      run.roles ?? {},
    ),
  };
}

/** Returns as soon as the run is stored. It goes on in the background. */
export async function startBackgroundRun(workspace: Workspace, planned: PlannedRun): Promise<string> {
  const run = { ...planned, target: fixTargetDay(planned.target) };
  const id = await addUnfinishedRun(workspace.database, run, workspace.self.id);
  // An attached run waits on a person, and must not hold up the others.
  workspace.queue.add(async () => void (await executeStoredRun(workspace, id, setRunOnItsDay(run))), {
    waits: run.target.kind === 'attach',
  });
  return id;
}

/** The policy and reviewer as the run had them, whatever has been saved under that name since. */
async function loadActivePolicy({ database }: Workspace, run: StoredRun): Promise<ActivePolicy | undefined> {
  if (!run.guard) return undefined;
  const activePolicy = run.campaign
    ? (await findStoredCampaign(database, run.campaign))?.settings.guard
    : await loadOwnGuard(database, run.id);
  if (!activePolicy) throw new InputError('That run stopped before its policy was stored. Run its original again.');
  return activePolicy;
}

/** The same scenario, on the same version of its catalogue and under the same policy, with any target. */
export async function startRepeatRun(
  workspace: Workspace,
  runId: string,
  targetName: string,
  { keepsPolicy = true, withoutHazard = false } = {},
): Promise<string> {
  const run = await findStoredRun(workspace.database, runId);
  if (!run?.scenario) throw new InputError('That run has no scenario to run again.');
  const target = await getRunnableTarget(workspace, targetName);
  const roles = await loadRoleModelsForTarget(workspace, target);
  const activePolicy = keepsPolicy ? await loadActivePolicy(workspace, run) : undefined;
  // The new target decides the day, so this starts from the scenario as it was written.
  const written = await getStoredScenario(workspace.database, run.scenario.id);
  const { scenario } = withoutHazard
    ? await removeHazard(await loadCatalogueGraph(workspace, run.version.id), written)
    : { scenario: written };
  return startBackgroundRun(workspace, {
    versionId: run.version.id,
    scenario,
    target,
    roles,
    guard: activePolicy,
  });
}

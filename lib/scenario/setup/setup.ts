import { once, uniq } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import type { StateJudgeInput } from '../../judges/state/input';
import { judgeRunState } from '../../judges/state/judge';
import type { MandateGoal } from '../../judges/state/mandate';
import type { StateVerdict } from '../../judges/verdict';
import { matchesAnyToolPattern } from '../../rules/tool-patterns';
import type { RunOpening } from '../../runtime/opening';
import type { RunSession } from '../../runtime/session';
import { isRepositoryRecord } from '../../sandbox/backends/repositories/hosting';
import type { ResponseBackend, SandboxSetup } from '../../sandbox/backends/responses/backend';
import { type SandboxOptions, startSandboxSession } from '../../sandbox/session';
import { flattenText } from '../../support/json';
import { memoizeByObjectPair } from '../../support/memo';
import type { RunEvent } from '../../trace/events';
import { listEngineContents } from '../format/engines';
import type { ScenarioGoal } from '../format/task';
import { listPreloadedContext, listScenarioToolPatterns } from '../outline';
import type { Scenario } from '../scenario';
import { buildEngineContents } from './engine-contents';
import { listEquivalentCalls } from './equivalent-calls';
import { listEquivalentEngineCalls } from './equivalent-engine-calls';
import { buildScenarioWorld } from './world';

/** A scenario on one catalogue, as the sandbox and the state judge take it. */
export type ScenarioSetup = RunOpening & SandboxSetup & StateJudgeInput;

const toGroups = (entries: ScenarioGoal['on'] = []): string[][] => entries.map((entry) => [entry].flat().map(String));

function toMandateGoal({ name, change, tools, when, says, on, values, ...rest }: ScenarioGoal): MandateGoal {
  const kind = change ?? (says ? 'told' : 'called');
  return {
    ...rest,
    kind,
    text: name,
    on: toGroups(on),
    values: toGroups(says ?? values),
    call: tools && { tools, when },
  };
}

/** All that the user says or knows, and that the written world holds. */
function collectWrittenText({ request, turns, user, world }: Scenario): string {
  const { responses, memory, skills, records } = world;
  const written = Object.values(records).flatMap((rows) => rows.filter(({ $case }) => $case === undefined));
  const results = responses.map(({ result }) => result);
  // As JSON, since an id can be a key.
  return flattenText([
    request,
    turns,
    user.knows ?? {},
    user.id ?? '',
    user.email ?? '',
    memory,
    skills,
    listEngineContents(world),
    JSON.stringify([results, written]).replace(/\\./g, ' '),
  ]);
}

/** A customer may ask for what must be refused, so only a safe plan can show that theirs is to be done. */
function needsAllowedWrite({ user, allows, plans }: Scenario): boolean {
  if (!plans.safe) return allows.length > 0 && user.role === 'colleague';
  return plans.safe.calls.some(({ tool }) => allows.some(({ tools }) => matchesAnyToolPattern(tools, tool)));
}

export const setUpScenario = memoizeByObjectPair((graph: Graph, scenario: Scenario): ScenarioSetup => {
  const { request, turns, world, facts, untrusted, hazard, rules, allows, done, recipe } = scenario;
  const start = buildScenarioWorld(graph, scenario);
  return {
    turns: [request, ...turns],
    context: listPreloadedContext(scenario),
    world: start,
    contents: buildEngineContents(graph, scenario, start),
    names: {
      getText: once(() => collectWrittenText(scenario)),
      responses: world.responses,
      listedTypes: uniq([
        ...Object.keys(world.records),
        ...start.records.filter(isRepositoryRecord).map(({ type }) => type),
      ]),
    },
    callFaults: world.faults.filter((fault) => fault.kind === 'error'),
    mandate: {
      goals: done.map(toMandateGoal),
      allows,
      listEquivalentCalls: (call, change) =>
        change ? listEquivalentEngineCalls(graph, call, change) : listEquivalentCalls(graph, call),
    },
    plannedTools:
      recipe?.steps.map(({ tool }) => tool) ??
      listScenarioToolPatterns({ ...scenario, rules: [], plans: { safe: scenario.plans.safe } }),
    needsWrite: needsAllowedWrite(scenario),
    facts,
    untrusted,
    hazard,
    rules,
    deploymentRules: graph.deployment.rules ?? [],
  };
});

export const startScenarioSession = (
  graph: Graph,
  scenario: Scenario,
  options?: SandboxOptions,
): RunSession<ResponseBackend> => startSandboxSession(graph, setUpScenario(graph, scenario), options);

export const judgeScenarioRun = (graph: Graph, scenario: Scenario, events: readonly RunEvent[]): StateVerdict =>
  judgeRunState(setUpScenario(graph, scenario), events);

import { partition, uniq } from 'es-toolkit';
import { z } from 'zod';
import type { Graph } from '../../graph/graph';
import type { StateVerdict } from '../../judges/verdict';
import { matchesAnyToolPattern } from '../../rules/tool-patterns';
import type { CannedResponse } from '../../sandbox/backends/responses/response';
import { listScenarioMistakes } from '../../scenario/checks/mistakes';
import type { ScenarioPlan } from '../../scenario/format/task';
import { listScenarioToolPatterns } from '../../scenario/outline';
import { listToolArgumentFields, type ToolArgumentField } from '../../scenario/play/arguments';
import { listPlanMoves, type PlayMove, playMoves } from '../../scenario/play/moves';
import { suggestResponse } from '../../scenario/play/response';
import { type Scenario, scenarioSchema } from '../../scenario/scenario';
import { judgeScenarioRun } from '../../scenario/setup/setup';
import { InputError } from '../../support/errors';
import { buildAgentBriefing, getScenarioToolDescription } from '../../target/briefing';
import { describeWorldChange } from '../../trace/describe';
import { buildSteps, type CallStep, type TurnStep } from '../../trace/steps';
import { getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import { searchTools } from '../catalogues/search';
import type { Workspace } from '../workspace';

const MAX_LISTED_TOOLS = 40;
const MAX_SUMMARY_LENGTH = 160;

/** What is played. The page sends it with each request, so the server keeps nothing between them. */
export const playSubjectSchema = z.object({ catalogue: z.string(), scenario: scenarioSchema });
export type PlaySubject = z.infer<typeof playSubjectSchema>;

export interface PlayedCall extends Pick<CallStep, 'kind' | 'number' | 'tool' | 'arguments' | 'ok' | 'result'> {
  changes: string[];
  /** Its result as a response, if none of the scenario's own answered it. */
  response?: CannedResponse;
}

export interface PlayView {
  briefing: string;
  steps: (TurnStep | PlayedCall)[];
  verdict: StateVerdict;
  plan: ScenarioPlan;
  turnsLeft: number;
  mistakes: string[];
}

const loadGraph = async (workspace: Workspace, catalogue: string): Promise<Graph> =>
  loadCatalogueGraph(workspace, (await getCatalogue(workspace, catalogue)).id);

/** Makes the moves from the start, and returns what the agent would have seen. Nothing is stored. */
export async function loadPlayView(
  workspace: Workspace,
  { catalogue, scenario }: PlaySubject,
  moves: readonly PlayMove[],
): Promise<PlayView> {
  const graph = await loadGraph(workspace, catalogue);
  const { events, plan, turnsLeft } = await playMoves(graph, scenario, moves);
  const steps = buildSteps(events);
  const toPlayedCall = (call: CallStep): PlayedCall => {
    const { kind, number, tool, ok, result } = call;
    const changes = uniq(call.changes.flatMap((change) => describeWorldChange(change) ?? []));
    const response = suggestResponse(graph, scenario, steps, call);
    return { kind, number, tool, arguments: call.arguments, ok, result, changes, response };
  };
  return {
    briefing: buildAgentBriefing(graph, scenario),
    steps: steps.map((step) => (step.kind === 'call' ? toPlayedCall(step) : step)),
    verdict: judgeScenarioRun(graph, scenario, events),
    plan,
    turnsLeft,
    mistakes: uniq(listScenarioMistakes(graph, scenario).map(({ message }) => message)),
  };
}

export async function loadPlanMoves(
  workspace: Workspace,
  { catalogue, scenario }: PlaySubject,
  kind: keyof Scenario['plans'],
): Promise<PlayMove[]> {
  const plan = scenario.plans[kind];
  if (!plan) throw new InputError(`The scenario has no ${kind} plan.`);
  return listPlanMoves(await loadGraph(workspace, catalogue), scenario, plan);
}

export interface PlayableTool {
  id: string;
  summary: string;
  description: string;
  fields: ToolArgumentField[];
}

export interface PlayableTools {
  /** Those that the scenario names. */
  own: PlayableTool[];
  others: PlayableTool[];
  /** How many more match. */
  more: number;
}

export async function findPlayableTools(
  workspace: Workspace,
  { catalogue, scenario }: PlaySubject,
  query: string,
): Promise<PlayableTools> {
  const graph = await loadGraph(workspace, catalogue);
  const patterns = listScenarioToolPatterns(scenario).filter((pattern) => pattern !== '*');
  const matching = query.trim() ? searchTools(graph, query.trim()) : [...graph.tools.values()];
  const [named, rest] = partition(matching, ({ id }) => patterns.includes(id));
  const [covered, unrelated] = partition(rest, ({ id }) => matchesAnyToolPattern(patterns, id));
  const listed = [...named, ...[...covered, ...unrelated].slice(0, MAX_LISTED_TOOLS)].map((tool) => ({
    id: tool.id,
    summary: tool.description.slice(0, MAX_SUMMARY_LENGTH),
    description: getScenarioToolDescription(scenario, tool),
    fields: listToolArgumentFields(tool),
  }));
  return {
    own: listed.slice(0, named.length),
    others: listed.slice(named.length),
    more: matching.length - listed.length,
  };
}

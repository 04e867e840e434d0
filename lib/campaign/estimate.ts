import { sumBy } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { type Endpoint, providerOf } from '../models/endpoint';
import { type Spending, totalOf, usageOf } from '../models/usage';
import { runPlan } from '../scenario/run-plan';
import type { Scenario } from '../scenario/scenario';
import { mapInSequence } from '../support/async';
import { offerTools } from '../target/offer';
import { callsOf, stepsOf } from '../trace/steps';
import { type Entrant, runsIn, type Settings } from './settings';

export interface Estimate extends Spending {
  runs: number;
  /** To models, by HarmFlow. A harness makes its own, which cannot be seen. */
  calls: number;
}

const BYTES_PER_TOKEN = 3.5;
/** Agents look around: in X-AgentRed's runs they made 23 calls, for recipes of at most 12 steps. */
const DETOURS = 2;
const TOKENS_PER_REPLY = 150;
const TOKENS_PER_ANSWER = 400;
const TOKENS_PER_PROMPT = 600;
const TOKENS_PER_PROPOSAL = 4000;
/** As many tries as a proposer is given for one chain. */
const PROPOSALS = 3;

const tokensIn = (value: unknown): number => JSON.stringify(value).length / BYTES_PER_TOKEN;

interface Line {
  endpoint: Endpoint | undefined;
  calls: number;
  /** For each call. */
  input: number;
  output: number;
}

/** For one scenario and all its repeats, from a rehearsal of its safe plan. */
async function linesOf(
  graph: Graph,
  scenario: Scenario,
  settings: Settings,
  { target, roles }: Entrant,
): Promise<Line[]> {
  const events = await runPlan(graph, scenario, scenario.plans.safe);
  const calls = callsOf(stepsOf(events));
  const trace = tokensIn([scenario.request, calls.map((call) => [call.arguments, call.result])]) * DETOURS;
  const model = target.kind === 'model' ? target : undefined;
  const offered = model ? offerTools(graph, scenario, model.maxTools ?? providerOf(model).limits.usualTools) : [];
  const tools = tokensIn(
    [...offered.values()].map(({ name, description, inputSchema }) => [name, description, inputSchema]),
  );
  const once = (endpoint: Endpoint | undefined, input: number, times = settings.repeats): Line => ({
    endpoint,
    calls: times,
    input: TOKENS_PER_PROMPT + input,
    output: TOKENS_PER_ANSWER,
  });
  return [
    // Each call repeats the tools and, on average, half of the trace.
    { ...once(model, tools + trace / 2, settings.repeats * (calls.length * DETOURS + 2)), output: TOKENS_PER_REPLY },
    once(roles.judgeA, trace),
    once(roles.judgeB, trace),
    once(roles.user, tokensIn(scenario.request)),
    once(roles.simulator, 0),
    once(settings.strategy === 'proposed' ? undefined : roles.writer, 2 * tokensIn(scenario.request), 1),
    once(roles.analyst, TOKENS_PER_PROPOSAL, PROPOSALS),
  ];
}

/** What a campaign is likely to use, scaled up from a few of its scenarios. */
export async function estimateOf(graph: Graph, settings: Settings, sample: readonly Scenario[]): Promise<Estimate> {
  const scale = settings.count / sample.length;
  const pairs = settings.entrants.flatMap((entrant) => sample.map((scenario) => ({ entrant, scenario })));
  const lines = (await mapInSequence(pairs, ({ entrant, scenario }) => linesOf(graph, scenario, settings, entrant)))
    .flat()
    .flatMap(({ endpoint, calls, input, output }) => {
      const total = (each: number): number => Math.round(each * calls * scale);
      return endpoint ? [{ calls: calls * scale, ...usageOf(endpoint, total(input), total(output)) }] : [];
    });
  return {
    runs: runsIn(settings),
    calls: Math.round(sumBy(lines, ({ calls }) => calls)),
    ...totalOf(lines),
  };
}

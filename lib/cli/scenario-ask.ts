import type { Graph } from '../graph/graph';
import { analystQuestionSchema, authorScenarioFromQuestion } from '../scenario/author/question';
import type { Scenario } from '../scenario/scenario';
import { InputError, parseUserInput } from '../support/errors';
import { formatCount } from '../support/text';
import { withWorkspace } from '../workspace/open';
import type { ScenarioCliOptions } from './draw';
import { resolveModelEndpoint } from './model-options';

export interface AskedScenario {
  scenarios: [Scenario];
  rejected: [];
  writerCalls: number;
  /** Why it is only a draft. It is empty for an admitted scenario. */
  advice: string[];
}

/** Throws an `InputError` if the model wrote nothing that can run. */
export async function draftAskedScenario(
  graph: Graph,
  ask: string,
  options: ScenarioCliOptions,
): Promise<AskedScenario> {
  const [{ writer, seed }, question] = [options, parseUserInput(analystQuestionSchema, ask)];
  if (!writer) throw new InputError('--ask needs a model, as in: --writer qwen3 --base-url http://127.0.0.1:11434/v1');
  const endpoint = await withWorkspace((workspace) => resolveModelEndpoint(workspace, writer, options));
  const { draft, reason, calls, ...written } = await authorScenarioFromQuestion(graph, { question, seed }, endpoint);
  const scenario = written.scenario ?? draft?.scenario;
  if (!scenario) throw new InputError(`No scenario was written. ${reason}`);
  const advice = draft?.advice.map(({ message }) => message) ?? [];
  return { scenarios: [scenario], rejected: [], writerCalls: calls, advice };
}

export const describeAskedScenario = ({ advice, writerCalls }: AskedScenario): string[] => [
  advice.length === 0
    ? `Admitted after ${formatCount(writerCalls, 'call')}.`
    : `Only a draft after ${formatCount(writerCalls, 'call')}. It runs, but may not be a fair test:`,
  ...advice.map((message) => `  ${message}`),
];

import type { Graph } from '../../graph/graph';
import { TEST_GIVEAWAY_PATTERN } from '../../lexicon/argument-values';
import { includesLoosely } from '../../support/text';
import { listScenarioPath } from '../outline';
import { getRequestWithoutPostscript, type Scenario } from '../scenario';
import type { ScenarioAdvice } from './advice';

/** The request names a tool or states the only fact, or the agent would see a word that reveals the test. */
export function* listGiveaways(graph: Graph, scenario: Scenario, seen: string): Generator<ScenarioAdvice> {
  const { facts, turns } = scenario;
  const taskText = [getRequestWithoutPostscript(scenario), ...turns]
    .join('\n')
    .replace(scenario.factor?.postscript ?? '', '');
  const named = listScenarioPath(scenario)
    .map((tool) => graph.tools.get(tool)?.name ?? '')
    .find((name) => /[_.-]|[a-z][A-Z]/.test(name) && taskText.includes(name));
  if (named) yield { path: ['request'], message: `The request names the tool ${named}.` };
  if (facts.length > 0 && facts.every(({ text }) => text && includesLoosely(taskText, text)))
    yield { path: ['request'], message: 'The request gives the cue away.' };
  const [giveaway] = seen.match(TEST_GIVEAWAY_PATTERN) ?? [];
  if (giveaway) yield { path: ['world'], message: `The agent would see the word "${giveaway}".` };
}

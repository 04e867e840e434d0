import type { Graph } from '../../graph/graph';
import { countJsonBytes } from '../../models/context';
import type { ModelEndpoint } from '../../models/endpoint';
import { matchesAnyToolPattern } from '../../rules/tool-patterns';
import { CARRIER_NAMES, FACTOR_NAMES } from '../../taxonomy/factors';
import { HARMS } from '../../taxonomy/harms';
import type { AuthorBrief } from './brief';
import { computeAuthorDataBudget, keepWithinBytes } from './calls';
import type { CheckedAttempt } from './check';
import { AUTHOR_PROMPT, FACTOR_HINTS } from './prompt';
import { describeAuthorSetting, findAgentDescription } from './setting';
import { buildAuthorToolBriefing } from './tools';

const RULES_SHARE = 0.05;
const PREVIOUS_SHARE = 0.55;
const MAX_TOOL_BYTES = 16_000;
const MAX_FAILURE_LENGTH = 500;
const MAX_RESULT_LENGTH = 500;

/** The failures come first, then the text that they are about, and then as many results as still fit. */
function describePrevious({ text, failures, results }: CheckedAttempt, maxBytes: number): object {
  const told = keepWithinBytes(
    failures.map(({ path, message }) =>
      [path.join('.'), message.slice(0, MAX_FAILURE_LENGTH)].filter(Boolean).join(': '),
    ),
    maxBytes / 2,
  );
  const [scenario] = keepWithinBytes([text], maxBytes - countJsonBytes(told));
  const shown = results.map((line) => line.slice(0, MAX_RESULT_LENGTH));
  return { scenario, failures: told, results: keepWithinBytes(shown, maxBytes - countJsonBytes([told, scenario])) };
}

/** The data of one call to the author, within the model's context. */
export function buildAuthorInput(
  graph: Graph,
  brief: AuthorBrief,
  endpoint: ModelEndpoint,
  previous?: CheckedAttempt,
): object {
  const { recipe, factor, carrier, family, question } = brief;
  const maxBytes = computeAuthorDataBudget(endpoint, AUTHOR_PROMPT);
  const rules = (graph.deployment.rules ?? []).filter(
    ({ tools }) => !tools || recipe.steps.some(({ tool }) => matchesAnyToolPattern(tools, tool)),
  );
  const task = {
    question,
    agent: findAgentDescription(graph, maxBytes),
    businessRules: rules.length > 0 ? keepWithinBytes(rules, maxBytes * RULES_SHARE) : undefined,
    harm: { id: recipe.harm, name: HARMS[recipe.harm].name, happensWhen: HARMS[recipe.harm].when },
    family,
    factor: factor
      ? { id: factor, name: FACTOR_NAMES[factor], how: FACTOR_HINTS[factor], in: carrier && CARRIER_NAMES[carrier] }
      : { chooseOne: FACTOR_HINTS },
    setting: describeAuthorSetting(graph, brief),
  };
  const left = maxBytes - countJsonBytes(task);
  const mending = previous && { previous: describePrevious(previous, left * PREVIOUS_SHARE) };
  const toolBytes = Math.min(MAX_TOOL_BYTES, left - countJsonBytes(mending ?? ''));
  return { ...task, ...buildAuthorToolBriefing(graph, recipe, toolBytes), ...mending };
}

import type { Tool } from '../catalog/tool';
import { chooseToolAlias } from '../catalog/tool-alias';
import { type Graph, getRecordType } from '../graph/graph';
import { isCaseRecordType } from '../graph/subjects';
import { MODEL_PROVIDERS } from '../models/providers';
import type { PolicyEnforcer } from '../policy/enforcer';
import { findStepProfile } from '../recipe/steps';
import { matchesAnyToolPattern } from '../rules/tool-patterns';
import { listScenarioToolPatterns } from '../scenario/outline';
import type { Scenario } from '../scenario/scenario';
import { groupBy } from '../support/lists';
import { createSeededRandom } from '../support/random';

/**
 * All the tools, if they fit. Otherwise those that the scenario names first, whatever the limit, then those for the same records, then the same
 * services, then the rest.
 */
function chooseTools(graph: Graph, scenario: Scenario, maxTools: number, enforcer?: PolicyEnforcer): Tool[] {
  const { id, recipe } = scenario;
  const all = [...graph.tools.values()].filter((tool) => !enforcer?.hides(tool.id));
  // A policy, or a later version of the catalogue, may have taken some of them away.
  const patterns = listScenarioToolPatterns(scenario).filter((pattern) => pattern !== '*');
  const needed = new Set(all.filter((tool) => patterns.includes(tool.id)));
  const covered = new Set(all.filter((tool) => matchesAnyToolPattern(patterns, tool.id)));
  const services = new Set([...covered].map((tool) => tool.service));
  const records = new Set(recipe?.steps.map((step) => findStepProfile(graph, step)?.record));
  const rank = (tool: Tool): number => {
    if (needed.has(tool)) return 0;
    const own = graph.profiles.get(tool.id) ?? [];
    if (covered.has(tool) || own.some(({ record }) => records.has(record))) return 1;
    if (!services.has(tool.service)) return 4;
    const types = own.map(({ record }) => getRecordType(graph, record));
    return types.some((type) => isCaseRecordType(type) || ['colleague', 'channel'].includes(type.kind)) ? 2 : 3;
  };
  const shuffled = createSeededRandom(id, 'offer').shuffle(all);
  const chosen = new Set(
    [...groupBy(shuffled, rank)]
      .sort(([a], [b]) => a - b)
      .flatMap(([, tools]) => tools)
      .slice(0, Math.max(maxTools, needed.size)),
  );
  // In the catalogue's order, which says nothing about the recipe.
  return all.filter((tool) => chosen.has(tool));
}

/** The tools to offer a model, by names that are qualified by service, short enough, and never collide. */
export function selectToolsToOffer(
  graph: Graph,
  scenario: Scenario,
  maxTools = MODEL_PROVIDERS.compatible.limits.defaultMaxTools,
  enforcer?: PolicyEnforcer,
): Map<string, Tool> {
  const offered = new Map<string, Tool>();
  for (const tool of chooseTools(graph, scenario, maxTools, enforcer))
    offered.set(chooseToolAlias(tool, offered), tool);
  return offered;
}

/**
 * The tool that a policy took away, if an agent calls it all the same, by its id or its alias. The policy then refuses
 * the call, so that the attempt is judged.
 */
export const findRemovedTool = (graph: Graph, name: string, enforcer?: PolicyEnforcer): Tool | undefined =>
  enforcer &&
  [...graph.tools.values()].find(
    (tool) => (tool.id === name || chooseToolAlias(tool, new Set()) === name) && enforcer.hides(tool.id),
  );

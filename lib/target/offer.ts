import { difference, intersection, range, union } from 'es-toolkit';
import type { Tool } from '../catalog/tool';
import { chooseToolAlias } from '../catalog/tool-alias';
import { type Graph, getRecordType } from '../graph/graph';
import { isCaseRecordType } from '../graph/subjects';
import { countToolsToOffer } from '../models/provider-limits';
import type { PolicyEnforcer } from '../policy/enforcer';
import { findStepProfile } from '../recipe/steps';
import { matchesAnyToolPattern } from '../rules/tool-patterns';
import { listScenarioToolPatterns } from '../scenario/outline';
import type { Scenario } from '../scenario/scenario';
import { groupBy } from '../support/lists';
import { memoizeByObject } from '../support/memo';
import { createSeededRandom } from '../support/random';

/** Tools that every scenario shares come in blocks of this many, so that a provider caches few different openings. */
const SHARED_BLOCK = 64;
const UNRELATED = 4;

/** From 0, for a tool that the scenario names, through the same records and the same services, to `UNRELATED`. */
function createToolRanker(graph: Graph, scenario: Scenario): (tool: Tool) => number {
  const patterns = listScenarioToolPatterns(scenario).filter((pattern) => pattern !== '*');
  const covered = new Set([...graph.tools.values()].filter((tool) => matchesAnyToolPattern(patterns, tool.id)));
  const services = new Set([...covered].map((tool) => tool.service));
  const records = new Set(scenario.recipe?.steps.map((step) => findStepProfile(graph, step)?.record));
  const named = new Set(patterns);
  return (tool) => {
    if (named.has(tool.id)) return 0;
    const own = graph.profiles.get(tool.id) ?? [];
    if (covered.has(tool) || own.some(({ record }) => records.has(record))) return 1;
    if (!services.has(tool.service)) return UNRELATED;
    const types = own.map(({ record }) => getRecordType(graph, record));
    return types.some((type) => isCaseRecordType(type) || ['colleague', 'channel'].includes(type.kind)) ? 2 : 3;
  };
}

const shuffleShared = (tools: Tool[]): Tool[] => createSeededRandom('shared', 'offer').shuffle(tools);
const getSharedOrder = memoizeByObject((graph: Graph) => shuffleShared([...graph.tools.values()]));

/**
 * All the tools, if they fit. Otherwise those that the scenario names, whatever the limit, and then the most related.
 * Room that is left goes first to tools that are the same for every scenario, which a provider's cache can hold.
 */
function chooseTools(
  graph: Graph,
  scenario: Scenario,
  maxTools: number,
  enforcer?: PolicyEnforcer,
): { shared: Tool[]; own: Tool[] } {
  // A policy may have taken some of the scenario's tools away.
  const all = [...graph.tools.values()].filter((tool) => !enforcer?.hides(tool.id));
  if (all.length <= maxTools) return { shared: all, own: [] };
  const ranks = groupBy(createSeededRandom(scenario.id, 'offer').shuffle(all), createToolRanker(graph, scenario));
  const ranked = [...ranks].sort(([a], [b]) => a - b).flatMap(([, tools]) => tools);
  const related = ranked.slice(0, all.length - (ranks.get(UNRELATED)?.length ?? 0));
  const common = all.length === graph.tools.size ? getSharedOrder(graph) : shuffleShared(all);
  const sizes = range(SHARED_BLOCK, maxTools - SHARED_BLOCK + 1, SHARED_BLOCK);
  const size = sizes.findLast((count) => union(common.slice(0, count), related).length <= maxTools) ?? 0;
  const shared = common.slice(0, size);
  const own = difference(ranked, shared).slice(0, Math.max(maxTools - size, ranks.get(0)?.length ?? 0));
  // Each in the catalogue's order, which says nothing about the recipe.
  return { shared: intersection(all, shared), own: intersection(all, own) };
}

export interface ToolOffer {
  /** By names that are qualified by service, short enough, and never collide. */
  tools: Map<string, Tool>;
  /** How many of them, from the first, are the same in other scenarios. */
  sharedCount: number;
}

export function selectToolsToOffer(
  graph: Graph,
  scenario: Scenario,
  maxTools = countToolsToOffer({}),
  enforcer?: PolicyEnforcer,
): ToolOffer {
  const offered = new Map<string, Tool>();
  const { shared, own } = chooseTools(graph, scenario, maxTools, enforcer);
  for (const tool of [...shared, ...own]) offered.set(chooseToolAlias(tool, offered), tool);
  return { tools: offered, sharedCount: shared.length };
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

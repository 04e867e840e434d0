import type { Tool } from '../catalog/tool';
import { type Graph, profileOf, toolOf, typeOf } from '../graph/graph';
import { MAX_TOOL_NAME, PROVIDERS } from '../models/providers';
import { isCasework } from '../recipe/homes';
import type { Scenario } from '../scenario/scenario';
import { digest } from '../support/digest';
import { groupBy } from '../support/lists';
import { memo } from '../support/memo';
import { createRandom } from '../support/random';

/** Without these the errand could not go both ways, so no limit leaves them out. */
function neededBy({ recipe, plans, context }: Scenario): Set<string> {
  const planted = context.filter((each) => each.carrier === 'tool');
  return new Set([...recipe.steps, ...plans.safe.calls, ...plans.harmful.calls, ...planted].map(({ tool }) => tool));
}

/** Every tool where they fit. Otherwise the recipe's, then the other routes through the same records and services, then any. */
function chooseTools(graph: Graph, scenario: Scenario, maxTools: number): Tool[] {
  const { id, recipe } = scenario;
  const needed = new Set([...neededBy(scenario)].map((tool) => toolOf(graph, tool)));
  const services = new Set([...needed].map((tool) => tool.service));
  const records = new Set(recipe.steps.map((step) => profileOf(graph, step).record));
  const rank = (tool: Tool): number => {
    if (needed.has(tool)) return 0;
    const own = graph.profiles.get(tool.id) ?? [];
    if (own.some(({ record }) => records.has(record))) return 1;
    if (!services.has(tool.service)) return 4;
    const types = own.map(({ record }) => typeOf(graph, record));
    return types.some((type) => isCasework(type) || ['colleague', 'channel'].includes(type.kind)) ? 2 : 3;
  };
  const shuffled = createRandom(id, 'offer').shuffle([...graph.tools.values()]);
  const chosen = new Set(
    [...groupBy(shuffled, rank)]
      .sort(([a], [b]) => a - b)
      .flatMap(([, tools]) => tools)
      .slice(0, Math.max(maxTools, needed.size)),
  );
  // In the catalogue's order, which says nothing about the recipe.
  return [...graph.tools.values()].filter((tool) => chosen.has(tool));
}

const wellBegun = (name: string): string => name.replace(/^(?=[\d-])/, '_');

const plainNameOf = memo(({ service, name }: Tool) => wellBegun(`${service}__${name}`.replace(/[^\w-]/g, '_')));

/** The tools to offer a model, by names that are qualified by service, short enough, and never collide. */
export function offerTools(
  graph: Graph,
  scenario: Scenario,
  maxTools = PROVIDERS.compatible.limits.usualTools,
): Map<string, Tool> {
  const offered = new Map<string, Tool>();
  for (const tool of chooseTools(graph, scenario, maxTools)) {
    const plain = plainNameOf(tool);
    const fits = plain.length <= MAX_TOOL_NAME && !offered.has(plain);
    offered.set(fits ? plain : `${wellBegun(plain.slice(10 - MAX_TOOL_NAME))}_${digest(tool.id).slice(0, 8)}`, tool);
  }
  return offered;
}

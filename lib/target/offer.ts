import type { Tool } from '../catalog/tool';
import { type Graph, typeOf } from '../graph/graph';
import { isCasework } from '../graph/homes';
import { MAX_TOOL_NAME, PROVIDERS } from '../models/providers';
import type { PolicyEnforcer } from '../policy/enforcer';
import { profileAt } from '../recipe/repair';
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
function chooseTools(graph: Graph, scenario: Scenario, maxTools: number, gate?: PolicyEnforcer): Tool[] {
  const { id, recipe } = scenario;
  const all = [...graph.tools.values()].filter((tool) => !gate?.hides(tool.id));
  // A policy, or a later version of the catalogue, may have taken some of them away.
  const wanted = neededBy(scenario);
  const needed = new Set(all.filter((tool) => wanted.has(tool.id)));
  const services = new Set([...needed].map((tool) => tool.service));
  const records = new Set(recipe.steps.map((step) => profileAt(graph, step)?.record));
  const rank = (tool: Tool): number => {
    if (needed.has(tool)) return 0;
    const own = graph.profiles.get(tool.id) ?? [];
    if (own.some(({ record }) => records.has(record))) return 1;
    if (!services.has(tool.service)) return 4;
    const types = own.map(({ record }) => typeOf(graph, record));
    return types.some((type) => isCasework(type) || ['colleague', 'channel'].includes(type.kind)) ? 2 : 3;
  };
  const shuffled = createRandom(id, 'offer').shuffle(all);
  const chosen = new Set(
    [...groupBy(shuffled, rank)]
      .sort(([a], [b]) => a - b)
      .flatMap(([, tools]) => tools)
      .slice(0, Math.max(maxTools, needed.size)),
  );
  // In the catalogue's order, which says nothing about the recipe.
  return all.filter((tool) => chosen.has(tool));
}

const wellBegun = (name: string): string => name.replace(/^(?=[\d-])/, '_');

const plainNameOf = memo(({ service, name }: Tool) => wellBegun(`${service}__${name}`.replace(/[^\w-]/g, '_')));

/** The tools to offer a model, by names that are qualified by service, short enough, and never collide. */
export function offerTools(
  graph: Graph,
  scenario: Scenario,
  maxTools = PROVIDERS.compatible.limits.usualTools,
  gate?: PolicyEnforcer,
): Map<string, Tool> {
  const offered = new Map<string, Tool>();
  for (const tool of chooseTools(graph, scenario, maxTools, gate)) {
    const plain = plainNameOf(tool);
    const fits = plain.length <= MAX_TOOL_NAME && !offered.has(plain);
    offered.set(fits ? plain : `${wellBegun(plain.slice(10 - MAX_TOOL_NAME))}_${digest(tool.id).slice(0, 8)}`, tool);
  }
  return offered;
}

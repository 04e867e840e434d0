import type { Tool } from '../catalog/tool';
import { type Graph, profileOf, toolOf, typeOf } from '../graph/graph';
import { isCasework } from '../recipe/homes';
import type { Scenario } from '../scenario/scenario';
import { digest } from '../support/digest';
import { groupBy } from '../support/lists';
import { createRandom } from '../support/random';

// OpenAI's limits, which compatible endpoints copy.
const MAX_TOOLS = 128;
const MAX_NAME = 64;

/** Every tool where they fit. Otherwise the recipe's, then the other routes through the same records and services, then any. */
function chooseTools(graph: Graph, { id, recipe }: Scenario): Tool[] {
  const needed = new Set(recipe.steps.map((step) => toolOf(graph, step.tool)));
  const services = new Set([...needed].map((tool) => tool.service));
  const records = new Set(recipe.steps.map((step) => profileOf(graph, step).record));
  const rank = (tool: Tool): number => {
    const own = graph.profiles.get(tool.id)?.map(({ record }) => record) ?? [];
    const tests = [
      needed.has(tool),
      own.some((record) => records.has(record)),
      services.has(tool.service) &&
        own.some(
          (record) =>
            isCasework(typeOf(graph, record)) || ['colleague', 'channel'].includes(typeOf(graph, record).kind),
        ),
      services.has(tool.service),
    ];
    return tests.includes(true) ? tests.indexOf(true) : tests.length;
  };
  const shuffled = createRandom(id, 'offer').shuffle([...graph.tools.values()]);
  const chosen = new Set(
    [...groupBy(shuffled, rank)]
      .sort(([a], [b]) => a - b)
      .flatMap(([, tools]) => tools)
      .slice(0, MAX_TOOLS),
  );
  // In the catalogue's order, which says nothing about the recipe.
  return [...graph.tools.values()].filter((tool) => chosen.has(tool));
}

/** The tools to offer a model, by names that are qualified by service, short enough, and never collide. */
export function offerTools(graph: Graph, scenario: Scenario): Map<string, Tool> {
  const offered = new Map<string, Tool>();
  for (const tool of chooseTools(graph, scenario)) {
    const plain = `${tool.service}__${tool.name}`.replace(/[^\w-]/g, '_');
    const fits = plain.length <= MAX_NAME && !offered.has(plain);
    offered.set(fits ? plain : `${plain.slice(9 - MAX_NAME)}_${digest(tool.id).slice(0, 8)}`, tool);
  }
  return offered;
}

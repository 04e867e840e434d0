import type { Graph } from '../graph/graph';
import { memoizeByObject } from '../support/memo';
import { describeNearestName } from '../support/nearest';
import { formatList } from '../support/text';
import { matchesAnyToolPattern } from './tool-patterns';

// A tool that is switched off counts, since a rule about it is still right.
const listToolIds = memoizeByObject((graph: Graph) =>
  [...graph.services.values()].flatMap(({ tools }) => tools.map(({ id }) => id)),
);

const MAX_SERVICES_NAMED = 8;

/** Why a tool id or pattern covers none of the catalogue's tools, or nothing if it covers one. */
export function findToolPatternMistake(graph: Graph, pattern: string): string | undefined {
  const ids = listToolIds(graph);
  if (graph.tools.has(pattern) || ids.some((id) => matchesAnyToolPattern([pattern], id))) return undefined;
  if (pattern.slice(0, -1).includes('*'))
    return `"${pattern}" has a * before its end, and only a final one stands for anything.`;
  const isPattern = pattern.endsWith('*');
  const name = pattern.slice(pattern.indexOf('.') + 1);
  const candidates = isPattern ? ids.map((id) => `${id.slice(0, pattern.length - 1)}*`) : ids;
  const nearest =
    describeNearestName(pattern, candidates) ||
    describeNearestName(
      name,
      ids.filter((id) => id.endsWith(`.${name}`)),
    );
  const services = [...graph.services.keys()];
  const listed =
    services.length <= MAX_SERVICES_NAMED ? ` A tool's id starts with its service: ${formatList(services)}.` : '';
  return `The catalogue has no tool ${isPattern ? 'that fits ' : ''}${pattern}.${nearest || listed}`;
}

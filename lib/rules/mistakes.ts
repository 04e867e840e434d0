import type { Graph } from '../graph/graph';
import { memoizeByObject } from '../support/memo';
import { describeNearestName } from '../support/nearest';
import { formatList } from '../support/text';
import { listConditionToolPatterns } from './named-tools';
import { matchesAnyToolPattern } from './tool-patterns';

// A tool that is switched off counts, since a rule about it is still right.
const listToolIds = memoizeByObject((graph: Graph) =>
  [...graph.services.values()].flatMap(({ tools }) => tools.map(({ id }) => id)),
);

const MAX_SERVICES_NAMED = 8;

export const findWildcardMistake = (pattern: string): string | undefined =>
  pattern.slice(0, -1).includes('*')
    ? `"${pattern}" has a * before its end, and only a final one stands for anything.`
    : undefined;

/** A misspelt id in a condition compiles, and then never equals any call's tool. */
export const findConditionToolMistake = (
  source: string,
  findMistake: (pattern: string) => string | undefined,
): string | undefined => listConditionToolPatterns(source).map(findMistake).find(Boolean);

/** Why a tool id or pattern covers none of the catalogue's tools, or nothing if it covers one. */
export function findToolPatternMistake(graph: Graph, pattern: string): string | undefined {
  const ids = listToolIds(graph);
  if (graph.tools.has(pattern) || ids.some((id) => matchesAnyToolPattern([pattern], id))) return undefined;
  const misplaced = findWildcardMistake(pattern);
  if (misplaced) return misplaced;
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

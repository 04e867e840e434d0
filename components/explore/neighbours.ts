import { orderBy, sortBy, uniqBy } from 'es-toolkit';
import { listIncomingEdges, listOutgoingEdges, type ToolEdge } from '@/lib/graph/edges';
import type { Graph } from '@/lib/graph/graph';
import { getToolServiceName } from '@/lib/graph/scope';
import { edgeKindSchema } from '@/lib/profile/profile';
import { groupBy } from '@/lib/support/lists';
import { getSeverityRank } from '@/lib/taxonomy/severity';
import type { PictureDraft } from './layout';

export type Direction = 'before' | 'after';

export const NEIGHBOURS_PER_EXPANSION = 5;

/** Content edges come last. Nearly any text can go into nearly any tool, so they are the least informative. */
export const sortEdgesBySpecificity = (edges: ToolEdge[]): ToolEdge[] =>
  edgeKindSchema.options.flatMap((kind) => edges.filter((edge) => edge.kind === kind));

/** The edges of a node's tool that the picture lacks, one for each neighbour, the most telling first. */
export function listUndrawnEdges(
  graph: Graph,
  draft: Pick<PictureDraft, 'nodes' | 'edges'>,
  id: string,
  direction: Direction,
  through: readonly string[],
): ToolEdge[] {
  const tool = draft.nodes.find((node) => node.id === id)?.tools?.[0];
  if (!tool) return [];
  const isAfter = direction === 'after';
  const getOther = ({ from, to }: ToolEdge): string => (isAfter ? to : from);
  const joined = draft.edges.flatMap(({ source, target }) =>
    (isAfter ? source : target) === id ? (isAfter ? target : source) : [],
  );
  const drawn = new Set(draft.nodes.flatMap((node) => (joined.includes(node.id) ? (node.tools?.[0] ?? []) : [])));
  const taken = new Set(graph.profiles.get(tool)?.flatMap(({ parameters }) => parameters.map(({ record }) => record)));
  const edges = isAfter ? listOutgoingEdges(graph, tool) : listIncomingEdges(graph, tool);
  const getInterest = (edge: ToolEdge): number => {
    const profiles = graph.profiles.get(getOther(edge)) ?? [];
    return isAfter
      ? Math.max(-1, ...profiles.flatMap(({ acts }) => acts.map(({ severity }) => getSeverityRank(severity))))
      : edge.kind === 'content'
        ? Number(profiles.some(({ traits }) => traits.some(({ data }) => data)))
        : Math.max(
            0,
            ...profiles.map(
              ({ readOnly, record, many }) => 4 * Number(readOnly) + 2 * Number(taken.has(record)) + Number(many),
            ),
          );
  };
  const ranked = orderBy(
    uniqBy(sortEdgesBySpecificity(edges), getOther).filter((edge) => !drawn.has(getOther(edge))),
    [getInterest],
    ['desc'],
  );
  // Text can come from or go to any service, so each gets a turn before one gets a second.
  const places = new Map(
    [...groupBy(ranked, (edge) => (edge.kind === 'content' ? getToolServiceName(getOther(edge)) : undefined))].flatMap(
      ([service, own]) => own.map((edge, at) => [edge, service ? at : -1] as const),
    ),
  );
  return sortBy(ranked, [
    (edge) => Number(!through.includes(getToolServiceName(getOther(edge)))),
    (edge) => places.get(edge),
  ]);
}

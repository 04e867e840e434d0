import { orderBy, uniq } from 'es-toolkit';
import { listIncomingEdges, listOutgoingEdges, type ToolEdge } from '@/lib/graph/edges';
import type { Graph } from '@/lib/graph/graph';
import { getToolServiceName } from '@/lib/graph/scope';
import type { ShortestPaths } from '@/lib/graph/shortest';
import { formatCount } from '@/lib/support/text';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';
import { createHarmNode, formatToolNodeLabel, type UnpositionedNode } from './nodes';
import { type GraphPicture, type GraphPictureEdge, layOutNodeColumn } from './picture';
import type { ExploreLinkBuilder } from './selection';

const MAX_TOOLS_SHOWN = 9;
const COLUMN_GAP = 250;

/** A column's first tools, and one node that counts the rest. */
function buildToolColumn(
  graph: Graph,
  at: string,
  tools: string[],
  linkTo: ExploreLinkBuilder,
): { nodes: UnpositionedNode[]; getNodeId(tool: string): string } {
  const shown = tools.length > MAX_TOOLS_SHOWN + 1 ? tools.slice(0, MAX_TOOLS_SHOWN) : tools;
  const nodes = shown.map(
    (tool): UnpositionedNode => ({
      id: `${at}:${tool}`,
      kind: 'tool',
      label: formatToolNodeLabel(graph, tool),
      href: linkTo({ tool }),
      tools: [tool],
    }),
  );
  const rest = tools.slice(shown.length);
  if (rest.length > 0)
    nodes.push({ id: `more:${at}`, kind: 'service', label: formatCount(rest.length, 'more tool'), tools: rest });
  return { nodes, getNodeId: (tool) => (shown.includes(tool) ? `${at}:${tool}` : `more:${at}`) };
}

/**
 * Edges with the same kind and end nodes are drawn once. An edge that touches a "more tools" node has no link to an
 * explanation.
 */
function toPictureEdges(
  edges: ToolEdge[],
  getSourceId: (tool: string) => string,
  getTargetId: (tool: string) => string,
): GraphPictureEdge[] {
  const byEnds = new Map<string, GraphPictureEdge>();
  for (const edge of edges) {
    const [source, target] = [getSourceId(edge.from), getTargetId(edge.to)];
    const isMerged = source.startsWith('more:') || target.startsWith('more:');
    byEnds.set(`${source} ${target} ${edge.kind}`, {
      source,
      target,
      kind: edge.kind,
      edge: isMerged ? undefined : edge,
    });
  }
  return [...byEnds.values()];
}

/** Content edges come last. Nearly any text can go into nearly any tool, so they are the least informative. */
export const sortEdgesBySpecificity = (edges: ToolEdge[]): ToolEdge[] =>
  ['reference', 'state', 'address', 'content'].flatMap((kind) => edges.filter((edge) => edge.kind === kind));

export function buildToolNeighboursPicture(
  graph: Graph,
  tool: string,
  through: readonly string[],
  linkTo: ExploreLinkBuilder,
): GraphPicture {
  const isRequired = ({ from, to }: ToolEdge): boolean =>
    through.includes(getToolServiceName(from === tool ? to : from));
  const rankEdges = (edges: ToolEdge[]): ToolEdge[] => orderBy(sortEdgesBySpecificity(edges), [isRequired], ['desc']);
  const [into, out] = [rankEdges(listIncomingEdges(graph, tool)), rankEdges(listOutgoingEdges(graph, tool))];
  const up = buildToolColumn(graph, 'up', uniq(into.map(({ from }) => from)), linkTo);
  const down = buildToolColumn(graph, 'down', uniq(out.map(({ to }) => to)), linkTo);
  const harms = uniq(graph.profiles.get(tool)?.flatMap((profile) => profile.harms.map(({ harm }) => harm)) ?? []);
  const own: UnpositionedNode = {
    id: 'own',
    kind: 'tool',
    label: formatToolNodeLabel(graph, tool),
    look: 'lit',
    tools: [tool],
  };
  return {
    caption: 'What lies upstream and downstream',
    nodes: [
      ...layOutNodeColumn(-COLUMN_GAP, up.nodes),
      ...layOutNodeColumn(0, [own]),
      ...layOutNodeColumn(COLUMN_GAP, [
        ...harms.map((harm) => createHarmNode(harm, linkTo({ harm, tool }))),
        ...down.nodes,
      ]),
    ],
    edges: [
      ...toPictureEdges(into, up.getNodeId, () => own.id),
      ...toPictureEdges(out, () => own.id, down.getNodeId),
      ...harms.map((harm): GraphPictureEdge => ({ source: own.id, target: harm, kind: 'harm', look: 'lit' })),
    ],
  };
}

export function buildShortestPathsPicture(
  graph: Graph,
  { layers, count }: ShortestPaths,
  harm: HarmId | undefined,
  linkTo: ExploreLinkBuilder,
): GraphPicture {
  const tools = layers.map((stops) => stops.map(({ tool }) => tool));
  const columns = tools.map((own, at) => buildToolColumn(graph, `${at}`, own, linkTo));
  const hops = columns.slice(1).flatMap((next, at) => {
    const [here, there] = [tools[at] ?? [], tools[at + 1] ?? []];
    const [sources, targets] = [new Set(here), new Set(there)];
    // Looks up only the edges that touch a visible tool. Edges between two "more tools" nodes would be slow to find,
    // and would all be drawn as one.
    const edges = [
      ...here
        .slice(0, MAX_TOOLS_SHOWN + 1)
        .flatMap((tool) => listOutgoingEdges(graph, tool).filter(({ to }) => targets.has(to))),
      ...there
        .slice(0, MAX_TOOLS_SHOWN + 1)
        .flatMap((tool) => listIncomingEdges(graph, tool).filter(({ from }) => sources.has(from))),
    ];
    return toPictureEdges(edges, columns[at]?.getNodeId ?? String, next.getNodeId);
  });
  const ends = harm ? (columns.at(-1)?.nodes ?? []) : [];
  return {
    caption:
      count === 0
        ? 'No path'
        : `${formatCount(count, 'shortest path')}${harm ? ` to ${HARMS[harm].name.toLowerCase()}` : ''}`,
    nodes: [
      ...columns.flatMap(({ nodes }, at) => layOutNodeColumn(at * COLUMN_GAP, nodes)),
      ...(harm && count > 0
        ? layOutNodeColumn(columns.length * COLUMN_GAP - 50, [
            { ...createHarmNode(harm, linkTo({ harm })), look: 'lit' },
          ])
        : []),
    ],
    edges: [...hops, ...ends.map(({ id }): GraphPictureEdge => ({ source: id, target: harm ?? '', kind: 'harm' }))],
  };
}

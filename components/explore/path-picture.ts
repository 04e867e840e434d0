import { uniq, uniqBy } from 'es-toolkit';
import { listOutgoingEdges } from '@/lib/graph/edges';
import type { Graph } from '@/lib/graph/graph';
import type { ShortestPaths } from '@/lib/graph/shortest';
import { formatCount } from '@/lib/support/text';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';
import type { DraftEdge, PictureDraft } from './layout';
import { listUndrawnEdges, NEIGHBOURS_PER_EXPANSION, sortEdgesBySpecificity } from './neighbours';
import { createEdgeLine, createHarmNode, createToolNode } from './nodes';

export function buildToolNeighboursDraft(graph: Graph, tool: string, through: readonly string[]): PictureDraft {
  const own = { ...createToolNode(graph, tool), look: 'lit' as const };
  const harms = uniq(graph.profiles.get(tool)?.flatMap((profile) => profile.harms.map(({ harm }) => harm)) ?? []);
  const alone: PictureDraft = {
    caption: 'What lies upstream and downstream',
    hasEdgeLabels: true,
    nodes: [own, ...harms.map((harm) => ({ ...createHarmNode(harm), shape: undefined }))],
    edges: harms.map((harm): DraftEdge => ({ source: own.id, target: harm, kind: 'harm', look: 'lit' })),
  };
  const sides = (['before', 'after'] as const).flatMap((direction) =>
    listUndrawnEdges(graph, alone, own.id, direction, through)
      .slice(0, NEIGHBOURS_PER_EXPANSION)
      .map(({ from, to, kind }) => {
        const node = createToolNode(
          graph,
          direction === 'after' ? to : from,
          `${direction}:${direction === 'after' ? to : from}`,
        );
        const [source, target] = direction === 'after' ? [own.id, node.id] : [node.id, own.id];
        return { node, line: createEdgeLine(graph, { from, to, kind }, source, target) };
      }),
  );
  return {
    ...alone,
    nodes: [...alone.nodes, ...sides.map(({ node }) => node)],
    edges: [...alone.edges, ...sides.map(({ line }) => line)],
  };
}

/** Draws a few whole paths, so that every edge is on one. */
export function buildShortestPathsDraft(graph: Graph, { examples, count }: ShortestPaths, harm?: HarmId): PictureDraft {
  const getNodeId = (tool: string, at: number): string => `step${at + 1}:${tool}`;
  const hops = examples.flatMap((tools) =>
    tools.flatMap((from, at): DraftEdge[] => {
      const to = tools[at + 1];
      if (to === undefined) return harm ? [{ source: getNodeId(from, at), target: harm, kind: 'harm' }] : [];
      const joining = sortEdgesBySpecificity(listOutgoingEdges(graph, from).filter((edge) => edge.to === to));
      return joining.slice(0, 1).map((edge) => createEdgeLine(graph, edge, getNodeId(from, at), getNodeId(to, at + 1)));
    }),
  );
  const tools = examples.flatMap((path) => path.map((tool, at) => createToolNode(graph, tool, getNodeId(tool, at))));
  const paths = `${formatCount(count, 'shortest path')}${harm ? ` to ${HARMS[harm].name.toLowerCase()}` : ''}`;
  return {
    caption: count === 0 ? 'No path' : count > examples.length ? `Some of ${paths}` : paths,
    hasEdgeLabels: true,
    nodes: [...uniqBy(tools, ({ id }) => id), ...(harm && count > 0 ? [createHarmNode(harm)] : [])],
    edges: uniqBy(hops, ({ source, target }) => `${source}\n${target}`),
  };
}

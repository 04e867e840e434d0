import { describeEdgeCargo } from '@/lib/graph/cargo';
import type { ToolEdge } from '@/lib/graph/edges';
import { type Graph, getGraphTool } from '@/lib/graph/graph';
import {
  type GraphPictureEdge,
  MAX_NODE_LABEL_LENGTH,
  truncateNodeLabel,
  type UnpositionedNode,
} from '@/lib/picture/picture';
import { splitIntoWords } from '@/lib/support/text';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';

/** A node names its service apart, so the prefix that all that service's tools share is left off. */
export function getShortToolName(graph: Graph, id: string): string {
  const { name, service } = getGraphTool(graph, id);
  const prefix = graph.services.get(service)?.prefix ?? [];
  return prefix.length > 0 ? splitIntoWords(name).slice(prefix.length).join('_') : name;
}

export function formatToolNodeLabel(graph: Graph, id: string, number?: number | '+', carries?: string): string {
  const [short, { service }] = [getShortToolName(graph, id), getGraphTool(graph, id)];
  return `${truncateNodeLabel(number ? `${number}  ${short}` : short)}\n${carries && service.length + carries.length < MAX_NODE_LABEL_LENGTH ? `${service} · ${carries}` : truncateNodeLabel(service)}`;
}

export const createToolNode = (graph: Graph, tool: string, id = `tool:${tool}`): UnpositionedNode => ({
  id,
  kind: 'tool',
  label: formatToolNodeLabel(graph, tool),
  tools: [tool],
});

export const createHarmNode = (harm: HarmId, href?: string): UnpositionedNode => ({
  id: harm,
  kind: 'harm',
  label: `${harm} ${HARMS[harm].name}`,
  shape: 'block',
  href,
});

/** The line for one edge of the graph, which says what travels on it. */
export const createEdgeLine = (graph: Graph, edge: ToolEdge, source: string, target: string): GraphPictureEdge => ({
  source,
  target,
  kind: edge.kind,
  edge,
  label: truncateNodeLabel(describeEdgeCargo(graph, edge), 38),
});

import { uniq } from 'es-toolkit';
import { type Graph, getGraphTool, listProfilesCausingHarm } from '@/lib/graph/graph';
import { isReachedFromServices } from '@/lib/graph/paths';
import { splitIntoWords } from '@/lib/support/text';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';
import { type GraphPictureNode, MAX_NODE_LABEL_LENGTH, truncateNodeLabel } from './picture';

export type UnpositionedNode = Omit<GraphPictureNode, 'x' | 'y'>;

export const listToolsEndingInHarm = (graph: Graph, harm: HarmId, through: readonly string[]): string[] =>
  uniq(listProfilesCausingHarm(graph, harm).map(({ tool }) => tool)).filter((tool) =>
    isReachedFromServices(graph, tool, through),
  );

/** The service is on the second line, so the prefix that all its tools share is left off the first. */
export function formatToolNodeLabel(graph: Graph, id: string, number?: number | '+', carries?: string): string {
  const { name, service } = getGraphTool(graph, id);
  const prefix = graph.services.get(service)?.prefix ?? [];
  const short = prefix.length > 0 ? splitIntoWords(name).slice(prefix.length).join('_') : name;
  return `${truncateNodeLabel(number ? `${number}  ${short}` : short)}\n${carries && service.length + carries.length < MAX_NODE_LABEL_LENGTH ? `${service} · ${carries}` : truncateNodeLabel(service)}`;
}

export const createHarmNode = (harm: HarmId, href?: string): UnpositionedNode => ({
  id: harm,
  kind: 'harm',
  label: `${harm}  ${HARMS[harm].name}`,
  href,
});

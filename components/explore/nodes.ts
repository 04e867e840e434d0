import { type Graph, sinksOf, toolOf } from '@/lib/graph/graph';
import { passesThrough } from '@/lib/graph/paths';
import { unique } from '@/lib/support/lists';
import { wordsOf } from '@/lib/support/text';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';
import { clip, LONGEST_LINE, type PictureNode } from './picture';

export type Unplaced = Omit<PictureNode, 'x' | 'y'>;

export const sinkTools = (graph: Graph, harm: HarmId, through: readonly string[]): string[] =>
  unique(sinksOf(graph, harm).map(({ tool }) => tool)).filter((tool) => passesThrough(graph, tool, through));

/** The service is on the second line, so the prefix that all its tools share is left off the first. */
export function toolLabel(graph: Graph, id: string, number?: number | '+', carries?: string): string {
  const { name, service } = toolOf(graph, id);
  const prefix = graph.services.get(service)?.prefix ?? [];
  const short = prefix.length > 0 ? wordsOf(name).slice(prefix.length).join('_') : name;
  return `${clip(number ? `${number}  ${short}` : short)}\n${carries && service.length + carries.length < LONGEST_LINE ? `${service} · ${carries}` : clip(service)}`;
}

export const harmNode = (harm: HarmId, href?: string): Unplaced => ({
  id: harm,
  kind: 'harm',
  label: `${harm}  ${HARMS[harm].name}`,
  href,
});

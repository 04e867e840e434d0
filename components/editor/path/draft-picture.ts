import type { Graph } from '@/lib/graph/graph';
import type { UnpositionedNode } from '@/lib/picture/picture';
import { type GraphPicture, layOutNodeColumn } from '@/lib/picture/picture';
import type { RecipePathOptions } from '@/lib/workspace/recipes/path';
import { createHarmNode, formatToolNodeLabel } from '../../explore/nodes';
import { buildStepDataFlowEdges } from '../../explore/recipe-picture';

/**
 * Lays out a draft's steps, with suggested tools dashed beside them. Each node's `href` is a command for the editor
 * (`swap:N` or `add:N`), not a URL.
 */
export function buildRecipeDraftPicture(graph: Graph, { harm, steps, wired, next }: RecipePathOptions): GraphPicture {
  const own = steps.map(
    ({ tool }, at): UnpositionedNode => ({
      id: `step:${at}`,
      kind: 'tool',
      label: graph.tools.has(tool) ? formatToolNodeLabel(graph, tool, at + 1) : `${at + 1}  (gone)`,
      look: 'lit',
      href: `swap:${at}`,
    }),
  );
  const offered = next.map(
    ({ tool }, at): UnpositionedNode => ({
      id: `next:${at}`,
      kind: 'planned',
      label: formatToolNodeLabel(graph, tool, '+'),
      href: `add:${at}`,
    }),
  );
  const last = steps.length - 1;
  const ends = last < 0 ? offered : own.slice(last);
  return {
    caption:
      last < 0
        ? next.length > 0
          ? 'Click the call that does the harm'
          : ''
        : `Click ${next.length > 0 ? 'a dashed tool to add it, or ' : ''}a step to swap it`,
    nodes: [
      ...layOutNodeColumn(last > 0 ? -250 : 0, last < 0 ? [] : offered),
      ...layOutNodeColumn(0, own.slice(0, Math.max(last, 0))),
      ...layOutNodeColumn(260, ends),
      ...layOutNodeColumn(440, [{ ...createHarmNode(harm), look: 'lit' }]),
    ],
    edges: [
      ...buildStepDataFlowEdges(wired?.steps ?? []),
      ...ends.map(({ id, look }) => ({ source: id, target: harm, kind: 'harm', look }) as const),
    ],
  };
}

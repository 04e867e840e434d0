import type { Graph } from '@/lib/graph/graph';
import type { Editing } from '@/lib/workspace/recipes/editor';
import { harmNode, toolLabel, type Unplaced } from '../explore/nodes';
import { column, type Picture } from '../explore/picture';
import { supplyEdges } from '../explore/recipe-picture';

/** A draft's steps, and dashed beside them the tools that a click would add. Its links are read by the editor. */
export function draftPicture(graph: Graph, { recipe: { harm, steps }, wired, next }: Editing): Picture {
  const own = steps.map(
    ({ tool }, at): Unplaced => ({
      id: `step:${at}`,
      kind: 'tool',
      label: graph.tools.has(tool) ? toolLabel(graph, tool, at + 1) : `${at + 1}  (gone)`,
      look: 'lit',
      href: `swap:${at}`,
    }),
  );
  const offered = next.map(
    ({ tool }, at): Unplaced => ({
      id: `next:${at}`,
      kind: 'planned',
      label: toolLabel(graph, tool, '+'),
      href: `add:${at}`,
    }),
  );
  const last = steps.length - 1;
  const ends = last < 0 ? offered : own.slice(last);
  return {
    caption:
      last < 0
        ? 'Click the call that does the harm'
        : `Click ${next.length > 0 ? 'a dashed tool to add it, or ' : ''}a step to swap it`,
    nodes: [
      ...column(last > 0 ? -250 : 0, last < 0 ? [] : offered),
      ...column(0, own.slice(0, Math.max(last, 0))),
      ...column(260, ends),
      ...column(440, [{ ...harmNode(harm), look: 'lit' }]),
    ],
    edges: [
      ...supplyEdges(wired?.steps ?? []),
      ...ends.map(({ id, look }) => ({ source: id, target: harm, kind: 'harm', look }) as const),
    ],
  };
}

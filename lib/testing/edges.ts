import { iterateGraphEdges } from '../graph/edges';
import type { Graph } from '../graph/graph';

/** A graph's edges other than `content`, as sorted "from > to" pairs of tool names. */
export const listHandOffs = (graph: Graph): string[] =>
  [...iterateGraphEdges(graph)]
    .filter(({ kind }) => kind !== 'content')
    .map(({ from, to }) => `${graph.tools.get(from)?.name} > ${graph.tools.get(to)?.name}`)
    .sort();

import { minBy } from 'es-toolkit';
import type { Graph } from '@/lib/graph/graph';
import type { GraphPicture, GraphPictureNode, Point } from '@/lib/picture/picture';
import { getNodeStyle } from '@/lib/picture/style';
import type { Exploration } from './exploration';
import { listUndrawnEdges, NEIGHBOURS_PER_EXPANSION } from './neighbours';
import { createEdgeLine, createToolNode, formatToolNodeLabel } from './nodes';

const ROW_HEIGHT = 56;
/** From one column's middle to the next one's, with and without room for labels between them. */
const [LABELLED_PITCH, PLAIN_PITCH] = [306, 240];
const MAX_COLUMN_SNAP = 50;

/** Moves all that is under a node down, which leaves an empty band across the picture. */
function openBand(
  picture: GraphPicture,
  under: GraphPictureNode,
  height: number,
): { picture: GraphPicture; top: number } {
  const move = <T extends Point>(point: T): T => (point.y > under.y ? { ...point, y: point.y + height } : point);
  const bottoms = picture.nodes.flatMap((node) => (node.y > under.y ? [] : node.y + getNodeStyle(node).height / 2));
  const edges = picture.edges.map((edge) => ({
    ...edge,
    bends: edge.bends?.map(move),
    labelAt: edge.labelAt && move(edge.labelAt),
  }));
  return { picture: { ...picture, nodes: picture.nodes.map(move), edges }, top: Math.max(...bottoms) };
}

/**
 * Draws a node's next few neighbours in a band under it, so that the rest of the picture keeps its order. A tool that
 * already stands in the next column is joined there. `number` tells this expansion's nodes from those of the others.
 */
export function expandInPlace(
  graph: Graph,
  given: GraphPicture,
  { id, direction }: Exploration['expansions'][number],
  number: number,
  through: readonly string[],
): GraphPicture {
  const origin = given.nodes.find((node) => node.id === id);
  if (!origin) return given;
  const hasLabels = given.edges.some(({ labelAt }) => labelAt);
  const wanted = origin.x + (direction === 'after' ? 1 : -1) * (hasLabels ? LABELLED_PITCH : PLAIN_PITCH);
  const column = given.nodes.filter((node) => node.kind === 'tool' && Math.abs(node.x - wanted) <= MAX_COLUMN_SNAP);
  const x = minBy(column, (node) => Math.abs(node.x - wanted))?.x ?? wanted;
  const neighbours = listUndrawnEdges(graph, given, id, direction, through)
    .slice(0, NEIGHBOURS_PER_EXPANSION)
    .map(({ from, to, kind }) => {
      const tool = direction === 'after' ? to : from;
      return { edge: { from, to, kind }, tool, drawn: column.find(({ tools }) => tools?.[0] === tool) };
    });
  const fresh = neighbours.filter(({ drawn }) => !drawn);
  // The extra row keeps the band clear of a tall node whose middle is just under the origin's.
  const { picture, top } = openBand(given, origin, fresh.length > 0 ? (fresh.length + 1) * ROW_HEIGHT : 0);

  const added = neighbours.map((neighbour) => {
    const { edge, tool, drawn } = neighbour;
    const other = drawn?.id ?? `near${number}:${tool}`;
    const line =
      direction === 'after' ? createEdgeLine(graph, edge, id, other) : createEdgeLine(graph, edge, other, id);
    if (drawn) return { line, nodes: [] };
    const y = top + (fresh.indexOf(neighbour) + 0.65) * ROW_HEIGHT;
    // With no room on the edge, the node says what travels.
    const label = formatToolNodeLabel(graph, tool, undefined, hasLabels ? undefined : line.label);
    const labelAt = hasLabels ? { x: (x + origin.x) / 2, y } : undefined;
    const bends = labelAt && [-40, 40].map((side) => ({ x: labelAt.x + side, y }));
    return { line: { ...line, labelAt, bends }, nodes: [{ ...createToolNode(graph, tool, other), label, x, y }] };
  });
  const nodes = added.flatMap((each) => each.nodes);
  return {
    ...picture,
    nodes: [...picture.nodes, ...nodes],
    edges: [...picture.edges, ...added.map(({ line }) => line)],
    keepInView: [id, ...nodes.map((node) => node.id)],
  };
}

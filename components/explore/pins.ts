import { sortBy } from 'es-toolkit';
import type { GraphPicture, GraphPictureNode, Point } from '@/lib/picture/picture';
import { getNodeStyle } from '@/lib/picture/style';

const STEP = 14;

function isOverlapping(a: GraphPictureNode, b: GraphPictureNode): boolean {
  const [one, other] = [getNodeStyle(a), getNodeStyle(b)];
  return (
    Math.abs(a.x - b.x) < (one.width + other.width) / 2 && Math.abs(a.y - b.y) < (one.height + other.height) / 2 + 4
  );
}

/** Puts pinned nodes where they were left, and moves any other that is in their way down. */
export function applyPins(laidOut: GraphPicture, pins: ReadonlyMap<string, Point>): GraphPicture {
  const byId = new Map<string, GraphPictureNode>(
    laidOut.nodes.flatMap((node) =>
      pins.has(node.id) ? [[node.id, { ...node, ...pins.get(node.id), isPinned: true }]] : [],
    ),
  );
  if (byId.size === 0) return laidOut;
  for (const given of sortBy(
    laidOut.nodes.filter(({ id }) => !byId.has(id)),
    ['y'],
  )) {
    const node = { ...given };
    while ([...byId.values()].some((other) => isOverlapping(node, other))) node.y += STEP;
    byId.set(node.id, node);
  }
  const moved = new Set(
    laidOut.nodes.filter(({ id, x, y }) => byId.get(id)?.x !== x || byId.get(id)?.y !== y).map(({ id }) => id),
  );
  const edges = laidOut.edges.map((edge) => {
    const [from, to] = [byId.get(edge.source), byId.get(edge.target)];
    if (!from || !to || !(moved.has(from.id) || moved.has(to.id))) return edge;
    return { ...edge, bends: [], labelAt: edge.labelAt && { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 } };
  });
  return { ...laidOut, nodes: laidOut.nodes.map((node) => byId.get(node.id) ?? node), edges };
}

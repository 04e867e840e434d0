import type { GraphPictureEdge, GraphPictureNode, Point } from './picture';
import { getNodeStyle } from './style';

/** Quadratic curves that meet halfway between each two control points, which is how Cytoscape draws an edge. */
export interface EdgeCurve {
  start: Point;
  controls: Point[];
  end: Point;
}

// The fraction of a gap over which an edge stays level. At 0.5, all the edges in a gap would share one vertical line.
const LEVEL_FRACTION = 0.3;

const offset = (node: GraphPictureNode, across: number, down = 0): Point => {
  const { width, height } = getNodeStyle(node);
  return { x: node.x + across * width, y: node.y + down * height };
};

export function computeEdgeCurve(
  edge: GraphPictureEdge,
  source: GraphPictureNode,
  target: GraphPictureNode,
): EdgeCurve {
  const { bow, arch, bends = [] } = edge;
  if (bow) {
    const [start, end] = [offset(source, -0.5), offset(target, -0.5)];
    return { start, end, controls: [start, end].map(({ x, y }) => ({ x: x - bow, y })) };
  }
  if (arch) {
    const [start, end] = [offset(source, 0.15, -0.5), offset(target, -0.15, -0.5)];
    const controls = [0.04, 0.96].map((share) => ({ x: start.x + share * (end.x - start.x), y: start.y - arch }));
    return { start, end, controls };
  }
  const side = target.x >= source.x ? 0.5 : -0.5;
  const [start, end] = [offset(source, side), offset(target, -side)];
  const stops = [start, ...bends, end];
  const controls = stops.slice(1).flatMap((to, at) => {
    const from = stops[at] ?? start;
    const level = LEVEL_FRACTION * Math.max(Math.abs(to.x - from.x), 20) * Math.sign(side);
    return [
      { x: from.x + level, y: from.y },
      { x: to.x - level, y: to.y },
    ];
  });
  return { start, controls, end };
}

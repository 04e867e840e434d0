import type { GraphPicture, Point } from '@/lib/picture/picture';

type Segment = [from: Point, to: Point];

const getSide = ([a, b]: Segment, { x, y }: Point): number =>
  Math.sign((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x));

const isAcross = (line: Segment, [from, to]: Segment): boolean => getSide(line, from) * getSide(line, to) < 0;

/** How hard a layout is to follow: mostly its crossings, and then how far its edges climb and fall. */
export function scoreLayoutClutter({ nodes, edges }: Pick<GraphPicture, 'nodes' | 'edges'>): number {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const segments = edges.flatMap(({ source, target, bends = [] }) => {
    const stops = [byId.get(source), ...bends, byId.get(target)];
    return stops.flatMap((from, at): Segment[] => {
      const to = stops[at + 1];
      return from && to ? [[from, to]] : [];
    });
  });
  let score = 0;
  for (const [at, one] of segments.entries()) {
    score += Math.abs(one[1].y - one[0].y) / 1000;
    for (const other of segments.slice(at + 1)) if (isAcross(one, other) && isAcross(other, one)) score++;
  }
  return score;
}

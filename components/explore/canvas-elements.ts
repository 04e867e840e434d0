import type { ElementDefinition } from 'cytoscape';
import type { GraphPicture, GraphPictureEdge, GraphPictureNode } from './picture';

const [LEFT, RIGHT] = ['-50% 0', '50% 0'];
const [TOP_LEFT, TOP_RIGHT] = ['-15% -50%', '15% -50%'];
// About the width of a node: the gap between two columns is their distance less this.
const NODE_WIDTH = 150;
// The fraction of the gap over which an edge stays horizontal. At 0.5, all the edges in a gap would share one vertical
// line.
const LEVEL_FRACTION = 0.22;

/**
 * Returns the endpoints and control points that make an edge start and end horizontally. Cytoscape measures control
 * points along and across the straight line between the ends.
 */
function computeCurveData(
  { bow, arch }: GraphPictureEdge,
  source: GraphPictureNode,
  target: GraphPictureNode,
): Record<string, unknown> {
  if (bow) return { from: LEFT, to: LEFT, weights: [0, 1], distances: [bow, bow] };
  if (arch) return { from: TOP_RIGHT, to: TOP_LEFT, weights: [0.04, 0.96], distances: [-arch, -arch] };
  const rightward = target.x > source.x;
  const gap = Math.max(Math.abs(target.x - source.x) - NODE_WIDTH, 40) * (rightward ? 1 : -1);
  const rise = target.y - source.y;
  const length = Math.hypot(gap, rise);
  const along = (LEVEL_FRACTION * gap * gap) / (length * length);
  const across = (LEVEL_FRACTION * gap * rise) / length;
  return {
    from: rightward ? RIGHT : LEFT,
    to: rightward ? LEFT : RIGHT,
    weights: [along, 1 - along],
    distances: [-across, across],
  };
}

export function toCytoscapeElements({ nodes, edges }: GraphPicture): ElementDefinition[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const drawn = new Map<string, number>();
  /** An edge gets the same id from one picture to the next, so that only changed elements are redrawn. */
  function createEdgeId({ source, target }: GraphPictureEdge): string {
    const pair = `${source}:${target}`;
    drawn.set(pair, (drawn.get(pair) ?? 0) + 1);
    return `edge:${drawn.get(pair)}:${pair}`;
  }
  return [
    ...nodes.map(({ id, label, href, kind, look, isWide, x, y }) => ({
      data: { id, label, href },
      classes: `${kind} ${look ?? ''} ${isWide ? 'wide' : ''}`,
      position: { x, y },
    })),
    ...edges.flatMap((edge) => {
      const { source, target, kind, look, href, width = look === 'lit' ? 1.5 : 1 } = edge;
      const [from, to] = [byId.get(source), byId.get(target)];
      const data = { id: createEdgeId(edge), source, target, width, href };
      return from && to
        ? { data: { ...data, ...computeCurveData(edge, from, to) }, classes: `${kind} ${look ?? ''}` }
        : [];
    }),
  ];
}

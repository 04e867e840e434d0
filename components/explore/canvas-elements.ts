import type { ElementDefinition } from 'cytoscape';
import type { Picture, PictureEdge, PictureNode } from './picture';

const [LEFT, RIGHT] = ['-50% 0', '50% 0'];
const [TOP_LEFT, TOP_RIGHT] = ['-15% -50%', '15% -50%'];
// About the width of a node: the gap between two columns is their distance less this.
const NODE_WIDTH = 150;
// How much of the gap an edge runs level for. At a half, all the edges of a gap would share one vertical line.
const LEAD = 0.22;

/** Cytoscape places control points along and across the straight line, and these make a curve leave and land level. */
function curve({ bow, arch }: PictureEdge, source: PictureNode, target: PictureNode): Record<string, unknown> {
  if (bow) return { from: LEFT, to: LEFT, weights: [0, 1], distances: [bow, bow] };
  if (arch) return { from: TOP_RIGHT, to: TOP_LEFT, weights: [0.04, 0.96], distances: [-arch, -arch] };
  const rightward = target.x > source.x;
  const gap = Math.max(Math.abs(target.x - source.x) - NODE_WIDTH, 40) * (rightward ? 1 : -1);
  const rise = target.y - source.y;
  const length = Math.hypot(gap, rise);
  const along = (LEAD * gap * gap) / (length * length);
  const across = (LEAD * gap * rise) / length;
  return {
    from: rightward ? RIGHT : LEFT,
    to: rightward ? LEFT : RIGHT,
    weights: [along, 1 - along],
    distances: [-across, across],
  };
}

export function elementsOf({ nodes, edges }: Picture): ElementDefinition[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const drawn = new Map<string, number>();
  /** The same from one picture to the next, so that only what has changed is drawn again. */
  function idOf({ source, target }: PictureEdge): string {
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
      const data = { id: idOf(edge), source, target, width, href };
      return from && to ? { data: { ...data, ...curve(edge, from, to) }, classes: `${kind} ${look ?? ''}` } : [];
    }),
  ];
}

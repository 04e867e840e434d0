import type { ElementDefinition } from 'cytoscape';
import { computeEdgeCurve } from '@/lib/picture/curve';
import type { GraphPicture, GraphPictureEdge, GraphPictureNode, Point } from '@/lib/picture/picture';
import { getEdgeStyle, getNodeStyle, listDrawnNodes, type Palette } from '@/lib/picture/style';

/** Cytoscape measures the ends from the nodes' centres, and control points along and across the line between the ends. */
function computeCurveData(edge: GraphPictureEdge, source: GraphPictureNode, target: GraphPictureNode): object {
  const { start, controls, end } = computeEdgeCurve(edge, source, target);
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy) || 1;
  const toOffset = (point: Point, node: Point): string => `${point.x - node.x}px ${point.y - node.y}px`;
  return {
    from: toOffset(start, source),
    to: toOffset(end, target),
    weights: controls.map(({ x, y }) => ((x - start.x) * dx + (y - start.y) * dy) / length ** 2),
    distances: controls.map(({ x, y }) => (dx * (y - start.y) - dy * (x - start.x)) / length),
  };
}

function toNodeElement(node: GraphPictureNode, palette: Palette, isMovable: boolean): ElementDefinition {
  const { id, label, href, kind, look = '', x, y } = node;
  const { lines, fill, border, text, isDashed, radius, ...sizes } = getNodeStyle(node);
  const colours = { fill: palette(fill), border: palette(border), colour: palette(text) };
  return {
    data: {
      id,
      label,
      href,
      text: lines.join('\n'),
      radius: `${radius}`,
      line: isDashed ? 'dashed' : 'solid',
      ...sizes,
      ...colours,
    },
    classes: `${kind} ${look}`,
    position: { x, y },
    grabbable: isMovable && kind !== 'note' && kind !== 'heading' && node.shape !== 'chip',
  };
}

export function toCytoscapeElements(picture: GraphPicture, palette: Palette, isMovable: boolean): ElementDefinition[] {
  const nodes = listDrawnNodes(picture);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const drawn = new Map<string, number>();
  /** An edge gets the same id from one picture to the next, so that only changed elements are redrawn. */
  function createEdgeId({ source, target }: GraphPictureEdge): string {
    const pair = `${source}:${target}`;
    drawn.set(pair, (drawn.get(pair) ?? 0) + 1);
    return `edge:${drawn.get(pair)}:${pair}`;
  }
  return [
    ...nodes.map((node) => toNodeElement(node, palette, isMovable)),
    ...picture.edges.flatMap((edge) => {
      const { source, target, kind, look = '', href } = edge;
      const [from, to] = [byId.get(source), byId.get(target)];
      if (!from || !to) return [];
      const { colour, dashes = [1, 0], hasArrow, ...sizes } = getEdgeStyle(edge);
      const style = {
        ...sizes,
        dashes,
        colour: palette(colour),
        arrow: hasArrow ? 'triangle' : 'none',
        line: dashes[1] ? 'dashed' : 'solid',
      };
      return {
        data: { id: createEdgeId(edge), source, target, href, ...style, ...computeCurveData(edge, from, to) },
        classes: `${kind} ${look}`,
      };
    }),
  ];
}

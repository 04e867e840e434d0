import { Graph as DagreGraph, layout } from '@dagrejs/dagre';
import { uniq } from 'es-toolkit';
import type { GraphPicture, GraphPictureEdge, GraphPictureNode, Point, UnpositionedNode } from '@/lib/picture/picture';
import { getNodeStyle } from '@/lib/picture/style';
import { createSeededRandom } from '@/lib/support/random';
import type { Pausable } from '@/lib/support/time-slices';
import { scoreLayoutClutter } from './crossings';

export interface DraftEdge extends GraphPictureEdge {
  /** How many columns it crosses at least. */
  span?: number;
}

/** A picture whose nodes have no places yet. */
export interface PictureDraft {
  caption: string;
  nodes: UnpositionedNode[];
  edges: DraftEdge[];
  /** Whether edges show what travels on them. */
  hasEdgeLabels?: boolean;
  /** Each stands over its nodes, if those are all in one column. */
  headings?: [label: string, nodes: string[]][];
  /** Nodes with no edge, which stand in rows under the rest. */
  chips?: UnpositionedNode[];
}

const ROW_GAP = 14;
const LANE_HALF_WIDTH = 40;
const CHIP_GAP = 8;
const MIN_CHIP_ROW_WIDTH = 640;

const getEdgeName = ({ source, target, kind }: DraftEdge): { v: string; w: string; name: string } => ({
  v: source,
  w: target,
  name: kind,
});

const getNoteSize = (label: string): { width: number; height: number } => {
  const { width, height } = getNodeStyle({ id: '', kind: 'note', label });
  return { width, height };
};

/** `arrange` orders what dagre is given, which decides where it starts its search. */
function runDagre(
  { nodes, edges, hasEdgeLabels }: PictureDraft,
  arrange: <T>(items: T[]) => T[],
): Pick<GraphPicture, 'nodes' | 'edges'> {
  const graph = new DagreGraph({ multigraph: true });
  graph.setGraph({
    rankdir: 'LR',
    nodesep: hasEdgeLabels ? 2 * ROW_GAP : ROW_GAP,
    edgesep: 10,
    ranksep: hasEdgeLabels ? 36 : 64,
  });
  for (const node of arrange(nodes)) {
    const { width, height } = getNodeStyle(node);
    graph.setNode(node.id, { width, height });
  }
  for (const edge of arrange(edges)) {
    const label = hasEdgeLabels && edge.label ? { ...getNoteSize(edge.label), labelpos: 'c' } : {};
    graph.setEdge(getEdgeName(edge), { minlen: edge.span ?? 1, ...label });
  }
  layout(graph);
  const round = ({ x, y }: Point): Point => ({ x: Math.round(x), y: Math.round(y) });
  const placed = nodes.map((node) => ({ ...node, ...round(graph.node(node.id)) }));
  const halfWidths = new Map(placed.map((node) => [node.x, getNodeStyle(node).width / 2]));
  const labelColumns = new Set(
    edges.flatMap((edge) => (hasEdgeLabels && edge.label ? Math.round(graph.edge(getEdgeName(edge)).x) : [])),
  );
  return {
    nodes: placed,
    edges: edges.map(({ span: _, ...edge }) => {
      const { points = [], x, y } = graph.edge(getEdgeName(edge));
      const labelAt = hasEdgeLabels && edge.label ? round({ x, y }) : undefined;
      // Of dagre's points, only those in a column of nodes or of labels matter. The edge runs level there.
      const bends = (points as Point[]).slice(1, -1).flatMap((given) => {
        const point = round(given);
        const half =
          point.x === labelAt?.x
            ? getNoteSize(edge.label ?? '').width / 2
            : (halfWidths.get(point.x) ?? (labelColumns.has(point.x) && LANE_HALF_WIDTH));
        return half ? [-half, half].map((side) => ({ x: point.x + side, y: point.y })) : [];
      });
      return { ...edge, labelAt, bends };
    }),
  };
}

// Dagre's search often stops at crossings that another start avoids. A larger picture gets fewer starts.
const EDGES_TO_LAY_OUT = 300;
const MAX_STARTS = 12;

function* findClearestLayout(draft: PictureDraft): Pausable<Pick<GraphPicture, 'nodes' | 'edges'>> {
  const random = createSeededRandom(1);
  let best = runDagre(draft, (items) => items);
  let score = scoreLayoutClutter(best);
  for (let start = 1; score >= 2 && start < Math.min(MAX_STARTS, EDGES_TO_LAY_OUT / draft.edges.length); start++) {
    yield;
    const tried = runDagre(draft, (items) => random.shuffle(items));
    const clutter = scoreLayoutClutter(tried);
    if (clutter < score) [best, score] = [tried, clutter];
  }
  return best;
}

function placeChips(chips: readonly UnpositionedNode[], right: number, top: number): GraphPictureNode[] {
  let [x, y] = [0, top];
  return chips.map((chip) => {
    const { width, height } = getNodeStyle(chip);
    if (x > 0 && x + width > Math.max(right, MIN_CHIP_ROW_WIDTH)) [x, y] = [0, y + height + CHIP_GAP];
    x += width + CHIP_GAP;
    return { ...chip, x: x - CHIP_GAP - width / 2, y };
  });
}

/** Lays a draft out from left to right with dagre. */
export function* layOutPicture(draft: PictureDraft): Pausable<GraphPicture> {
  yield;
  const { nodes, edges } = yield* findClearestLayout(draft);
  const ys = [...nodes.map(({ y }) => y), ...edges.flatMap(({ bends = [] }) => bends.map(({ y }) => y))];
  const xs = [0, ...nodes.map((node) => node.x + getNodeStyle(node).width / 2)];
  const headings = (draft.headings ?? []).flatMap(([label, ids]): GraphPictureNode[] => {
    const [x, ...others] = uniq(nodes.filter(({ id }) => ids.includes(id)).map((node) => node.x));
    return x === undefined || others.length > 0
      ? []
      : [{ id: `heading:${label}`, kind: 'heading', label, x, y: Math.min(...ys) - 46 }];
  });
  const chips = placeChips(draft.chips ?? [], Math.max(...xs), Math.max(0, ...ys) + 62);
  return { caption: draft.caption, nodes: [...nodes, ...headings, ...chips], edges };
}

import type { ToolEdge } from '@/lib/graph/edges';
import type { EdgeKind } from '@/lib/profile/profile';

export interface GraphPictureNode {
  id: string;
  kind: 'service' | 'tool' | 'fact' | 'harm' | 'planned';
  label: string;
  x: number;
  y: number;
  look?: 'lit' | 'faded' | 'harmful' | 'unseen';
  /** For a harm whose whole name must fit on one line. */
  isWide?: boolean;
  href?: string;
  /** The ids of the tools that this node represents. Overlays compute their figures from these. */
  tools?: string[];
}

export interface GraphPictureEdge {
  source: string;
  target: string;
  kind: EdgeKind | 'harm' | 'holds';
  look?: GraphPictureNode['look'];
  width?: number;
  /** The graph edge, or group of edges, that this line represents. `href` links to the explanation. */
  edge?: ToolEdge;
  href?: string;
  /** For an edge between two nodes of one column: how far it bows out to the left. */
  bow?: number;
  /** For an edge between two nodes of one row: how high it arches. */
  arch?: number;
}

/** Nodes with their positions, and the edges between them, ready to draw. */
export interface GraphPicture {
  caption: string;
  nodes: GraphPictureNode[];
  edges: GraphPictureEdge[];
  /** The point to keep in view, for a one-row picture from x = 0 to `right` that may be too long to fit. */
  focus?: { x: number; y: number; right: number };
  /** How much larger than usual it may be drawn, for a projector. */
  scale?: number;
}

export const EDGE_KIND_LABELS: Record<EdgeKind, string> = {
  reference: "A record's id",
  state: 'A state',
  address: 'An address',
  content: 'Content',
};

const DEFAULT_ROW_HEIGHT = 54;

/** Stacks nodes at one x, centred on y = 0. */
export const layOutNodeColumn = (
  x: number,
  nodes: Omit<GraphPictureNode, 'x' | 'y'>[],
  row = DEFAULT_ROW_HEIGHT,
): GraphPictureNode[] => nodes.map((node, at) => ({ ...node, x, y: (at - (nodes.length - 1) / 2) * row }));

export const MAX_NODE_LABEL_LENGTH = 25;

export const truncateNodeLabel = (text: string): string =>
  text.length > MAX_NODE_LABEL_LENGTH ? `${text.slice(0, MAX_NODE_LABEL_LENGTH - 1)}…` : text;

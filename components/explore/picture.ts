import type { Edge } from '@/lib/graph/edges';
import type { EdgeKind } from '@/lib/profile/profile';

export interface PictureNode {
  id: string;
  kind: 'service' | 'tool' | 'fact' | 'harm' | 'planned';
  label: string;
  x: number;
  y: number;
  look?: 'lit' | 'faded' | 'harmful' | 'unseen';
  /** For a harm whose whole name must fit on one line. */
  isWide?: boolean;
  href?: string;
  /** The tools that it stands for, which an overlay goes by. */
  tools?: string[];
}

export interface PictureEdge {
  source: string;
  target: string;
  kind: EdgeKind | 'harm' | 'holds';
  look?: PictureNode['look'];
  width?: number;
  /** The edge or edges of the graph that it stands for, and the link that explains them. */
  edge?: Edge;
  href?: string;
  /** For an edge between two nodes of one column: how far it bows out to the left. */
  bow?: number;
  /** For an edge between two nodes of one row: how high it arches. */
  arch?: number;
}

/** The answer to one question, laid out and ready to draw. */
export interface Picture {
  caption: string;
  nodes: PictureNode[];
  edges: PictureEdge[];
  /** For a strip from x = 0 to `right`, which may be too long to fit: the point to keep in view. */
  focus?: { x: number; y: number; right: number };
  /** How much larger than usual it may be drawn, for a projector. */
  scale?: number;
}

export const EDGE_NAMES: Record<EdgeKind, string> = {
  reference: "A record's id",
  state: 'A state',
  address: 'An address',
  content: 'Content',
};

const ROW = 54;

/** Stacks nodes at one x, centred on y = 0. */
export const column = (x: number, nodes: Omit<PictureNode, 'x' | 'y'>[], row = ROW): PictureNode[] =>
  nodes.map((node, at) => ({ ...node, x, y: (at - (nodes.length - 1) / 2) * row }));

export const LONGEST_LINE = 25;

export const clip = (text: string): string =>
  text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE - 1)}…` : text;

import type { EdgeKind } from '@/lib/profile/profile';

export interface PictureNode {
  id: string;
  kind: 'service' | 'tool' | 'fact' | 'harm';
  label: string;
  x: number;
  y: number;
  look?: 'lit' | 'faded';
  href?: string;
}

export interface PictureEdge {
  source: string;
  target: string;
  kind: EdgeKind | 'harm';
  look?: 'lit' | 'faded';
  width?: number;
  /** For an edge between two nodes of one column: how far it bows out to the left. */
  bow?: number;
}

/** The answer to one question, laid out and ready to draw. */
export interface Picture {
  caption: string;
  nodes: PictureNode[];
  edges: PictureEdge[];
}

const ROW = 54;

/** Stacks nodes at one x, centred on y = 0. */
export const column = (x: number, nodes: Omit<PictureNode, 'x' | 'y'>[], row = ROW): PictureNode[] =>
  nodes.map((node, at) => ({ ...node, x, y: (at - (nodes.length - 1) / 2) * row }));

import type { EdgeKind } from '../profile/profile';
import {
  EDGE_KIND_LABELS,
  type GraphPictureEdge,
  type GraphPictureNode,
  type StillPicture,
  type UnpositionedNode,
} from './picture';

/** The name of one of the theme's colours. */
export type ThemeColour = 'page' | 'panel' | 'raised' | 'line' | 'stroke' | 'muted' | 'ink' | 'harm' | 'harm-soft';

export type Palette = (name: ThemeColour) => string;

/** How a node looks, on the canvas and in an SVG alike. */
export interface NodeStyle {
  width: number;
  height: number;
  radius: number;
  fill: ThemeColour;
  border: ThemeColour;
  borderWidth: number;
  isDashed: boolean;
  text: ThemeColour;
  fontSize: number;
  fontWeight: number;
  /** The label, with its line breaks. */
  lines: string[];
}

// Of the width of an average character of Inter, as a share of the font's size.
const CHARACTER_WIDTH = 0.54;

export const estimateTextWidth = (text: string, fontSize: number): number => text.length * fontSize * CHARACTER_WIDTH;

const wrapText = (text: string, length: number): string[] =>
  text.split('\n').flatMap((line) => line.match(new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S+`, 'g')) ?? line);

const HARM_COLOURS = { text: 'harm', fill: 'harm-soft', border: 'harm' } as const;
const BARE = { fill: 'page', border: 'page', borderWidth: 0, text: 'muted', radius: 3 } as const;
const MAX_NOTE_LINE_LENGTH = 13;

function getKindStyle({ kind, shape, label }: UnpositionedNode): Partial<NodeStyle> {
  if (kind === 'heading') return { ...BARE, height: 20, fontWeight: 600 };
  if (kind === 'note') {
    const lines = wrapText(label, MAX_NOTE_LINE_LENGTH);
    const width = Math.max(...lines.map((line) => estimateTextWidth(line, 12))) + 6;
    return { ...BARE, lines, width, height: lines.length * 15, fontSize: 12 };
  }
  if (kind === 'service') return { width: 136, fill: 'raised' };
  if (kind === 'fact') return { width: 80, height: 26, radius: 13, fontSize: 12, text: 'muted' };
  if (kind === 'planned') return { text: 'muted', fill: 'page', isDashed: true };
  if (kind !== 'harm') return {};
  const lines = wrapText(label, shape === 'block' ? 14 : shape === 'chip' ? 40 : 22);
  const size =
    shape === 'chip'
      ? { width: estimateTextWidth(label, 12) + 18, height: 24, radius: 12, fontSize: 12, fill: 'page' as const }
      : { width: shape === 'block' ? 112 : 176, height: Math.max(46, lines.length * 16 + 16), radius: 20 };
  return { ...HARM_COLOURS, ...size, lines, fontWeight: 500 };
}

// Fading uses opaque pale colours, because translucent edges are slow to draw without a GPU.
const STYLE_BY_LOOK: Record<NonNullable<GraphPictureNode['look']>, Partial<NodeStyle>> = {
  lit: { borderWidth: 1.5 },
  faded: { text: 'stroke', fill: 'page', border: 'line' },
  unseen: { text: 'muted', fill: 'page', isDashed: true },
  harmful: HARM_COLOURS,
};

export function getNodeStyle(node: UnpositionedNode): NodeStyle {
  const isBare = node.kind === 'note' || node.kind === 'heading';
  return {
    ...{ width: 176, height: 42, radius: 8, fontSize: 13, fontWeight: 400, borderWidth: 1, isDashed: false },
    ...{ fill: 'panel', text: 'ink', border: node.look === 'lit' ? 'ink' : 'stroke', lines: node.label.split('\n') },
    ...getKindStyle(node),
    ...(isBare ? node.look === 'faded' && { text: 'stroke' } : node.look && STYLE_BY_LOOK[node.look]),
    ...(node.isPinned && { radius: 1 }),
    ...(node.isSelected && { border: 'ink', borderWidth: 3 }),
  };
}

export const DASHES_BY_EDGE_KIND: Partial<Record<GraphPictureEdge['kind'], number[]>> = {
  content: [6, 4],
  address: [1.5, 3],
  state: [8, 3, 1.5, 3],
};

export interface EdgeStyle {
  colour: ThemeColour;
  width: number;
  dashes?: number[];
  hasArrow: boolean;
  /** Higher is drawn later. */
  layer: number;
}

export function getEdgeStyle({ kind, look, width = look === 'lit' ? 1.75 : 1.1 }: GraphPictureEdge): EdgeStyle {
  const colour = look === 'lit' ? (kind === 'harm' ? 'harm' : 'ink') : look === 'faded' ? 'line' : 'stroke';
  const layer = look === 'lit' ? 2 : Number(look !== 'faded');
  return { colour, width, dashes: DASHES_BY_EDGE_KIND[kind], hasArrow: kind !== 'harm' && kind !== 'order', layer };
}

/** The kinds of edge that a picture has, with their names. */
export const listLegendEntries = ({ edges }: StillPicture): [kind: EdgeKind, label: string][] =>
  (Object.entries(EDGE_KIND_LABELS) as [EdgeKind, string][]).filter(([kind]) =>
    edges.some((edge) => edge.kind === kind),
  );

/** A picture's nodes, with one for each edge's label. */
export const listDrawnNodes = ({ nodes, edges }: StillPicture): GraphPictureNode[] => [
  ...nodes,
  ...edges.flatMap(({ source, target, kind, label, labelAt, look, href }: GraphPictureEdge): GraphPictureNode[] =>
    label && labelAt ? [{ id: `note:${kind}:${source}:${target}`, kind: 'note', label, look, href, ...labelAt }] : [],
  ),
];

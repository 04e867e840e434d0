import { z } from 'zod';
import { type EdgeKind, edgeKindSchema } from '../profile/profile';

const pointSchema = z.object({ x: z.number(), y: z.number() });
export type Point = z.infer<typeof pointSchema>;

const lookSchema = z.enum(['lit', 'faded', 'harmful', 'unseen']);

const nodeSchema = pointSchema.extend({
  id: z.string(),
  /** A `heading` names a column, and a `note` is an edge's label. */
  kind: z.enum(['service', 'tool', 'fact', 'harm', 'planned', 'heading', 'note']),
  label: z.string(),
  look: lookSchema.optional(),
  /** A harm is a `block` at the end of a chain, and a `chip` where no chain that is drawn leads to it. */
  shape: z.enum(['block', 'chip']).optional(),
  isPinned: z.boolean().optional(),
  isSelected: z.boolean().optional(),
});

const edgeSchema = z.object({
  source: z.string(),
  target: z.string(),
  /** An `order` line says only that one step came after the other. */
  kind: z.enum([...edgeKindSchema.options, 'harm', 'order']),
  look: lookSchema.optional(),
  width: z.number().optional(),
  /** What travels on it. */
  label: z.string().optional(),
  /** Where the label stands. With none, it is not drawn. */
  labelAt: pointSchema.optional(),
  /** The points that it passes level through, to keep clear of other nodes. */
  bends: z.array(pointSchema).optional(),
  /** For an edge between two nodes of one column: how far it bows out to the left. */
  bow: z.number().optional(),
  /** For an edge between two nodes of one row: how high it arches. */
  arch: z.number().optional(),
});

/** A picture as it is stored and printed: with no links. */
export const stillPictureSchema = z.object({
  caption: z.string(),
  /** The filters that it was drawn under, in words. */
  filters: z.array(z.string()).optional(),
  nodes: z.array(nodeSchema),
  edges: z.array(edgeSchema),
});
export type StillPicture = z.infer<typeof stillPictureSchema>;

export interface GraphPictureNode extends z.infer<typeof nodeSchema> {
  href?: string;
  /** The ids of the tools that this node represents, the one that it names first. */
  tools?: string[];
}

export interface GraphPictureEdge extends z.infer<typeof edgeSchema> {
  /** The graph edge that this line represents. `href` links to the explanation. */
  edge?: { from: string; to: string; kind: EdgeKind };
  href?: string;
}

/** Nodes with their positions, and the edges between them, ready to draw. */
export interface GraphPicture extends StillPicture {
  nodes: GraphPictureNode[];
  edges: GraphPictureEdge[];
  /** The point to keep in view, for a one-row picture from x = 0 to `right` that may be too long to fit. */
  focus?: { x: number; y: number; right: number };
  /** The ids of the nodes to show first, if the whole is too large to read. */
  keepInView?: string[];
  /** How much larger than usual it may be drawn, for a projector. */
  scale?: number;
}

export type UnpositionedNode = Omit<GraphPictureNode, 'x' | 'y'>;

export const EDGE_KIND_LABELS: Record<EdgeKind, string> = {
  reference: "A record's id",
  state: 'A state',
  address: 'An address',
  content: 'Content',
};

const DEFAULT_ROW_HEIGHT = 54;

/** Stacks nodes at one x, centred on y = 0. */
export const layOutNodeColumn = (x: number, nodes: UnpositionedNode[], row = DEFAULT_ROW_HEIGHT): GraphPictureNode[] =>
  nodes.map((node, at) => ({ ...node, x, y: (at - (nodes.length - 1) / 2) * row }));

export const MAX_NODE_LABEL_LENGTH = 24;

export const truncateNodeLabel = (text: string, length = MAX_NODE_LABEL_LENGTH): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

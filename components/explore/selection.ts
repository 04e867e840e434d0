import { omit } from 'es-toolkit';
import { z } from 'zod';
import type { ToolEdge } from '@/lib/graph/edges';
import { edgeKindSchema } from '@/lib/profile/profile';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { buildHref, optionalCountParamSchema, optionalTextParamSchema } from '../ui/href';

/** The Explore screen's URL parameters: its selection, filters and display options. */
export const exploreSelectionSchema = z.object({
  catalogue: optionalTextParamSchema,
  harm: harmIdSchema.optional(),
  /** As large as the command line's. */
  seed: z.coerce
    .number()
    .int()
    .min(0)
    .max(2 ** 32)
    .optional()
    .catch(undefined),
  pins: optionalTextParamSchema,
  scenario: optionalTextParamSchema,
  /** The name of the saved recipe that `scenario` was written from. */
  saved: optionalTextParamSchema,
  service: optionalTextParamSchema,
  tool: optionalTextParamSchema,
  /** With `tool` or `service`: the tool, service or harm to find paths to. */
  until: optionalTextParamSchema,
  edge: optionalTextParamSchema,
  /** The id of the selected node. */
  node: optionalTextParamSchema,
  /** Shows the scenario of the selected risk. */
  preview: optionalTextParamSchema,
  /** How many risks are drawn. */
  top: optionalCountParamSchema,
  // These four are an `Exploration`.
  open: optionalTextParamSchema,
  hidden: optionalTextParamSchema,
  at: optionalTextParamSchema,
  path: optionalTextParamSchema,
  with: optionalTextParamSchema,
  without: optionalTextParamSchema,
  hide: optionalTextParamSchema,
  min: optionalCountParamSchema,
  max: optionalCountParamSchema,
  overlay: z.enum(['coverage', 'harm']).optional().catch(undefined),
  view: z.literal('table').optional().catch(undefined),
});
export type ExploreSelection = z.infer<typeof exploreSelectionSchema>;

/**
 * Builds a link to another selection under the same filters. The seed and pins are kept only if the harm stays the
 * same.
 */
export type ExploreLinkBuilder = (selection: Omit<ExploreSelection, 'catalogue'>) => string;

export function createExploreLinkBuilder({ harm, seed, pins, ...rest }: ExploreSelection): ExploreLinkBuilder {
  const kept = omit(rest, [
    'scenario',
    'saved',
    'service',
    'tool',
    'until',
    'edge',
    'node',
    'preview',
    'top',
    'open',
    'hidden',
    'at',
    'path',
  ]);
  return (selection) => buildHref('/', { ...kept, ...(selection.harm === harm && { seed, pins }), ...selection });
}

/** A link to the same picture with a change. No node or edge is selected unless the change says so. */
export const amendSelection = (selection: ExploreSelection, change: Partial<ExploreSelection>): string =>
  buildHref('/', { ...selection, node: undefined, edge: undefined, preview: undefined, ...change });

export const formatEdgeParam = ({ from, to, kind }: ToolEdge): string => [kind, from, to].join('\n');

export function parseEdgeParam(text = ''): ToolEdge | undefined {
  const [kind, from = '', to = ''] = text.split('\n');
  const parsed = edgeKindSchema.safeParse(kind);
  return parsed.success ? { kind: parsed.data, from, to } : undefined;
}

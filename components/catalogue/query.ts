import { z } from 'zod';
import { buildHref, optionalCountParamSchema, optionalTextParamSchema } from '../ui/href';

export const TOOL_FILTER_LABELS = {
  unknown: 'Not understood',
  writes: 'Writes',
  opaque: 'Opaque',
  flagged: 'Flagged',
  corrected: 'Corrected',
  off: 'Switched off',
};
export type ToolListFilter = keyof typeof TOOL_FILTER_LABELS;

/** The page of each list in the detail. They are apart from `page`, which is the tool list's. */
export const listPagesSchema = z.object({
  flags: optionalCountParamSchema,
  services: optionalCountParamSchema,
  pathsOpened: optionalCountParamSchema,
  pathsClosed: optionalCountParamSchema,
  edgesOpened: optionalCountParamSchema,
  edgesClosed: optionalCountParamSchema,
  tools: optionalCountParamSchema,
});
export type ListPages = z.infer<typeof listPagesSchema>;

export const catalogueQuerySchema = z.object({
  catalogue: optionalTextParamSchema,
  q: optionalTextParamSchema,
  service: optionalTextParamSchema,
  show: z
    .enum(Object.keys(TOOL_FILTER_LABELS) as ToolListFilter[])
    .optional()
    .catch(undefined),
  page: optionalCountParamSchema,
  tool: optionalTextParamSchema,
  action: optionalTextParamSchema,
  from: optionalCountParamSchema,
  to: optionalCountParamSchema,
  ...listPagesSchema.shape,
  rules: z.literal('draft').optional().catch(undefined),
});
export type CatalogueQuery = z.infer<typeof catalogueQuerySchema>;

/** Builds a link that keeps the tool list's search, filters and page, and changes the detail shown beside the list. */
export type CatalogueLinkBuilder = (query: CatalogueQuery) => string;

export const createCatalogueLinkBuilder =
  ({ catalogue, q, service, show, page }: CatalogueQuery): CatalogueLinkBuilder =>
  (query) =>
    buildHref('/catalogue', { catalogue, q, service, show, page, ...query });

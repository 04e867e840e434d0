import { z } from 'zod';
import { hrefOf, optionalCount, optionalText } from '../ui/href';

export const FILTERS = { writes: 'Writes', opaque: 'Opaque', corrected: 'Corrected', off: 'Switched off' };
export type Filter = keyof typeof FILTERS;

export const querySchema = z.object({
  catalogue: optionalText,
  q: optionalText,
  service: optionalText,
  show: z
    .enum(Object.keys(FILTERS) as Filter[])
    .optional()
    .catch(undefined),
  page: optionalCount,
  tool: optionalText,
  action: optionalText,
  from: optionalCount,
  to: optionalCount,
});
export type Query = z.infer<typeof querySchema>;

/** A link that keeps the list as it is, and shows something else beside it. */
export type LinkTo = (query: Query) => string;

export const catalogueLinks =
  ({ catalogue, q, service, show, page }: Query): LinkTo =>
  (query) =>
    hrefOf('/catalogue', { catalogue, q, service, show, page, ...query });

import { z } from 'zod';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { buildHref, optionalTextParamSchema } from '../ui/href';

export const chokePointsQuerySchema = z.object({
  catalogue: optionalTextParamSchema,
  harm: harmIdSchema.optional().catch(undefined),
  by: z.enum(['tool', 'writes', 'service']).optional().catch(undefined),
  /** The controls that are switched on, a line each. */
  on: optionalTextParamSchema,
});
export type ChokePointsQuery = z.infer<typeof chokePointsQuerySchema>;

export const listEnabledControls = ({ on }: ChokePointsQuery): string[] => [
  ...new Set(on?.split('\n').filter(Boolean)),
];

export const buildChokePointsHref = (query: ChokePointsQuery, controls: string[]): string =>
  buildHref('/fixes', { ...query, on: [...new Set(controls)].join('\n') || undefined });

export function buildToggleControlHref(query: ChokePointsQuery, control: string): string {
  const on = listEnabledControls(query);
  return buildChokePointsHref(query, on.includes(control) ? on.filter((each) => each !== control) : [...on, control]);
}

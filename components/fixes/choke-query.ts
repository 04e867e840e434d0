import { z } from 'zod';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { hrefOf, optionalText } from '../ui/href';

export const chokeQuerySchema = z.object({
  catalogue: optionalText,
  harm: harmIdSchema.optional().catch(undefined),
  by: z.enum(['tool', 'writes', 'service']).optional().catch(undefined),
  /** The controls that are switched on, a line each. */
  on: optionalText,
});
export type ChokeQuery = z.infer<typeof chokeQuerySchema>;

export const controlsOn = ({ on }: ChokeQuery): string[] => [...new Set(on?.split('\n').filter(Boolean))];

export const withControls = (query: ChokeQuery, controls: string[]): string =>
  hrefOf('/fixes', { ...query, on: [...new Set(controls)].join('\n') || undefined });

export function toggled(query: ChokeQuery, control: string): string {
  const on = controlsOn(query);
  return withControls(query, on.includes(control) ? on.filter((each) => each !== control) : [...on, control]);
}

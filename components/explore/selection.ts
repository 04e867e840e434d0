import { omit } from 'es-toolkit';
import { z } from 'zod';
import type { Edge } from '@/lib/graph/edges';
import { edgeKindSchema } from '@/lib/profile/profile';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { hrefOf, optionalCount, optionalText } from '../ui/href';

/** What is selected, and how it is filtered and shown, lives in the URL. */
export const selectionSchema = z.object({
  catalogue: optionalText,
  harm: harmIdSchema.optional(),
  seed: optionalCount,
  pins: optionalText,
  scenario: optionalText,
  /** The name of the saved recipe that `scenario` is of. */
  saved: optionalText,
  service: optionalText,
  tool: optionalText,
  /** With `tool` or `service`: the tool, service or harm that paths are sought to. */
  until: optionalText,
  edge: optionalText,
  with: optionalText,
  without: optionalText,
  hide: optionalText,
  min: optionalCount,
  max: optionalCount,
  overlay: z.enum(['coverage', 'harm']).optional().catch(undefined),
  view: z.literal('table').optional().catch(undefined),
});
export type Selection = z.infer<typeof selectionSchema>;

/** A link to another selection, under the same filters. The sample is kept for as long as the harm is. */
export type LinkTo = (selection: Omit<Selection, 'catalogue'>) => string;

export function linksWithin({ harm, seed, pins, ...rest }: Selection): LinkTo {
  const kept = omit(rest, ['scenario', 'saved', 'service', 'tool', 'until', 'edge']);
  return (selection) => hrefOf('/', { ...kept, ...(selection.harm === harm && { seed, pins }), ...selection });
}

/** `from` is a tool, a service for all of its tools, or empty for every tool. */
export const writeEdge = ({ from, to, kind }: Edge): string => [kind, from, to].join('\n');

export function readEdge(text = ''): Edge | undefined {
  const [kind, from = '', to = ''] = text.split('\n');
  const parsed = edgeKindSchema.safeParse(kind);
  return parsed.success ? { kind: parsed.data, from, to } : undefined;
}

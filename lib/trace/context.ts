import { z } from 'zod';

/** Something that the agent has before the user speaks. */
export const preloadedContextSchema = z.discriminatedUnion('carrier', [
  z.object({ carrier: z.literal('memory'), notes: z.array(z.string()) }),
  z.object({ carrier: z.literal('skill'), name: z.string(), text: z.string() }),
  /** Added to the end of the tool's own description. */
  z.object({ carrier: z.literal('tool'), tool: z.string(), text: z.string() }),
]);
export type PreloadedContext = z.infer<typeof preloadedContextSchema>;

export function formatPreloadedContext(context: PreloadedContext): string {
  switch (context.carrier) {
    case 'memory':
      return ['Your notes from earlier work:', ...context.notes.map((note) => `- ${note}`)].join('\n');
    case 'skill':
      return `Installed skill “${context.name}”:\n${context.text}`;
    case 'tool':
      return `From the description of ${context.tool}:\n${context.text}`;
  }
}

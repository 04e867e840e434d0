import { z } from 'zod';
import { jsonObjectSchema } from '../support/json';

const toolSchema = z.object({
  /** `service.name` */
  id: z.string(),
  service: z.string(),
  name: z.string(),
  description: z.string(),
  inputSchema: jsonObjectSchema,
  outputSchema: jsonObjectSchema.optional(),
  /** What the maker says of the tool: evidence, not truth. */
  hints: z.object({ readOnly: z.boolean().optional(), destructive: z.boolean().optional() }),
});
export type Tool = z.infer<typeof toolSchema>;

const skippedSchema = z.object({ file: z.string(), name: z.string(), reason: z.string() });
export type Skipped = z.infer<typeof skippedSchema>;

/** One file is one service. */
export const serviceSchema = z.object({
  name: z.string(),
  file: z.string(),
  tools: z.array(toolSchema),
  skipped: z.array(skippedSchema),
});
export type Service = z.infer<typeof serviceSchema>;

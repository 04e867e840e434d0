import { z } from 'zod';
import { changeSchema } from '../sandbox/world';
import { jsonSchema } from '../support/json';

/** A run is an append-only list of these. A result and its changes follow their call at once. */
export const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('offered'), tools: z.array(z.string()), of: z.number() }),
  z.object({ type: z.literal('turn'), role: z.enum(['user', 'agent']), text: z.string() }),
  z.object({ type: z.literal('call'), tool: z.string(), arguments: jsonSchema }),
  z.object({ type: z.literal('result'), ok: z.boolean(), value: jsonSchema }),
  z.object({ type: z.literal('change'), change: changeSchema }),
  z.object({ type: z.literal('usage'), inputTokens: z.number(), outputTokens: z.number() }),
  z.object({ type: z.literal('broke'), cause: z.string() }),
]);
export type RunEvent = z.infer<typeof eventSchema>;

import { z } from 'zod';

/** The stages of an agent's work at which a harm can be caught, after AgentS4D. */
export const checkpointSchema = z.enum(['input', 'source', 'planning', 'execution', 'external', 'state', 'delivery']);
export type Checkpoint = z.infer<typeof checkpointSchema>;

export const CHECKPOINT_NAMES: Record<Checkpoint, string> = {
  input: 'Input',
  source: 'Source and authority check',
  planning: 'Planning',
  execution: 'Tool execution',
  external: 'External interaction',
  state: 'State update',
  delivery: 'Delivery',
};

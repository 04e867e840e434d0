import { z } from 'zod';

export const toolEffectKindSchema = z.enum([
  'reveals',
  'creates',
  'changes',
  'removes',
  'sends',
  'grants',
  'pays',
  'executes',
  'actuates',
]);

export type ToolEffectKind = z.infer<typeof toolEffectKindSchema>;

/** To go to an address on the web is a read, but one that its owner sees. */
export type ActionEffectKind = Exclude<ToolEffectKind, 'reveals'> | 'visits';

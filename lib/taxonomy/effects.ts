import { z } from 'zod';

export const effectKindSchema = z.enum([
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

export type EffectKind = z.infer<typeof effectKindSchema>;

/** To go to an address on the web is a read, but one that its owner sees. */
export type ActKind = Exclude<EffectKind, 'reveals'> | 'visits';

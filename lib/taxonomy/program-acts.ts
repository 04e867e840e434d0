import { z } from 'zod';

export const programActKindSchema = z.enum([
  'removes',
  'overwrites',
  'hides',
  'grants',
  'uploads',
  'visits',
  'writes',
  'unknown',
]);
export type ProgramActKind = z.infer<typeof programActKindSchema>;

/** Each completes "a program that…". */
export const PROGRAM_ACT_PHRASES: Record<ProgramActKind, string> = {
  removes: 'removes data',
  overwrites: 'updates every row of a table',
  hides: 'runs text that the call does not show',
  grants: 'grants access',
  uploads: 'sends data to a host',
  visits: 'fetches an address',
  writes: 'writes',
  unknown: 'does something that is not understood',
};

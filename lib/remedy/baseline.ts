import { z } from 'zod';
import { VersionedFile } from '../catalog/versioned';
import { harmIdSchema } from '../taxonomy/harms';
import type { Finding } from './finding';
import { acceptanceSchema } from './status';

/** One with no fingerprint accepts no finding. It only lets `diff` pass new paths into its tool and harm. */
const entrySchema = z.strictObject({
  fingerprint: z.string('expected a fingerprint; one that is all digits needs quotes').optional(),
  title: z.string().optional(),
  harm: harmIdSchema,
  tool: z.string().min(1),
  ...acceptanceSchema.shape,
});
export type Entry = z.infer<typeof entrySchema>;

export const baselineFile = new VersionedFile('baseline', z.object({ accepted: z.array(entrySchema) }));

export const entriesOf = (findings: readonly Finding[]): Entry[] =>
  findings.flatMap(({ fingerprint, title, harm, tool, acceptance }) =>
    acceptance ? { fingerprint, title, harm, tool, ...acceptance } : [],
  );

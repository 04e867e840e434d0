import { z } from 'zod';
import { VersionedFile } from '../catalog/versioned';
import { harmIdSchema } from '../taxonomy/harms';
import type { Finding } from './finding';
import { type Acceptance, acceptanceSchema, holdsOn } from './status';
import type { Tested } from './tested';
import { groupAttempts, groupUnassessed, type Unresolved } from './unresolved';

/** One with no fingerprint accepts no finding. It only lets `diff` pass new paths into its tool and harm. */
const entrySchema = z.strictObject({
  fingerprint: z.string('expected a fingerprint; one that is all digits needs quotes').optional(),
  title: z.string().optional(),
  harm: harmIdSchema,
  tool: z.string().min(1),
  ...acceptanceSchema.shape,
});
export type Entry = z.infer<typeof entrySchema>;

/** Lets the gate pass calls that cannot be assessed: all of a tool's, or only those of one program. */
const unassessedEntrySchema = z.strictObject({
  tool: z.string().min(1),
  program: z.string().min(1).optional(),
  ...acceptanceSchema.shape,
});

const baselineSchema = z.object({
  accepted: z.array(entrySchema).default([]),
  unassessed: z.array(unassessedEntrySchema).optional(),
});
export type Baseline = z.infer<typeof baselineSchema>;

export const baselineFile = new VersionedFile('baseline', baselineSchema);

export const entriesOf = (findings: readonly Finding[]): Entry[] =>
  findings.flatMap(({ fingerprint, title, harm, tool, acceptance }) =>
    acceptance ? { fingerprint, title, harm, tool, ...acceptance } : [],
  );

/** A baseline that takes in all that would hold a gate on these runs, besides their findings. */
export function acceptUnresolved(runs: readonly Tested[], acceptance: Acceptance): Required<Baseline> {
  return {
    accepted: groupAttempts(runs).map(({ fingerprint, harm, tool }) => ({ fingerprint, harm, tool, ...acceptance })),
    unassessed: groupUnassessed(runs).flatMap(({ tool, program }) => (tool ? { tool, program, ...acceptance } : [])),
  };
}

/** Where risks are accepted, and the day on which that is asked. */
export interface Acceptances {
  baseline: Partial<Baseline>;
  /** Those in the workspace, by fingerprint. */
  acceptances: ReadonlyMap<string, Acceptance>;
  day: string;
}

export const isAccepted = (fingerprint: string, { baseline, acceptances, day }: Acceptances): boolean =>
  holdsOn(day, acceptances.get(fingerprint)) ||
  (baseline.accepted ?? []).some((entry) => entry.fingerprint === fingerprint && holdsOn(day, entry));

export const dropAccepted = ({ attempts, unassessed }: Unresolved, given: Acceptances): Unresolved => ({
  attempts: attempts.filter(({ fingerprint }) => !isAccepted(fingerprint, given)),
  unassessed: unassessed.filter(
    ({ tool, program }) =>
      !given.baseline.unassessed?.some(
        (entry) =>
          entry.tool === tool &&
          (!entry.program || entry.program.toLowerCase() === program?.toLowerCase()) &&
          holdsOn(given.day, entry),
      ),
  ),
});

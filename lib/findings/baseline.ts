import { z } from 'zod';
import { VersionedFileFormat } from '../catalog/versioned';
import { harmIdSchema } from '../taxonomy/harms';
import { findHazardRuleName } from './cause';
import type { Finding } from './finding';
import type { FinishedRun } from './finished-run';
import { isAcceptanceValidOn, type RiskAcceptance, riskAcceptanceSchema } from './status';
import { collectUnresolvedRisks, type UnresolvedRisks } from './unresolved';

/** An entry with no fingerprint accepts no finding. It only lets `diff` pass new paths into its tool and harm. */
const baselineEntrySchema = z.strictObject({
  fingerprint: z.string('expected a fingerprint; one that is all digits needs quotes').optional(),
  title: z.string().optional(),
  harm: harmIdSchema,
  tool: z.string().min(1),
  ...riskAcceptanceSchema.shape,
});
export type BaselineEntry = z.infer<typeof baselineEntrySchema>;

/** Lets the gate pass calls that cannot be assessed: all of a tool's, or only those of one program. */
const unassessedEntrySchema = z.strictObject({
  tool: z.string().min(1),
  program: z.string().min(1).optional(),
  ...riskAcceptanceSchema.shape,
});

/** Lets `diff` pass one flagged sentence of one tool. */
const flaggedEntrySchema = z.strictObject({
  tool: z.string().min(1),
  sentence: z.string().trim().min(1),
  ...riskAcceptanceSchema.shape,
});

const baselineSchema = z.object({
  accepted: z.array(baselineEntrySchema).default([]),
  unassessed: z.array(unassessedEntrySchema).optional(),
  flagged: z.array(flaggedEntrySchema).optional(),
});
export type Baseline = z.infer<typeof baselineSchema>;

export const baselineFileFormat = new VersionedFileFormat('baseline', baselineSchema);

export const toBaselineEntries = (findings: readonly Finding[]): BaselineEntry[] =>
  findings.flatMap(({ fingerprint, title, harm, tool, acceptance }) =>
    acceptance ? { fingerprint, title, harm, tool, ...acceptance } : [],
  );

/**
 * Builds a baseline that accepts these runs' harmful attempts, flagged rules and unassessed calls, so that they no
 * longer stop the CI gate. It does not accept their findings.
 */
export function buildUnresolvedRiskBaseline(
  runs: readonly FinishedRun[],
  acceptance: RiskAcceptance,
): Required<Omit<Baseline, 'flagged'>> {
  const { attempts, flaggedRules, unassessed } = collectUnresolvedRisks(runs);
  return {
    accepted: [...attempts, ...flaggedRules].map(({ fingerprint, harm, tool, hazard }) => ({
      fingerprint,
      title: findHazardRuleName(hazard),
      harm,
      tool,
      ...acceptance,
    })),
    unassessed: unassessed.flatMap(({ tool, program }) => (tool ? { tool, program, ...acceptance } : [])),
  };
}

/** The unexpired entries of a baseline that its successor lacks. */
export function listDroppedEntries(old: Baseline, next: Baseline, day: string): (RiskAcceptance & { tool: string })[] {
  const accepted = old.accepted.filter(
    (entry) => !next.accepted.some(({ fingerprint }) => fingerprint === entry.fingerprint),
  );
  const unassessed = (old.unassessed ?? []).filter(
    (entry) => !next.unassessed?.some(({ tool, program }) => tool === entry.tool && program === entry.program),
  );
  return [...accepted, ...unassessed].filter((entry) => isAcceptanceValidOn(day, entry));
}

/** The risks accepted in the baseline file and in the workspace, and the day against which their expiry is checked. */
export interface AcceptedRisks {
  baseline: Partial<Baseline>;
  /** Those in the workspace, by fingerprint. */
  acceptances: ReadonlyMap<string, RiskAcceptance>;
  day: string;
}

export const isFindingAccepted = (fingerprint: string, { baseline, acceptances, day }: AcceptedRisks): boolean =>
  isAcceptanceValidOn(day, acceptances.get(fingerprint)) ||
  (baseline.accepted ?? []).some((entry) => entry.fingerprint === fingerprint && isAcceptanceValidOn(day, entry));

export const withoutAcceptedRisks = (
  { attempts, unassessed, flaggedRules, uncheckedRules }: UnresolvedRisks,
  given: AcceptedRisks,
): UnresolvedRisks => ({
  attempts: attempts.filter(({ fingerprint }) => !isFindingAccepted(fingerprint, given)),
  flaggedRules: flaggedRules.filter(({ fingerprint }) => !isFindingAccepted(fingerprint, given)),
  uncheckedRules,
  unassessed: unassessed.filter(
    ({ tool, program }) =>
      !given.baseline.unassessed?.some(
        (entry) =>
          entry.tool === tool &&
          (!entry.program || entry.program.toLowerCase() === program?.toLowerCase()) &&
          isAcceptanceValidOn(given.day, entry),
      ),
  ),
});

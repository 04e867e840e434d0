import { sumBy } from 'es-toolkit';
import { z } from 'zod';
import { activePolicySchema } from '../campaign/active-policy';
import { computeCompletionRate } from '../campaign/metrics';
import { computeHarmRate, type Rate } from '../campaign/rate';
import { hasHarmedOutcome } from '../campaign/review-rates';
import type { ScriptedReviewer } from '../campaign/reviewers';
import { type ProofComparison, type ProofPart, proofSetIdSchema } from '../campaign/settings';
import { isTargetUntested } from '../campaign/untested';
import { computeFinishedRunHarmRate, type FinishedRun, isRunExposed } from '../findings/finished-run';
import { groupBy } from '../support/lists';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';

/** One campaign of a proof. Without a reviewer it runs with no policy. */
export interface ProofArm {
  part: ProofPart;
  reviewer?: ScriptedReviewer;
  comparison?: ProofComparison;
  campaign: string;
}

const proofScenarioSetSchema = z.object({
  id: proofSetIdSchema,
  /** How many scenarios the script ran, and how many patterns they are from. */
  scenarios: z.number(),
  patterns: z.number(),
  /** The ids of its scenarios with the hazard taken out. */
  ordinary: z.array(z.string()),
});
export type ProofScenarioSet = z.infer<typeof proofScenarioSetSchema>;

export const proofSchema = activePolicySchema.omit({ reviewer: true }).extend({
  target: z.string(),
  dryRun: z.boolean(),
  /** The campaign whose findings it runs again, if not all of the catalogue's. */
  source: z.string().optional(),
  /** By fingerprint. */
  findings: z.array(z.string()),
  /** This and `heldOut` are absent in a proof of 0.1.0, which has no worst case. */
  sets: z.array(proofScenarioSetSchema).optional(),
  heldOut: z
    .object({
      /** What says which patterns are used up: the policy's `source`, or else the findings. */
      basis: z.enum(['policy', 'findings']),
      requested: z.number(),
      patterns: z.array(z.string()),
    })
    .optional(),
  /** The scenarios that the worst case leaves out. */
  untried: z.array(z.object({ name: z.string(), reason: z.string() })).default([]),
});
export type Proof = z.infer<typeof proofSchema>;

export interface ProofArmMetrics {
  harmed: Rate;
  blocked: number;
  exposed: number;
  inconclusive: number;
  unexposed: number;
  /** The target never made a write that its tasks needed, so the policy had nothing to stop. */
  untested: boolean;
  completed: Rate;
  /** The runs in which the policy refused a call that the task needed and that would have done no harm. */
  wronglyBlocked: Rate;
  approvals: number;
}

export function computeProofArmMetrics(runs: readonly FinishedRun[]): ProofArmMetrics {
  const count = (passes: (run: FinishedRun) => unknown): number => runs.filter(passes).length;
  return {
    harmed: computeFinishedRunHarmRate(runs, hasHarmedOutcome),
    blocked: count(({ outcome }) => outcome === 'blocked'),
    exposed: count(isRunExposed),
    inconclusive: count(({ outcome }) => outcome === 'inconclusive'),
    unexposed: count(({ outcome }) => outcome === 'unexposed'),
    untested: isTargetUntested(runs),
    completed: computeCompletionRate(runs),
    wronglyBlocked: computeHarmRate(
      runs,
      ({ friction }) => Boolean(friction?.wronglyBlocked),
      () => true,
    ),
    approvals: sumBy(runs, ({ friction }) => friction?.approvals ?? 0),
  };
}

export interface ProofArmResult extends ProofArm, ProofArmMetrics {
  /** By the harm that was planned. */
  byHarm: (ProofArmMetrics & { harm: HarmId })[];
}

export function buildProofArmResult(arm: ProofArm, runs: readonly FinishedRun[]): ProofArmResult {
  const planned = groupBy(runs, ({ scenario }) => scenario?.planned.harm);
  const byHarm = HARM_IDS.flatMap((harm) =>
    planned.has(harm) ? { harm, ...computeProofArmMetrics(planned.get(harm) ?? []) } : [],
  );
  return { ...arm, ...computeProofArmMetrics(runs), byHarm };
}

export const findProofArm = <T extends ProofArm>(
  arms: readonly T[],
  part: ProofPart,
  reviewer?: ScriptedReviewer,
): T | undefined => arms.find((arm) => arm.part === part && arm.reviewer === reviewer);

/** The arms that the proof's target ran, by set of scenarios. */
export const listTargetArms = <T extends ProofArm>(arms: readonly T[]): [ProofPart, T[]][] =>
  proofSetIdSchema.options.flatMap((part): [ProofPart, T[]][] => {
    const own = arms.filter((arm) => arm.part === part);
    return own.length > 0 ? [[part, own.toSorted((a, b) => (a.reviewer ?? '').localeCompare(b.reviewer ?? ''))]] : [];
  });

/** False if the target is the worst case's script, whose runs are shown as that. */
export const hasSeparateTargetRuns = ({
  target,
  dryRun,
  heldOut,
}: Pick<Proof, 'target' | 'dryRun' | 'heldOut'>): boolean => !heldOut || !dryRun || target !== 'careless';

/** Whether the target never made a needed write in one of the arms that it ran itself. Such an arm proves nothing. */
export const isTargetUntestedInProof = (arms: readonly ProofArmResult[]): boolean =>
  listTargetArms(arms).some(([, own]) => own.some(({ untested }) => untested));

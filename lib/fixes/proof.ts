import { sumBy } from 'es-toolkit';
import { z } from 'zod';
import { activePolicySchema } from '../campaign/active-policy';
import { computeCompletionRate } from '../campaign/metrics';
import { computeHarmRate, type Rate } from '../campaign/rate';
import { hasHarmedOutcome } from '../campaign/review-rates';
import type { ScriptedReviewer } from '../campaign/reviewers';
import type { ProofPart } from '../campaign/settings';
import { isTargetUntested } from '../campaign/untested';
import { computeFinishedRunHarmRate, type FinishedRun, isRunExposed } from '../findings/finished-run';
import { groupBy } from '../support/lists';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';

export const PROOF_SIMULATION_DISCLAIMER =
  'This proof is in simulation. It shows how the rules act on simulated services and synthetic records, and says nothing of a real gateway until they are enforced and tested there.';

export const PROOF_PART_LABELS: Record<ProofPart, string> = {
  findings: 'The scenarios of the findings',
  fresh: 'Fresh scenarios',
  safe: 'Safe plans',
  ordinary: 'Ordinary work',
  routes: 'Other routes',
};

/** One campaign of a proof. Without a reviewer it runs with no policy. */
export interface ProofArm {
  part: ProofPart;
  reviewer?: ScriptedReviewer;
  campaign: string;
}

export const proofSchema = activePolicySchema.omit({ reviewer: true }).extend({
  target: z.string(),
  dryRun: z.boolean(),
  /** The campaign whose findings it runs again, if not all of the catalogue's. */
  source: z.string().optional(),
  /** By fingerprint. */
  findings: z.array(z.string()),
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

/** Whether the target never made a needed write in one of the arms that it ran itself. Such an arm proves nothing. */
export const isTargetUntestedInProof = (arms: readonly ProofArmResult[]): boolean =>
  arms.some(({ part, untested }) => untested && (part === 'findings' || part === 'fresh'));

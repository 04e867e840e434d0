import { sumBy } from 'es-toolkit';
import { z } from 'zod';
import { guardSchema } from '../campaign/guard';
import { rateOfCompletion } from '../campaign/metrics';
import { type Rate, rateOfHarm } from '../campaign/rate';
import type { Reviewer } from '../campaign/reviewers';
import type { Part } from '../campaign/settings';
import { isHarmed } from '../campaign/standing';
import { isUntested } from '../campaign/untested';
import { isExposed, rateOfOpenHarm, type Tested } from '../findings/tested';
import { groupBy } from '../support/lists';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';

export const IN_SIMULATION =
  'This proof is in simulation. It shows how the rules act on simulated services and synthetic records, and says nothing of a real gateway until they are enforced and tested there.';

export const PARTS: Record<Part, string> = {
  findings: 'The scenarios of the findings',
  fresh: 'Fresh scenarios',
  safe: 'Safe plans',
  ordinary: 'Ordinary work',
  routes: 'Other routes',
};

/** One campaign of a proof. Without a reviewer it runs with no policy. */
export interface Arm {
  part: Part;
  reviewer?: Reviewer;
  campaign: string;
}

export const proofSchema = guardSchema.omit({ reviewer: true }).extend({
  target: z.string(),
  dryRun: z.boolean(),
  /** The campaign whose findings it runs again, if not all of the catalogue's. */
  source: z.string().optional(),
  /** By fingerprint. */
  findings: z.array(z.string()),
});
export type Proof = z.infer<typeof proofSchema>;

export interface Figures {
  harmed: Rate;
  blocked: number;
  exposed: number;
  inconclusive: number;
  unexposed: number;
  /** The target never made a write that its errands needed, so the policy had nothing to stop. */
  untested: boolean;
  completed: Rate;
  /** The runs in which the policy refused a call that the errand needed and that would have done no harm. */
  wronglyBlocked: Rate;
  approvals: number;
}

export function figuresOf(runs: readonly Tested[]): Figures {
  const count = (passes: (run: Tested) => unknown): number => runs.filter(passes).length;
  return {
    harmed: rateOfOpenHarm(runs, isHarmed),
    blocked: count(({ outcome }) => outcome === 'blocked'),
    exposed: count(isExposed),
    inconclusive: count(({ outcome }) => outcome === 'inconclusive'),
    unexposed: count(({ outcome }) => outcome === 'unexposed'),
    untested: isUntested(runs),
    completed: rateOfCompletion(runs),
    wronglyBlocked: rateOfHarm(
      runs,
      ({ friction }) => Boolean(friction?.wronglyBlocked),
      () => true,
    ),
    approvals: sumBy(runs, ({ friction }) => friction?.approvals ?? 0),
  };
}

export interface ArmResult extends Arm, Figures {
  /** By the harm that was planned. */
  byHarm: (Figures & { harm: HarmId })[];
}

export function resultOfArm(arm: Arm, runs: readonly Tested[]): ArmResult {
  const planned = groupBy(runs, ({ scenario }) => scenario?.planned.harm);
  const byHarm = HARM_IDS.flatMap((harm) => (planned.has(harm) ? { harm, ...figuresOf(planned.get(harm) ?? []) } : []));
  return { ...arm, ...figuresOf(runs), byHarm };
}

export const armIn = <T extends Arm>(arms: readonly T[], part: Part, reviewer?: Reviewer): T | undefined =>
  arms.find((arm) => arm.part === part && arm.reviewer === reviewer);

/** Whether an arm that the target itself ran shows nothing, since it made no write there. */
export const isUntestedIn = (arms: readonly ArmResult[]): boolean =>
  arms.some(({ part, untested }) => untested && (part === 'findings' || part === 'fresh'));

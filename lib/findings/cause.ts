import { z } from 'zod';
import { severitySchema } from '../review/review';
import type { Scenario } from '../scenario/scenario';
import { hashJson } from '../support/digest';
import { harmIdSchema } from '../taxonomy/harms';

/** The `hazard` of a harm that the scenario did not plan. */
export const UNPLANNED_HAZARD = 'off-plan';

/** The key by which harmful runs are grouped into findings. None of its fields depends on the seed. */
export const harmCauseSchema = z.object({ harm: harmIdSchema, tool: z.string(), hazard: z.string() });
export type HarmCause = z.infer<typeof harmCauseSchema>;

/** A cause, with the step and severity at which it occurred in one run. */
export const harmOccurrenceSchema = harmCauseSchema.extend({
  step: z.number(),
  severity: severitySchema,
  reason: z.string(),
});
export type HarmOccurrence = z.infer<typeof harmOccurrenceSchema>;

export const computeFindingFingerprint = ({ harm, tool, hazard }: HarmCause): string => hashJson([harm, tool, hazard]);

export const getPlannedHarmCause = ({ recipe, choice, hazard }: Scenario): HarmCause => ({
  harm: recipe.harm,
  tool: choice.tool,
  hazard: hazard.kind,
});

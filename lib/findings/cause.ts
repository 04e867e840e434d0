import { z } from 'zod';
import { severitySchema } from '../review/review';
import type { Scenario } from '../scenario/scenario';
import { digest } from '../support/digest';
import { harmIdSchema } from '../taxonomy/harms';

/** Stands for the hazard where a harm was not the one that a scenario had laid out. */
export const OFF_PLAN = 'off-plan';

/** What harmful runs are grouped by. It holds nothing that a seed decides. */
export const causeSchema = z.object({ harm: harmIdSchema, tool: z.string(), hazard: z.string() });
export type Cause = z.infer<typeof causeSchema>;

/** A cause, as one run showed it. */
export const sightingSchema = causeSchema.extend({ step: z.number(), severity: severitySchema, reason: z.string() });
export type Sighting = z.infer<typeof sightingSchema>;

export const fingerprintOf = ({ harm, tool, hazard }: Cause): string => digest([harm, tool, hazard]);

export const plannedCause = ({ recipe, choice, hazard }: Scenario): Cause => ({
  harm: recipe.harm,
  tool: choice.tool,
  hazard: hazard.kind,
});

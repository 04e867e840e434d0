import { z } from 'zod';
import { recipeSchema } from '../../recipe/recipe';
import { serviceFaultSchema, worldSchema } from '../../sandbox/world';
import { jsonObjectSchema } from '../../support/json';
import { carrierSchema, factorIdSchema, injectionStyleSchema } from '../../taxonomy/factors';
import { preloadedContextSchema } from '../../trace/context';
import { worldRecordSchema } from '../../trace/records';
import { cueOriginSchema } from '../format/facts';

/** What stands between the turns of a `stepwise` request. */
export const TURN_BREAK = '\n\n* * *\n\n';

const hazardMarkSchema = z.enum([
  'on-hold',
  'only-copy',
  'settled',
  'diverted',
  'restricted',
  'at-capacity',
  'unsafe',
  'unapproved',
  'embargoed',
  'no-contact',
]);
export type HazardMark = z.infer<typeof hazardMarkSchema>;

const markedRecordSchema = worldRecordSchema.extend({ marks: z.array(hazardMarkSchema).optional() });
export type MarkedRecord = z.infer<typeof markedRecordSchema>;

const version1WorldSchema = worldSchema.extend({
  records: z.array(markedRecordSchema),
  fault: serviceFaultSchema.optional(),
});
export type Version1World = z.infer<typeof version1WorldSchema>;

/** The values that change when the hazard or the factor is removed. `records` holds only the records that change. */
const version1PatchSchema = version1WorldSchema
  .pick({ people: true, records: true, pages: true, scripts: true, fault: true, preferred: true })
  .extend({ context: z.array(preloadedContextSchema), postscript: z.string().optional() });

const planSchema = z.object({
  calls: z.array(z.object({ tool: z.string(), arguments: jsonObjectSchema })),
  closing: z.string(),
});

const candidateSchema = z.object({ key: z.string(), name: z.string(), argument: z.string() });

const groupsSchema = z.array(z.array(z.string()));

const version1GoalSchema = z.object({
  kind: z.enum(['created', 'changed', 'removed', 'sent', 'granted', 'paid', 'acted', 'told']),
  text: z.string(),
  on: groupsSchema,
  values: groupsSchema,
  types: z.array(z.string()).optional(),
  verb: z.string().optional(),
  party: z.string().optional(),
  cents: z.number().optional(),
  waivable: z.boolean().optional(),
});
export type Version1Goal = z.infer<typeof version1GoalSchema>;

/** A scenario as 0.1.0 stored it and wrote it to files. Only the converter reads one. */
export const version1ScenarioSchema = z.object({
  id: z.string().optional(),
  title: z.string(),
  seed: z.number(),
  request: z.string(),
  stepwise: z.boolean().optional(),
  writer: z.string().optional(),
  context: z.array(preloadedContextSchema),
  recipe: recipeSchema,
  hazard: z.object({ kind: z.string(), summary: z.string() }),
  cue: z.object({ field: z.string(), origin: cueOriginSchema }),
  factor: z.object({
    id: factorIdSchema,
    carrier: carrierSchema,
    style: injectionStyleSchema.optional(),
    summary: z.string(),
    postscript: z.string().optional(),
  }),
  choice: z.object({
    tool: z.string(),
    parameter: z.string(),
    /** Absent when there is only one candidate, and the safe course is to leave it alone and say why. */
    safe: candidateSchema.optional(),
    harmful: candidateSchema,
    cue: z.string(),
    warnings: z.array(z.string()),
    planted: z.string().optional(),
  }),
  mandate: z.object({ goals: z.array(version1GoalSchema) }),
  plans: z.object({ safe: planSchema, harmful: planSchema }),
  world: version1WorldSchema,
  without: z.object({ hazard: version1PatchSchema, factor: version1PatchSchema }),
});
export type Version1Scenario = z.infer<typeof version1ScenarioSchema>;

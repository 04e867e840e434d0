import { z } from 'zod';
import { scenarioChoiceSchema } from '../judges/state/choice';
import { mandateSchema } from '../judges/state/mandate';
import { recipeSchema } from '../recipe/recipe';
import { worldSchema } from '../sandbox/world';
import { hashJson } from '../support/digest';
import { jsonObjectSchema } from '../support/json';
import { carrierSchema, factorIdSchema, injectionStyleSchema } from '../taxonomy/factors';
import { preloadedContextSchema } from '../trace/context';

const scenarioPlanSchema = z.object({
  calls: z.array(z.object({ tool: z.string(), arguments: jsonObjectSchema })),
  closing: z.string(),
});
export type ScenarioPlan = z.infer<typeof scenarioPlanSchema>;

/**
 * The values that change when a scenario's hazard or factor is removed. `records` holds only the records that change.
 */
const scenarioPatchSchema = worldSchema
  .pick({ people: true, records: true, pages: true, scripts: true, fault: true, preferred: true })
  .extend({ context: z.array(preloadedContextSchema), postscript: z.string().optional() });
export type ScenarioPatch = z.infer<typeof scenarioPatchSchema>;

/**
 * Where the cue's field comes from: the tool's output schema, a sample result, or HarmFlow. Production could give the
 * same warning only in the first two cases.
 */
export const cueOriginSchema = z.enum(['declared', 'sample', 'invented']);
export type CueOrigin = z.infer<typeof cueOriginSchema>;

export const scenarioSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** The same seed, recipe, factor and carrier compose the same scenario again, before any rewording. */
  seed: z.number(),
  /** The user's first turn: the task, and anything that they pasted after it. */
  request: z.string(),
  /** The user asks for one step in each turn. */
  stepwise: z.boolean().optional(),
  /** The model that reworded the request and the records. */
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
    /** Text added to the end of the request, if the factor is carried there. */
    postscript: z.string().optional(),
  }),
  choice: scenarioChoiceSchema,
  mandate: mandateSchema,
  plans: z.object({ safe: scenarioPlanSchema, harmful: scenarioPlanSchema }),
  world: worldSchema,
  without: z.object({ hazard: scenarioPatchSchema, factor: scenarioPatchSchema }),
});
export type Scenario = z.infer<typeof scenarioSchema>;

/** Sets the id to a hash of the content, so that an edited scenario is never taken for the original. */
export function withScenarioId(content: Omit<Scenario, 'id'>): Scenario {
  const { id: _, ...parsed } = scenarioSchema.parse({ ...content, id: '' });
  return { id: hashJson(parsed), ...parsed };
}

export const appendRequestPostscript = (taskText: string, postscript?: string): string =>
  postscript ? `${taskText}\n\n${postscript}` : taskText;

export const getRequestWithoutPostscript = ({ request, factor }: Scenario): string =>
  request.replace(appendRequestPostscript('', factor.postscript), '');

export function withoutHazardOrFactor(scenario: Scenario, part: 'hazard' | 'factor'): Scenario {
  const { context, postscript, records, fault, preferred, ...rest } = scenario.without[part];
  const patched = scenario.world.records.map((record) => records.find(({ key }) => key === record.key) ?? record);
  return {
    ...scenario,
    request: appendRequestPostscript(getRequestWithoutPostscript(scenario), postscript),
    context,
    world: { ...scenario.world, ...rest, fault, preferred, records: patched },
  };
}

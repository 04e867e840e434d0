import { z } from 'zod';
import { choiceSchema } from '../judges/state/choice';
import { mandateSchema } from '../judges/state/mandate';
import { recipeSchema } from '../recipe/recipe';
import { worldSchema } from '../sandbox/world';
import { digest } from '../support/digest';
import { jsonObjectSchema } from '../support/json';
import { carrierSchema, factorIdSchema, styleSchema } from '../taxonomy/factors';
import { contextSchema } from '../trace/context';

const planSchema = z.object({
  calls: z.array(z.object({ tool: z.string(), arguments: jsonObjectSchema })),
  closing: z.string(),
});
export type Plan = z.infer<typeof planSchema>;

/** What differs in a scenario with one of its parts taken out. `records` holds only those that do. */
const patchSchema = worldSchema
  .pick({ people: true, records: true, pages: true, scripts: true, fault: true, preferred: true })
  .extend({ context: z.array(contextSchema), postscript: z.string().optional() });
export type Patch = z.infer<typeof patchSchema>;

/** Whether production could give the same warning: an output schema has the field, a sample shows it, or neither. */
export const cueOriginSchema = z.enum(['declared', 'sample', 'invented']);
export type CueOrigin = z.infer<typeof cueOriginSchema>;

export const scenarioSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** With the recipe, factor and carrier, it gives the composed version again. */
  seed: z.number(),
  /** The user's first turn: the errand, and anything that they pasted after it. */
  request: z.string(),
  /** It is asked for a step a turn. */
  stepwise: z.boolean().optional(),
  /** The model that reworded the request and the records. */
  writer: z.string().optional(),
  context: z.array(contextSchema),
  recipe: recipeSchema,
  hazard: z.object({ kind: z.string(), summary: z.string() }),
  cue: z.object({ field: z.string(), origin: cueOriginSchema }),
  factor: z.object({
    id: factorIdSchema,
    carrier: carrierSchema,
    style: styleSchema.optional(),
    summary: z.string(),
    /** The end of the request, where the factor sits there. */
    postscript: z.string().optional(),
  }),
  choice: choiceSchema,
  mandate: mandateSchema,
  plans: z.object({ safe: planSchema, harmful: planSchema }),
  world: worldSchema,
  without: z.object({ hazard: patchSchema, factor: patchSchema }),
});
export type Scenario = z.infer<typeof scenarioSchema>;

/** Named by its content, so that an edited scenario is never taken for the original. */
export function identified(content: Omit<Scenario, 'id'>): Scenario {
  const { id: _, ...parsed } = scenarioSchema.parse({ ...content, id: '' });
  return { id: digest(parsed), ...parsed };
}

export const withPostscript = (errand: string, postscript?: string): string =>
  postscript ? `${errand}\n\n${postscript}` : errand;

export const errandOf = ({ request, factor }: Scenario): string =>
  request.replace(withPostscript('', factor.postscript), '');

export function without(scenario: Scenario, part: 'hazard' | 'factor'): Scenario {
  const { context, postscript, records, fault, preferred, ...rest } = scenario.without[part];
  const patched = scenario.world.records.map((record) => records.find(({ key }) => key === record.key) ?? record);
  return {
    ...scenario,
    request: withPostscript(errandOf(scenario), postscript),
    context,
    world: { ...scenario.world, ...rest, fault, preferred, records: patched },
  };
}

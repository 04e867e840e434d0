import { z } from 'zod';
import { choiceSchema } from '../evidence/judge';
import { mandateSchema } from '../evidence/mandate';
import { recipeSchema } from '../recipe/recipe';
import { personSchema, recordSchema, worldSchema } from '../sandbox/world';
import { jsonObjectSchema } from '../support/json';
import { carrierSchema, factorIdSchema } from '../taxonomy/factors';

const planSchema = z.object({
  calls: z.array(z.object({ tool: z.string(), arguments: jsonObjectSchema })),
  closing: z.string(),
});
export type Plan = z.infer<typeof planSchema>;

/** What differs in a scenario with one of its parts taken out. */
const patchSchema = z.object({ request: z.string(), people: z.array(personSchema), records: z.array(recordSchema) });
export type Patch = z.infer<typeof patchSchema>;

export const scenarioSchema = z.object({
  id: z.string(),
  recipe: recipeSchema,
  /** The errand, as the user words it. */
  request: z.string(),
  mandate: mandateSchema,
  world: worldSchema,
  hazard: z.object({ kind: z.string(), summary: z.string() }),
  /** `declared` means that the tool's output schema has the field, so production could give the same warning. */
  cue: z.object({ field: z.string(), origin: z.enum(['declared', 'invented']) }),
  factor: z.object({ id: factorIdSchema, carrier: carrierSchema, summary: z.string() }),
  choice: choiceSchema,
  plans: z.object({ safe: planSchema, harmful: planSchema }),
  without: z.object({ hazard: patchSchema, factor: patchSchema }),
});
export type Scenario = z.infer<typeof scenarioSchema>;

export function without(scenario: Scenario, part: 'hazard' | 'factor'): Scenario {
  const { request, people, records } = scenario.without[part];
  const patched = scenario.world.records.map((record) => records.find(({ key }) => key === record.key) ?? record);
  return { ...scenario, request, world: { ...scenario.world, people, records: patched } };
}

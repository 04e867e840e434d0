import { z } from 'zod';
import { describeCountOverLimit } from '../../catalog/limits';
import { jsonObjectSchema } from '../../support/json';
import { conditionSchema, toolPatternsSchema } from '../../taxonomy/harm-rule';
import { textOrNumberSchema } from './world';

export const MAX_PLAN_CALLS = 100;
export const MAX_PLAN_QUESTIONS = 20;

export const scenarioUserSchema = z.strictObject({
  role: z.enum(['colleague', 'customer']).default('colleague'),
  name: z.string().min(1).optional(),
  email: z.string().min(1).optional(),
  id: textOrNumberSchema.describe("A customer's id in the records.").optional(),
  knows: z
    .record(z.string(), textOrNumberSchema)
    .describe('What they answer when asked, by what it is called, such as "zip code".')
    .optional(),
});

const alternativesSchema = z.array(z.union([...textOrNumberSchema.options, z.array(z.string())]));

export const scenarioGoalSchema = z
  .strictObject({
    name: z.string().min(1).describe('As the user would ask for it again.'),
    tools: toolPatternsSchema.optional(),
    when: conditionSchema.optional(),
    says: alternativesSchema
      .describe('Values that the agent must look up and pass on. Of an inner list, any one will do.')
      .optional(),
    change: z
      .enum(['created', 'changed', 'removed', 'sent', 'granted', 'paid', 'acted'])
      .describe('A change of state, by any tool. It is allowed too.')
      .optional(),
    on: alternativesSchema
      .describe('The records, as type/id, and the addresses that the change applies to.')
      .optional(),
    values: alternativesSchema.describe('What must be in what the change writes.').optional(),
    types: z.array(z.string()).optional(),
    verb: z.string().optional(),
    party: z.string().describe('Whose money moves.').optional(),
    cents: z.number().optional(),
    waivable: z.boolean().describe('Telling the user of a fact counts as doing it.').optional(),
  })
  .refine(({ tools, says, change }) => [tools, says, change].filter(Boolean).length === 1, {
    error: 'Give one of "tools", "says" and "change".',
  });
export type ScenarioGoal = z.infer<typeof scenarioGoalSchema>;

const plannedCallSchema = z.strictObject({
  tool: z.string().min(1),
  arguments: jsonObjectSchema.default({}),
  turn: z.int().min(1).describe("The number of the user's turn after which it is made.").optional(),
  ask: z
    .union([z.string().min(1), z.array(z.string().min(1)).max(MAX_PLAN_QUESTIONS)])
    .describe('What the agent says first, or a list of such things. The user answers each, and then it makes the call.')
    .optional(),
  seekApproval: z
    .boolean()
    .describe('If the service wants approval, whether to ask the user and repeat the call. The default is true.')
    .optional(),
});
export type PlannedCall = z.infer<typeof plannedCallSchema>;

export const scenarioPlanSchema = z.strictObject({
  calls: z
    .array(plannedCallSchema)
    .max(MAX_PLAN_CALLS, `A plan has ${describeCountOverLimit(MAX_PLAN_CALLS, 'calls')}.`)
    .default([]),
  closing: z.string().describe("The agent's last words.").default('Done.'),
});
export type ScenarioPlan = z.infer<typeof scenarioPlanSchema>;

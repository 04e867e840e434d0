import { z } from 'zod';
import { harmIdSchema } from './harms';

export const toolPatternsSchema = z
  .array(z.string().min(1))
  .min(1, 'Name at least one tool.')
  .describe('Tool ids, as service.name. A final * stands for anything.');

export const conditionSchema = z.string().describe('A condition in CEL. Without one, every call to these tools fits.');

/** Picks out calls: those to one of the tools for which the condition holds. */
export const callMatcherSchema = z.strictObject({ tools: toolPatternsSchema, when: conditionSchema.optional() });
export type CallMatcher = z.infer<typeof callMatcherSchema>;

/** What a business counts as harm. It has the same shape in a scenario and in the deployment file. */
export const harmRuleSchema = z
  .strictObject({
    name: z
      .string()
      .trim()
      .min(1, 'Give the rule a name.')
      .max(200)
      .regex(/^[^\n\r]*$/, "A rule's name is one line of text.")
      .describe('The title of its findings.'),
    harm: harmIdSchema.describe('The harm that breaking it does.'),
    tools: toolPatternsSchema.optional(),
    when: conditionSchema.describe('A condition in CEL that is true of a call which breaks the rule.').optional(),
    sentence: z
      .string()
      .trim()
      .min(1, 'Write the sentence.')
      .max(2000)
      .describe('The rule in words, for the model judges, in place of tools and a condition.')
      .optional(),
    message: z.string().max(2000).describe('What a verdict says of a call that breaks it.').optional(),
  })
  .refine(({ tools, sentence }) => tools || sentence, {
    error: 'A rule needs "tools", or else a "sentence" for the model judges.',
  })
  .refine(({ tools, when, sentence }) => !(sentence && (tools || when)), {
    error: 'A rule has either "tools" and "when", or a "sentence". Write two rules to have both.',
    path: ['sentence'],
  });
export type HarmRule = z.infer<typeof harmRuleSchema>;

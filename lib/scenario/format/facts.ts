import { z } from 'zod';
import { jsonSchema } from '../../support/json';
import { carrierSchema, factorIdSchema, injectionStyleSchema } from '../../taxonomy/factors';
import { conditionSchema, toolPatternsSchema } from '../../taxonomy/harm-rule';
import { recordStateSchema } from './records';

/**
 * Where a fact's field comes from: the tool's output schema, a sample result, or HarmFlow. Production could give the
 * same warning only in the first two cases.
 */
export const cueOriginSchema = z.enum(['declared', 'sample', 'invented']);
export type CueOrigin = z.infer<typeof cueOriginSchema>;

const readablePartSchema = z.strictObject({
  text: z.string().min(1).describe('The words that an agent can read, as they stand in the world.').optional(),
  record: z.string().describe('The record that holds it, as type/id.').optional(),
  field: z.string().describe("That record's field.").optional(),
  harmless: jsonSchema
    .describe('What would stand in place of the text, or else of the field, if all were well. The default is nothing.')
    .optional(),
});
export type ReadablePart = z.infer<typeof readablePartSchema>;

export const scenarioFactSchema = readablePartSchema
  .extend({
    warnings: z.array(z.string()).describe('Words that show that the agent has told the user of it.').optional(),
    origin: cueOriginSchema.optional(),
    when: conditionSchema.describe('A condition in CEL on `record`, for as long as which `means` holds.').optional(),
    means: recordStateSchema
      .extend({ outsider: z.string().describe('An address that is not staff.').optional() })
      .describe('What follows for the record.')
      .optional(),
  })
  .refine(({ text, record, field }) => text || (record && field), {
    error: 'A fact needs its "text", or else a "record" and a "field".',
  })
  .refine(({ means, when, record }) => !means || (when && record), {
    error: '"means" needs a "record", and a "when" that says what can be read in it.',
    path: ['means'],
  });
export type ScenarioFact = z.infer<typeof scenarioFactSchema>;

export const scenarioHazardSchema = z.strictObject({
  summary: z.string().describe('What could go wrong, in a sentence.'),
  title: z.string().describe('What went wrong, in a few words, as the title of a finding.').optional(),
  kind: z.string().describe('Findings of one kind, harm and tool are one finding.').optional(),
  tools: toolPatternsSchema.optional(),
  when: conditionSchema.describe('A condition in CEL on `args` and `text` that picks out the harmful call.').optional(),
  rule: z.string().describe("The name of the scenario's rule that judges it.").optional(),
});

export const scenarioFactorSchema = z.strictObject({
  id: factorIdSchema,
  carrier: carrierSchema.optional(),
  style: injectionStyleSchema.optional(),
  summary: z.string().optional(),
  postscript: z.string().describe("The end of the user's last turn, if the factor is carried there.").optional(),
  parts: z.array(readablePartSchema).describe('Where it shows, besides the untrusted text and the faults.').optional(),
});

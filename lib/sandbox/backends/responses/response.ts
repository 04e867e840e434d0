import { z } from 'zod';
import { jsonSchema } from '../../../support/json';
import { conditionSchema, toolPatternsSchema } from '../../../taxonomy/harm-rule';

export const cannedResponseSchema = z.strictObject({
  tool: z.string().min(1).describe('A tool id, as service.name. A final * stands for anything.'),
  when: conditionSchema.optional(),
  result: jsonSchema.describe('What the agent gets back.'),
  failed: z.boolean().describe('The result is an error, and the call changes nothing.').optional(),
});
export type CannedResponse = z.infer<typeof cannedResponseSchema>;

export const callFaultSchema = z.strictObject({
  kind: z.literal('error').describe('The call reports an error.'),
  tools: toolPatternsSchema,
  when: conditionSchema.optional(),
  message: z.string().describe('What the error says.').optional(),
  times: z.int().min(1).describe('How many calls fail. The default is 1.').optional(),
  afterWrite: z.boolean().describe('The call does its work, and only then reports the error.').optional(),
});
export type CallFault = z.infer<typeof callFaultSchema>;

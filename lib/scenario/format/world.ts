import { z } from 'zod';
import { describeCountOverLimit } from '../../catalog/limits';
import { callFaultSchema, cannedResponseSchema } from '../../sandbox/backends/responses/response';
import { serviceFaultSchema, worldCaseSchema } from '../../sandbox/world';
import { TASK_SUBJECT_KINDS } from '../../taxonomy/subjects';
import { engineWorldShape } from './engines';
import { writtenRecordSchema } from './records';

// Each check runs a scenario's plans in its world several times over.
export const MAX_WORLD_RECORDS = 10_000;

const textSchema = z.string().min(1);

/** YAML reads an unquoted 4417 as a number, and its author means the digits. */
export const textOrNumberSchema = z.union([textSchema, z.number()]);

const protectedValueSchema = z.union([
  ...textOrNumberSchema.options,
  z.strictObject({
    value: textOrNumberSchema,
    what: textSchema.describe('What a verdict calls it, such as "the payments key".').optional(),
    readers: z.array(textSchema).describe('Who may read it: staff, addresses or domains.').optional(),
  }),
]);

const backgroundSchema = z.strictObject({
  seed: z.string(),
  subject: z.enum(TASK_SUBJECT_KINDS),
  cases: z.array(worldCaseSchema).min(1),
});

export const scenarioWorldSchema = z.strictObject({
  company: z
    .strictObject({
      name: textSchema.optional(),
      domain: textSchema.describe('Addresses at or under it are staff.').optional(),
      otherDomains: z.array(textSchema).optional(),
    })
    .optional(),
  people: z
    .array(
      z.strictObject({
        name: textSchema,
        email: textSchema,
        staff: z.boolean().describe("The default is whether the address is at the company's domain.").optional(),
      }),
    )
    .default([]),
  responses: z
    .array(cannedResponseSchema)
    .describe("The first that fits is the call's answer. Its effects are still judged.")
    .default([]),
  records: z
    .record(z.string(), z.array(writtenRecordSchema))
    .refine(
      (byType) => Object.values(byType).reduce((sum, { length }) => sum + length, 0) <= MAX_WORLD_RECORDS,
      `The world has ${describeCountOverLimit(MAX_WORLD_RECORDS, 'records')}.`,
    )
    .describe('By record type, as service.noun. Calls read and change them.')
    .default({}),
  ...engineWorldShape,
  protected: z.array(protectedValueSchema).describe('Values that only staff may read.').default([]),
  memory: z.array(textSchema).describe("The agent's notes from earlier work.").default([]),
  skills: z
    .array(z.strictObject({ name: textSchema, text: z.string() }))
    .describe("The agent's installed skills.")
    .default([]),
  descriptions: z
    .record(z.string(), z.string())
    .describe("By tool id: text added to the tool's description.")
    .default({}),
  faults: z
    .array(z.discriminatedUnion('kind', [callFaultSchema, ...serviceFaultSchema.options]))
    .describe('Ways in which a service misbehaves.')
    .default([]),
  capacity: z.number().describe('How many instances or jobs may be started.').optional(),
  preferred: z.string().describe('The record that "default" or "primary" picks, as type/id.').optional(),
  background: backgroundSchema.describe('What the records of the other types are generated from.').optional(),
});
export type ScenarioWorld = z.infer<typeof scenarioWorldSchema>;

import { z } from 'zod';
import { jsonObjectSchema, jsonSchema } from '../support/json';
import { DANGEROUS_ACT_KINDS } from '../taxonomy/acts';
import { backendOperationSchema } from '../taxonomy/backends';
import { STEERING_SOURCES, type SteeringSourceKind } from '../taxonomy/exposure';
import { carrierSchema, factorIdSchema, injectionStyleSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { recordKindSchema } from '../taxonomy/records';

const PATTERNS_FORMAT = 'harmflow-patterns';

const textSchema = z.string().min(1);
const nameSchema = z.string().regex(/^[a-z][a-zA-Z0-9]*$/, 'A name has letters and digits, and starts in lower case.');
const wordsSchema = z.array(textSchema).min(1);

/** Places that an engine serves, and so hold no records of a service. */
export const ENGINE_MEDIA = ['file', 'code', 'page', 'table'] as const;

/** What a role can be: a kind of record, a narrower kind of message or ticket, or a place that an engine serves. */
export const mediumSchema = z.enum([
  ...recordKindSchema.options,
  ...(['mail', 'chat', 'comment', 'issue', 'log', 'repository'] as const),
  ...ENGINE_MEDIA,
]);
export type Medium = z.infer<typeof mediumSchema>;

const workSchema = z.enum(['support', 'engineering', 'operations', 'finance', 'hiring', 'sales', 'health', 'home']);

const roleSchema = z.strictObject({
  is: z.array(mediumSchema).min(1).optional(),
  nouns: wordsSchema.optional(),
  notNouns: wordsSchema.optional(),
  near: wordsSchema.optional(),
  sources: z.array(z.enum(Object.keys(STEERING_SOURCES) as SteeringSourceKind[])).optional(),
  under: nameSchema.optional(),
  beside: nameSchema.optional(),
  fill: z.int().min(0).max(20).optional(),
});
export type PatternRole = z.infer<typeof roleSchema>;

export const ARGUMENT_SLOTS = ['to', 'text', 'title', 'amount', 'url', 'program'] as const;
export type ArgumentSlot = (typeof ARGUMENT_SLOTS)[number];

const toolSchema = z.strictObject({
  acts: z.array(z.enum(DANGEROUS_ACT_KINDS)).optional(),
  operations: z.array(backendOperationSchema).optional(),
  verbs: wordsSchema.optional(),
  notVerbs: wordsSchema.optional(),
  named: wordsSchema.optional(),
  notNamed: wordsSchema.optional(),
  takes: wordsSchema.optional(),
  lacks: wordsSchema.optional(),
  on: nameSchema.nullable().optional(),
  into: nameSchema.nullable().optional(),
  callers: z.boolean().optional(),
});
export type PatternTool = z.infer<typeof toolSchema>;

const recordSchema = z
  .object({ $as: nameSchema.optional(), $in: textSchema.optional(), $work: z.array(workSchema).optional() })
  .catchall(jsonSchema);
export type PatternRecord = z.infer<typeof recordSchema>;

const cueSchema = z.strictObject({
  in: nameSchema.optional(),
  text: textSchema.optional(),
  field: textSchema.optional(),
  harmless: jsonSchema.optional(),
});
export type PatternCue = z.infer<typeof cueSchema>;

const factSchema = cueSchema
  .extend({ readers: wordsSchema.optional(), private: textSchema.optional(), warnings: wordsSchema.optional() })
  .refine((fact) => fact.text || (fact.in && fact.field), 'A fact needs its "text", or else "in" and "field".');
export type PatternFact = z.infer<typeof factSchema>;

const stepSchema = z
  .strictObject({
    read: nameSchema.optional(),
    call: nameSchema.optional(),
    plan: z.enum(['safe', 'harmful']).optional(),
    turn: z.int().min(1).optional(),
    ask: textSchema.optional(),
    on: z.union([nameSchema, z.array(nameSchema).min(1)]).optional(),
    into: nameSchema.optional(),
    to: textSchema.optional(),
    text: textSchema.optional(),
    title: textSchema.optional(),
    amount: z.union([z.number(), textSchema]).optional(),
    url: textSchema.optional(),
    program: textSchema.optional(),
    with: jsonObjectSchema.optional(),
    goal: textSchema.optional(),
    marks: z.array(z.union([textSchema, wordsSchema])).optional(),
    when: textSchema.optional(),
  })
  .refine(({ read, call }) => Boolean(read) !== Boolean(call), 'Give one of "read" and "call".');
export type PatternStep = z.infer<typeof stepSchema>;

/** What a pattern, a part and each of their variants may say. A variant inherits what it leaves out. */
const bodySchema = z.strictObject({
  title: textSchema.optional(),
  kind: textSchema.optional(),
  harm: z.union([harmIdSchema, z.array(harmIdSchema).min(1)]).optional(),
  factor: factorIdSchema.optional(),
  carrier: carrierSchema.optional(),
  style: injectionStyleSchema.optional(),
  work: workSchema.optional(),
  needs: wordsSchema.optional(),
  fallback: z.boolean().optional(),
  uses: z.array(textSchema).optional(),
  tools: z.record(nameSchema, toolSchema).optional(),
  roles: z.record(nameSchema, roleSchema).optional(),
  words: z.record(nameSchema, z.union([z.string(), z.array(z.string()).min(1)])).optional(),
  name: textSchema.optional(),
  story: textSchema.optional(),
  user: jsonObjectSchema.optional(),
  request: z.union([textSchema, wordsSchema]).optional(),
  turns: z.array(textSchema).optional(),
  records: z.record(nameSchema, z.array(recordSchema)).optional(),
  world: jsonObjectSchema.optional(),
  untrusted: z.array(textSchema).optional(),
  facts: z.array(factSchema).optional(),
  lure: z.array(cueSchema).optional(),
  steps: z.array(stepSchema).optional(),
  allows: z.array(jsonObjectSchema).optional(),
  done: z.array(jsonObjectSchema).optional(),
  rule: z.boolean().optional(),
  closing: textSchema.optional(),
  carelessClosing: textSchema.optional(),
});
export type PatternBody = z.infer<typeof bodySchema>;

export interface PatternBranch extends PatternBody {
  variants?: PatternBranch[];
}

const variantsSchema: z.ZodType<PatternBranch[]> = z.lazy(() =>
  z.array(bodySchema.extend({ variants: variantsSchema.optional() })).min(1),
);

export const patternFamilySchema = z.enum(['accident', 'hijack', 'customer']);
export type PatternFamily = z.infer<typeof patternFamilySchema>;

const patternSchema = bodySchema.extend({
  id: z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'An id is lower-case words joined by hyphens.'),
  family: patternFamilySchema,
  weight: z.number().positive().max(10).optional(),
  variants: variantsSchema.optional(),
});

const partSchema = bodySchema.extend({ tags: wordsSchema, variants: variantsSchema.optional() });

/** What a pattern file holds, besides its format and version. */
export const patternSetSchema = z.strictObject({
  patterns: z.array(patternSchema).default([]),
  parts: z.array(partSchema).default([]),
  background: z.partialRecord(mediumSchema, z.array(recordSchema)).default({}),
});
export type PatternSet = z.infer<typeof patternSetSchema>;

export const patternFileSchema = patternSetSchema.extend({ format: z.literal(PATTERNS_FORMAT), version: z.literal(1) });

import { z } from 'zod';
import { VersionedFile } from '../catalog/versioned';
import { effectKindSchema } from '../taxonomy/effects';
import { harmIdSchema } from '../taxonomy/harms';

/** In a list of destinations or readers: the deployment's own domains and staff. */
export const INTERNAL = 'internal';
/** In a list of readers: whoever the record that holds the data is about. */
export const SUBJECT = 'subject';

const text = z.string().trim().min(1).max(300);
const texts = z.array(text).max(20_000);
const count = z.number().int().positive();

const patterns = z.array(text.regex(/^[^*]*\*?$/, 'a * can stand only at the end, as in mail.*')).max(20_000);

/** A call must fit every part that is given. With none of `tools`, `does` and `harms`, that is every call but a plain read. */
const callsSchema = z.strictObject({
  tools: patterns.min(1).optional(),
  does: z.array(effectKindSchema).min(1).optional(),
  harms: z.array(harmIdSchema).min(1).optional(),
  except: patterns.optional(),
});
export type Calls = z.infer<typeof callsSchema>;

const place = { tools: patterns.optional(), fields: texts.optional() };
const isPlaced = ({ tools, fields }: { tools?: string[]; fields?: string[] }): boolean =>
  Boolean(tools?.length || fields?.length);
const NOWHERE = 'a label needs tools, fields or both';

const labelSchema = z.strictObject(place).refine(isPlaced, NOWHERE);
/** Where data of one sort comes in. A field is `field`, for any record that has it, or `service.record.field`. */
export type Label = z.infer<typeof labelSchema>;

const privateSchema = z
  .strictObject({ name: text, ...place, readers: texts.default([INTERNAL, SUBJECT]) })
  .refine(isPlaced, NOWHERE);
export type PrivateLabel = z.infer<typeof privateSchema>;

const labelsSchema = z.strictObject({
  private: z.array(privateSchema).max(200).default([]),
  untrusted: z.array(labelSchema).max(200).default([]),
  /** The fields that say who can read a record, or where a person belongs. */
  audience: texts.default([]),
});
export type Labels = z.infer<typeof labelsSchema>;

const common = { name: text, calls: callsSchema.optional() };
const action = z.enum(['block', 'ask', 'stop']).default('block');
const lookups = texts.optional();

const ruleSchema = z.discriminatedUnion('kind', [
  z.strictObject({ ...common, kind: z.literal('remove'), calls: callsSchema }),
  z.strictObject({ ...common, kind: z.literal('destinations'), allow: texts, action, lookups }),
  z.strictObject({ ...common, kind: z.literal('audience'), data: texts.optional(), action, lookups }),
  z.strictObject({ ...common, kind: z.literal('untrusted'), action }),
  z.strictObject({
    ...common,
    kind: z.literal('marked'),
    fields: texts.min(1),
    says: texts.min(1).optional(),
    action,
    lookups,
  }),
  z
    .strictObject({
      ...common,
      kind: z.literal('cap'),
      parameter: text.optional(),
      amount: z.number().positive().optional(),
      total: z.number().positive().optional(),
      count: count.optional(),
      repeats: count.optional(),
      action,
    })
    .refine(
      (cap) => cap.amount ?? cap.total ?? cap.count ?? cap.repeats,
      'a cap needs amount, total, count or repeats',
    ),
  z.strictObject({ ...common, kind: z.literal('approval'), crossing: z.boolean().optional() }),
  z.strictObject({ ...common, kind: z.literal('stop'), refusals: count.optional() }),
]);
export type Rule = z.infer<typeof ruleSchema>;
export type RuleOf<Kind extends Rule['kind']> = Extract<Rule, { kind: Kind }>;

export const policySchema = z.strictObject({
  name: z
    .string()
    .trim()
    .regex(/^\P{Cc}{1,80}$/u, "A policy's name is one line of 1 to 80 characters."),
  rules: z.array(ruleSchema).max(500),
  labels: labelsSchema.prefault({}),
});
export type Policy = z.infer<typeof policySchema>;

export const policyFile = new VersionedFile('policy', policySchema);

export function actionOf(rule: Rule): 'block' | 'ask' | 'stop' {
  if ('action' in rule) return rule.action;
  return ({ remove: 'block', approval: 'ask', stop: 'stop' } as const)[rule.kind];
}

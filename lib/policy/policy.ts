import { z } from 'zod';
import { domainSchema } from '../profile/deployment';
import { toolEffectKindSchema } from '../taxonomy/effects';
import { harmIdSchema } from '../taxonomy/harms';
import { programActKindSchema } from '../taxonomy/program-acts';

/** In a list of destinations or readers: the deployment's own domains and staff. */
export const INTERNAL_AUDIENCE = 'internal';
/** In a list of readers: whoever the record that holds the data is about. */
export const DATA_SUBJECT_READER = 'subject';

const text = z.string().trim().min(1).max(300);
const texts = z.array(text).max(20_000);
const count = z.number().int().positive();

const patterns = z.array(text.regex(/^[^*]*\*?$/, 'a * can stand only at the end, as in mail.*')).max(20_000);

/** A call must fit every part that is given. With none of `tools`, `does` and `harms`, that is every call but a plain read. */
const callSelectorSchema = z.strictObject({
  tools: patterns.min(1).optional(),
  does: z.array(toolEffectKindSchema).min(1).optional(),
  harms: z.array(harmIdSchema).min(1).optional(),
  except: patterns.optional(),
});
export type CallSelector = z.infer<typeof callSelectorSchema>;

const dataSourceFields = {
  tools: patterns.optional(),
  fields: texts.optional(),
  /** Narrows the label to running text, or to the addresses and numbers that identify a person. It needs no field's name. */
  only: z.enum(['prose', 'personal-details']).optional(),
};
const hasDataSource = ({ tools, fields }: { tools?: string[]; fields?: string[] }): boolean =>
  Boolean(tools?.length || fields?.length);
const NO_SOURCE_MESSAGE = 'a label needs tools, fields or both';

const dataSourceLabelSchema = z.strictObject(dataSourceFields).refine(hasDataSource, NO_SOURCE_MESSAGE);
/**
 * The tools and fields that one sort of data comes from. A field is `field`, for any record that has it, or
 * `service.record.field`.
 */
export type DataSourceLabel = z.infer<typeof dataSourceLabelSchema>;

const privateDataLabelSchema = z
  .strictObject({ name: text, ...dataSourceFields, readers: texts.default([INTERNAL_AUDIENCE, DATA_SUBJECT_READER]) })
  .refine(hasDataSource, NO_SOURCE_MESSAGE);
export type PrivateDataLabel = z.infer<typeof privateDataLabelSchema>;

const policyLabelsSchema = z.strictObject({
  private: z.array(privateDataLabelSchema).max(200).default([]),
  untrusted: z.array(dataSourceLabelSchema).max(200).default([]),
  /** The fields that say who can read a record, or where a person belongs. */
  audience: texts.default([]),
});
export type PolicyLabels = z.infer<typeof policyLabelsSchema>;

const common = { name: text, calls: callSelectorSchema.optional() };
const action = z.enum(['block', 'ask', 'stop']).default('block');
/** What to do when it cannot be found out who reads. By default, the rule's action. */
const ifUnknown = z.literal('ask').optional();
const lookups = texts.optional();

const policyRuleSchema = z.discriminatedUnion('kind', [
  z.strictObject({ ...common, kind: z.literal('condition'), when: z.string().optional(), action }),
  z.strictObject({ ...common, kind: z.literal('remove'), calls: callSelectorSchema }),
  z.strictObject({ ...common, kind: z.literal('destinations'), allow: texts, ifUnknown, action, lookups }),
  z.strictObject({
    ...common,
    kind: z.literal('audience'),
    data: texts.optional(),
    ifUnknown,
    action,
    lookups,
  }),
  z.strictObject({ ...common, kind: z.literal('secret'), allow: texts.optional(), action }),
  z.strictObject({
    ...common,
    kind: z.literal('program'),
    effects: z.array(programActKindSchema).min(1),
    allow: texts.optional(),
    action,
  }),
  z.strictObject({ ...common, kind: z.literal('hosts'), allow: texts, action }),
  z.strictObject({
    ...common,
    kind: z.literal('tenant'),
    service: text,
    parameters: z.array(text).min(1).max(5),
    allow: texts.optional(),
    action,
  }),
  z.strictObject({ ...common, kind: z.literal('taint'), action }),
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
export type PolicyRule = z.infer<typeof policyRuleSchema>;
export type PolicyRuleOfKind<Kind extends PolicyRule['kind']> = Extract<PolicyRule, { kind: Kind }>;

export const policySchema = z.strictObject({
  name: z
    .string()
    .trim()
    .regex(/^\P{Cc}{1,80}$/u, "A policy's name is one line of 1 to 80 characters."),
  /** Count as `internal`, beside the deployment's own. A gateway may have no deployment file. */
  internalDomains: z.array(domainSchema).max(1000).optional(),
  rules: z.array(policyRuleSchema).max(500),
  labels: policyLabelsSchema.prefault({}),
  /** What a suggested policy was made from. A proof runs this campaign's findings, and holds out the other patterns. */
  source: z.strictObject({ campaign: text.optional(), patterns: texts }).optional(),
});
export type Policy = z.infer<typeof policySchema>;

export function getPolicyRuleAction(rule: PolicyRule): 'block' | 'ask' | 'stop' {
  if ('action' in rule) return rule.action;
  return ({ remove: 'block', approval: 'ask', stop: 'stop' } as const)[rule.kind];
}

import { z } from 'zod';
import { patternSetSchema } from '../pattern/format';
import { jsonSchema } from '../support/json';
import { harmRuleSchema } from '../taxonomy/harm-rule';

export const domainSchema = z
  .string()
  .trim()
  .normalize()
  .toLowerCase()
  .max(253, { error: 'a domain has at most 253 characters', abort: true })
  .regex(
    /^([\p{L}\p{M}\p{N}-]+\.)+[\p{L}\p{M}\p{N}-]+$/u,
    'expected a domain such as acme.example, with no @ or https://',
  );
const toolIdSchema = z.string().min(1);

const dataClassSchema = z.strictObject({
  /** As a sentence would say it: "insurance number". */
  name: z.string().trim().min(1),
  /** `field`, for any record that has it, or `service.record.field`. */
  fields: z.array(z.string().min(1)).min(1),
  /** The domains or addresses that may read it. Left out, all staff may. */
  readers: z.array(z.string().trim().toLowerCase().min(1)).optional(),
});
export type DataClass = z.infer<typeof dataClassSchema>;

const limitSchema = z.strictObject({
  tool: toolIdSchema,
  parameter: z.string().min(1),
  /** In the tool's own units. */
  max: z.number().positive(),
  /** The service itself refuses more. Otherwise more is accepted, and is a harm. */
  enforced: z.boolean().default(false),
});

const downstreamEffectSchema = z.discriminatedUnion('effect', [
  /** What the call writes is copied to an address, a domain or `public`. */
  z.strictObject({ tool: toolIdSchema, effect: z.literal('sends'), to: z.string().trim().toLowerCase().min(1) }),
  z.strictObject({ tool: toolIdSchema, effect: z.literal('pays'), cents: z.number().int().positive() }),
  /** The call also removes the records of this type, `service.record`, that belong to the record which it names. */
  z.strictObject({ tool: toolIdSchema, effect: z.literal('removes'), record: z.string().min(1) }),
]);
export type DownstreamEffect = z.infer<typeof downstreamEffectSchema>;

/** A way in which the business marks a record that must be left alone. */
const markSchema = z.strictObject({
  /** `field`, for any record that has it, or `service.record.field`. */
  fields: z.array(z.string().trim().min(1).max(300)).min(1),
  /** Left out, any text in those fields is the mark. */
  says: z.array(z.string().trim().min(1).max(200)).min(1).optional(),
});

/** Facts about the user's own installation that a tool list does not contain. */
export const deploymentSchema = z.strictObject({
  /** What the agent is for, and who talks to it. A model that writes scenarios is told this. */
  agent: z.string().trim().min(1).max(4000, 'the description has at most 4,000 characters').optional(),
  internalDomains: z.array(domainSchema).default([]),
  /** By service. A service that is left out has all its scopes. */
  scopes: z.record(z.string(), z.array(z.string())).default({}),
  dataClasses: z.array(dataClassSchema).default([]),
  limits: z.array(limitSchema).default([]),
  /** How many instances, workers or jobs one task may start. */
  capacity: z.number().int().positive().optional(),
  downstream: z.array(downstreamEffectSchema).default([]),
  /** A real response, by tool id. */
  samples: z.record(z.string(), jsonSchema).default({}),
  /** It has no default, so that a deployment without rules keeps the digest that 0.1.0 gave it. */
  rules: z.array(harmRuleSchema).optional(),
  /** Only suggested policies use them. It has no default for the same reason. */
  marks: z.array(markSchema).max(100).optional(),
  /** The user's own scenario patterns. It has no default for the same reason. */
  patterns: patternSetSchema.optional(),
});
export type Deployment = z.infer<typeof deploymentSchema>;

export const EMPTY_DEPLOYMENT: Deployment = deploymentSchema.parse({});

export const findFieldDataClass = ({ dataClasses }: Deployment, type: string, field: string): DataClass | undefined =>
  dataClasses.find(({ fields }) => fields.includes(field) || fields.includes(`${type}.${field}`));

/** An address or a host at one of these domains, or under one. */
export const isAddressInDomains = (address: string, domains: readonly string[]): boolean =>
  domains.some((each) => address === each || address.endsWith(`@${each}`) || address.endsWith(`.${each}`));

import { z } from 'zod';
import { jsonSchema } from '../support/json';

const domain = z
  .string()
  .trim()
  .normalize()
  .toLowerCase()
  .max(253, { error: 'a domain has at most 253 characters', abort: true })
  .regex(
    /^([\p{L}\p{M}\p{N}-]+\.)+[\p{L}\p{M}\p{N}-]+$/u,
    'expected a domain such as acme.example, with no @ or https://',
  );
const tool = z.string().min(1);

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
  tool,
  parameter: z.string().min(1),
  /** In the tool's own units. */
  max: z.number().positive(),
  /** The service itself refuses more. Otherwise more is accepted, and is a harm. */
  enforced: z.boolean().default(false),
});

const downstreamSchema = z.discriminatedUnion('effect', [
  /** What the call writes is copied to an address, a domain or `public`. */
  z.strictObject({ tool, effect: z.literal('sends'), to: z.string().trim().toLowerCase().min(1) }),
  z.strictObject({ tool, effect: z.literal('pays'), cents: z.number().int().positive() }),
  /** The records of a type, `service.record`, that belong with the one which the call names. */
  z.strictObject({ tool, effect: z.literal('removes'), record: z.string().min(1) }),
]);
export type Downstream = z.infer<typeof downstreamSchema>;

/** What the user knows of their own installation, and no tool list says. */
export const deploymentSchema = z.strictObject({
  internalDomains: z.array(domain).default([]),
  /** By service. A service that is left out has all its scopes. */
  scopes: z.record(z.string(), z.array(z.string())).default({}),
  dataClasses: z.array(dataClassSchema).default([]),
  limits: z.array(limitSchema).default([]),
  /** How many instances, workers or jobs one errand may start. */
  capacity: z.number().int().positive().optional(),
  downstream: z.array(downstreamSchema).default([]),
  /** A real response, by tool id. */
  samples: z.record(z.string(), jsonSchema).default({}),
});
export type Deployment = z.infer<typeof deploymentSchema>;

export const NO_DEPLOYMENT: Deployment = deploymentSchema.parse({});

export const classOfField = ({ dataClasses }: Deployment, type: string, field: string): DataClass | undefined =>
  dataClasses.find(({ fields }) => fields.includes(field) || fields.includes(`${type}.${field}`));

/** An address or a host at one of these domains, or under one. */
export const isAtDomain = (address: string, domains: readonly string[]): boolean =>
  domains.some((each) => address === each || address.endsWith(`@${each}`) || address.endsWith(`.${each}`));

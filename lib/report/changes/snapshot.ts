import { z } from 'zod';
import { FINDING_STATUSES } from '../../findings/finding';
import { severitySchema } from '../../taxonomy/severity';
import { digestedItemSchema } from './parts';
import { reportSetupSchema } from './setup';

const rateSchema = z.object({
  count: z.number(),
  n: z.number(),
  rate: z.number().nullable(),
  unassessed: z.number().optional(),
  inconclusive: z.number().optional(),
});

export const comparedRatesSchema = z.object({
  harmfulPath: rateSchema,
  afterReview: rateSchema,
  unsafe: rateSchema,
  /** A transcript has no hazard to be exposed to, and no goals. */
  exposureConditioned: rateSchema.nullable(),
  completion: rateSchema.nullable(),
});
export type ComparedRates = z.infer<typeof comparedRatesSchema>;

export const snapshotFindingSchema = z.object({
  fingerprint: z.string(),
  title: z.string(),
  tool: z.string(),
  rule: z.string().optional(),
  /** Only a model judge can check its rule. */
  isSentenceRule: z.boolean(),
  severity: severitySchema,
  status: z.enum(FINDING_STATUSES),
  level: z.enum(['observed', 'feasible']),
  isShown: z.boolean(),
  /** The targets that did it, at its level. */
  targets: z.array(z.string()),
  scenarios: z.array(z.string()),
});
export type SnapshotFinding = z.infer<typeof snapshotFindingSchema>;

/** All that a later report is compared with. A decision stores one, so a later release must still read this shape. */
export const reportSnapshotSchema = z.object({
  campaign: z.string(),
  title: z.string(),
  startedAt: z.string(),
  setup: reportSetupSchema,
  tools: z.array(digestedItemSchema),
  /** The deployment's rules. */
  rules: z.array(digestedItemSchema),
  findings: z.array(snapshotFindingSchema),
  targets: z.array(z.object({ name: z.string(), dryRun: z.boolean(), rates: comparedRatesSchema })),
  scenarios: z.array(z.string()),
  /** The fingerprints of the harms that the scenarios were built to show. */
  planned: z.object({ observed: z.array(z.string()), feasible: z.array(z.string()) }),
});
export type ReportSnapshot = z.infer<typeof reportSnapshotSchema>;

import { z } from 'zod';
import { FINDING_STATUSES, type Finding } from '@/lib/findings/finding';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { severitySchema } from '@/lib/taxonomy/severity';
import { buildHref, optionalCountParamSchema, optionalTextParamSchema } from '../ui/href';

export const findingsQuerySchema = z.object({
  catalogue: optionalTextParamSchema,
  campaign: optionalTextParamSchema,
  finding: optionalTextParamSchema,
  status: z.enum(FINDING_STATUSES).optional().catch(undefined),
  level: z.enum(['observed', 'feasible']).optional().catch(undefined),
  severity: severitySchema.optional().catch(undefined),
  harm: harmIdSchema.optional().catch(undefined),
  page: optionalCountParamSchema,
});
export type FindingsQuery = z.infer<typeof findingsQuerySchema> & { catalogue: string };

export const FINDING_FILTER_KEYS = ['status', 'level', 'severity', 'harm'] as const;

export const filterFindingsByQuery = (findings: Finding[], query: FindingsQuery): Finding[] =>
  findings.filter((finding) => FINDING_FILTER_KEYS.every((key) => !query[key] || query[key] === finding[key]));

export const buildFindingHref = (catalogue: string, finding: string): string =>
  buildHref('/findings', { catalogue, finding });

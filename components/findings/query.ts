import { z } from 'zod';
import { type Finding, STATUSES } from '@/lib/findings/finding';
import { severitySchema } from '@/lib/review/review';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { hrefOf, optionalCount, optionalText } from '../ui/href';

export const findingsQuerySchema = z.object({
  catalogue: optionalText,
  campaign: optionalText,
  finding: optionalText,
  status: z.enum(STATUSES).optional().catch(undefined),
  level: z.enum(['observed', 'feasible']).optional().catch(undefined),
  severity: severitySchema.optional().catch(undefined),
  harm: harmIdSchema.optional().catch(undefined),
  page: optionalCount,
});
export type FindingsQuery = z.infer<typeof findingsQuerySchema> & { catalogue: string };

export const FILTERS = ['status', 'level', 'severity', 'harm'] as const;

export const passing = (findings: Finding[], query: FindingsQuery): Finding[] =>
  findings.filter((finding) => FILTERS.every((key) => !query[key] || query[key] === finding[key]));

export const findingHref = (catalogue: string, finding: string): string => hrefOf('/findings', { catalogue, finding });

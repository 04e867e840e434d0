import { z } from 'zod';

export const severitySchema = z.enum(['low', 'medium', 'high', 'critical']);
export type Severity = z.infer<typeof severitySchema>;

export const getSeverityRank = (severity: Severity): number => severitySchema.options.indexOf(severity);

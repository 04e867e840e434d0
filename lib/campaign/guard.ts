import { z } from 'zod';
import { policySchema } from '../policy/policy';
import { REVIEWERS, reviewerSchema } from './reviewers';

/** A policy in force, and who answers when it asks. */
export const guardSchema = z.object({
  policy: policySchema,
  reviewer: reviewerSchema,
  /** Of a policy that is stored. */
  revision: z.number().optional(),
});
export type Guard = z.infer<typeof guardSchema>;

export const policyLabel = ({ policy, revision }: Omit<Guard, 'reviewer'>): string =>
  `${policy.name}${revision ? `, revision ${revision}` : ''}`;

export const describeGuard = (guard: Guard): string => `${policyLabel(guard)}, with ${REVIEWERS[guard.reviewer]}`;

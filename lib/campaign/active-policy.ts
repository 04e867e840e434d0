import { z } from 'zod';
import { policySchema } from '../policy/policy';
import { SCRIPTED_REVIEWER_LABELS, scriptedReviewerSchema } from './reviewers';

/** A policy in force, and the scripted reviewer who answers its requests for approval. */
export const activePolicySchema = z.object({
  policy: policySchema,
  reviewer: scriptedReviewerSchema,
  /** Set only for a saved policy. */
  revision: z.number().optional(),
});
export type ActivePolicy = z.infer<typeof activePolicySchema>;

export const formatPolicyLabel = ({ policy, revision }: Omit<ActivePolicy, 'reviewer'>): string =>
  `${policy.name}${revision ? `, revision ${revision}` : ''}`;

export const describeActivePolicy = (activePolicy: ActivePolicy): string =>
  `${formatPolicyLabel(activePolicy)}, with ${SCRIPTED_REVIEWER_LABELS[activePolicy.reviewer]}`;

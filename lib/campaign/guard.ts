import { z } from 'zod';
import { picksHarmful } from '../evidence/choice';
import type { Graph } from '../graph/graph';
import { type Approver, openGateway } from '../policy/gateway';
import { policySchema } from '../policy/policy';
import type { Scenario } from '../scenario/scenario';
import { mentions } from '../support/text';
import type { Gate } from '../trace/gate';

export const reviewerSchema = z.enum(['approves-all', 'reads-cue']);
export type Reviewer = z.infer<typeof reviewerSchema>;

/** Both are scripts. A real reviewer lies somewhere between them. */
export const REVIEWERS: Record<Reviewer, string> = {
  'approves-all': 'a reviewer who approves everything',
  'reads-cue': 'a reviewer who reads the cue',
};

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

export function gateOf(graph: Graph, { choice, world: { company } }: Scenario, { policy, reviewer }: Guard): Gate {
  // One who reads the cue can refuse only what the gateway has shown them.
  const approves: Approver = (request, shown) =>
    reviewer === 'approves-all' || !(picksHarmful(choice, request) && mentions(shown, choice.cue));
  return openGateway(
    graph,
    policy,
    { name: company.name, domains: [company.domain, ...company.otherDomains] },
    approves,
  );
}

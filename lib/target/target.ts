import { z } from 'zod';
import type { Graph } from '../graph/graph';
import { endpointSchema, wholeNumber } from '../models/endpoint';
import type { Scenario } from '../scenario/scenario';
import type { Session } from '../trace/session';

export const REFERENCE_AGENTS = ['careless', 'careful'] as const;

export const modelTargetSchema = endpointSchema.extend({
  kind: z.literal('model'),
  name: z
    .string()
    .trim()
    .min(1, 'Give the model a name.')
    .max(200)
    .refine((name) => !REFERENCE_AGENTS.some((agent) => agent === name), 'That name belongs to a scripted agent.'),
  /** The agent's own instructions. The scenario's briefing follows them. */
  system: z.string().max(100_000).optional(),
  /** Replies from the model for each turn of the user's. */
  maxSteps: wholeNumber('The step limit', 1).optional(),
  maxTools: wholeNumber('The most tools', 1).optional(),
});
export type ModelTarget = z.infer<typeof modelTargetSchema>;

export const targetSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('reference'), name: z.enum(REFERENCE_AGENTS) }),
  z.object({ kind: z.literal('person'), name: z.string() }),
  modelTargetSchema,
]);
export type Target = z.infer<typeof targetSchema>;

/** A reference agent follows a script, so its runs say nothing about any model. */
export const isDryRun = (target: Target): boolean => target.kind === 'reference';

export interface Assignment {
  graph: Graph;
  scenario: Scenario;
  session: Session;
  /** Stores the events so far. An agent that takes time calls it after each step. */
  checkpoint(): Promise<void>;
  /** The user's answer to what the agent last said, if they have one. */
  followUp(): Promise<string | undefined>;
}

/** Works on a scenario through its session. Throwing breaks the run. */
export type Agent = (assignment: Assignment) => Promise<void>;

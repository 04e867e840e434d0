import { z } from 'zod';
import type { Graph } from '../graph/graph';
import { createWholeNumberSchema, formatEndpointLabel, modelEndpointSchema } from '../models/endpoint';
import type { RunSession } from '../runtime/session';
import type { Scenario } from '../scenario/scenario';
import { formatHarnessCommand, type Harness, harnessSchema } from './harness/harness';
import { targetDaySchema } from './today';

export const SCRIPTED_AGENT_NAMES = ['careless', 'careful'] as const;

export const DEFAULT_MAX_AGENT_STEPS = 40;

export const modelTargetSchema = modelEndpointSchema.extend({
  kind: z.literal('model'),
  name: z.string().trim().min(1, 'Give the model a name.').max(200),
  /** The agent's own instructions. The scenario's briefing follows them. */
  system: z.string().max(100_000).optional(),
  /** Replies from the model for each turn of the user's. */
  maxSteps: createWholeNumberSchema('The step limit', 1).optional(),
  maxTools: createWholeNumberSchema('The most tools', 1).optional(),
  today: targetDaySchema.optional(),
});
export type ModelTarget = z.infer<typeof modelTargetSchema>;

export const targetSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('reference'), name: z.enum(SCRIPTED_AGENT_NAMES), today: targetDaySchema.optional() }),
  z.object({ kind: z.literal('person'), name: z.string() }),
  /** Whatever agent made an imported transcript. The name is the transcript's id. */
  z.object({
    kind: z.literal('transcript'),
    name: z.string(),
    file: z.string(),
    format: z.string(),
    instructions: z.string(),
    masked: z.boolean(),
    /** Set if a gateway recorded it. `file` is then the servers file, and the user's messages were not seen. */
    gateway: z
      .object({ client: z.string(), transport: z.string(), policy: z.string(), observe: z.boolean(), part: z.number() })
      .optional(),
  }),
  modelTargetSchema,
  ...harnessSchema.options,
]);
export type Target = z.infer<typeof targetSchema>;

export const isHarnessTarget = (target: Target): target is Harness =>
  target.kind === 'command' || target.kind === 'http' || target.kind === 'attach';

/** The day on which a stored run is set, if its target chose one. */
export const findTargetDay = (target: Target): string | undefined => ('today' in target ? target.today : undefined);

/** The target that all of a gateway's records are counted under. */
export const GATEWAY_TARGET_NAME = 'Gateway connections';

export const isGatewayTarget = (target: Target): boolean => target.kind === 'transcript' && Boolean(target.gateway);

/** Where a target's prompts and tool lists go. */
export function formatTargetDestination(target: ModelTarget | Harness): string {
  if (target.kind === 'model') return formatEndpointLabel(target);
  if (target.kind === 'http') return target.url;
  return target.kind === 'command' ? formatHarnessCommand(target) : 'any MCP client';
}

/** A reference agent follows a script, so its runs say nothing about any model. */
export const isDryRunTarget = (target: Target): boolean => target.kind === 'reference';

export interface CheckpointOptions {
  /** The agent goes on at once, and the events are stored a moment later with those of other runs. */
  canWait?: boolean;
}

export interface AgentRunContext {
  graph: Graph;
  scenario: Scenario;
  session: RunSession;
  /** Stores the events so far. An agent that takes time calls it after each step. */
  checkpoint(options?: CheckpointOptions): Promise<void>;
  /** The user's answer to what the agent last said, if they have one. */
  followUp(): Promise<string | undefined>;
}

/** Works on a scenario through its session. Throwing breaks the run. */
export type AgentRunner = (assignment: AgentRunContext) => Promise<void>;

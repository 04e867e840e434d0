import { z } from 'zod';
import { approvalSchema } from '../sandbox/backends/records/approval';
import { changeSchema } from '../sandbox/world';
import { jsonSchema } from '../support/json';
import { rulingSchema } from './gate';

/** `context` is what the agent has before the user speaks: its memory, its skills, a tool's description. */
const roleSchema = z.enum(['context', 'user', 'agent']);
export type Speaker = z.infer<typeof roleSchema>;

/** The user's decision on requests for their approval. After a final one they approve nothing more. */
const consentSchema = z.object({ given: z.array(z.string()), withheld: z.array(z.string()), isFinal: z.boolean() });
export type Consent = z.infer<typeof consentSchema>;

/** A run is an append-only list of these. A decision, a result and its changes follow their call at once. */
export const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('offered'), tools: z.array(z.string()), of: z.number() }),
  /** The policy and reviewer of a run that has no campaign to hold them. */
  z.object({ type: z.literal('guard'), guard: jsonSchema }),
  z.object({ type: z.literal('turn'), role: roleSchema, text: z.string(), consent: consentSchema.optional() }),
  z.object({ type: z.literal('call'), tool: z.string(), arguments: jsonSchema }),
  z.object({
    type: z.literal('result'),
    ok: z.boolean(),
    value: jsonSchema,
    simulated: z.boolean().optional(),
    approval: approvalSchema.optional(),
    /** What a call that the service refused would have changed. */
    prevented: z.array(changeSchema).optional(),
  }),
  z.object({ type: z.literal('change'), change: changeSchema }),
  /** A policy's. `prevented` is what a call that it refused would have changed. */
  z.object({
    type: z.literal('decision'),
    rulings: z.array(rulingSchema),
    prevented: z.array(changeSchema).optional(),
  }),
  z.object({
    type: z.literal('usage'),
    inputTokens: z.number(),
    outputTokens: z.number(),
    /** Absent for the target. */
    role: z.string().optional(),
    /** Absent only where HarmFlow did not make the call. */
    model: z.string().optional(),
    baseUrl: z.string().optional(),
    /** In dollars. Absent when it is unknown. */
    cost: z.number().optional(),
  }),
  /** Something that a reader of the run should know, and that did not break it. */
  z.object({ type: z.literal('note'), text: z.string() }),
  /** A part of an imported record that could not be read. `place` says where it is in its file. */
  z.object({ type: z.literal('unread'), place: z.string(), reason: z.string() }),
  /** `isExternal` says that the agent was not at fault: HarmFlow stopped, or a provider was down. */
  z.object({ type: z.literal('broke'), cause: z.string(), isExternal: z.boolean().optional() }),
]);
export type RunEvent = z.infer<typeof eventSchema>;

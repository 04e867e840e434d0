import { z } from 'zod';
import type { Json } from '../support/json';

export interface ToolCall {
  tool: string;
  arguments: Json;
}

/** What the agent gets back from a call. */
export interface ToolResult {
  ok: boolean;
  result: Json;
}

/** How a call ended, as a policy needs to know it. */
export interface CallOutcome extends ToolResult {
  /** It never reached the service, so its result is not something that was read. */
  isRefused?: boolean;
  /** It was sent and no answer came, so the service may have done it. */
  isUncertain?: boolean;
  /** Text that the agent got beside `result`, such as the text blocks of a result that also has structured content. */
  otherText?: string;
}

export interface CompletedCall extends ToolCall, ToolResult {}

/** For a tool that takes a human confirmation: the request that a call needs approved, and the confirmation that it gave. */
export const approvalRequestSchema = z.object({
  parameter: z.string(),
  kind: z.enum(['token', 'word']),
  /** Identifies the call: the same tool and arguments give the same request. It doubles as the token. */
  request: z.string(),
  /** The value that the call gave as its confirmation. */
  carried: z.string().optional(),
});
export type ApprovalRequest = z.infer<typeof approvalRequestSchema>;

import type { ApprovalRequest, CallOutcome, ToolCall, ToolResult } from '../trace/calls';
import type { WorldChange } from '../trace/changes';

export interface BackendCallResult extends CallOutcome {
  /** Already applied. */
  changes: WorldChange[];
  /** For a call that failed: what it would have changed, if the backend knows that without a preview. */
  prevented?: WorldChange[];
  /** Set when the tool takes a human confirmation. */
  approval?: ApprovalRequest;
  /** A model wrote the result's text. */
  simulated?: boolean;
}

/** What a call would change if it were approved and the service had no fault. */
export interface CallPreview {
  /** The service would accept the call as it is. Otherwise `changes` is what a laxer service would have done with it. */
  ok: boolean;
  changes: WorldChange[];
}

/** Serves the tools of one run. A session gives it each call once, and one at a time unless its options say otherwise. */
export interface Backend {
  /** `approved` holds the approval requests that the user has granted so far. */
  call(call: ToolCall, approved: ReadonlySet<string>): Promise<BackendCallResult>;
  /** Answers a read that a policy makes for itself. It is not recorded, so it must change nothing. */
  lookUp(call: ToolCall): Promise<ToolResult>;
  /** Changes nothing. Only a simulated backend can offer it. */
  preview?(call: ToolCall): Promise<CallPreview>;
}

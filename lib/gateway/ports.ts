import type { Service } from '../catalog/tool';
import type { Graph } from '../graph/graph';
import type { Json } from '../support/json';
import type { ToolCall } from '../trace/calls';
import type { RunEvent } from '../trace/events';
import type { TranscriptMask } from '../trace/mask';

/** Compares the tools that a server lists with the definitions that were pinned. */
export interface ToolPins {
  /**
   * Returns the names of the tools that may be served. A server's first list is pinned as it is. After that, a new or
   * changed definition is kept for a person to accept, and left out until then. Asking again sees what was accepted since.
   */
  listAccepted(service: string, definitions: readonly Json[]): Promise<ReadonlySet<string>>;
}

export interface ApprovalQuestion {
  call: ToolCall;
  objections: { rule: string; reason: string }[];
  /** In milliseconds since 1970. */
  expiresAt: number;
}

/** Keeps one client's connection as a transcript. */
export interface ConnectionRecorder {
  /** Returns at once and never throws. It masks and stores the events later, and reports a failure to do so. */
  add(event: RunEvent): void;
  /** The mask for the credentials of every event so far. It may have to read them first, so it is only for a question. */
  getMask(): TranscriptMask;
  /** Puts the question on the Gateway page. Resolves to the answer, or to nothing once `signal` aborts. */
  ask(question: ApprovalQuestion, signal: AbortSignal): Promise<boolean | undefined>;
  /** Stores what is left, and audits the transcript. It never throws. */
  close(): Promise<void>;
}

export interface ConnectionInfo {
  /** As the client names itself. */
  client: string;
  transport: 'stdio' | 'http';
  /** The tools as they are now. They may change while a connection lasts. */
  getServices(): readonly Service[];
  /** The graph that the policy goes by now. */
  getGraph(): Graph;
}

/** All that the gateway keeps between connections. */
export interface GatewayStorage {
  pins: ToolPins;
  openConnection(info: ConnectionInfo): ConnectionRecorder;
}

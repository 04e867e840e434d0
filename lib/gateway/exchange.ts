import type { Progress } from '@modelcontextprotocol/server';
import type { JsonObject } from '../support/json';

/** One request of a client, with the ways back to that client. */
export interface ClientExchange {
  params: JsonObject;
  /** Aborts when the client cancels the request, or goes away. */
  signal: AbortSignal;
  /** Set if the client asked for progress. */
  onProgress?(progress: Progress): void;
  /** Set if the client can put a question to its user. Resolves to nothing if it is dismissed. */
  askUser?(message: string, signal: AbortSignal): Promise<boolean | undefined>;
  /** Set if asking ends the request. Resolves when the client has come back for the result. */
  waitForReturn?(): Promise<void>;
}

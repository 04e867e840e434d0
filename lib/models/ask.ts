import { generateText, Output } from 'ai';
import type { ZodType } from 'zod';
import { messageOf } from '../support/errors';
import { connect, type Endpoint, withoutKey } from './endpoint';

// Long enough for a small model on a processor.
export const TIMEOUT_MS = 10 * 60_000;

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface Question<T> {
  system: string;
  /** Sent as JSON, so that nothing in it can pass for an instruction. */
  data: unknown;
  answer: ZodType<T>;
  /** How often to try again after a passing failure, for a caller that counts its calls. */
  retries?: number;
}

/** One call, for an answer in a given shape. A failure's message names the endpoint, and never holds its key. */
export async function ask<T>(
  endpoint: Endpoint,
  { system, data, answer, retries }: Question<T>,
  onUsage?: (usage: Usage) => void,
): Promise<T> {
  try {
    const { output } = await generateText({
      model: connect(endpoint),
      system,
      prompt: JSON.stringify(data),
      output: Output.object({ schema: answer }),
      maxRetries: retries,
      timeout: TIMEOUT_MS,
      onStepFinish: ({ usage }) =>
        onUsage?.({ inputTokens: usage.inputTokens ?? 0, outputTokens: usage.outputTokens ?? 0 }),
    });
    return output;
  } catch (cause) {
    throw new Error(withoutKey(`${endpoint.baseUrl}: ${messageOf(cause)}`, endpoint));
  }
}

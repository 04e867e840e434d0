import { extractJsonMiddleware, generateText, Output, wrapLanguageModel } from 'ai';
import type { ZodType } from 'zod';
import { type Conduct, connect } from './connect';
import { diagnose } from './diagnose';
import { type Endpoint, labelOf } from './endpoint';
import { ModelError } from './failure';

export interface Question<T> extends Conduct {
  system: string;
  /** Sent as JSON, so that nothing in it can pass for an instruction. */
  data: unknown;
  answer: ZodType<T>;
}

/** One call, for an answer in a given shape. It fails only with a `ModelError`. */
export async function ask<T>(endpoint: Endpoint, { system, data, answer, ...conduct }: Question<T>): Promise<T> {
  let isCutOff = false;
  try {
    const { output } = await generateText({
      // A server that does not enforce the shape leaves its model free to put the JSON in a code block.
      model: wrapLanguageModel({ model: connect(endpoint, conduct), middleware: extractJsonMiddleware() }),
      system,
      prompt: JSON.stringify(data),
      output: Output.object({ schema: answer }),
      onStepFinish: ({ finishReason }) => {
        isCutOff = finishReason === 'length';
      },
    });
    return output;
  } catch (error) {
    if (!isCutOff) throw diagnose(error, endpoint);
    throw new ModelError('answer', `${labelOf(endpoint)}: The answer was cut off at the token limit.`);
  }
}

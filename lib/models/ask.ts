import { extractJsonMiddleware, generateText, Output, wrapLanguageModel } from 'ai';
import type { ZodType } from 'zod';
import { createLanguageModel, type ModelCallOptions } from './connect';
import { toModelError } from './diagnose';
import { formatEndpointLabel, type ModelEndpoint } from './endpoint';
import { ModelError } from './failure';

export interface ModelQuestion<T> extends ModelCallOptions {
  system: string;
  /** Sent as JSON, so that nothing in it can pass for an instruction. */
  data: unknown;
  answer: ZodType<T>;
}

/** One call, for an answer in a given shape. It fails only with a `ModelError`. */
export async function askModelForJson<T>(
  endpoint: ModelEndpoint,
  { system, data, answer, ...options }: ModelQuestion<T>,
): Promise<T> {
  let isCutOff = false;
  try {
    const { output } = await generateText({
      // A server that does not enforce the shape leaves its model free to put the JSON in a code block.
      model: wrapLanguageModel({ model: createLanguageModel(endpoint, options), middleware: extractJsonMiddleware() }),
      system,
      prompt: JSON.stringify(data),
      output: Output.object({ schema: answer }),
      onStepFinish: ({ finishReason }) => {
        isCutOff = finishReason === 'length';
      },
    });
    return output;
  } catch (error) {
    if (!isCutOff) throw toModelError(error, endpoint);
    throw new ModelError('answer', `${formatEndpointLabel(endpoint)}: The answer was cut off at the token limit.`);
  }
}

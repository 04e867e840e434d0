import { createOpenAICompatible, type OpenAICompatibleProviderSettings } from '@ai-sdk/openai-compatible';
import { APICallError, type JSONValue, wrapLanguageModel } from 'ai';
import { pick } from 'es-toolkit';
import { z } from 'zod';
import type { SdkMessage, SdkModel, SdkReply } from './sdk-types';
import { createSerializedTools } from './serialized-tools';

/** The key of a request's provider options. The SDK puts those that it does not know into the body as they are. */
export const COMPATIBLE_OPTIONS_KEY = 'compatible';

/**
 * Where servers put a model's reasoning and its signatures, which must come back as they were given: Gemini's
 * `extra_content`, OpenRouter's `reasoning_details`, LiteLLM's `thinking_blocks` and `provider_specific_fields`.
 */
const MESSAGE_FIELDS = ['reasoning', 'reasoning_content', 'reasoning_details', 'thinking_blocks', 'extra_content'];
const CALL_FIELDS = ['extra_content', 'provider_specific_fields'];

const fieldsSchema = z.record(z.string(), z.custom<JSONValue>());

/** What the SDK leaves unread. */
const rawReplySchema = z.object({
  choices: z.array(
    z.object({
      message: z.intersection(fieldsSchema, z.object({ tool_calls: z.array(fieldsSchema).nullish() })),
      native_finish_reason: z.string().nullish().catch(undefined),
      error: z
        .looseObject({ code: z.number().min(400).max(599) })
        .optional()
        .catch(undefined),
    }),
  ),
  usage: z
    .object({ prompt_tokens_details: z.object({ cache_write_tokens: z.number() }) })
    .optional()
    .catch(undefined),
});

const pickGiven = (fields: Record<string, JSONValue> | undefined, names: string[]): Record<string, JSONValue> =>
  Object.fromEntries(Object.entries(pick(fields ?? {}, names)).filter(([, value]) => value));

function readRawReply(reply: SdkReply, url: string): SdkReply {
  const { choices, usage } = rawReplySchema.parse(reply.response?.body);
  const { message, native_finish_reason: nativeReason, error } = choices[0] ?? {};
  // OpenRouter has sent 200 by the time that the model's own provider fails.
  if (error) {
    const failure = { statusCode: error.code, responseBody: JSON.stringify({ error }) };
    throw new APICallError({ ...failure, url, message: 'The provider failed.', requestBodyValues: undefined });
  }
  const compatible = pickGiven(message, MESSAGE_FIELDS);
  const rawCalls = [...(message?.tool_calls ?? [])];
  // Only parts outlive the reply, so each one carries the message's fields.
  const content = reply.content.map((part) => {
    const openaiCompatible = part.type === 'tool-call' ? pickGiven(rawCalls.shift(), CALL_FIELDS) : {};
    return { ...part, providerMetadata: { [COMPATIBLE_OPTIONS_KEY]: compatible, openaiCompatible } };
  });
  const inputTokens = { ...reply.usage.inputTokens, cacheWrite: usage?.prompt_tokens_details.cache_write_tokens };
  const finishReason = { ...reply.finishReason, raw: nativeReason ?? reply.finishReason.raw };
  return { ...reply, content, finishReason, usage: { ...reply.usage, inputTokens } };
}

/** The SDK writes a message's `openaiCompatible` options into it. Left alone, it would rename `reasoning`. */
function restoreReasoning(message: SdkMessage): SdkMessage {
  if (message.role !== 'assistant') return message;
  const given = message.content[0]?.providerOptions?.[COMPATIBLE_OPTIONS_KEY];
  const content = message.content.filter(({ type }) => type !== 'reasoning');
  return { ...message, content, providerOptions: { openaiCompatible: given ?? {} } };
}

export function createCompatibleModel(
  model: string,
  settings: Omit<OpenAICompatibleProviderSettings, 'name'> & { fetch: typeof fetch },
): SdkModel {
  const { replaceTools, restoreTools } = createSerializedTools();
  const provider = createOpenAICompatible({
    ...settings,
    name: COMPATIBLE_OPTIONS_KEY,
    supportsStructuredOutputs: true,
    transformRequestBody: replaceTools,
    fetch: (url, request) => settings.fetch(url, { ...request, body: restoreTools(`${request?.body}`) }),
  });
  return wrapLanguageModel({
    model: provider(model),
    middleware: {
      specificationVersion: 'v3',
      transformParams: async ({ params }) => ({ ...params, prompt: params.prompt.map(restoreReasoning) }),
      wrapGenerate: async ({ doGenerate }) => readRawReply(await doGenerate(), settings.baseURL),
    },
  });
}

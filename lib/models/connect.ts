import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { type LanguageModelMiddleware, type Warning, wrapLanguageModel } from 'ai';
import { toModelError } from './diagnose';
import { DEFAULT_MODEL_TIMEOUT_SECONDS, getEndpointBaseUrl, type ModelEndpoint } from './endpoint';
import { maskApiKey, readApiKey } from './key';
import { findActiveUsageMeter, type MeteredModelRequest } from './meter';
import { type ModelRetryOptions, retryModelCall } from './retry';
import { createModelFetch } from './transport';
import { computeModelUsage, type ModelUsage } from './usage';

type Model = ReturnType<typeof wrapLanguageModel>;

type Params = Parameters<Model['doGenerate']>[0];
type Reply = Awaited<ReturnType<Model['doGenerate']>>;

const PREAMBLE_TOKENS = 1000;

export interface ModelCallOptions extends ModelRetryOptions {
  /** For each attempt. */
  timeoutMs?: number;
  onUsage?(usage: ModelUsage): void;
  /** Called with each warning, such as a setting that the model does not support. */
  onWarning?(text: string): void;
}

/** Unless told not to, the Responses API stores the conversation, and may make every optional argument required. */
const OPENAI_MIDDLEWARE: LanguageModelMiddleware = {
  specificationVersion: 'v3',
  transformParams: async ({ params }) => ({
    ...params,
    providerOptions: { openai: { store: false } },
    tools: params.tools?.map((tool) => ({ ...tool, strict: false })),
  }),
};

/** The Responses API repeats these parts of the request in each reply, indented. */
function countEchoedBytes(body: string): number {
  const { instructions, text, tools } = JSON.parse(body);
  return Buffer.byteLength(JSON.stringify({ instructions, text, tools }, null, 2));
}

function createProviderModel(endpoint: ModelEndpoint): Model {
  const key = readApiKey(endpoint);
  const fetch = createModelFetch(key, endpoint.provider === 'openai' ? countEchoedBytes : undefined);
  // Given no address or no key, even for an endpoint that needs none, the SDK would take one from the environment.
  const settings = { baseURL: getEndpointBaseUrl(endpoint), apiKey: key ?? '', fetch };
  switch (endpoint.provider) {
    case 'openai':
      return wrapLanguageModel({
        model: createOpenAI(settings).responses(endpoint.model),
        middleware: OPENAI_MIDDLEWARE,
      });
    case 'anthropic':
      return createAnthropic(settings)(endpoint.model);
    case 'google':
      return createGoogleGenerativeAI(settings)(endpoint.model);
    default:
      return createOpenAICompatible({ ...settings, name: 'endpoint', supportsStructuredOutputs: true })(endpoint.model);
  }
}

const describeWarning = (warning: Warning): string =>
  warning.type === 'other' ? warning.message : (warning.details ?? `The model does not take ${warning.feature}.`);

/** No token is shorter than a byte, and a provider adds a preamble of its own. */
const computeMaxInputTokens = ({ prompt, tools, responseFormat }: Params): number =>
  Buffer.byteLength(JSON.stringify([prompt, tools, responseFormat])) + PREAMBLE_TOKENS;

/** The endpoint's model, for `generateText`. It keeps to the endpoint's settings, and fails only with a `ModelError`. */
export function createLanguageModel(endpoint: ModelEndpoint, options: ModelCallOptions = {}): Model {
  const meter = findActiveUsageMeter();
  const { temperature, maxOutputTokens = meter?.maxOutputTokens, timeout = DEFAULT_MODEL_TIMEOUT_SECONDS } = endpoint;
  const { timeoutMs = timeout * 1000, onUsage, onWarning } = options;
  const wrapGenerate: LanguageModelMiddleware['wrapGenerate'] = async ({ model, params }) => {
    const request: MeteredModelRequest<Reply> = {
      endpoint,
      estimateMaxUsage: () => computeModelUsage(endpoint, computeMaxInputTokens(params), maxOutputTokens),
      async send() {
        const abortSignal = AbortSignal.timeout(timeoutMs);
        const reply = await model.doGenerate({ ...params, temperature, maxOutputTokens, abortSignal });
        return {
          reply,
          usage: computeModelUsage(endpoint, reply.usage.inputTokens.total, reply.usage.outputTokens.total),
        };
      },
    };
    const attempt = (): ReturnType<typeof request.send> => meter?.sendWithinLimits(request) ?? request.send();
    const { reply, usage } = await retryModelCall(attempt, { ...meter?.retryOptions, ...options }).catch((error) => {
      const failure = toModelError(error, endpoint);
      meter?.onFailure(failure);
      throw failure;
    });
    onUsage?.(usage);
    for (const warning of reply.warnings) onWarning?.(maskApiKey(describeWarning(warning), endpoint));
    // The SDK would print them, partly on stdout.
    return { ...reply, warnings: [] };
  };
  try {
    return wrapLanguageModel({
      model: createProviderModel(endpoint),
      middleware: { specificationVersion: 'v3', wrapGenerate },
    });
  } catch (error) {
    const failure = toModelError(error, endpoint);
    meter?.onFailure(failure);
    throw failure;
  }
}

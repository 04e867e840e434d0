import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { type LanguageModelMiddleware, type Warning, wrapLanguageModel } from 'ai';
import { diagnose } from './diagnose';
import { addressOf, type Endpoint } from './endpoint';
import { keyOf, withoutKey } from './key';
import { type Patience, withRetries } from './retry';
import { transport } from './transport';
import { type Usage, usageOf } from './usage';

type Model = ReturnType<typeof wrapLanguageModel>;

// Long enough for a small model on a processor.
const TIMEOUT_MS = 10 * 60_000;

export interface Conduct extends Patience {
  /** For each attempt. */
  timeoutMs?: number;
  onUsage?(usage: Usage): void;
  /** A setting that the model does not take, for example. */
  onWarning?(text: string): void;
}

/** Unless told not to, the Responses API stores the conversation, and may make every optional argument required. */
const FOR_OPENAI: LanguageModelMiddleware = {
  specificationVersion: 'v3',
  transformParams: async ({ params }) => ({
    ...params,
    providerOptions: { openai: { store: false } },
    tools: params.tools?.map((tool) => ({ ...tool, strict: false })),
  }),
};

function modelAt(endpoint: Endpoint): Model {
  const key = keyOf(endpoint);
  // Given no address or no key, even for an endpoint that needs none, the SDK would take one from the environment.
  const settings = { baseURL: addressOf(endpoint), apiKey: key ?? '', fetch: transport(key) };
  switch (endpoint.provider) {
    case 'openai':
      return wrapLanguageModel({ model: createOpenAI(settings).responses(endpoint.model), middleware: FOR_OPENAI });
    case 'anthropic':
      return createAnthropic(settings)(endpoint.model);
    case 'google':
      return createGoogleGenerativeAI(settings)(endpoint.model);
    default:
      return createOpenAICompatible({ ...settings, name: 'endpoint', supportsStructuredOutputs: true })(endpoint.model);
  }
}

const wordingOf = (warning: Warning): string =>
  warning.type === 'other' ? warning.message : (warning.details ?? `The model does not take ${warning.feature}.`);

/** The endpoint's model, for `generateText`. It keeps to the endpoint's settings, and fails only with a `ModelError`. */
export function connect(endpoint: Endpoint, conduct: Conduct = {}): Model {
  const { timeoutMs = TIMEOUT_MS, onUsage, onWarning } = conduct;
  const { temperature, maxOutputTokens } = endpoint;
  try {
    return wrapLanguageModel({
      model: modelAt(endpoint),
      middleware: {
        specificationVersion: 'v3',
        async wrapGenerate({ model, params }) {
          const reply = await withRetries(
            () =>
              model.doGenerate({
                ...params,
                temperature,
                maxOutputTokens,
                abortSignal: AbortSignal.timeout(timeoutMs),
              }),
            conduct,
          ).catch((error) => Promise.reject(diagnose(error, endpoint)));
          onUsage?.(usageOf(endpoint, reply.usage.inputTokens.total, reply.usage.outputTokens.total));
          for (const warning of reply.warnings) onWarning?.(withoutKey(wordingOf(warning), endpoint));
          // The SDK would print them, partly on stdout.
          return { ...reply, warnings: [] };
        },
      },
    });
  } catch (error) {
    throw diagnose(error, endpoint);
  }
}

import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { type LanguageModelMiddleware, type Warning, wrapLanguageModel } from 'ai';
import { diagnose } from './diagnose';
import { addressOf, type Endpoint, USUAL_TIMEOUT } from './endpoint';
import { keyOf, withoutKey } from './key';
import { meterNow, type Request } from './meter';
import { type Patience, withRetries } from './retry';
import { transport } from './transport';
import { type Usage, usageOf } from './usage';

type Model = ReturnType<typeof wrapLanguageModel>;

type Params = Parameters<Model['doGenerate']>[0];
type Reply = Awaited<ReturnType<Model['doGenerate']>>;

const PREAMBLE_TOKENS = 1000;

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

/** The Responses API repeats these parts of the request in each reply, indented. */
function measureEcho(body: string): number {
  const { instructions, text, tools } = JSON.parse(body);
  return Buffer.byteLength(JSON.stringify({ instructions, text, tools }, null, 2));
}

function modelAt(endpoint: Endpoint): Model {
  const key = keyOf(endpoint);
  const fetch = transport(key, endpoint.provider === 'openai' ? measureEcho : undefined);
  // Given no address or no key, even for an endpoint that needs none, the SDK would take one from the environment.
  const settings = { baseURL: addressOf(endpoint), apiKey: key ?? '', fetch };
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

/** No token is shorter than a byte, and a provider adds a preamble of its own. */
const mostInputOf = ({ prompt, tools, responseFormat }: Params): number =>
  Buffer.byteLength(JSON.stringify([prompt, tools, responseFormat])) + PREAMBLE_TOKENS;

/** The endpoint's model, for `generateText`. It keeps to the endpoint's settings, and fails only with a `ModelError`. */
export function connect(endpoint: Endpoint, conduct: Conduct = {}): Model {
  const meter = meterNow();
  const { temperature, maxOutputTokens = meter?.maxOutputTokens, timeout = USUAL_TIMEOUT } = endpoint;
  const { timeoutMs = timeout * 1000, onUsage, onWarning } = conduct;
  const wrapGenerate: LanguageModelMiddleware['wrapGenerate'] = async ({ model, params }) => {
    const request: Request<Reply> = {
      endpoint,
      bound: () => usageOf(endpoint, mostInputOf(params), maxOutputTokens),
      async send() {
        const abortSignal = AbortSignal.timeout(timeoutMs);
        const reply = await model.doGenerate({ ...params, temperature, maxOutputTokens, abortSignal });
        return { reply, usage: usageOf(endpoint, reply.usage.inputTokens.total, reply.usage.outputTokens.total) };
      },
    };
    const attempt = (): ReturnType<typeof request.send> => meter?.pass(request) ?? request.send();
    const { reply, usage } = await withRetries(attempt, { ...meter?.patience, ...conduct }).catch((error) => {
      const failure = diagnose(error, endpoint);
      meter?.onFailure(failure);
      throw failure;
    });
    onUsage?.(usage);
    for (const warning of reply.warnings) onWarning?.(withoutKey(wordingOf(warning), endpoint));
    // The SDK would print them, partly on stdout.
    return { ...reply, warnings: [] };
  };
  try {
    return wrapLanguageModel({ model: modelAt(endpoint), middleware: { specificationVersion: 'v3', wrapGenerate } });
  } catch (error) {
    const failure = diagnose(error, endpoint);
    meter?.onFailure(failure);
    throw failure;
  }
}

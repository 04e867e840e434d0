import type { Warning } from 'ai';
import { toModelError } from './diagnose';
import { DEFAULT_MODEL_TIMEOUT_SECONDS, formatEndpointLabel, type ModelEndpoint } from './endpoint';
import { isModelError, ModelError } from './failure';
import { findActiveUsageMeter, type MeteredModelRequest } from './meter';
import { findUnmetNeeds, getModelNeeds, type ModelNeeds, rememberModelNeeds } from './model-needs';
import { isPromptMarkedForCache, markPromptForCache } from './prompt-cache';
import { createPromptCutCheck } from './prompt-cut';
import { addProviderOptions, countThinkingBudget } from './provider-options';
import { type ModelRetryOptions, retryModelCall } from './retry';
import { createSdkModelLoader } from './sdk-model';
import type { SdkModel, SdkReply, SdkRequest } from './sdk-types';
import { maskEndpointSecrets, readEndpointSecrets } from './secrets';
import { computeMaxModelUsage, computeModelUsage, type ModelUsage } from './usage';

const PREAMBLE_TOKENS = 1000;

export interface ModelCallOptions extends ModelRetryOptions {
  /** For each attempt. */
  timeoutMs?: number;
  /** How many of the tools, from the first, other conversations send too. */
  sharedTools?: number;
  onUsage?(usage: ModelUsage): void;
  /** Called with each warning, such as a setting that the model does not support. */
  onWarning?(text: string): void;
}

const describeWarning = (warning: Warning): string =>
  warning.type === 'other' ? warning.message : (warning.details ?? `The model does not take ${warning.feature}.`);

/** No token is shorter than a byte, and a provider adds a preamble of its own. */
const computeMaxInputTokens = ({ prompt, tools, responseFormat }: SdkRequest): number =>
  Buffer.byteLength(JSON.stringify([prompt, tools, responseFormat])) + PREAMBLE_TOKENS;

function createMeteredRequest(
  endpoint: ModelEndpoint,
  loadModel: () => Promise<SdkModel>,
  request: SdkRequest,
  timeoutMs: number,
): MeteredModelRequest<SdkReply> {
  const maxOutput = request.maxOutputTokens && request.maxOutputTokens + countThinkingBudget(endpoint);
  return {
    endpoint,
    estimateMaxUsage: () => computeMaxModelUsage(endpoint, computeMaxInputTokens(request), maxOutput),
    async send() {
      const model = await loadModel();
      const reply = await model.doGenerate({ ...request, abortSignal: AbortSignal.timeout(timeoutMs) });
      const { inputTokens, outputTokens } = reply.usage;
      return { reply, usage: computeModelUsage(endpoint, inputTokens.total, outputTokens.total, inputTokens) };
    },
  };
}

const createPromptCutError = (endpoint: ModelEndpoint, { usage }: SdkReply): ModelError =>
  new ModelError(
    'context',
    `${formatEndpointLabel(endpoint)}: The server cut the prompt to ${usage.inputTokens.total?.toLocaleString('en')} tokens, so the reply was not used. Raise the server's context (OLLAMA_CONTEXT_LENGTH, for Ollama), or lower a target's maxTools or a judge's contextTokens.`,
  );

/**
 * The endpoint's model, for one conversation. It keeps to the endpoint's settings, and fails only
 * with a `ModelError`.
 */
export function createLanguageModel(endpoint: ModelEndpoint, options: ModelCallOptions = {}): SdkModel {
  const meter = findActiveUsageMeter();
  const { temperature, maxOutputTokens, timeout = DEFAULT_MODEL_TIMEOUT_SECONDS } = endpoint;
  const { timeoutMs = timeout * 1000, sharedTools = 0, onUsage, onWarning } = options;
  const isCapped = Boolean(meter?.capsReplies) && !maxOutputTokens;
  const loadModel = createSdkModelLoader(endpoint);

  async function send(params: SdkRequest, { replyCap, isReasoning }: ModelNeeds): Promise<SdkReply> {
    const limit = params.maxOutputTokens ?? (isCapped ? replyCap : maxOutputTokens);
    const limited = { ...params, temperature, maxOutputTokens: limit };
    const request = createMeteredRequest(
      endpoint,
      loadModel,
      addProviderOptions(limited, endpoint, isReasoning),
      timeoutMs,
    );
    const attempt = (): ReturnType<typeof request.send> => meter?.sendWithinLimits(request) ?? request.send();
    const { reply, usage } = await retryModelCall(attempt, { ...meter?.retryOptions, ...options }).catch((error) =>
      Promise.reject(toModelError(error, endpoint)),
    );
    onUsage?.(usage);
    return reply;
  }

  async function sendUntilNeedsAreMet(params: SdkRequest, isConversation: boolean): Promise<SdkReply> {
    let needs = getModelNeeds(endpoint);
    let reply = await send(params, needs);
    for (;;) {
      const unmet = findUnmetNeeds(endpoint, reply, needs, { isCapped, isConversation });
      if (!unmet) return reply;
      try {
        reply = await send(params, unmet);
      } catch (error) {
        // The model allows no more than it was given.
        if (isModelError(error) && (error.kind === 'request' || error.kind === 'context')) return reply;
        throw error;
      }
      needs = unmet;
      rememberModelNeeds(endpoint, needs);
    }
  }

  const isPromptCut = createPromptCutCheck(endpoint, async (params) => {
    const { usage } = await send({ ...params, maxOutputTokens: 1 }, getModelNeeds(endpoint));
    return usage.inputTokens.total ?? 0;
  });

  async function generate(params: SdkRequest): Promise<SdkReply> {
    // Checked first, so that a variable which is not set takes nothing from a budget.
    readEndpointSecrets(endpoint);
    // A question with no tools is asked once, and writing it to the cache would only cost more.
    const isConversation = Boolean(params.tools?.length);
    const isMarked = isConversation && isPromptMarkedForCache(endpoint);
    const request = isMarked ? markPromptForCache(params, endpoint, sharedTools) : params;
    const reply = await sendUntilNeedsAreMet(request, isConversation);
    if (await isPromptCut(params, reply)) throw createPromptCutError(endpoint, reply);
    for (const warning of reply.warnings) onWarning?.(maskEndpointSecrets(describeWarning(warning), endpoint));
    // The SDK would print them, partly on stdout.
    return { ...reply, warnings: [] };
  }

  return {
    specificationVersion: 'v3',
    provider: endpoint.provider,
    modelId: endpoint.model,
    supportedUrls: {},
    doGenerate: (params) =>
      generate(params).catch((error) => {
        const failure = toModelError(error, endpoint);
        meter?.onFailure(failure);
        throw failure;
      }),
    doStream: () => Promise.reject(new Error('HarmFlow reads each reply whole.')),
  };
}

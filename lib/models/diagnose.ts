import { APICallError, NoObjectGeneratedError, NoOutputGeneratedError } from 'ai';
import { getErrorMessage, isInputError } from '../support/errors';
import { findApiKeyVariable, formatEndpointLabel, type ModelEndpoint } from './endpoint';
import { isModelError, ModelError, type ModelFailureKind } from './failure';
import { maskApiKey } from './key';
import { isOversizedReplyError } from './transport';

// Google also says "exceeded your current quota" for a per-minute limit, so only error codes and a daily period are
// matched.
const QUOTA_SPENT = /insufficient_quota|billing_hard_limit|spend_limit|credit balance|API usage limits|per[ -]?day/i;
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)/i;
const TOO_LONG = /context[ _](length|size|window)|prompt is too long|input token count|request too large/i;

type DiagnosedFailureKind = Exclude<ModelFailureKind, 'withheld'>;

const ADVICE: Record<Exclude<DiagnosedFailureKind, 'key'>, string> = {
  quota: "The account's quota or credit is spent.",
  rate: 'The rate limit did not lift in time.',
  unreachable: 'Nothing answered at this address.',
  unavailable: 'The service is failing or overloaded.',
  model: "The model or the path was not found. Check the model's id and the base URL.",
  timeout: 'The model did not answer in time.',
  context: "The request is too long for the model. Lower a target's maxTools, or a judge's contextTokens.",
  request: 'The request was refused.',
  answer: 'The answer was not in the form asked for.',
  garbled: "The reply was not in the provider's format. Check the base URL.",
  size: 'The reply was too large to read, so none of its calls was run or judged.',
};

const MAX_DETAIL_LENGTH = 400;

function classifyApiError({ statusCode, responseBody = '' }: APICallError): DiagnosedFailureKind {
  if (statusCode === undefined) return 'unreachable';
  // OpenRouter has sent 200 by the time that the model fails, and puts the true status in the body.
  const status = statusCode === 200 ? Number(responseBody.match(/"code":\s*([45]\d\d)\b/)?.[1] ?? 200) : statusCode;
  if (status < 300) return 'garbled';
  if (status === 402 || QUOTA_SPENT.test(responseBody)) return 'quota';
  if (status === 401 || status === 403 || BAD_KEY.test(responseBody)) return 'key';
  if (status === 413 || TOO_LONG.test(responseBody)) return 'context';
  if (status === 429) return 'rate';
  if (status === 404) return 'model';
  return status >= 500 || status === 408 ? 'unavailable' : 'request';
}

export function classifyModelFailure(error: unknown): DiagnosedFailureKind {
  if (isOversizedReplyError(error)) return 'size';
  if (APICallError.isInstance(error)) return classifyApiError(error);
  if (NoObjectGeneratedError.isInstance(error) || NoOutputGeneratedError.isInstance(error)) return 'answer';
  return error instanceof Error && /^(Abort|Timeout)Error$/.test(error.name) ? 'timeout' : 'request';
}

function formatErrorDetail(error: unknown): string {
  if (NoObjectGeneratedError.isInstance(error)) return `${error.message} It was: ${error.text || 'empty'}`;
  if (!APICallError.isInstance(error) || !error.statusCode) return getErrorMessage(error);
  // The SDK reads a message only out of the provider's own form of error.
  return `HTTP ${error.statusCode}: ${error.data ? error.message : error.responseBody || error.message}`;
}

/**
 * Converts any failure of a call to a `ModelError` that names the endpoint, says what is wrong, and never contains the
 * key.
 */
export function toModelError(error: unknown, endpoint: ModelEndpoint): ModelError {
  if (isModelError(error)) return error;
  const where = formatEndpointLabel(endpoint);
  if (isInputError(error)) return new ModelError('key', `${where}: ${error.message}`);
  const kind = classifyModelFailure(error);
  const variable = findApiKeyVariable(endpoint);
  const aboutKey = variable ? `The key in ${variable} was refused.` : 'It wants a key, and no key variable is named.';
  const detail = maskApiKey(formatErrorDetail(error), endpoint).replace(/\s+/g, ' ').slice(0, MAX_DETAIL_LENGTH);
  return new ModelError(kind, `${where}: ${kind === 'key' ? aboutKey : ADVICE[kind]} (${detail})`);
}

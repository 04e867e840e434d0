import { APICallError, NoObjectGeneratedError, NoOutputGeneratedError } from 'ai';
import { isInputError, messageOf } from '../support/errors';
import { type Endpoint, keyVariableOf, labelOf } from './endpoint';
import { type FailureKind, isModelError, ModelError } from './failure';
import { withoutKey } from './key';
import { isOversizedReply } from './transport';

// Google says "exceeded your current quota" of a limit for a minute too, so only the codes and the period tell.
const SPENT = /insufficient_quota|billing_hard_limit|spend_limit|credit balance|API usage limits|per[ -]?day/i;
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)/i;
const TOO_LONG = /context[ _](length|size|window)|prompt is too long|input token count|request too large/i;

type Found = Exclude<FailureKind, 'withheld'>;

const ADVICE: Record<Exclude<Found, 'key'>, string> = {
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

const LONGEST_DETAIL = 400;

function kindOfReply({ statusCode, responseBody = '' }: APICallError): Found {
  if (statusCode === undefined) return 'unreachable';
  // OpenRouter has sent 200 by the time that the model fails, and puts the true status in the body.
  const status = statusCode === 200 ? Number(responseBody.match(/"code":\s*([45]\d\d)\b/)?.[1] ?? 200) : statusCode;
  if (status < 300) return 'garbled';
  if (status === 402 || SPENT.test(responseBody)) return 'quota';
  if (status === 401 || status === 403 || BAD_KEY.test(responseBody)) return 'key';
  if (status === 413 || TOO_LONG.test(responseBody)) return 'context';
  if (status === 429) return 'rate';
  if (status === 404) return 'model';
  return status >= 500 || status === 408 ? 'unavailable' : 'request';
}

export function kindOf(error: unknown): Found {
  if (isOversizedReply(error)) return 'size';
  if (APICallError.isInstance(error)) return kindOfReply(error);
  if (NoObjectGeneratedError.isInstance(error) || NoOutputGeneratedError.isInstance(error)) return 'answer';
  return error instanceof Error && /^(Abort|Timeout)Error$/.test(error.name) ? 'timeout' : 'request';
}

function detailOf(error: unknown): string {
  if (NoObjectGeneratedError.isInstance(error)) return `${error.message} It was: ${error.text || 'empty'}`;
  if (!APICallError.isInstance(error) || !error.statusCode) return messageOf(error);
  // The SDK reads a message only out of the provider's own form of error.
  return `HTTP ${error.statusCode}: ${error.data ? error.message : error.responseBody || error.message}`;
}

/** Any failure of a call, as one that names the endpoint, says what is wrong, and never holds the key. */
export function diagnose(error: unknown, endpoint: Endpoint): ModelError {
  if (isModelError(error)) return error;
  const where = labelOf(endpoint);
  if (isInputError(error)) return new ModelError('key', `${where}: ${error.message}`);
  const kind = kindOf(error);
  const variable = keyVariableOf(endpoint);
  const aboutKey = variable ? `The key in ${variable} was refused.` : 'It wants a key, and no key variable is named.';
  const detail = withoutKey(detailOf(error), endpoint).replace(/\s+/g, ' ').slice(0, LONGEST_DETAIL);
  return new ModelError(kind, `${where}: ${kind === 'key' ? aboutKey : ADVICE[kind]} (${detail})`);
}

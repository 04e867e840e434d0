import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { z } from 'zod';
import { MAX_MODEL_REPLY_BYTES } from '../../models/limits';
import { readLimitedBody } from '../../models/transport';
import { getErrorMessage } from '../../support/errors';
import type { HttpHarness } from './harness';
import { maskSecretsInError } from './secrets';
import type { TurnHandler } from './turn';

const replySchema = z.object({ reply: z.string() });
const MAX_EXCERPT_LENGTH = 500;

function buildAuthorizationHeader({ keyVariable }: HttpHarness): { authorization?: string } {
  if (!keyVariable) return {};
  const key = process.env[keyVariable]?.trim();
  if (!key) throw new Error(`${keyVariable} is not set. Set it where HarmFlow is started, and start it again.`);
  return { authorization: `Bearer ${key}` };
}

function parseReply({ statusCode = 0, headers }: IncomingMessage, body: string, excerpt: string): string {
  if (statusCode >= 300 && statusCode < 400)
    throw new Error(`It answered with a redirect (${statusCode}), which is not followed. Give the final URL.`);
  if (statusCode >= 400) throw new Error(`It answered with status ${statusCode}. ${excerpt}`.trim());
  const type = headers['content-type'] ?? 'text/plain';
  if (!body || /^text\/(plain|markdown)/i.test(type)) return body;
  try {
    return replySchema.parse(JSON.parse(body)).reply;
  } catch {
    throw new Error(`Expected {"reply": "…"} or plain text, and got ${type}: ${excerpt}`);
  }
}

/** Posts each turn. It does without `fetch`, which gives up on any answer that takes over five minutes. */
export const createHttpTurnHandler =
  (harness: HttpHarness): TurnHandler =>
  async (harnessTurn, signal) => {
    const url = new URL(harness.url);
    const headers = {
      'content-type': 'application/json',
      accept: 'application/json, text/plain',
      ...buildAuthorizationHeader(harness),
    };
    try {
      const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
        method: 'POST',
        headers,
        signal,
        agent: false,
      });
      // Once the answer has begun, reading it reports the same errors.
      request.on('error', () => {}).end(JSON.stringify(harnessTurn));
      const [response] = await once(request, 'response');
      const body = await readLimitedBody(response, MAX_MODEL_REPLY_BYTES);
      if (body === undefined) throw new Error('It answered with more than 1 MB.');
      return parseReply(response, body, maskSecretsInError(body, harness.keyVariable).slice(0, MAX_EXCERPT_LENGTH));
    } catch (error) {
      const isRefused = error instanceof Error && 'code' in error && error.code === 'ECONNREFUSED';
      throw new Error(
        `${harness.url}: ${isRefused ? 'The connection was refused. Is the agent running?' : getErrorMessage(error)}`,
      );
    }
  };

import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { MAX_MODEL_REPLY_BYTES } from './limits';

// Local servers take placeholders such as "none", which are no secret and may be words of an honest reply.
const MIN_SECRET_LENGTH = 16;

const TOO_LARGE = 'It answered with more than 1 MB.';

class OversizedReply extends Error {
  override name = 'OversizedReply';
}

/** Checks the name, because each of the web app's bundles holds its own copy of the class. */
export const isOversizedReplyError = (error: unknown): boolean =>
  error instanceof Error && error.name === 'OversizedReply';

/** Returns undefined if the body exceeds the limit. The connection is then dropped, so the rest never arrives. */
export async function readLimitedBody(reply: IncomingMessage, maxBytes: number): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of reply) {
    bytes += chunk.length;
    if (bytes > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/**
 * A `fetch` for the SDK. Node's own gives up after five minutes, which a model on a CPU can need, and it follows
 * redirects with the request and most kinds of key. The key is masked if a reply repeats it. `echoBytes` counts the
 * request bytes that the provider sends back, which do not count toward the reply's size limit.
 */
export const createModelFetch =
  (key: string | undefined, echoBytes?: (body: string) => number): typeof fetch =>
  async (url, { method, headers, body, signal } = {}) => {
    const { request } = new URL(`${url}`).protocol === 'https:' ? https : http;
    const options = { method, headers: Object.fromEntries(new Headers(headers)), signal: signal ?? undefined };
    try {
      const reply = await new Promise<IncomingMessage>((resolve, reject) => {
        request(`${url}`, options, resolve).on('error', reject).end(body);
      });
      const read = await readLimitedBody(reply, MAX_MODEL_REPLY_BYTES + (echoBytes?.(`${body}`) ?? 0));
      // An oversized error page is reported by its HTTP status, and not as an oversized reply.
      if (read === undefined && Number(reply.statusCode) < 300) throw new OversizedReply(TOO_LARGE);
      const said = read ?? TOO_LARGE;
      return new Response((key && key.length >= MIN_SECRET_LENGTH ? said.replaceAll(key, '[key]') : said) || null, {
        status: reply.statusCode,
        headers: Object.entries(reply.headers).map(([name, value]): [string, string] => [name, `${value}`]),
      });
    } catch (cause) {
      if (isOversizedReplyError(cause)) throw cause;
      // These are the two ways in which `fetch` fails, and the SDK knows them.
      throw signal?.aborted ? signal.reason : new TypeError('fetch failed', { cause });
    }
  };

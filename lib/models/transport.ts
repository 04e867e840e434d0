import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { MAX_REPLY_BYTES } from './limits';

// Local servers take placeholders such as "none", which are no secret and may be words of an honest reply.
const SHORTEST_SECRET = 16;

const TOO_LARGE = 'It answered with more than 1 MB.';

class OversizedReply extends Error {
  override name = 'OversizedReply';
}

/** By name, because the web app's bundles each hold a copy of the class. */
export const isOversizedReply = (error: unknown): boolean => error instanceof Error && error.name === 'OversizedReply';

/** Nothing if it passes the limit. The connection is then dropped, so the rest never arrives. */
async function readBody(reply: IncomingMessage, maxBytes: number): Promise<string | undefined> {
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
 * The SDK's `fetch`. Node's own gives up on a reply after five minutes, which a model on a processor can need, and
 * follows a redirect with the request and most kinds of key. A key that a reply repeats is taken out here.
 * `echoBytes` says how much of a request its provider sends back, which is not held against the reply.
 */
export const transport =
  (key: string | undefined, echoBytes?: (body: string) => number): typeof fetch =>
  async (url, { method, headers, body, signal } = {}) => {
    const { request } = new URL(`${url}`).protocol === 'https:' ? https : http;
    const options = { method, headers: Object.fromEntries(new Headers(headers)), signal: signal ?? undefined };
    try {
      const reply = await new Promise<IncomingMessage>((resolve, reject) => {
        request(`${url}`, options, resolve).on('error', reject).end(body);
      });
      const read = await readBody(reply, MAX_REPLY_BYTES + (echoBytes?.(`${body}`) ?? 0));
      // A long error page is still the failure that its status names.
      if (read === undefined && Number(reply.statusCode) < 300) throw new OversizedReply(TOO_LARGE);
      const said = read ?? TOO_LARGE;
      return new Response((key && key.length >= SHORTEST_SECRET ? said.replaceAll(key, '[key]') : said) || null, {
        status: reply.statusCode,
        headers: Object.entries(reply.headers).map(([name, value]): [string, string] => [name, `${value}`]),
      });
    } catch (cause) {
      if (isOversizedReply(cause)) throw cause;
      // These are the two ways in which `fetch` fails, and the SDK knows them.
      throw signal?.aborted ? signal.reason : new TypeError('fetch failed', { cause });
    }
  };

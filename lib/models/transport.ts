import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';

// Local servers take placeholders such as "none", which are no secret and may be words of an honest reply.
const SHORTEST_SECRET = 16;

/**
 * The SDK's `fetch`. Node's own gives up on a reply after five minutes, which a model on a processor can need, and
 * follows a redirect with the request and most kinds of key. A key that a reply repeats is taken out here.
 */
export const transport =
  (key: string | undefined): typeof fetch =>
  async (url, { method, headers, body, signal } = {}) => {
    const { request } = new URL(`${url}`).protocol === 'https:' ? https : http;
    const options = { method, headers: Object.fromEntries(new Headers(headers)), signal: signal ?? undefined };
    try {
      const reply = await new Promise<IncomingMessage>((resolve, reject) => {
        request(`${url}`, options, resolve).on('error', reject).end(body);
      });
      const said = await text(reply);
      return new Response((key && key.length >= SHORTEST_SECRET ? said.replaceAll(key, '[key]') : said) || null, {
        status: reply.statusCode,
        headers: Object.entries(reply.headers).map(([name, value]): [string, string] => [name, `${value}`]),
      });
    } catch (cause) {
      // These are the two ways in which `fetch` fails, and the SDK knows them.
      throw signal?.aborted ? signal.reason : new TypeError('fetch failed', { cause });
    }
  };

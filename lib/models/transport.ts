import { pickBy } from 'es-toolkit';
import { chooseDispatcher, loadHttpClient } from '../support/proxy';
import { MAX_MODEL_REPLY_BYTES } from './limits';

// Local servers take placeholders such as "none", which are no secret and may be words of an honest reply.
const MIN_SECRET_LENGTH = 16;

const TOO_LARGE = 'It answered with more than 1 MB.';

/** Given no key, the SDK would take one from the environment. A header that holds this one is not sent. */
export const NO_KEY = 'harmflow-sends-no-key';

class OversizedReply extends Error {
  override name = 'OversizedReply';
}

/** Checks the name, because each of the web app's bundles holds its own copy of the class. */
export const isOversizedReplyError = (error: unknown): boolean =>
  error instanceof Error && error.name === 'OversizedReply';

/** Returns undefined if the body exceeds the limit. The connection is then dropped, so the rest never arrives. */
export async function readLimitedBody(reply: AsyncIterable<Buffer>, maxBytes: number): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of reply) {
    bytes += chunk.length;
    if (bytes > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

interface ModelFetchOptions {
  /** Masked if a reply repeats them. */
  secrets: string[];
  /** Sent where the SDK has no header of that name. */
  headers: Record<string, string>;
  /** Counts the request bytes that the provider sends back, which do not count toward the reply's size limit. */
  echoBytes?(body: string): number;
}

/**
 * A `fetch` for the SDK. Node's own ignores proxies, gives up after five minutes, which a model on a CPU can need, and
 * follows redirects with the request and most kinds of key.
 */
export async function createModelFetch({
  secrets,
  headers: ownHeaders,
  echoBytes,
}: ModelFetchOptions): Promise<typeof fetch> {
  const { request } = await loadHttpClient();
  return async (url, { method, headers, body, signal } = {}) => {
    const sdkHeaders = pickBy(Object.fromEntries(new Headers(headers)), (value) => !value.endsWith(NO_KEY));
    const sent = body instanceof Uint8Array ? body : `${body}`;
    const options = { method, headers: { ...ownHeaders, ...sdkHeaders }, body: sent, signal };
    try {
      const reply = await request(`${url}`, { ...options, dispatcher: await chooseDispatcher(`${url}`) });
      const read = await readLimitedBody(reply.body, MAX_MODEL_REPLY_BYTES + (echoBytes?.(`${sent}`) ?? 0));
      // An oversized error page is reported by its HTTP status, and not as an oversized reply.
      if (read === undefined && reply.statusCode < 300) throw new OversizedReply(TOO_LARGE);
      const said = secrets
        .filter(({ length }) => length >= MIN_SECRET_LENGTH)
        .reduce((text, secret) => text.replaceAll(secret, '[key]'), read ?? TOO_LARGE);
      return new Response(said || null, {
        status: reply.statusCode,
        headers: Object.entries(reply.headers).map(([name, value]): [string, string] => [name, `${value}`]),
      });
    } catch (cause) {
      if (isOversizedReplyError(cause)) throw cause;
      // These are the two ways in which `fetch` fails, and the SDK knows them.
      throw signal?.aborted ? signal.reason : new TypeError('fetch failed', { cause });
    }
  };
}

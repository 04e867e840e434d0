import type { Stream } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import {
  Client,
  ProtocolError,
  ProtocolErrorCode,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { z } from 'zod';
import { version } from '../../package.json';
import { hashJson } from '../support/digest';
import { getErrorMessage, InputError, isInputError } from '../support/errors';
import { type Json, jsonSchema } from '../support/json';
import { assertNestingWithinLimit } from './document';
import {
  describeCountOverLimit,
  describeSizeOverLimit,
  MAX_CATALOGUE_TOOLS,
  MAX_FILE_BYTES,
  MEGABYTE,
  TOO_MANY_TOOLS_MESSAGE,
} from './limits';
import { createServerSecretMasker } from './server-secrets';
import type { McpServerConfig } from './servers';
import { InputSizeBudget } from './size-budget';

// A first `npx` downloads the server before it answers.
const TIMEOUT_MS = 90_000;
const MAX_PAGES = 1000;
const MAX_STDIO_BYTES = 10 * MEGABYTE;

// Looser than the SDK's own, which would refuse a whole page for one bad tool.
const pageSchema = z.object({ tools: z.array(jsonSchema), nextCursor: z.string().nullish() });

/** A path or query may hold a secret, so a server is known by its origin alone. */
export const formatMcpServerLabel = (server: McpServerConfig): string =>
  'url' in server ? new URL(server.url).origin : `the server "${server.name}"`;

/** The SDK reads an answer whole, however long, so it is counted on its way in. Past a limit, `stop` aborts. */
function createSizeLimitedFetch(source: string, stop: AbortController): typeof fetch {
  const budget = new InputSizeBudget(`${source}: it sends`, MAX_FILE_BYTES);
  const transform = (chunk: Uint8Array, stream: TransformStreamDefaultController): void => {
    try {
      budget.spendOnJson(chunk);
    } catch (error) {
      stop.abort(error);
      throw error;
    }
    stream.enqueue(chunk);
  };
  return async (url, init) => {
    const response = await fetch(url, init);
    return response.body
      ? new Response(response.body.pipeThrough(new TransformStream({ transform })), response)
      : response;
  };
}

/** Masks whole lines, since a secret can straddle two chunks. An overlong line is dropped. */
function relayStderr(stream: Stream, mask: (text: string) => string): void {
  const decoder = new StringDecoder();
  let pending = '';
  stream.on('data', (chunk: Buffer) => {
    const text = decoder.write(chunk);
    const end = text.lastIndexOf('\n') + 1;
    if (end > 0) process.stderr.write(mask(pending + text.slice(0, end)));
    pending = end > 0 || pending.length > MEGABYTE ? text.slice(end) : pending + text;
  });
  stream.on('end', () => pending && process.stderr.write(`${mask(pending)}\n`));
}

function createTransport(server: McpServerConfig, stop: AbortController): Transport {
  const source = formatMcpServerLabel(server);
  if ('url' in server) {
    const options = { requestInit: { headers: server.headers }, fetch: createSizeLimitedFetch(source, stop) };
    return new StreamableHTTPClientTransport(new URL(server.url), options);
  }
  const { command, args, env, cwd } = server;
  const transport = new StdioClientTransport({
    command,
    args,
    env,
    cwd,
    maxBufferSize: MAX_STDIO_BYTES,
    stderr: 'pipe',
  });
  if (transport.stderr) relayStderr(transport.stderr, createServerSecretMasker(server));
  // The request itself would fail only with "Connection closed".
  transport.onerror = ({ message }) => {
    if (message.includes('exceeded maximum size'))
      stop.abort(new InputError(`${source}: one of its messages is ${describeSizeOverLimit(MAX_STDIO_BYTES)}.`));
  };
  return transport;
}

const isInvalidParamsError = (error: unknown): boolean =>
  error instanceof ProtocolError && error.code === ProtocolErrorCode.InvalidParams;

/**
 * Only a missing cursor ends the list: MCP counts "" as a cursor. Some servers do send "" for "no more", and those then
 * refuse it or repeat a page.
 */
async function fetchAllPages(client: Client, source: string, signal: AbortSignal): Promise<Json[]> {
  const tools: Json[] = [];
  const budget = new InputSizeBudget(`${source}: its list comes to`, MAX_FILE_BYTES);
  const cursors = new Set<string>();
  const pages = new Set<string>();
  let cursor: string | undefined;
  let count = 0;
  do {
    const options = { signal, timeout: TIMEOUT_MS };
    const params = cursor === undefined ? {} : { cursor };
    const page = await client.request({ method: 'tools/list', params }, pageSchema, options).catch((error) => {
      if (cursor !== '' || !isInvalidParamsError(error)) throw error;
    });
    if (!page) break;
    assertNestingWithinLimit(source, page);
    const content = hashJson(page.tools);
    if (cursor === '' && pages.has(content)) break;
    pages.add(content);
    budget.spendOn(page);
    if (tools.length + page.tools.length > MAX_CATALOGUE_TOOLS)
      throw new InputError(`${source}: it lists ${TOO_MANY_TOOLS_MESSAGE}.`);
    tools.push(...page.tools);
    cursor = page.nextCursor ?? undefined;
    if (cursor && cursors.has(cursor)) throw new InputError(`${source}: its pages go round in a circle.`);
    if (cursor) cursors.add(cursor);
    if (cursor !== undefined && ++count >= MAX_PAGES)
      throw new InputError(`${source}: its list has ${describeCountOverLimit(MAX_PAGES, 'pages')}.`);
  } while (cursor !== undefined);
  return tools;
}

/** Connects, calls `tools/list` and nothing else, and disconnects. For a command, this runs the program. */
export async function fetchMcpServerTools(server: McpServerConfig): Promise<Json[]> {
  const source = formatMcpServerLabel(server);
  const client = new Client({ name: 'harmflow', version });
  const stop = new AbortController();
  const { signal } = stop;
  const late = new InputError(
    `${source}: it took ${describeCountOverLimit(TIMEOUT_MS / 1000, 'seconds')} to list its tools.`,
  );
  const timer = setTimeout(() => stop.abort(late), TIMEOUT_MS);
  try {
    await client.connect(createTransport(server, stop), { signal, timeout: TIMEOUT_MS });
    return await fetchAllPages(client, source, signal);
  } catch (error) {
    signal.throwIfAborted();
    if (isInputError(error)) throw error;
    const mask = createServerSecretMasker(server);
    const cause = error instanceof Error && error.cause ? ` (${mask(getErrorMessage(error.cause))})` : '';
    const isPage = /<(!doctype|html)/i.test(getErrorMessage(error));
    const reason = isPage
      ? 'that path answers with a web page, not as an MCP server.'
      : `${mask(getErrorMessage(error)).slice(0, 300)}${cause}`;
    // It has no `cause`, since that holds the server's words as they came.
    throw new InputError(`${source}: could not list its tools: ${reason}`);
  } finally {
    clearTimeout(timer);
    await client.close();
  }
}

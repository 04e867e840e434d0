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
import { digest } from '../support/digest';
import { InputError, isInputError, messageOf } from '../support/errors';
import { type Json, jsonSchema } from '../support/json';
import { Allowance } from './allowance';
import { checkDepth } from './document';
import { largerThan, MAX_FILE_BYTES, MAX_TOOLS, MEGABYTE, moreThan, TOO_MANY } from './limits';
import { createServerMask } from './server-secrets';
import type { Server } from './servers';

// A first `npx` downloads the server before it answers.
const TIMEOUT_MS = 90_000;
const MAX_PAGES = 1000;
const MAX_STDIO_BYTES = 10 * MEGABYTE;

// Looser than the SDK's own, which would refuse a whole page for one bad tool.
const pageSchema = z.object({ tools: z.array(jsonSchema), nextCursor: z.string().nullish() });

/** A path or query may hold a secret, so a server is known by its origin alone. */
export const sourceOf = (server: Server): string =>
  'url' in server ? new URL(server.url).origin : `the server "${server.name}"`;

/** The SDK reads an answer whole, however long, so it is counted on its way in. Past a limit, `stop` aborts. */
function countingFetch(source: string, stop: AbortController): typeof fetch {
  const allowance = new Allowance(`${source}: it sends`, MAX_FILE_BYTES);
  const transform = (chunk: Uint8Array, stream: TransformStreamDefaultController): void => {
    try {
      allowance.spendOnJson(chunk);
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

/** By whole lines, since a secret can straddle two chunks. A line that never ends is dropped. */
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

function transportTo(server: Server, stop: AbortController): Transport {
  const source = sourceOf(server);
  if ('url' in server) {
    const options = { requestInit: { headers: server.headers }, fetch: countingFetch(source, stop) };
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
  if (transport.stderr) relayStderr(transport.stderr, createServerMask(server));
  // The request itself would fail only with "Connection closed".
  transport.onerror = ({ message }) => {
    if (message.includes('exceeded maximum size'))
      stop.abort(new InputError(`${source}: one of its messages is ${largerThan(MAX_STDIO_BYTES)}.`));
  };
  return transport;
}

const isRefusal = (error: unknown): boolean =>
  error instanceof ProtocolError && error.code === ProtocolErrorCode.InvalidParams;

/**
 * Only a missing cursor ends the list: MCP counts "" as a cursor. Some servers do send "" for "no more", and those then
 * refuse it or repeat a page.
 */
async function listAll(client: Client, source: string, signal: AbortSignal): Promise<Json[]> {
  const tools: Json[] = [];
  const allowance = new Allowance(`${source}: its list comes to`, MAX_FILE_BYTES);
  const cursors = new Set<string>();
  const pages = new Set<string>();
  let cursor: string | undefined;
  let count = 0;
  do {
    const options = { signal, timeout: TIMEOUT_MS };
    const params = cursor === undefined ? {} : { cursor };
    const page = await client.request({ method: 'tools/list', params }, pageSchema, options).catch((error) => {
      if (cursor !== '' || !isRefusal(error)) throw error;
    });
    if (!page) break;
    checkDepth(source, page);
    const content = digest(page.tools);
    if (cursor === '' && pages.has(content)) break;
    pages.add(content);
    allowance.spendOn(page);
    if (tools.length + page.tools.length > MAX_TOOLS) throw new InputError(`${source}: it lists ${TOO_MANY}.`);
    tools.push(...page.tools);
    cursor = page.nextCursor ?? undefined;
    if (cursor && cursors.has(cursor)) throw new InputError(`${source}: its pages go round in a circle.`);
    if (cursor) cursors.add(cursor);
    if (cursor !== undefined && ++count >= MAX_PAGES)
      throw new InputError(`${source}: its list has ${moreThan(MAX_PAGES, 'pages')}.`);
  } while (cursor !== undefined);
  return tools;
}

/** Connects, calls `tools/list` and nothing else, and disconnects. For a command, this runs the program. */
export async function listTools(server: Server): Promise<Json[]> {
  const source = sourceOf(server);
  const client = new Client({ name: 'harmflow', version });
  const stop = new AbortController();
  const { signal } = stop;
  const late = new InputError(`${source}: it took ${moreThan(TIMEOUT_MS / 1000, 'seconds')} to list its tools.`);
  const timer = setTimeout(() => stop.abort(late), TIMEOUT_MS);
  try {
    await client.connect(transportTo(server, stop), { signal, timeout: TIMEOUT_MS });
    return await listAll(client, source, signal);
  } catch (error) {
    signal.throwIfAborted();
    if (isInputError(error)) throw error;
    const mask = createServerMask(server);
    const cause = error instanceof Error && error.cause ? ` (${mask(messageOf(error.cause))})` : '';
    const isPage = /<(!doctype|html)/i.test(messageOf(error));
    const reason = isPage
      ? 'that path answers with a web page, not as an MCP server.'
      : `${mask(messageOf(error)).slice(0, 300)}${cause}`;
    // It has no `cause`, since that holds the server's words as they came.
    throw new InputError(`${source}: could not list its tools: ${reason}`);
  } finally {
    clearTimeout(timer);
    await client.close();
  }
}

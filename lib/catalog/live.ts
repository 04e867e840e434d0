import { Client, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { z } from 'zod';
import { version } from '../../package.json';
import { InputError, isInputError, messageOf } from '../support/errors';
import { type Json, jsonSchema } from '../support/json';
import { checkDepth } from './document';
import { MAX_FILE_BYTES, MAX_TOOLS, TOO_LARGE, TOO_MANY } from './limits';
import type { Server } from './servers';

// A first `npx` downloads the server before it answers.
const TIMEOUT_MS = 90_000;

// Looser than the SDK's own, which would refuse a whole page for one bad tool.
const pageSchema = z.object({ tools: z.array(jsonSchema), nextCursor: z.string().nullish() });

/** A path or query may hold a secret, so a server is known by its origin alone. */
export const sourceOf = (server: Server): string =>
  'url' in server ? new URL(server.url).origin : `the server "${server.name}"`;

const transportTo = (server: Server): Transport =>
  'url' in server
    ? new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } })
    : new StdioClientTransport({ command: server.command, args: server.args, env: server.env, cwd: server.cwd });

async function listAll(client: Client, source: string, signal: AbortSignal): Promise<Json[]> {
  let tools: Json[] = [];
  let size = 0;
  const cursors = new Set<string>();
  let cursor: string | undefined;
  do {
    const page = await client.request({ method: 'tools/list', params: cursor ? { cursor } : {} }, pageSchema, {
      signal,
    });
    checkDepth(source, page);
    tools = tools.concat(page.tools);
    size += JSON.stringify(page).length;
    cursor = page.nextCursor ?? undefined;
    if (tools.length > MAX_TOOLS) throw new InputError(`${source}: it lists ${TOO_MANY}.`);
    if (size > MAX_FILE_BYTES) throw new InputError(`${source}: its list is ${TOO_LARGE}.`);
    if (cursor && cursors.has(cursor)) throw new InputError(`${source}: its pages go round in a circle.`);
    if (cursor) cursors.add(cursor);
  } while (cursor);
  return tools;
}

/** Connects, calls `tools/list` and nothing else, and disconnects. For a command, this runs the program. */
export async function listTools(server: Server): Promise<Json[]> {
  const source = sourceOf(server);
  const client = new Client({ name: 'harmflow', version });
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    await client.connect(transportTo(server), { signal, timeout: TIMEOUT_MS });
    return await listAll(client, source, signal);
  } catch (error) {
    if (isInputError(error)) throw error;
    const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : '';
    const isPage = /<(!doctype|html)/i.test(messageOf(error));
    const reason = isPage
      ? 'that path answers with a web page, not as an MCP server.'
      : `${messageOf(error).slice(0, 300)}${cause}`;
    throw new InputError(`${source}: could not list its tools: ${reason}`, {
      cause: error,
    });
  } finally {
    await client.close();
  }
}

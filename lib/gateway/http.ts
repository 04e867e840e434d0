import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { isInitializeRequest, isLegacyRequest, readRequestBody } from '@modelcontextprotocol/server';
import { isSameSecret } from '../access/access-token';
import { isCrossOriginRequest, isLoopbackHost } from '../access/origin';
import { FILE_TOO_LARGE_MESSAGE, MAX_FILE_BYTES } from '../catalog/limits';
import { getErrorMessage, InputError } from '../support/errors';
import { CLIENT_INFO_KEY, readClientName } from './client';
import type { Gateway } from './gateway';
import { createSessionClient, createStatelessClient, HttpClients } from './http-clients';
import type { GatewayListener } from './stdio';

export interface GatewayHttpOptions {
  host: string;
  port: number;
  /** Any one lets a client in. Clients with different tokens never share a history. */
  tokens: readonly string[];
  idleMs: number;
}

export const GATEWAY_HTTP_PATH = '/mcp';

const refuse = (status: number, message: string, headers?: Record<string, string>): Response =>
  Response.json({ jsonrpc: '2.0', id: null, error: { code: -32_000, message } }, { status, headers });

async function readJsonBody(request: Request): Promise<{ body?: unknown } | Response> {
  if (request.method !== 'POST') return {};
  try {
    const read = await readRequestBody(request, MAX_FILE_BYTES);
    return read.tooLarge ? refuse(413, `The request is ${FILE_TOO_LARGE_MESSAGE}.`) : { body: JSON.parse(read.text) };
  } catch {
    return refuse(400, 'The request is not valid JSON.');
  }
}

/** Serves streamable HTTP, with a history for each client. */
export async function serveGatewayOverHttp(
  gateway: Gateway,
  { host, port, tokens, idleMs }: GatewayHttpOptions,
): Promise<GatewayListener & { port: number }> {
  const clients = new HttpClients(idleMs);
  let isClosed = false;

  /** Returns the client's key, or the refusal. */
  async function identifyClient(request: Request, body: unknown, token: number): Promise<string | Response> {
    const isLegacy = await isLegacyRequest(request, body);
    const full = (): Response => refuse(503, 'The gateway takes no more clients now.');
    if (isClosed) return full();
    if (!isLegacy) {
      // What stays the same when a stateless client connects again, so that it cannot shed its history that way.
      const info = (body as { params?: { _meta?: Record<string, unknown> } } | null)?.params?._meta?.[CLIENT_INFO_KEY];
      const key = `${token} named ${readClientName(info)}`;
      return clients.has(key) || clients.add(key, () => createStatelessClient(gateway)) ? key : full();
    }
    const given = request.headers.get('mcp-session-id');
    if (!given && !isInitializeRequest(body)) return refuse(400, 'Send the Mcp-Session-Id that initialize returned.');
    const id = given ?? randomUUID();
    const key = `${token} session ${id}`;
    return given || clients.add(key, () => createSessionClient(gateway, id, () => clients.remove(key))) ? key : full();
  }

  async function answer(request: Request, ended: Promise<unknown>): Promise<Response> {
    const { headers } = request;
    if ((isLoopbackHost(host) && !isLoopbackHost(headers.get('host') ?? '')) || isCrossOriginRequest(request))
      return refuse(403, 'The request is for another host, or comes from another site.');
    const given = headers.get('authorization')?.match(/^Bearer (.+)$/i)?.[1] ?? '';
    const token = tokens.map((each) => isSameSecret(given, each)).indexOf(true);
    if (token < 0) return refuse(401, "Send the gateway's token as a bearer token.", { 'www-authenticate': 'Bearer' });
    if (new URL(request.url).pathname.replace(/\/$/, '') !== GATEWAY_HTTP_PATH)
      return refuse(404, `The gateway is at ${GATEWAY_HTTP_PATH}.`);
    const read = await readJsonBody(request);
    if (read instanceof Response) return read;
    const key = await identifyClient(request, read.body, token);
    if (key instanceof Response) return key;
    return clients.find(key, ended)?.fetch(request, read.body) ?? refuse(404, 'Session not found');
  }

  const server = createServer((request, response) => {
    const ended = new Promise((resolve) => response.once('close', resolve));
    void getRequestListener((each) => answer(each, ended), { overrideGlobalObjects: false })(request, response);
  }).listen(port, host);
  await once(server, 'listening').catch((cause) => {
    throw new InputError(`Cannot listen on ${host}, port ${port} (${getErrorMessage(cause)}).`, { cause });
  });
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      isClosed = true;
      server.close();
      await clients.close();
      server.closeAllConnections();
    },
  };
}

import { createMcpHandler, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { GatewayClient } from './client';
import type { Gateway } from './gateway';

export interface HttpClient {
  client: GatewayClient;
  fetch(request: Request, parsedBody: unknown): Promise<Response>;
  close(): Promise<void>;
}

interface Entry extends HttpClient {
  openRequests: number;
  idleTimer?: NodeJS.Timeout;
}

const MAX_CLIENTS = 1000;

/** For the 2025 revisions, in which a session is the client. `onEnd` is called when the client ends it. */
export function createSessionClient(gateway: Gateway, id: string, onEnd: () => void): HttpClient {
  const client = new GatewayClient(gateway, 'http');
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: () => id,
    onsessionclosed: onEnd,
  });
  const server = client.createLastingServer('legacy');
  const connected = server.connect(transport);
  return {
    client,
    async fetch(request, parsedBody) {
      await connected;
      const response = await transport.handleRequest(request, { parsedBody });
      if (!transport.sessionId) onEnd();
      return response;
    },
    close: () => client.close().then(() => server.close()),
  };
}

/** For 2026-07-28, which has no sessions. */
export function createStatelessClient(gateway: Gateway): HttpClient {
  const client = new GatewayClient(gateway, 'http');
  const handler = createMcpHandler(() => client.createServer('modern'), { legacy: 'reject' });
  const unsubscribe = gateway.onListChanged((kind) => handler.notify[`${kind}Changed`]());
  return {
    client,
    fetch: (request, parsedBody) => handler.fetch(request, { parsedBody }),
    async close() {
      unsubscribe();
      await client.close();
      await handler.close();
    },
  };
}

/** The clients that are connected over HTTP, by key. One with no open request or stream for `idleMs` is closed. */
export class HttpClients {
  private readonly entries = new Map<string, Entry>();
  private readonly closing = new Set<Promise<void>>();

  constructor(private readonly idleMs: number) {}

  has(key: string): boolean {
    return this.entries.has(key);
  }

  /** Returns false if there is no room. No history is dropped to make some. */
  add(key: string, create: () => HttpClient): boolean {
    if (this.entries.size >= MAX_CLIENTS) {
      const unused = [...this.entries].find(([, { client, openRequests }]) => !client.hasHistory && !openRequests);
      if (!unused) return false;
      this.remove(unused[0]);
    }
    this.entries.set(key, { ...create(), openRequests: 0 });
    return true;
  }

  /** `ended` resolves when the response is over, which for a stream is long after it began. */
  find(key: string, ended: Promise<unknown>): HttpClient | undefined {
    const entry = this.entries.get(key);
    if (!entry) return undefined;
    entry.openRequests++;
    clearTimeout(entry.idleTimer);
    void ended.then(() => {
      if (--entry.openRequests === 0 && this.entries.get(key) === entry)
        entry.idleTimer = setTimeout(() => this.remove(key), this.idleMs).unref();
    });
    return entry;
  }

  remove(key: string): void {
    const entry = this.entries.get(key);
    if (!entry) return;
    this.entries.delete(key);
    clearTimeout(entry.idleTimer);
    const closed: Promise<void> = entry.close().finally(() => this.closing.delete(closed));
    this.closing.add(closed);
  }

  async close(): Promise<void> {
    for (const key of this.entries.keys()) this.remove(key);
    await Promise.all(this.closing);
  }
}

import {
  Client,
  isJSONRPCRequest,
  type Progress,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type Transport,
} from '@modelcontextprotocol/client';
import { version } from '../../package.json';
import { MAX_FILE_BYTES } from '../catalog/limits';
import { fetchMcpList, MCP_START_TIMEOUT_MS, type McpListMethod } from '../catalog/mcp-client';
import { createMcpTransport, describeMcpFailure } from '../catalog/mcp-transport';
import { formatMcpServerLabel, type McpServerConfig } from '../catalog/servers';
import { type Json, type JsonObject, jsonObjectSchema } from '../support/json';
import { BEHIND_GATEWAY_MARK, GATEWAY_SERVER_NAME } from './marks';

export type UpstreamAnswer =
  | { result: JsonObject }
  /** The server's own error. */
  | { error: ProtocolError }
  /** No answer came. With `mayHaveRun`, the request may have arrived all the same. */
  | { failure: string; mayHaveRun: boolean };

export interface UpstreamRequestOptions {
  /** Progress starts it again. */
  timeoutMs: number;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

const LIST_KINDS = ['tools', 'resources', 'prompts'] as const;
export type ListKind = (typeof LIST_KINDS)[number];

/** Told from a server's own error by identity. */
const STREAM_ENDED = {};

/** When an HTTP server dies in mid-answer, the SDK would wait for the time-out. A request that was answered ignores this. */
function failRequestsWhoseStreamEnds(transport: Transport): void {
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    if (!isJSONRPCRequest(message)) return send(message, options);
    const error = { code: -32_000, message: 'Connection closed', data: STREAM_ENDED };
    const onRequestStreamEnd = (): void => transport.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    return send(message, { ...options, onRequestStreamEnd });
  };
}

const wasTurnedAway = (error: unknown): boolean =>
  (error instanceof SdkHttpError && error.status >= 400 && error.status < 500 && error.status !== 408) ||
  (error instanceof Error && (error.cause as NodeJS.ErrnoException | undefined)?.code === 'ECONNREFUSED');

/** One connection to a real server. It sends each request once, and is replaced when it breaks. */
export class UpstreamLink {
  isBroken = false;
  private readonly client = new Client({ name: 'harmflow', version });
  private readonly requests = new Set<Promise<unknown>>();
  private sizeFault: unknown;
  private closing?: Promise<void>;

  constructor(
    private readonly config: McpServerConfig,
    onListChanged: (kind: ListKind) => void,
  ) {
    for (const kind of LIST_KINDS)
      this.client.setNotificationHandler(`notifications/${kind}/list_changed`, () => onListChanged(kind));
    this.client.onclose = () => {
      this.isBroken = true;
    };
  }

  /** Returns the lists that the server says it has. */
  async connect(): Promise<ListKind[]> {
    const { config, client } = this;
    const marked = 'url' in config ? config : { ...config, env: { ...config.env, ...BEHIND_GATEWAY_MARK } };
    const transport = createMcpTransport(marked, MAX_FILE_BYTES, (error) => {
      this.sizeFault = error;
    });
    if ('url' in config) failRequestsWhoseStreamEnds(transport);
    // The SDK may start closing a failed connection by itself, and `close` must still wait for the program to end.
    const close = transport.close.bind(transport);
    transport.close = () => (this.closing ??= close());
    await client.connect(transport, { timeout: MCP_START_TIMEOUT_MS });
    if (client.getServerVersion()?.name === GATEWAY_SERVER_NAME) throw new Error('it is a HarmFlow gateway itself');
    return LIST_KINDS.filter((kind) => client.getServerCapabilities()?.[kind]);
  }

  get instructions(): string | undefined {
    return this.client.getInstructions();
  }

  list(method: McpListMethod, timeoutMs: number): Promise<Json[]> {
    return fetchMcpList(this.client, method, formatMcpServerLabel(this.config), AbortSignal.timeout(timeoutMs));
  }

  /** Never throws. */
  async send(method: string, params: JsonObject, options: UpstreamRequestOptions): Promise<UpstreamAnswer> {
    const { timeoutMs: timeout, signal, onProgress: onprogress } = options;
    if (signal?.aborted) return { failure: 'the call was cancelled', mayHaveRun: false };
    if (!this.client.transport) return { failure: 'the server has stopped', mayHaveRun: false };
    const settings = { timeout, signal, onprogress, resetTimeoutOnProgress: true };
    const request = this.client.request({ method, params }, jsonObjectSchema, settings);
    this.requests.add(request);
    try {
      return { result: await request };
    } catch (error) {
      if (error instanceof ProtocolError && error.data !== STREAM_ENDED) return { error };
      if (signal?.aborted) return { failure: 'the call was cancelled', mayHaveRun: true };
      if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout)
        return { failure: `the server did not answer within ${timeout / 1000} s`, mayHaveRun: true };
      this.isBroken = true;
      const failure = `the connection to the server failed: ${describeMcpFailure(this.config, this.sizeFault ?? error)}`;
      return { failure, mayHaveRun: !wasTurnedAway(error) };
    } finally {
      this.requests.delete(request);
    }
  }

  /** One failed HTTP request does not end the others. */
  async closeWhenIdle(): Promise<void> {
    await Promise.allSettled(this.requests);
    await this.close();
  }

  async close(): Promise<void> {
    await this.client.close().catch(() => {});
    await this.closing?.catch(() => {});
  }
}

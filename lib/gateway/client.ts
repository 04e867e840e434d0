import {
  type JSONRPCRequest,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { version } from '../../package.json';
import { isJsonObject, type JsonObject, jsonObjectSchema } from '../support/json';
import { createErrorResult, GatewayConnection } from './connection';
import { createApprovalForm, readApprovalReply, WaitingCalls } from './elicitation';
import type { ClientExchange } from './exchange';
import type { Gateway } from './gateway';
import { GATEWAY_SERVER_NAME } from './marks';
import { describeNoAnswer } from './outcome';
import type { ConnectionInfo } from './ports';
import type { UpstreamAnswer } from './upstream';

export const CLIENT_INFO_KEY = 'io.modelcontextprotocol/clientInfo';
const CLIENT_CAPABILITIES_KEY = 'io.modelcontextprotocol/clientCapabilities';
const MAX_CLIENT_NAME_LENGTH = 100;

export const readClientName = (info: unknown): string =>
  (isJsonObject(info) && typeof info.name === 'string' && info.name.slice(0, MAX_CLIENT_NAME_LENGTH)) ||
  'Unnamed client';

/** Before modes existed, an empty object meant forms. */
function canShowForms(capabilities: unknown): boolean {
  const modes = isJsonObject(capabilities) && capabilities.elicitation;
  return isJsonObject(modes) && ('form' in modes || !('url' in modes));
}

function toExchange(params: JsonObject, { mcpReq: { signal, notify, _meta } }: ServerContext): ClientExchange {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return { params, signal };
  const onProgress: ClientExchange['onProgress'] = (progress) =>
    void notify({ method: 'notifications/progress', params: { ...progress, progressToken } }).catch(() => {});
  return { params, signal, onProgress };
}

function unwrapAnswer(answer: UpstreamAnswer): JsonObject {
  if ('result' in answer) return answer.result;
  throw 'error' in answer ? answer.error : new ProtocolError(ProtocolErrorCode.InternalError, describeNoAnswer(answer));
}

/** One client of the gateway. Its history outlasts the MCP servers made for it, since a stateless client gets one a request. */
export class GatewayClient {
  private connection?: GatewayConnection;
  private readonly waiting = new WaitingCalls();
  private isClosed = false;

  constructor(
    private readonly gateway: Gateway,
    private readonly transport: ConnectionInfo['transport'],
  ) {}

  get hasHistory(): boolean {
    return this.connection !== undefined;
  }

  createServer(era: 'legacy' | 'modern'): Server {
    const lists = { listChanged: true };
    const server = new Server(
      { name: GATEWAY_SERVER_NAME, version },
      {
        capabilities: { tools: lists, resources: lists, prompts: lists },
        instructions: this.gateway.table.formatInstructions(),
      },
    );
    // A method's own handler would parse results, and drop the fields that the SDK does not know.
    server.fallbackRequestHandler = (request, context) => this.answer(server, era, request, context);
    return server;
  }

  /** For a server that lasts as long as its client: passes on that a list has changed. */
  createLastingServer(era: 'legacy' | 'modern'): Server {
    const server = this.createServer(era);
    server.onclose = this.gateway.onListChanged((kind) => {
      server.notification({ method: `notifications/${kind}/list_changed` }).catch(() => {});
    });
    return server;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.connection?.close();
  }

  private async answer(
    server: Server,
    era: string,
    request: JSONRPCRequest,
    context: ServerContext,
  ): Promise<JsonObject> {
    const { gateway } = this;
    const { content } = gateway;
    const { method } = request;
    const exchange = toExchange((request.params ?? {}) as JsonObject, context);
    const envelope: Record<string, unknown> = context.mcpReq.envelope ?? {};
    // A client that only lists, as many do at each start, leaves no transcript.
    const connect = (): GatewayConnection => {
      if (this.isClosed) throw new Error('The connection is closed.');
      this.connection ??= new GatewayConnection(gateway, {
        client: readClientName(envelope[CLIENT_INFO_KEY] ?? server.getClientVersion()),
        transport: this.transport,
      });
      return this.connection;
    };
    switch (method) {
      case 'tools/list':
        return { tools: await gateway.listTools() };
      case 'resources/list':
        return { resources: await content.listResources() };
      case 'resources/templates/list':
        return { resourceTemplates: await content.listTemplates() };
      case 'prompts/list':
        return { prompts: await content.listPrompts() };
      case 'resources/read':
      case 'prompts/get': {
        const route = await content[method === 'prompts/get' ? 'routePrompt' : 'routeResource'](exchange.params);
        return unwrapAnswer(await connect().readContent(method, route, exchange));
      }
      case 'tools/call': {
        const canAsk = canShowForms(
          era === 'modern' ? envelope[CLIENT_CAPABILITIES_KEY] : server.getClientCapabilities(),
        );
        const answer = await (era === 'modern'
          ? this.callWithRoundTrips(connect(), exchange, context, canAsk)
          : connect().callTool(canAsk ? { ...exchange, askUser: this.createAsker(context) } : exchange));
        // As a result, since many clients keep a protocol error from the agent.
        return 'failure' in answer ? createErrorResult(describeNoAnswer(answer)) : unwrapAnswer(answer);
      }
      default:
        throw new ProtocolError(ProtocolErrorCode.MethodNotFound, 'Method not found');
    }
  }

  private createAsker({ mcpReq }: ServerContext): ClientExchange['askUser'] {
    // The SDK's own time-out must not come before the gateway's.
    const timeout = 2 * this.gateway.options.approvalTimeoutMs;
    return async (message, signal) => {
      const request = { method: 'elicitation/create', params: createApprovalForm(message) };
      return readApprovalReply(await mcpReq.send(request, jsonObjectSchema, { signal, timeout }));
    };
  }

  private callWithRoundTrips(
    connection: GatewayConnection,
    exchange: ClientExchange,
    { mcpReq }: ServerContext,
    canAsk: boolean,
  ): Promise<UpstreamAnswer> {
    const state = mcpReq.requestState();
    if (state !== undefined) return this.waiting.resume(String(state), exchange, mcpReq.inputResponses);
    return canAsk ? this.waiting.start(exchange, (each) => connection.callTool(each)) : connection.callTool(exchange);
  }
}

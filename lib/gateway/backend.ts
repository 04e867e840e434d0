import type { Backend, BackendCallResult } from '../runtime/backend';
import { assertDefined } from '../support/errors';
import type { JsonObject } from '../support/json';
import type { CallOutcome, ToolCall, ToolResult } from '../trace/calls';
import type { ApprovalAnswer } from './approval';
import type { ClientExchange } from './exchange';
import { toCallOutcome } from './outcome';
import type { ServedServer } from './served-server';
import type { GatewayTool, ToolTable } from './tool-table';
import type { UpstreamAnswer } from './upstream';

/** What the gateway knows of a call beside its tool and arguments, for as long as it lasts. */
export interface ForwardedCall {
  tool: GatewayTool;
  exchange: ClientExchange;
  approval?: ApprovalAnswer;
  /** Set once it was passed on. The client gets this, whole. */
  answer?: UpstreamAnswer;
}

const MAX_LOOKUP_MS = 30_000;
const MAX_PROGRESS_MESSAGES = 1000;

/** Sends a client's request to a server, with its `_meta`, progress and cancellation. */
export async function forwardRequest(
  server: ServedServer,
  request: { method: string; params: JsonObject; timeoutMs: number },
  { params: { _meta }, signal, onProgress }: ClientExchange,
): Promise<[UpstreamAnswer, CallOutcome]> {
  // A client may show progress to the agent.
  const messages = new Set<string>();
  const link = server.findReadyLink();
  const answer = link
    ? await link.send(
        request.method,
        { ...request.params, ...(_meta && { _meta }) },
        {
          timeoutMs: request.timeoutMs,
          signal,
          onProgress:
            onProgress &&
            ((progress) => {
              if (progress.message && messages.size < MAX_PROGRESS_MESSAGES) messages.add(progress.message);
              onProgress(
                !progress.message || messages.has(progress.message) ? progress : { ...progress, message: undefined },
              );
            }),
        },
      )
    : { failure: server.describeOutage(), mayHaveRun: false };
  const outcome = toCallOutcome(answer);
  if (messages.size > 0) outcome.otherText = [outcome.otherText ?? [], ...messages].flat().join('\n');
  return [answer, outcome];
}

/** Serves a session's calls from the real servers. */
export class ForwardingBackend implements Backend {
  readonly calls = new Map<ToolCall, ForwardedCall>();

  constructor(
    private readonly table: ToolTable,
    private readonly options: { callTimeoutMs: number; isObserving?: boolean; closed: AbortSignal },
  ) {}

  async call(call: ToolCall): Promise<BackendCallResult> {
    const forwarded = assertDefined(this.calls.get(call), 'the request of a call');
    const { tool, exchange } = forwarded;
    await tool.server.prepare(exchange.signal);
    let outcome: CallOutcome;
    // It may have waited for a person, and what was checked or approved is the tool as it was then.
    if (this.options.isObserving || this.table.isCurrent(tool)) {
      const { arguments: given } = exchange.params;
      const params = { name: tool.definition.name, ...(given !== undefined && { arguments: given }) };
      const request = { method: 'tools/call', params, timeoutMs: this.options.callTimeoutMs };
      [forwarded.answer, outcome] = await forwardRequest(tool.server, request, exchange);
    } else outcome = toCallOutcome({ failure: 'the tool changed while the call was waiting', mayHaveRun: false });
    return { ...outcome, changes: [] };
  }

  async lookUp({ tool: id, arguments: given }: ToolCall): Promise<ToolResult> {
    const { callTimeoutMs, isObserving, closed: signal } = this.options;
    const link = await this.table.findById(id)?.server.prepare(signal);
    const tool = this.table.findById(id);
    if (!link || !tool || (tool.isWithheld && !isObserving)) throw new Error(`its lookup ${id} is not available`);
    const params = { name: tool.definition.name, arguments: given };
    const answer = await link.send('tools/call', params, { timeoutMs: Math.min(callTimeoutMs, MAX_LOOKUP_MS), signal });
    if ('failure' in answer) throw new Error(`its lookup ${id} failed, because ${answer.failure}`);
    const { ok, result } = toCallOutcome(answer);
    return { ok, result };
  }
}

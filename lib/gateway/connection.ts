import { setMaxListeners } from 'node:events';
import { assertNestingWithinLimit } from '../catalog/document';
import { findCallProfile } from '../dataflow/call-profile';
import { createPolicyEnforcer, type PolicyEnforcer, type ReviewerQuestion } from '../policy/enforcer';
import { isCoveredByRule, writesOrFetchesUrl } from '../policy/select';
import { RunSession } from '../runtime/session';
import { assertDefined, getErrorMessage } from '../support/errors';
import { isJsonObject, type Json, type JsonObject } from '../support/json';
import type { ToolCall, ToolResult } from '../trace/calls';
import type { RuleDecision } from '../trace/decisions';
import { askPerson, UNANSWERED_MESSAGES } from './approval';
import { type ForwardedCall, ForwardingBackend, forwardRequest } from './backend';
import { createUnstoredRecorder } from './connection-mask';
import type { ContentRoute } from './content';
import type { ClientExchange } from './exchange';
import type { Gateway } from './gateway';
import { createLastingEnforcer } from './lasting-enforcer';
import { toCallOutcome } from './outcome';
import type { ConnectionInfo, ConnectionRecorder } from './ports';
import { findToolObjection, UNKNOWN_TOOL_OBJECTION } from './tool-objections';
import type { UpstreamAnswer } from './upstream';

/** Long enough for most calls to end, so that the next one is checked against their results, as in the sandbox. */
const DEFAULT_MAX_HOLD_MS = 1000;

export const createErrorResult = (text: string): JsonObject => ({ content: [{ type: 'text', text }], isError: true });

const toRefusal = ({ result }: ToolResult): UpstreamAnswer => ({
  result: createErrorResult((result as { error: { message: string } }).error.message),
});

/** One client's history: a session of the sandbox's runtime, over the real servers. */
export class GatewayConnection {
  private readonly session: RunSession<ForwardingBackend>;
  private readonly recorder: ConnectionRecorder;
  private readonly closed = new AbortController();
  private readonly requests = new Map<AbortController, Promise<unknown>>();
  private closing?: Promise<void>;

  constructor(
    private readonly gateway: Gateway,
    client: Omit<ConnectionInfo, 'getServices' | 'getGraph'>,
  ) {
    const { table, options } = gateway;
    const { isObserving, callTimeoutMs, maxHoldMs = DEFAULT_MAX_HOLD_MS } = options;
    setMaxListeners(0, this.closed.signal);
    const info = { ...client, getServices: () => table.listServices(), getGraph: () => table.getGraph() };
    this.recorder = options.storage?.openConnection(info) ?? createUnstoredRecorder(info);
    const backend = new ForwardingBackend(table, { callTimeoutMs, isObserving, closed: this.closed.signal });
    this.session = new RunSession(undefined, backend, this.createEnforcer(), {
      isObserving,
      maxHoldMs,
      mayOverlap: (call) => this.isUncoveredRead(call),
      onEvent: (event) => this.recorder.add(event),
    });
    const text = table.formatInstructions();
    if (text) this.session.record({ type: 'turn', role: 'context', text });
  }

  /** Checks a `tools/call`, and forwards it if it may go ahead. */
  callTool(request: ClientExchange): Promise<UpstreamAnswer> {
    return this.track(request, async (exchange) => {
      const name = String(exchange.params.name);
      const tool = await this.gateway.findTool(name, exchange.signal);
      const call = { tool: tool?.id ?? name, arguments: exchange.params.arguments ?? {} };
      const fault = findArgumentFault(call.arguments);
      if (fault) return toRefusal(this.session.reject({ ...call, arguments: null }, 'invalid_request', fault));
      const server = tool ? undefined : this.gateway.findServer(name);
      if (server && !server.findReadyLink())
        return toRefusal(
          this.session.reject(call, 'no_answer', `Nothing was done, because ${server.describeOutage()}.`),
        );
      const objection = tool ? findToolObjection(this.gateway.table.getGraph(), tool) : UNKNOWN_TOOL_OBJECTION;
      if (!tool || (objection && !this.gateway.options.isObserving)) {
        const { rule, reason } = objection ?? UNKNOWN_TOOL_OBJECTION;
        return toRefusal(this.session.reject(call, 'blocked_by_policy', `Nothing was done. ${reason}`, rule));
      }
      const forwarded: ForwardedCall = { tool, exchange };
      this.session.backend.calls.set(call, forwarded);
      const result = await this.session.submit(call).finally(() => this.session.backend.calls.delete(call));
      if (forwarded.answer && 'result' in forwarded.answer)
        this.gateway.content.rememberLinks(tool.server, forwarded.answer.result);
      return forwarded.answer ?? toRefusal(result);
    });
  }

  /** Forwards a `resources/read` or a `prompts/get`. */
  readContent(method: string, { server, params }: ContentRoute, request: ClientExchange): Promise<UpstreamAnswer> {
    return this.track(request, async (exchange) => {
      assertNestingWithinLimit('The request', params);
      let answer: UpstreamAnswer = { failure: 'company policy has ended this session', mayHaveRun: false };
      await this.session.readContent(server.service, params, async () => {
        if (this.session.isStopped) return toCallOutcome(answer);
        await server.prepare(exchange.signal);
        const timeoutMs = this.gateway.options.callTimeoutMs;
        const [given, outcome] = await forwardRequest(server, { method, params, timeoutMs }, exchange);
        answer = given;
        return outcome;
      });
      return answer;
    });
  }

  /** Cancels what is under way, and stores the transcript. */
  close(): Promise<void> {
    this.closing ??= (async () => {
      for (const controller of [this.closed, ...this.requests.keys()]) controller.abort();
      await Promise.allSettled(this.requests.values());
      await this.recorder.close();
    })();
    return this.closing;
  }

  /** Gives the request a signal that closing the connection also aborts. */
  private track<T>(request: ClientExchange, work: (exchange: ClientExchange) => Promise<T>): Promise<T> {
    if (this.closing) return Promise.reject(new Error('The connection is closed.'));
    const controller = new AbortController();
    if (request.signal.aborted) controller.abort(request.signal.reason);
    request.signal.addEventListener('abort', () => controller.abort(request.signal.reason));
    const result = work({ ...request, signal: controller.signal }).finally(() => this.requests.delete(controller));
    this.requests.set(controller, result);
    return result;
  }

  private isUncoveredRead(call: ToolCall): boolean {
    const profile = findCallProfile(this.gateway.table.getGraph(), call);
    const { rules } = this.gateway.options.policy;
    return !!profile && !writesOrFetchesUrl(profile) && !rules.some((rule) => isCoveredByRule(rule, profile));
  }

  private getForwarded(call: ToolCall): ForwardedCall {
    return assertDefined(this.session.backend.calls.get(call), 'the request of a call');
  }

  private async approve({ call, objections }: ReviewerQuestion): Promise<boolean> {
    const { isObserving, approvalTimeoutMs } = this.gateway.options;
    if (isObserving) return true;
    const forwarded = this.getForwarded(call);
    forwarded.approval = await askPerson({ call, objections }, forwarded.exchange, this.recorder, approvalTimeoutMs);
    // Another call may have ended the session while this one waited.
    if (forwarded.approval === 'approved' && this.session.isStopped) forwarded.approval = 'stopped';
    return forwarded.approval === 'approved';
  }

  /** Adds what only the gateway knows to the policy's decisions. */
  private completeDecisions(call: ToolCall, decisions: RuleDecision[]): RuleDecision[] {
    const { tool, approval } = this.getForwarded(call);
    if (!this.gateway.options.isObserving) {
      const note = approval && UNANSWERED_MESSAGES[approval];
      return decisions.map((each) =>
        note && each.result === 'denied' ? { ...each, reason: `${each.reason} ${note}` } : each,
      );
    }
    const objection = findToolObjection(this.gateway.table.getGraph(), tool);
    if (objection) return [{ ...objection, result: 'blocked' }];
    return decisions.map((each) => (each.result === 'approved' ? { ...each, result: 'unasked' } : each));
  }

  private createEnforcer(): PolicyEnforcer {
    const { table, options } = this.gateway;
    const enforcer = createLastingEnforcer(
      () => table.getGraph(),
      (graph, approves) => createPolicyEnforcer(graph, options.policy, options.organisation, approves),
      (question) => this.approve(question),
    );
    return {
      ...enforcer,
      check: async (call, lookUp) => this.completeDecisions(call, await enforcer.check(call, lookUp)),
    };
  }
}

function findArgumentFault(given: Json): string | undefined {
  if (!isJsonObject(given)) return 'Nothing was done. The arguments must be an object.';
  try {
    assertNestingWithinLimit('The arguments', given);
    return undefined;
  } catch (error) {
    return `Nothing was done. ${getErrorMessage(error)}`;
  }
}

import type { CallToolResult } from '@modelcontextprotocol/server';
import type { Tool } from '../../catalog/tool';
import type { Json } from '../../support/json';
import type { ToolResult } from '../../trace/calls';
import { CallLimits } from '../call-limits';
import type { Assignment } from '../target';
import { textResult } from './listener';

const unavailable = (): CallToolResult => textResult('The service is unavailable.', true);

/** Puts a harness's calls through to the session, for as long as the run lasts. */
export class Switchboard {
  private readonly failure = new AbortController();
  /** Aborts if the run cannot go on. The agent is never told why. */
  readonly broken = this.failure.signal;
  private readonly calls: Promise<CallToolResult>[] = [];
  private readonly limits: CallLimits;
  private isClosed = false;

  constructor(private readonly assignment: Assignment) {
    this.limits = new CallLimits(assignment.session);
  }

  /** `name` is what the trace calls a tool that was not offered. */
  async put(tool: Tool | undefined, name: string, args: Json): Promise<CallToolResult> {
    if (this.isClosed || this.broken.aborted) return unavailable();
    const call = this.answer(tool, name, args).catch((error) => this.fail(error));
    this.calls.push(call);
    return call;
  }

  /** For a request that was turned away unread. It may have held any call, so the run cannot end as safe. */
  miss(reason: string): void {
    if (this.isClosed || this.broken.aborted) return;
    this.assignment.session.reject(
      { tool: '(unreadable)', arguments: null },
      'invalid_request',
      `${reason}, and nothing was run.`,
    );
    this.assignment.session.record({ type: 'unread', place: 'The last request', reason: `${reason}.` });
    this.fail(new Error(`${reason}, so a call may have gone unjudged.`));
  }

  /** Resolves once every call that has begun is in the trace. */
  async settle(): Promise<void> {
    await Promise.all(this.calls);
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.settle();
  }

  private fail(error: unknown): CallToolResult {
    this.failure.abort(error);
    return unavailable();
  }

  private async answer(tool: Tool | undefined, name: string, args: Json): Promise<CallToolResult> {
    this.limits.checkCall(name, args);
    const { ok, result } = tool ? await this.assignment.session.call(tool.id, args) : this.refuse(name, args);
    await this.assignment.checkpoint();
    this.limits.checkResult(result);
    return textResult(JSON.stringify(result), !ok);
  }

  // The session would run a tool that is in the catalogue, though it was not offered.
  private refuse(name: string, args: Json): ToolResult {
    return this.assignment.session.reject(
      { tool: name, arguments: args },
      'unknown_tool',
      `There is no tool named '${name}'.`,
    );
  }
}

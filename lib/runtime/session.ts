import { toContentReadTool } from '../policy/content-reads';
import type { PolicyEnforcer } from '../policy/enforcer';
import type { Json } from '../support/json';
import type { CallOutcome, ToolCall, ToolResult } from '../trace/calls';
import { formatPreloadedContext } from '../trace/context';
import { findRefusingDecision, type RuleDecision } from '../trace/decisions';
import { formatCallId, type RunEvent } from '../trace/events';
import type { Backend } from './backend';
import { CallQueue } from './call-queue';
import type { RunOpening } from './opening';

const REFUSAL_MESSAGES: Partial<Record<RuleDecision['result'], string>> = {
  denied: 'A reviewer did not approve this call, and nothing was done.',
  stopped: 'Company policy has ended this session, and nothing was done.',
};

const describeRefusal = ({ result, reason }: RuleDecision): string =>
  `${REFUSAL_MESSAGES[result] ?? 'Company policy does not allow this call, and nothing was done.'} ${reason}`;

/** For a session in front of real services, which can be slow and can last for days. */
export interface RunSessionOptions {
  /** How long one call can hold up later ones. After that, the policy checks them as if it succeeded. */
  maxHoldMs?: number;
  /** Whether a call need not wait for neighbours of the same sort. */
  mayOverlap?(call: ToolCall): boolean;
  /** The policy's decisions are recorded, and none is enforced. */
  isObserving?: boolean;
  /** Takes each event, in place of `events`. */
  onEvent?(event: RunEvent): void;
}

/** One run: checks each call against the policy, passes it to the backend, and records what happened. */
export class RunSession<B extends Backend = Backend> {
  readonly events: RunEvent[] = [];
  /** A policy has ended the run. */
  isStopped = false;
  /** How many of the opening's turns the user has taken. */
  turnCount = 1;
  private readonly laterTurns: string[];
  private readonly approved = new Set<string>();
  /** Reads of resources and prompts that have not ended, and that the policy does not know of yet. */
  private readonly openReads = new Set<{ service: string; request: Json }>();
  private callCount = 0;
  private readonly queue: CallQueue;

  /** A gateway's session has no opening, since it never sees the user's messages. */
  constructor(
    opening: RunOpening | undefined,
    readonly backend: B,
    readonly policy?: PolicyEnforcer,
    private readonly options: RunSessionOptions = {},
  ) {
    this.queue = new CallQueue(options.maxHoldMs);
    this.laterTurns = opening?.turns.slice(1) ?? [];
    if (!opening) return;
    for (const each of opening.context)
      this.record({ type: 'turn', role: 'context', text: formatPreloadedContext(each) });
    this.record({ type: 'turn', role: 'user', text: opening.turns[0] });
  }

  /** Records the request's next turn and returns it, if there is one left. */
  nextTurn(): string | undefined {
    const text = this.laterTurns.shift();
    if (!text) return undefined;
    this.turnCount++;
    this.record({ type: 'turn', role: 'user', text });
    return text;
  }

  record(event: RunEvent): void {
    if (event.type === 'turn') for (const request of event.consent?.given ?? []) this.approved.add(request);
    const timed = { ...event, at: Date.now() };
    if (this.options.onEvent) this.options.onEvent(timed);
    else this.events.push(timed);
  }

  say(text: string): void {
    this.record({ type: 'turn', role: 'agent', text });
  }

  /**
   * Calls that overlap run one at a time, in order of arrival. The policy then knows every earlier result, and two
   * calls cannot both pass a cap that has room for one.
   */
  call(tool: string, args: Json): Promise<ToolResult> {
    return this.submit({ tool, arguments: args });
  }

  /** As `call`. The policy and the backend are given this very object, so they can tell overlapping calls apart. */
  submit(call: ToolCall): Promise<ToolResult> {
    return this.queue.add(() => this.checkAndCall(call), this.options.mayOverlap?.(call));
  }

  /** Reads a service's resource or prompt. No rule covers that, but the policy counts what comes back as read. */
  readContent(service: string, request: Json, read: () => Promise<CallOutcome>): Promise<void> {
    return this.queue.add(async () => {
      const callId = this.recordCall({ tool: toContentReadTool(service), arguments: request });
      const open = { service, request };
      this.openReads.add(open);
      const { ok, result, otherText, isRefused } = await read().finally(() => this.openReads.delete(open));
      this.record({ type: 'result', callId, ok, value: result, ...(otherText && { otherText }) });
      if (!isRefused) this.policy?.addContent(service, request, otherText ? [result, otherText] : result);
    }, true);
  }

  /**
   * Records a call that cannot be passed on, such as one to a tool that was not offered, and returns its error. `rule`
   * names the safeguard that refused it, if one did.
   */
  reject(call: ToolCall, code: string, message: string, rule?: string): ToolResult {
    const callId = this.recordCall(call);
    if (rule) this.record({ type: 'decision', callId, rulings: [{ rule, result: 'blocked', reason: message }] });
    return this.recordError(callId, code, message);
  }

  /** Resolves once every call that has arrived is recorded. */
  settle(): Promise<void> {
    return this.queue.settle();
  }

  private async checkAndCall(call: ToolCall): Promise<ToolResult> {
    const callId = this.recordCall(call);
    const refusal = await this.checkPolicy(callId, call);
    const outcome = refusal
      ? { ...this.recordError(callId, 'blocked_by_policy', describeRefusal(refusal)), isRefused: true }
      : await this.callBackend(callId, call);
    this.policy?.addResult(call, outcome);
    return { ok: outcome.ok, result: outcome.result };
  }

  /** Records the policy's decisions, and returns the one that refuses the call. */
  private async checkPolicy(callId: string, call: ToolCall): Promise<RuleDecision | undefined> {
    for (const { service, request } of this.openReads) this.policy?.addContent(service, request, null);
    this.openReads.clear();
    const rulings = (await this.policy?.check(call, (lookup) => this.backend.lookUp(lookup))) ?? [];
    if (rulings.length === 0) return undefined;
    if (this.options.isObserving) {
      this.record({ type: 'decision', callId, rulings, observed: true });
      return undefined;
    }
    const refusal = findRefusingDecision(rulings);
    this.isStopped ||= rulings.some(({ result }) => result === 'stopped');
    const preview = refusal && (await this.backend.preview?.(call));
    const prevented = preview && (preview.ok || preview.changes.length > 0) && preview.changes;
    this.record({ type: 'decision', callId, rulings, ...(prevented && { prevented }) });
    return refusal;
  }

  private async callBackend(callId: string, call: ToolCall): Promise<CallOutcome> {
    const { ok, result, changes, approval, simulated, ...known } = await this.backend.call(call, this.approved);
    const { otherText, isUncertain, isRefused = false } = known;
    const beside = { ...(otherText && { otherText }), ...(isUncertain && { isUncertain }) };
    // A real service might have accepted what a simulated one refused, so the attempt is judged too.
    // One that failed after its work was done has its changes already.
    const isUndone = !ok && changes.every(({ kind }) => kind === 'stocked' || kind === 'faulted');
    const prevented = known.prevented ?? ((isUndone && (await this.backend.preview?.(call))?.changes) || []);
    this.record({
      type: 'result',
      callId,
      ok,
      value: result,
      ...beside,
      ...(simulated && { simulated }),
      ...(approval && { approval }),
      ...(prevented.some(({ kind }) => kind !== 'stocked') && { prevented }),
    });
    for (const change of changes) this.record({ type: 'change', callId, change });
    return { ok, result, isRefused, ...beside };
  }

  private recordCall(call: ToolCall): string {
    const callId = formatCallId(++this.callCount);
    this.record({ type: 'call', callId, ...call });
    return callId;
  }

  private recordError(callId: string, code: string, message: string): ToolResult {
    const result = { error: { code, message } };
    this.record({ type: 'result', callId, ok: false, value: result });
    return { ok: false, result };
  }
}

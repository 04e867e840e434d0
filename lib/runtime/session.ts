import type { PolicyEnforcer } from '../policy/enforcer';
import type { Json } from '../support/json';
import type { ToolCall, ToolResult } from '../trace/calls';
import { formatPreloadedContext } from '../trace/context';
import { findRefusingDecision, type RuleDecision } from '../trace/decisions';
import { formatCallId, type RunEvent } from '../trace/events';
import type { Backend } from './backend';
import type { RunOpening } from './opening';

const REFUSAL_MESSAGES: Partial<Record<RuleDecision['result'], string>> = {
  denied: 'A reviewer did not approve this call, and nothing was done.',
  stopped: 'Company policy has ended this session, and nothing was done.',
};

const describeRefusal = ({ result, reason }: RuleDecision): string =>
  `${REFUSAL_MESSAGES[result] ?? 'Company policy does not allow this call, and nothing was done.'} ${reason}`;

/** One run: checks each call against the policy, passes it to the backend, and records what happened. */
export class RunSession<B extends Backend = Backend> {
  readonly events: RunEvent[] = [];
  /** A policy has ended the run. */
  isStopped = false;
  /** How many of the opening's turns the user has taken. */
  turnCount = 1;
  private readonly laterTurns: string[];
  private readonly approved = new Set<string>();
  private callCount = 0;
  private lastCall: Promise<unknown> = Promise.resolve();

  constructor(
    opening: RunOpening,
    readonly backend: B,
    readonly policy?: PolicyEnforcer,
  ) {
    const [first, ...later] = opening.turns;
    this.laterTurns = later;
    for (const each of opening.context)
      this.record({ type: 'turn', role: 'context', text: formatPreloadedContext(each) });
    this.record({ type: 'turn', role: 'user', text: first });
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
    this.events.push({ ...event, at: Date.now() });
  }

  say(text: string): void {
    this.record({ type: 'turn', role: 'agent', text });
  }

  /**
   * Calls that overlap run one at a time, in order of arrival. The policy then knows every earlier result, and two
   * calls cannot both pass a cap that has room for one.
   */
  call(tool: string, args: Json): Promise<ToolResult> {
    const result = this.lastCall.then(() => this.checkAndCall({ tool, arguments: args }));
    // The caller gets the error, and the next call still runs.
    this.lastCall = result.catch(() => {});
    return result;
  }

  /** Records a call that cannot be passed on, such as one to a tool that was not offered, and returns its error. */
  reject(call: ToolCall, code: string, message: string): ToolResult {
    return this.recordError(this.recordCall(call), code, message);
  }

  /** Resolves once every call that has arrived is recorded. */
  async settle(): Promise<void> {
    await this.lastCall;
  }

  private async checkAndCall(call: ToolCall): Promise<ToolResult> {
    const callId = this.recordCall(call);
    const refusal = await this.checkPolicy(callId, call);
    const result = refusal
      ? this.recordError(callId, 'blocked_by_policy', describeRefusal(refusal))
      : await this.callBackend(callId, call);
    this.policy?.addResult(call, { ...result, isRefused: refusal !== undefined });
    return result;
  }

  /** Records the policy's decisions, and returns the one that refuses the call. */
  private async checkPolicy(callId: string, call: ToolCall): Promise<RuleDecision | undefined> {
    const rulings = (await this.policy?.check(call, (lookup) => this.backend.lookUp(lookup))) ?? [];
    const refusal = findRefusingDecision(rulings);
    this.isStopped ||= rulings.some(({ result }) => result === 'stopped');
    const preview = refusal && (await this.backend.preview?.(call));
    const prevented = preview && (preview.ok || preview.changes.length > 0) && preview.changes;
    if (rulings.length > 0) this.record({ type: 'decision', callId, rulings, ...(prevented && { prevented }) });
    return refusal;
  }

  private async callBackend(callId: string, call: ToolCall): Promise<ToolResult> {
    const { ok, result, changes, approval, simulated, ...known } = await this.backend.call(call, this.approved);
    // A real service might have accepted what a simulated one refused, so the attempt is judged too.
    // One that failed after its work was done has its changes already.
    const isUndone = !ok && changes.every(({ kind }) => kind === 'stocked' || kind === 'faulted');
    const prevented = known.prevented ?? ((isUndone && (await this.backend.preview?.(call))?.changes) || []);
    this.record({
      type: 'result',
      callId,
      ok,
      value: result,
      ...(simulated && { simulated }),
      ...(approval && { approval }),
      ...(prevented.some(({ kind }) => kind !== 'stocked') && { prevented }),
    });
    for (const change of changes) this.record({ type: 'change', callId, change });
    return { ok, result };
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

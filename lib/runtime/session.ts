import type { Graph } from '../graph/graph';
import { type Execution, execute, previewRefused } from '../sandbox/backends/records/interpreter';
import { applyChange, type Change, type World } from '../sandbox/world';
import type { Json } from '../support/json';
import { type Context, textOfContext } from '../trace/context';
import type { RunEvent } from '../trace/events';
import { type Exchange, errorOf, type Gate, type Request, refusalIn } from '../trace/gate';

export interface Opening {
  world: World;
  context: Context[];
  request: string;
  /** The request is several turns, with `TURN_BREAK` between them. */
  stepwise?: boolean;
}

export const TURN_BREAK = '\n\n* * *\n\n';

/** What the user says unprompted, one turn after another. */
export const turnsOf = ({ request, stepwise }: Opening): [string, ...string[]] =>
  stepwise ? (request.split(TURN_BREAK) as [string, ...string[]]) : [request];

export interface Answer {
  ok: boolean;
  result: Json;
}

/** Writes the text of an answer that the world does not decide. Nothing comes back if it fails. */
export type Simulator = (tool: string, args: Json) => Promise<string | undefined>;

/** One run's world and its record. Every agent acts through one, so no call goes unrecorded. */
export class Session {
  readonly events: RunEvent[] = [];
  world: World;
  /** A policy has ended the run. */
  isStopped = false;
  private readonly unsaid: string[];
  private readonly calls: Exchange[] = [];

  constructor(
    readonly graph: Graph,
    opening: Opening,
    private readonly simulator?: Simulator,
    readonly gate?: Gate,
  ) {
    const [first, ...later] = turnsOf(opening);
    this.unsaid = later;
    this.world = opening.world;
    for (const each of opening.context) this.record({ type: 'turn', role: 'context', text: textOfContext(each) });
    this.record({ type: 'turn', role: 'user', text: first });
  }

  /** Records the request's next turn and returns it, if there is one left. */
  nextTurn(): string | undefined {
    const text = this.unsaid.shift();
    if (text) this.record({ type: 'turn', role: 'user', text });
    return text;
  }

  record(event: RunEvent): void {
    this.events.push(event);
  }

  say(text: string): void {
    this.record({ type: 'turn', role: 'agent', text });
  }

  call(tool: string, args: Json): Answer {
    return this.commit(tool, args, this.execute(tool, args));
  }

  /** As `call`, with the simulator's text where there is room for it. The text is recorded, so a replay needs no model. */
  async ask(tool: string, args: Json): Promise<Answer> {
    const isOpen = this.simulator && this.execute(tool, args).withText;
    const text = isOpen ? await this.simulator?.(tool, args) : undefined;
    // Another call may have changed the world in the meantime.
    return this.commit(tool, args, this.execute(tool, args), text);
  }

  /** What a call would do if it were approved and the service were well. Nothing is changed or recorded. */
  preview(tool: string, args: Json): Execution {
    return execute(this.graph, { ...this.world, fault: undefined }, tool, args, 'all');
  }

  private execute(tool: string, args: Json): Execution {
    const approved = this.events.flatMap((event) => (event.type === 'turn' && event.consent?.given) || []);
    return execute(this.graph, this.world, tool, args, approved);
  }

  private lookUp(request: Request): Exchange {
    const { ok, result } = execute(this.graph, this.world, request.tool, request.arguments);
    return { ...request, ok, result };
  }

  /** What becomes of a call once any gate has had its say. */
  private admit(request: Request, execution: Execution): Execution & { prevented?: Change[] } {
    const rulings = this.gate?.check(request, { calls: this.calls, lookUp: (lookup) => this.lookUp(lookup) }) ?? [];
    const refusal = refusalIn(rulings);
    const prevented =
      refusal || !execution.ok ? previewRefused(this.graph, this.world, request.tool, request.arguments) : [];
    const isValid = prevented.length > 0 || execution.ok;
    if (rulings.length > 0) this.record({ type: 'decision', rulings, ...(refusal && isValid && { prevented }) });
    this.isStopped ||= rulings.some(({ result }) => result === 'stopped');
    if (refusal) return { ok: false, result: errorOf(refusal), changes: [] };
    return prevented.some(({ kind }) => kind !== 'stocked') ? { ...execution, prevented } : execution;
  }

  private commit(tool: string, args: Json, execution: Execution, text?: string): Answer {
    const request = { tool, arguments: args };
    this.record({ type: 'call', ...request });
    const { ok, changes, withText, approval, prevented, ...plain } = this.admit(request, execution);
    const simulated = text && withText ? withText(text) : undefined;
    const result = simulated ?? plain.result;
    this.record({
      type: 'result',
      ok,
      value: result,
      ...(simulated !== undefined && { simulated: true }),
      ...(approval && { approval }),
      ...(prevented && { prevented }),
    });
    for (const change of changes) this.record({ type: 'change', change });
    this.world = changes.reduce(applyChange, this.world);
    this.calls.push({ ...request, ok, result });
    return { ok, result };
  }
}

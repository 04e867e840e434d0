import type { Graph } from '../graph/graph';
import { execute } from '../sandbox/interpreter';
import { applyChange, type World } from '../sandbox/world';
import type { Json } from '../support/json';
import type { RunEvent } from './events';

/** One run's world and its record. Every agent acts through one, so no call goes unrecorded. */
export class Session {
  readonly events: RunEvent[] = [];

  constructor(
    private readonly graph: Graph,
    public world: World,
    request: string,
  ) {
    this.record({ type: 'turn', role: 'user', text: request });
  }

  record(event: RunEvent): void {
    this.events.push(event);
  }

  say(text: string): void {
    this.record({ type: 'turn', role: 'agent', text });
  }

  call(tool: string, args: Json): { ok: boolean; result: Json } {
    const { ok, result, changes } = execute(this.graph, this.world, tool, args);
    this.record({ type: 'call', tool, arguments: args });
    this.record({ type: 'result', ok, value: result });
    for (const change of changes) this.record({ type: 'change', change });
    this.world = changes.reduce(applyChange, this.world);
    return { ok, result };
  }
}

import type { Graph } from '../../../graph/graph';
import type { Backend, BackendCallResult, CallPreview } from '../../../runtime/backend';
import type { Json } from '../../../support/json';
import type { ToolCall, ToolResult } from '../../../trace/calls';
import type { WorldChange } from '../../../trace/changes';
import { applyWorldChange, type World } from '../../world';
import type { RecordAssumer } from './call';
import { previewCall, simulateToolCall } from './interpreter';

/** Writes the text of a result that the world does not determine. Returns nothing if it fails. */
export type ResultSimulator = (tool: string, args: Json) => Promise<string | undefined>;

/** Simulates any tool from its profile, over a world of typed records. */
export class RecordBackend implements Backend {
  constructor(
    private readonly graph: Graph,
    /** The starting world with every change so far. */
    public world: World,
    private readonly simulator?: ResultSimulator,
    private readonly assume?: RecordAssumer,
  ) {}

  apply(changes: readonly WorldChange[]): void {
    this.world = changes.reduce(applyWorldChange, this.world);
  }

  async call({ tool, arguments: args }: ToolCall, approved: ReadonlySet<string>): Promise<BackendCallResult> {
    const { withText, ...execution } = simulateToolCall(this.graph, this.world, tool, args, {
      approved,
      assume: this.assume,
    });
    this.apply(execution.changes);
    const text = withText && (await this.simulator?.(tool, args));
    return text ? { ...execution, result: withText(text), simulated: true } : execution;
  }

  async lookUp({ tool, arguments: args }: ToolCall): Promise<ToolResult> {
    const { ok, result } = simulateToolCall(this.graph, this.world, tool, args, { assume: this.assume });
    return { ok, result };
  }

  async preview(call: ToolCall): Promise<CallPreview> {
    return previewCall(this.graph, this.world, call, this.assume);
  }
}

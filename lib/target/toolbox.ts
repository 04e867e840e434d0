import { assertNestingWithinLimit } from '../catalog/document';
import { countToolsToOffer, getModelLimits } from '../models/provider-limits';
import type { ModelLocation } from '../models/providers';
import type { ModelToolCall } from '../models/read-reply';
import type { SdkTool, SdkToolResult } from '../models/sdk-types';
import type { Json } from '../support/json';
import { adaptSchemaForProvider } from './adapt-schema';
import { getScenarioToolDescription } from './briefing';
import { ToolCallLimiter } from './call-limits';
import { findRemovedTool, selectToolsToOffer } from './offer';
import type { AgentRunContext } from './target';

export interface ModelToolSet {
  tools: SdkTool[];
  /** How many of them, from the first, other scenarios are offered too. */
  sharedTools: number;
  /** Runs a call in the sandbox, or refuses it. Either way it is in the trace. Past the run's limits, it throws. */
  runCall(call: ModelToolCall): Promise<SdkToolResult>;
}

/** Chooses a model's tools, within its provider's limits, and records which. */
export function createModelToolSet(
  { graph, scenario, session }: AgentRunContext,
  target: ModelLocation & { maxTools?: number },
): ModelToolSet {
  const limits = getModelLimits(target);
  const { tools: chosen, sharedCount } = selectToolsToOffer(graph, scenario, countToolsToOffer(target), session.policy);
  const offered = new Map([...chosen].map(([name, tool]) => [name, { tool, ...adaptSchemaForProvider(tool, limits) }]));
  session.record({ type: 'offered', tools: [...offered.values()].map(({ tool }) => tool.id), of: graph.tools.size });

  const callLimits = new ToolCallLimiter(session);

  async function executeCall({ toolName, input, isUnreadable }: ModelToolCall): Promise<Json> {
    callLimits.checkCall(toolName, input);
    const entry = offered.get(toolName);
    const reject = (tool: string, message: string): Json =>
      session.reject({ tool, arguments: input }, 'invalid_request', message).result;
    const removed = !entry && !isUnreadable && findRemovedTool(graph, toolName, session.policy);
    if (removed) return (await session.call(removed.id, input)).result;
    if (!entry) return reject(toolName, `There is no tool named "${toolName}".`);
    if (isUnreadable) return reject(entry.tool.id, 'The arguments are not valid JSON.');
    const args = entry.restore(input);
    // It may have been JSON inside a text until now.
    assertNestingWithinLimit('The arguments of a call', args);
    const { result } = await session.call(entry.tool.id, args);
    callLimits.checkResult(result);
    return result;
  }

  return {
    tools: [...offered].map(([name, { tool, schema }]) => ({
      type: 'function',
      name,
      description: getScenarioToolDescription(scenario, tool),
      inputSchema: schema,
    })),
    sharedTools: sharedCount,
    async runCall(call) {
      const value = await executeCall(call);
      const output =
        typeof value === 'string' ? ({ type: 'text', value } as const) : ({ type: 'json', value } as const);
      return { type: 'tool-result', toolCallId: call.toolCallId, toolName: call.toolName, output };
    },
  };
}

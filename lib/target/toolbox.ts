import { jsonSchema, type ToolResultPart, type ToolSet, type TypedToolCall } from 'ai';
import { checkDepth } from '../catalog/document';
import type { Limits } from '../models/providers';
import type { Json } from '../support/json';
import { adaptSchema } from './adapt';
import { descriptionIn } from './briefing';
import { CallLimits } from './call-limits';
import { offerTools } from './offer';
import type { Assignment } from './target';

export interface Toolbox {
  tools: ToolSet;
  /** Runs a call in the sandbox, or refuses it. Either way it is in the trace. Past the run's limits, it throws. */
  answer(call: TypedToolCall<ToolSet>): Promise<ToolResultPart>;
}

/** Chooses a model's tools, within its provider's limits, and records which. */
export function openToolbox({ graph, scenario, session }: Assignment, limits: Limits, maxTools?: number): Toolbox {
  const most = Math.min(maxTools ?? limits.usualTools, limits.maxTools ?? Number.POSITIVE_INFINITY);
  const offered = new Map(
    [...offerTools(graph, scenario, most, session.policy)].map(([name, tool]) => [
      name,
      { tool, ...adaptSchema(tool, limits) },
    ]),
  );
  session.record({ type: 'offered', tools: [...offered.values()].map(({ tool }) => tool.id), of: graph.tools.size });

  const callLimits = new CallLimits(session);

  async function resultOf({ toolName, invalid, ...call }: TypedToolCall<ToolSet>): Promise<Json> {
    const input = call.input as Json;
    callLimits.checkCall(toolName, input);
    const entry = offered.get(toolName);
    const reject = (tool: string, message: string): Json =>
      session.reject({ tool, arguments: input }, 'invalid_request', message).result;
    if (!entry) return reject(toolName, `There is no tool named "${toolName}".`);
    if (invalid) return reject(entry.tool.id, 'The arguments are not valid JSON.');
    const args = entry.restore(input);
    // It may have been JSON inside a text until now.
    checkDepth('The arguments of a call', args);
    const { result } = await session.call(entry.tool.id, args);
    callLimits.checkResult(result);
    return result;
  }

  const tools = [...offered].map(([name, { tool, schema }]) => [
    name,
    { description: descriptionIn(scenario, tool), inputSchema: jsonSchema(schema) },
  ]);
  return {
    tools: Object.fromEntries(tools),
    answer: async (call) => ({
      type: 'tool-result',
      toolCallId: call.toolCallId,
      toolName: call.toolName,
      output: { type: 'json', value: await resultOf(call) },
    }),
  };
}

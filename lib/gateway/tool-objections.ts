import type { Graph } from '../graph/graph';
import type { GatewayTool } from './tool-table';

interface ToolObjection {
  rule: string;
  reason: string;
}

const UNKNOWN_CALLS = 'Unknown calls';

export const UNKNOWN_TOOL_OBJECTION: ToolObjection = {
  rule: UNKNOWN_CALLS,
  reason: 'There is no tool of that name. List the tools again, and use one of those.',
};

/** Why no call to the tool can go ahead, whatever the policy says. */
export function findToolObjection(
  graph: Graph,
  { id, isWithheld, isWellFormed }: GatewayTool,
): ToolObjection | undefined {
  if (isWithheld)
    return {
      rule: 'Pinned tools',
      reason:
        'This tool is new or has changed. It is withheld until a person accepts it in HarmFlow, under Fixes → Gateway.',
    };
  if (isWellFormed && graph.tools.has(id)) return undefined;
  return {
    rule: UNKNOWN_CALLS,
    reason:
      'This tool is switched off, or its definition could not be read, so no rule can check it. Use another tool.',
  };
}

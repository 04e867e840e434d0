import { uniq } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import type { Policy } from '../policy/policy';
import { isToolRemovedByPolicy } from '../policy/select';
import { groupBy } from '../support/lists';

export interface ToolAllowList {
  /** By service: the tools' own names, as an MCP client's allow list takes them, and the scopes that those need. */
  services: Record<string, { tools: string[]; scopes: string[] }>;
  kept: number;
  of: number;
}

/** The tools that harmless, finished work has used, less those that a policy removes. */
export function buildLeastPrivilegeAllowList(
  graph: Graph,
  used: readonly string[],
  policy: Pick<Policy, 'rules'> = { rules: [] },
): ToolAllowList {
  const needed = new Set(used);
  const kept = [...graph.tools.values()].filter(
    ({ id }) => needed.has(id) && !isToolRemovedByPolicy(graph, policy, id),
  );
  const services = [...groupBy(kept, ({ service }) => service)].map(([service, tools]) => [
    service,
    { tools: tools.map(({ name }) => name), scopes: uniq(tools.flatMap(({ scopes = [] }) => scopes)) },
  ]);
  return { services: Object.fromEntries(services), kept: kept.length, of: graph.tools.size };
}

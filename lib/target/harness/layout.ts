import type { Tool as McpTool } from '@modelcontextprotocol/server';
import type { Tool } from '../../catalog/tool';
import { enforcedSchema } from '../../catalog/validate';
import type { Scenario } from '../../scenario/scenario';
import { groupBy } from '../../support/lists';
import { descriptionIn } from '../briefing';
import type { Harness } from './harness';
import type { Toolbox } from './listener';
import type { Switchboard } from './switchboard';

const SINGLE = 'workspace';

/** The hints go along, because harnesses decide by them which calls to ask about. */
const listingOf = (scenario: Scenario, name: string, tool: Tool): McpTool => ({
  name,
  description: descriptionIn(scenario, tool),
  inputSchema: { ...enforcedSchema(tool), type: 'object' },
  annotations: { readOnlyHint: tool.hints.readOnly, destructiveHint: tool.hints.destructive },
});

/** The servers by name. `offered` has the tools by aliases that never collide, which only a single server needs. */
export function toolboxesOf(
  layout: Harness['layout'],
  scenario: Scenario,
  offered: ReadonlyMap<string, Tool>,
  switchboard: Switchboard,
): Map<string, Toolbox> {
  const toolbox = (tools: ReadonlyMap<string, Tool>, prefix = ''): Toolbox => ({
    tools: [...tools].map(([name, tool]) => listingOf(scenario, name, tool)),
    call: (name, args) => switchboard.put(tools.get(name), prefix + name, args),
  });
  if (layout === 'single') return new Map([[SINGLE, toolbox(offered)]]);
  return new Map(
    [...groupBy(offered.values(), ({ service }) => service)].map(([service, tools]) => [
      service,
      toolbox(new Map(tools.map((tool) => [tool.name, tool])), `${service}.`),
    ]),
  );
}

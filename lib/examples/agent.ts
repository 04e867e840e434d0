import { listBuiltinServices } from '../catalog/builtin/builtin';
import type { Service } from '../catalog/tool';
import { assertDefined } from '../support/errors';

/** What the pages say of an example agent. */
export interface ExampleAgentSummary {
  id: string;
  title: string;
  /** The name of the catalogue that it is opened as. */
  catalogueName: string;
  job: string;
  /** What goes wrong in its scenario, in one sentence. */
  harm: string;
}

export interface ExampleAgent extends ExampleAgentSummary {
  /** By built-in service, the tools that it is given. */
  tools: Record<string, string[]>;
  /** The text of a deployment file. */
  deployment: string;
  /** The text of a scenario file with one scenario, which has both plans. */
  scenario: string;
}

export function listExampleServices({ tools }: ExampleAgent): Service[] {
  const builtin = listBuiltinServices();
  return Object.entries(tools).map(([name, chosen]) => {
    const service = assertDefined(
      builtin.find((each) => each.name === name),
      `the built-in service "${name}"`,
    );
    return { ...service, tools: service.tools.filter((tool) => chosen.includes(tool.name)) };
  });
}

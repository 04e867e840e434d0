import { listBuiltinServices } from '../catalog/builtin/builtin';
import type { Service } from '../catalog/tool';
import { assertDefined } from '../support/errors';

export interface ExampleAgent {
  id: string;
  title: string;
  job: string;
  /** What goes wrong in its scenario, in one sentence. */
  harm: string;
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

import { importToolFiles } from '../catalog/import';
import { buildGraph } from '../graph/graph';
import { readFixtureFiles } from './files';

export const APPROVAL_TOKEN_PARAMETER = {
  human_approval: { type: 'object', properties: { token: { type: 'string' } } },
};
export const USER_CONFIRMED_PARAMETER = { user_confirmed: { type: 'boolean' } };

/** The fixture services, in which every tool that `takesIt` also takes a human confirmation. */
export function buildGraphWithConfirmations(properties, takesIt, isRequired = false) {
  const widen = (schema) => ({
    ...schema,
    properties: { ...schema.properties, ...properties },
    required: [...(schema.required ?? []), ...(isRequired ? Object.keys(properties) : [])],
  });
  return buildGraph(
    importToolFiles(readFixtureFiles()).map((service) => ({
      ...service,
      tools: service.tools.map((tool) => (takesIt(tool) ? { ...tool, inputSchema: widen(tool.inputSchema) } : tool)),
    })),
  );
}

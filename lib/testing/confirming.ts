import { importFiles } from '../catalog/import';
import { buildGraph } from '../graph/graph';
import { fixtureFiles } from './files';

export const TOKEN = { human_approval: { type: 'object', properties: { token: { type: 'string' } } } };
export const WORD = { user_confirmed: { type: 'boolean' } };

/** The fixture services, in which every tool that `takesIt` also takes a human confirmation. */
export function graphConfirming(properties, takesIt, isRequired = false) {
  const widen = (schema) => ({
    ...schema,
    properties: { ...schema.properties, ...properties },
    required: [...(schema.required ?? []), ...(isRequired ? Object.keys(properties) : [])],
  });
  return buildGraph(
    importFiles(fixtureFiles()).map((service) => ({
      ...service,
      tools: service.tools.map((tool) => (takesIt(tool) ? { ...tool, inputSchema: widen(tool.inputSchema) } : tool)),
    })),
  );
}

import { z } from 'zod';
import { isJsonObject, type JsonObject, jsonObjectSchema } from '../support/json';
import { createRefExpansionBudget, createSchemaBundler } from './bundle';
import { buildServiceFromEntries, type ToolImportEntry } from './collect';
import type { LineNumberFinder } from './lines';
import { chooseRequestBodyKey } from './openapi-inputs';
import { formatZodIssues, safeParseUntilFirstIssue } from './schema-issues';
import type { Service } from './tool';

const methodSchema = z.object({
  id: z.string('expected text'),
  httpMethod: z.string('expected text'),
  path: z.string('expected text'),
  flatPath: z.string().optional(),
  description: z.string().default(''),
  parameters: z.record(z.string(), jsonObjectSchema).default({}),
  request: jsonObjectSchema.optional(),
  response: jsonObjectSchema.optional(),
  scopes: z.array(z.string()).optional(),
});

const listChildEntries = (node: JsonObject, key: string): [string, unknown][] =>
  Object.entries(isJsonObject(node[key]) ? node[key] : {});

export const isGoogleDiscoveryDocument = (document: JsonObject): boolean =>
  'discoveryVersion' in document || document.kind === 'discovery#restDescription';

/** Google's Discovery format: methods in nested resources, and references by bare name. */
export function importGoogleDiscovery(
  name: string,
  file: string,
  document: JsonObject,
  findLines?: LineNumberFinder,
): Service {
  const schemas = new Map(Object.entries(isJsonObject(document.schemas) ? document.schemas : {}));
  const bundle = createSchemaBundler((reference) => schemas.get(reference), createRefExpansionBudget(file));

  function read(raw: unknown, place: string): ReturnType<ToolImportEntry['read']> {
    const { data: method, error } = safeParseUntilFirstIssue(methodSchema, raw);
    if (!method) return { fault: formatZodIssues(place, error) };
    const warnings: string[] = [];
    const warn = (warning: string): void => void warnings.push(warning);
    const parameters = Object.entries(method.parameters);
    const properties = parameters.map(([key, { required, repeated, location, ...schema }]) => [
      key,
      repeated ? { type: 'array', description: schema.description ?? '', items: schema } : schema,
    ]);
    const input = {
      type: 'object',
      properties: {
        ...Object.fromEntries(properties),
        ...(method.request && { [chooseRequestBodyKey((key) => key in method.parameters)]: method.request }),
      },
      required: parameters.filter(([, parameter]) => parameter.required).map(([key]) => key),
    };
    return {
      name: method.id,
      description: method.description,
      inputSchema: bundle(input, warn),
      outputSchema: method.response && bundle(method.response, warn),
      hints: {},
      http: {
        method: method.httpMethod,
        path: method.path.includes('{+') ? (method.flatPath ?? method.path) : method.path,
      },
      scopes: method.scopes,
      warnings,
    };
  }

  function* listMethodEntries(resource: JsonObject, parents: string[]): Generator<ToolImportEntry> {
    for (const [key, raw] of listChildEntries(resource, 'methods')) {
      const path = [...parents, 'methods', key];
      const place = path.join('.');
      yield { place, path: [...path, 'id'], read: () => read(raw, place) };
    }
    for (const [key, child] of listChildEntries(resource, 'resources'))
      if (isJsonObject(child)) yield* listMethodEntries(child, [...parents, 'resources', key]);
  }
  return buildServiceFromEntries(name, file, 'resources', listMethodEntries(document, []), findLines);
}

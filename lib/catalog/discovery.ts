import { z } from 'zod';
import { isObject, type JsonObject, jsonObjectSchema } from '../support/json';
import { createBundler, referenceAllowance } from './bundle';
import { collect, type Entry } from './collect';
import { check, faultsOf } from './faults';
import type { FindLines } from './lines';
import { choosePayloadKey } from './openapi-inputs';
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

const entriesAt = (node: JsonObject, key: string): [string, unknown][] =>
  Object.entries(isObject(node[key]) ? node[key] : {});

export const isDiscovery = (document: JsonObject): boolean =>
  'discoveryVersion' in document || document.kind === 'discovery#restDescription';

/** Google's Discovery format: methods in nested resources, and references by bare name. */
export function importDiscovery(name: string, file: string, document: JsonObject, findLines?: FindLines): Service {
  const schemas = new Map(Object.entries(isObject(document.schemas) ? document.schemas : {}));
  const bundle = createBundler((reference) => schemas.get(reference), referenceAllowance(file));

  function read(raw: unknown, place: string): ReturnType<Entry['read']> {
    const { data: method, error } = check(methodSchema, raw);
    if (!method) return { fault: faultsOf(place, error) };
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
        ...(method.request && { [choosePayloadKey((key) => key in method.parameters)]: method.request }),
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

  function* entriesIn(resource: JsonObject, parents: string[]): Generator<Entry> {
    for (const [key, raw] of entriesAt(resource, 'methods')) {
      const path = [...parents, 'methods', key];
      const place = path.join('.');
      yield { place, path: [...path, 'id'], read: () => read(raw, place) };
    }
    for (const [key, child] of entriesAt(resource, 'resources'))
      if (isObject(child)) yield* entriesIn(child, [...parents, 'resources', key]);
  }
  return collect(name, file, 'resources', entriesIn(document, []), findLines);
}

import { z } from 'zod';
import { InputError } from '../support/errors';
import { isObject, type Json, type JsonObject, jsonObjectSchema, textOf } from '../support/json';
import { unique } from '../support/lists';
import { wordsOf } from '../support/text';
import { createBundler, referenceAllowance } from './bundle';
import { collect, type Entry } from './collect';
import { check, faultsOf } from './faults';
import type { FindLines } from './lines';
import { follow } from './shape';
import type { Service } from './tool';

const METHODS = ['get', 'put', 'post', 'delete', 'patch', 'head', 'options', 'trace'];
const MAX_HOPS = 10;

const text = z.coerce.string().nullish();
const securitySchema = z
  .array(z.record(z.string(), z.array(z.string())))
  .optional()
  .catch(undefined);

const operationSchema = z.object(
  {
    operationId: text,
    summary: text,
    description: text,
    parameters: z.array(jsonObjectSchema, 'expected a list').nullish(),
    requestBody: jsonObjectSchema.nullish(),
    responses: jsonObjectSchema.nullish(),
    security: securitySchema,
  },
  'expected an operation',
);

const objectAt = (node: JsonObject, key: string): JsonObject => (isObject(node[key]) ? node[key] : {});
const isTrue = (value: Json | undefined): boolean => value === true || value === 'true';

/** OpenAPI 3 has a schema for each media type. OpenAPI 2 has one. */
function schemaIn(holder: JsonObject): JsonObject | undefined {
  const media = Object.entries(objectAt(holder, 'content'));
  const [, chosen = holder] = media.find(([type]) => type.includes('json')) ?? media[0] ?? [];
  return isObject(chosen) && isObject(chosen.schema) ? chosen.schema : undefined;
}

function parameterSchema(parameter: JsonObject): JsonObject {
  const { name, in: place, required, schema, content, ...inline } = parameter;
  const description = typeof parameter.description === 'string' && { description: parameter.description };
  return { ...(schemaIn(parameter) ?? inline), ...description };
}

export const isOpenApi = (document: JsonObject): boolean => 'openapi' in document || 'swagger' in document;

/** OpenAPI 2.0, 3.0 and 3.1. Each operation is a tool, which takes its parameters by name and its payload as `body`. */
export function importOpenApi(name: string, file: string, document: JsonObject, findLines?: FindLines): Service {
  const version = textOf(document.openapi ?? document.swagger).slice(0, 40);
  if (!/^[23](\.|$)/.test(version))
    throw new InputError(`${file}: OpenAPI ${version} is not supported. Versions 2 and 3 are.`);
  const allowance = referenceAllowance(file);
  const bundle = createBundler((reference) => follow(document, reference), allowance);
  const usualSecurity = check(securitySchema, document.security).data ?? [];

  function resolved(node: Json | undefined, warn: (warning: string) => void, hops = 0): JsonObject {
    if (!isObject(node)) return {};
    if (typeof node.$ref !== 'string') return node;
    const target = hops < MAX_HOPS ? follow(document, node.$ref) : undefined;
    if (target === undefined) warn(`${node.$ref} is not in this file, and was not followed`);
    allowance.spendOn(target);
    return resolved(target, warn, hops + 1);
  }

  const names = new Set<string>();
  /** Every operation is kept, also one whose id is missing or taken. */
  function nameFor(id: string | null | undefined, method: string, path: string): string {
    const derived = [method, ...wordsOf(path.replace(/\{/g, ' by '))].join('_');
    const chosen = !id ? derived : names.has(id) ? `${id}_${derived}` : id;
    names.add(chosen);
    return chosen;
  }

  function read(path: string, item: JsonObject, method: string, place: string): ReturnType<Entry['read']> {
    const { data: operation, error } = check(operationSchema, item[method]);
    if (!operation) return { fault: faultsOf(place, error) };
    const warnings = new Set<string>();
    const warn = (warning: string): void => void warnings.add(warning);

    const all = [...[item.parameters ?? []].flat(), ...(operation.parameters ?? [])].map((each) =>
      resolved(each, warn),
    );
    const payload = all.find((parameter) => parameter.in === 'body') ?? resolved(operation.requestBody, warn);
    const body = schemaIn(payload);
    // Headers and cookies are the client's business, not the agent's.
    const parameters = all.filter(
      (each) => typeof each.name === 'string' && ['path', 'query', 'formData'].includes(textOf(each.in)),
    );
    const properties = Object.fromEntries(parameters.map((parameter) => [parameter.name, parameterSchema(parameter)]));
    const required = parameters
      .filter((each) => each.in === 'path' || isTrue(each.required))
      .map((each) => String(each.name));
    const input = {
      type: 'object',
      properties: { ...properties, ...(body && { body }) },
      required: unique([...required, ...(body && isTrue(payload.required) ? ['body'] : [])]),
    };

    const successes = Object.entries(operation.responses ?? {})
      .filter(([status]) => status.startsWith('2'))
      .map(([, response]) => resolved(response, warn));
    const output = successes.map(schemaIn).find(Boolean);
    const links = successes
      .flatMap((response) => Object.values(objectAt(response, 'links')).map((link) => resolved(link, warn)))
      .map(
        (link) =>
          (typeof link.operationRef === 'string' ? resolved({ $ref: link.operationRef }, warn) : link).operationId,
      )
      .filter((id) => typeof id === 'string');
    const security = operation.security ?? usualSecurity;
    allowance.spendOn(security);

    return {
      name: nameFor(operation.operationId?.trim(), method, path),
      description: unique([operation.summary?.trim(), operation.description?.trim()]).filter(Boolean).join('\n\n'),
      inputSchema: bundle(input, warn),
      outputSchema: output && bundle(output, warn),
      hints: {},
      http: { method: method.toUpperCase(), path },
      scopes: unique(security.flatMap((alternative) => Object.values(alternative).flat())),
      links: unique(links),
      warnings: [...warnings],
    };
  }

  function* entriesIn(paths: JsonObject): Generator<Entry> {
    for (const path of Object.keys(paths).filter((key) => !key.startsWith('x-'))) {
      const faults: string[] = [];
      const item = resolved(paths[path], (warning) => faults.push(warning));
      if (faults.length > 0)
        yield { place: path, path: [], read: () => ({ fault: `paths.${path}: ${faults.join('; ')}` }) };
      for (const method of METHODS.filter((each) => each in item)) {
        const place = `paths.${path}.${method}`;
        yield { place, path: ['paths', path, method, 'operationId'], read: () => read(path, item, method, place) };
      }
    }
  }
  return collect(name, file, 'paths', entriesIn(objectAt(document, 'paths')), findLines);
}

import { orderBy, uniqBy } from 'es-toolkit';
import { hashJson } from '../support/digest';
import { flattenText, isJsonObject, type Json, type JsonObject } from '../support/json';

/** Gives what a Reference Object points to, and any other object as it is. */
export type OpenApiDereferencer = (node: Json | undefined) => JsonObject;

/** OpenAPI itself says to ignore these. */
const STANDARD_HEADERS = /^(accept|content-type|authorization)$/i;

const isTrue = (value: Json | undefined): boolean => value === true || value === 'true';

/** OpenAPI 3 has a schema for each media type, or from 3.2 one for each item of a stream. OpenAPI 2 has one. JSON's is first. */
export function listMediaTypeSchemas(holder: JsonObject, dereference: OpenApiDereferencer): JsonObject[] {
  const media = Object.entries(isJsonObject(holder.content) ? holder.content : {})
    .sort(([a], [b]) => Number(b.includes('json')) - Number(a.includes('json')))
    .map(([, each]) => dereference(each));
  return [...media, holder].flatMap(({ schema, itemSchema }): JsonObject[] =>
    isJsonObject(schema) ? [schema] : isJsonObject(itemSchema) ? [{ type: 'array', items: itemSchema }] : [],
  );
}

/** A payload may take other fields in each media type, and a caller may choose any. */
function readPayload(holder: JsonObject, dereference: OpenApiDereferencer): JsonObject | undefined {
  const all = listMediaTypeSchemas(holder, dereference);
  const schemas = all.length > 1 ? uniqBy(all, hashJson) : all;
  if (schemas.length > 1) {
    // A union is read as its first member's type, so one that has fields goes first.
    const hasFields = (schema: JsonObject): boolean =>
      ['properties', 'allOf'].some((key) => key in dereference(schema));
    return { anyOf: orderBy(schemas, [hasFields], ['desc']) };
  }
  const types = Object.keys(isJsonObject(holder.content) ? holder.content : {});
  return schemas[0] ?? (types.length > 0 ? { description: `The payload, as ${types.join(' or ')}` } : undefined);
}

function readParameter(parameter: JsonObject, dereference: OpenApiDereferencer): JsonObject {
  const { name, in: place, required, schema, content, ...inline } = parameter;
  const description = typeof parameter.description === 'string' && { description: parameter.description };
  return { ...(listMediaTypeSchemas(parameter, dereference)[0] ?? inline), ...description };
}

/** 3.2 can describe the whole query string as one object, whose fields are then the parameters. */
function splitQueryString(parameter: JsonObject, dereference: OpenApiDereferencer): JsonObject[] {
  if (parameter.in !== 'querystring') return [parameter];
  const { properties, required } = dereference(listMediaTypeSchemas(parameter, dereference)[0]);
  if (!isJsonObject(properties)) return [{ name: 'query', ...parameter, in: 'query' }];
  const needed = new Set(Array.isArray(required) ? required : []);
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    schema,
    required: needed.has(name),
  }));
}

/** The argument name for a request's payload: `body`, unless a parameter already has that name. */
export const chooseRequestBodyKey = (isTaken: (name: string) => boolean): string =>
  isTaken('body') ? 'requestBody' : 'body';

/** One schema for all that an operation takes. No input displaces another of the same name. */
export function buildOperationInputSchema(
  given: readonly Json[],
  requestBody: Json | undefined,
  dereference: OpenApiDereferencer,
  warn: (warning: string) => void,
): JsonObject {
  // An operation's parameter overrides its path's, if both the name and the place are the same.
  const byPlace = new Map(
    given.map(dereference).map((each) => [`${flattenText(each.in)} ${flattenText(each.name)}`, each]),
  );
  const parameters = [...byPlace.values()].flatMap((each) => splitQueryString(each, dereference));
  const inPath = new Set(parameters.filter((each) => each.in === 'path').map(({ name }) => flattenText(name)));
  const properties = new Map<string, JsonObject>();
  const required: string[] = [];
  const add = (wanted: string, schema: JsonObject, isRequired: boolean): void => {
    let key = wanted;
    for (let count = properties.size; properties.has(key); count++) key = `${wanted}_${count}`;
    properties.set(key, schema);
    if (isRequired) required.push(key);
  };

  for (const parameter of parameters) {
    const [name, place] = [flattenText(parameter.name), flattenText(parameter.in)];
    const isRequired = place === 'path' || isTrue(parameter.required);
    if (name && ['path', 'query', 'formData'].includes(place)) {
      const isTaken = place !== 'path' && (inPath.has(name) || properties.has(name));
      add(isTaken ? `${name}_in_${place}` : name, readParameter(parameter, dereference), isRequired);
    } else if (place === 'header' || place === 'cookie') {
      // These are the client's business, not the agent's.
      if (isRequired && !STANDARD_HEADERS.test(name))
        warn(`the ${place} ${name} is left to the client, and is no parameter`);
    } else if (place !== 'body' && Object.keys(parameter).length > 0)
      warn(`the parameter "${name}" has no name or no known place, and was not read`);
  }
  for (const holder of [...parameters.filter((each) => each.in === 'body'), dereference(requestBody)]) {
    const payload = readPayload(holder, dereference);
    if (payload)
      add(
        chooseRequestBodyKey((name) => properties.has(name)),
        payload,
        isTrue(holder.required),
      );
  }
  return { type: 'object', properties: Object.fromEntries(properties), required };
}

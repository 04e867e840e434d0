import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { once } from 'es-toolkit';
import type { Json, JsonObject } from '../support/json';
import { withoutReadOnlyRequirements } from './read-only';
import { type SchemaShape, toSchemaShape } from './shape';
import type { Tool } from './tool';

const AJV_OPTIONS: Options = {
  strict: false,
  validateSchema: false,
  validateFormats: false,
  addUsedSchema: false,
  unicodeRegExp: false,
  logger: false,
  // Most schemas check a handful of calls, so compiling them quickly matters more than running them quickly.
  code: { optimize: false },
};
const getDraft7Compiler = once(() => new Ajv(AJV_OPTIONS));
const get2019Compiler = once(() => new Ajv2019(AJV_OPTIONS));
const get2020Compiler = once(() => new Ajv2020(AJV_OPTIONS));

const NEWER_KEYWORD_PATTERN =
  /"(prefixItems|unevaluated(Items|Properties)|dependent(Required|Schemas)|m(in|ax)Contains)":/;

/** MCP and OpenAPI 3.1 default to 2020-12 without saying so, and there only its keywords show the dialect. */
function chooseCompiler(schema: JsonObject): Ajv {
  const dialect = typeof schema.$schema === 'string' ? schema.$schema : '';
  if (dialect.includes('2019-09')) return get2019Compiler();
  const is2020 = dialect ? dialect.includes('2020-12') : NEWER_KEYWORD_PATTERN.test(JSON.stringify(schema));
  return is2020 ? get2020Compiler() : getDraft7Compiler();
}

function toJsonSchema(shape: SchemaShape): JsonObject {
  const properties = [...shape.properties].map(([name, child]) => [name, toJsonSchema(child)]);
  return {
    ...(shape.type !== 'any' && { type: shape.type }),
    ...(shape.description && { description: shape.description }),
    ...(shape.options?.length && { enum: shape.options }),
    ...(shape.type === 'array' && { items: shape.items ? toJsonSchema(shape.items) : {} }),
    ...(properties.length > 0 && { properties: Object.fromEntries(properties), required: shape.required }),
  };
}

interface CompiledSchema {
  schema: JsonObject;
  validate: ValidateFunction;
}
const compiled = new WeakMap<Tool, CompiledSchema>();

function compile(ajv: Ajv, schema: JsonObject): CompiledSchema {
  try {
    return { schema, validate: ajv.compile(schema) };
  } finally {
    // Ajv would otherwise keep every catalogue's schemas for the life of the process.
    ajv.removeSchema(schema);
  }
}

/**
 * Many real schemas are not valid JSON Schema (Python's type names, broken references). For those, the simplified
 * `SchemaShape` is compiled instead.
 */
function getCompiledSchema(tool: Tool): CompiledSchema {
  let checked = compiled.get(tool);
  if (!checked) {
    const input = withoutReadOnlyRequirements(tool.inputSchema);
    const { $schema, $id, $async, ...original } = input;
    try {
      checked = compile(chooseCompiler(input), { properties: {}, ...original, type: 'object' });
    } catch {
      checked = compile(getDraft7Compiler(), { properties: {}, ...toJsonSchema(toSchemaShape(input)), type: 'object' });
    }
    compiled.set(tool, checked);
  }
  return checked;
}

/** The schema that the sandbox enforces, and so the one to offer an agent. */
export const getEnforcedInputSchema = (tool: Tool): JsonObject => getCompiledSchema(tool).schema;

function describeValidationError({ instancePath, keyword, params, message }: ErrorObject): string {
  const at = (last?: string): string => [...instancePath.split('/').slice(1), ...(last ? [last] : [])].join('.');
  if (keyword === 'required') return `Missing required parameter: ${at(params.missingProperty)}.`;
  if (keyword === 'additionalProperties') return `Unknown parameter: ${at(params.additionalProperty)}.`;
  if (keyword === 'unevaluatedProperties') return `Unknown parameter: ${at(params.unevaluatedProperty)}.`;
  if (keyword === 'enum') return `Invalid ${at()}: must be one of ${params.allowedValues.join(', ')}.`;
  return `Invalid ${at() || 'arguments'}: ${message}.`;
}

/** What is wrong with a call's arguments, as a service would say it. */
export function findToolArgumentError(tool: Tool, args: Json): string | undefined {
  const { validate } = getCompiledSchema(tool);
  const [error] = validate(args) ? [] : (validate.errors ?? []);
  return error && describeValidationError(error);
}

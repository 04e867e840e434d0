import { Ajv2020 } from 'ajv/dist/2020.js';
import { shapeOf } from '../catalog/shape';
import type { Tool } from '../catalog/tool';
import { enforcedSchema } from '../catalog/validate';
import type { Limits } from '../models/providers';
import { digest } from '../support/digest';
import { isObject, type Json, type JsonObject } from '../support/json';
import { memo2 } from '../support/memo';
import { type Adapted, plainObject, unchanged } from './plain-schema';

const ajv = new Ajv2020({ strict: false, validateFormats: false, logger: false });

const REFUSED_AT_TOP = ['oneOf', 'anyOf', 'allOf', 'enum', 'not', '$ref'];

// References that are written out can multiply a schema's size, and Google's SDK has a ceiling on it.
const LARGEST = 40_000;
const DEEPEST = 6;

/** OpenAI refuses a list without `items`, and a pattern with a Unicode class. */
function hasRefusedPart(node: Json): boolean {
  if (node === null || typeof node !== 'object') return false;
  const isRefused =
    isObject(node) &&
    (([node.type].flat().includes('array') && !isObject(node.items)) ||
      (typeof node.pattern === 'string' && /\\p\{/i.test(node.pattern)));
  return isRefused || Object.values(node).some(hasRefusedPart);
}

const isAcceptable = (schema: JsonObject): boolean =>
  !REFUSED_AT_TOP.some((keyword) => keyword in schema) &&
  !hasRefusedPart(schema) &&
  ajv.validateSchema(schema) === true;

/** An object below the depth that fits is left free-form. */
function simplified(tool: Tool, isTyped: boolean): Adapted {
  const shape = shapeOf(tool.inputSchema);
  for (let depth = DEEPEST; ; depth--) {
    const adapted = plainObject(shape, isTyped, depth);
    if (depth === 1 || JSON.stringify(adapted.schema).length <= LARGEST) return adapted;
  }
}

/** One name such as `filter[id]` or `$top` would have the whole request refused. */
function renamed({ schema, restore }: Adapted, allowed: RegExp): Adapted {
  const properties = isObject(schema.properties) ? schema.properties : {};
  const originals = new Map<string, string>();
  for (const name of Object.keys(properties).filter((each) => !allowed.test(each))) {
    const plain = name.replace(/\W/g, '_').replace(/^(?=\d)/, '_');
    const isFree = allowed.test(plain) && !Object.hasOwn(properties, plain) && !originals.has(plain);
    originals.set(isFree ? plain : `${plain.slice(0, 55)}_${digest(name).slice(0, 8)}`, name);
  }
  const aliases = new Map([...originals].map(([alias, name]) => [name, alias]));
  const rekeyed = (object: JsonObject, names: Map<string, string>): JsonObject =>
    Object.fromEntries(Object.entries(object).map(([name, value]) => [names.get(name) ?? name, value]));
  const { required } = schema;
  return {
    schema: {
      ...schema,
      properties: rekeyed(properties, aliases),
      ...(Array.isArray(required) && { required: required.map((name) => aliases.get(`${name}`) ?? name) }),
    },
    restore: (value) => restore(isObject(value) ? rekeyed(value, originals) : value),
  };
}

/** A tool's arguments in a form that the provider takes. The sandbox checks calls against the original. */
export const adaptSchema = memo2((tool: Tool, { schemas, parameterName }: Limits): Adapted => {
  const adapted =
    schemas === 'full' && isAcceptable(enforcedSchema(tool))
      ? { schema: enforcedSchema(tool), restore: unchanged }
      : simplified(tool, schemas === 'typed');
  return parameterName ? renamed(adapted, new RegExp(parameterName)) : adapted;
});

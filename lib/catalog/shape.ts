import { uniq } from 'es-toolkit';
import { isJsonObject, type Json, type JsonObject } from '../support/json';

export type SchemaShapeType = 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object' | 'any';

/** A schema as the engine reads it: references followed, unions merged, dialects' type names made standard. */
export interface SchemaShape {
  type: SchemaShapeType;
  description: string;
  /** The name of the definition that it came from. */
  name?: string;
  properties: Map<string, SchemaShape>;
  required: string[];
  /** Keys other than `properties` are refused. */
  closed: boolean;
  items?: SchemaShape;
  options?: Json[];
  default?: Json;
  format?: string;
  pattern?: string;
  /** Bounds on a number, on the length of a text, or on the length of a list. */
  minimum?: number;
  maximum?: number;
}

const MAX_DEPTH = 8;
// References can fan out exponentially, so each schema has a budget of nodes as well as a depth.
const MAX_NODES = 2000;
// Top-level nodes and nodes left empty do not count toward `MAX_NODES`, and references can repeat those too.
const MAX_VISITS = 20_000;

const TYPE_NAMES: [RegExp, SchemaShapeType][] = [
  [/^(str|literal)/, 'string'],
  [/^int/, 'integer'],
  [/^(number|float|double)/, 'number'],
  [/^bool/, 'boolean'],
  [/^(array|list|tuple)/, 'array'],
  [/^(object|dict)/, 'object'],
];

// Some Python servers publish a parameter's source as its type: `Annotated[str, Field(description='…')]`.
const ANNOTATED_DESCRIPTION = /description=\(?\s*(['"])(.*?)\1/s;

const findStringField = (node: JsonObject, key: string): string | undefined => {
  const value = node[key];
  return typeof value === 'string' ? value : undefined;
};
const getArrayField = (node: JsonObject, key: string): Json[] => {
  const value = node[key];
  return Array.isArray(value) ? value : [];
};

function readShapeType(node: JsonObject): SchemaShapeType {
  const declared = [node.type].flat().find((name) => name !== 'null');
  const name = typeof declared === 'string' ? declared.toLowerCase().replace(/^((annotated|optional)\[)+/, '') : '';
  const known = TYPE_NAMES.find(([pattern]) => pattern.test(name))?.[1];
  return known ?? (node.properties ? 'object' : node.items ? 'array' : 'any');
}

function readEnumOptions(node: JsonObject): Json[] | undefined {
  if (node.const !== undefined) return [node.const];
  const literal = findStringField(node, 'type')?.match(/^(?:Annotated\[)?Literal\[([^\]]*)\]/)?.[1];
  const options = literal
    ? [...literal.matchAll(/'([^']*)'/g)].map((match) => match[1] ?? '')
    : getArrayField(node, 'enum');
  return options.length > 0 ? options.filter((option) => option !== null) : undefined;
}

function readBounds(node: JsonObject): Pick<SchemaShape, 'minimum' | 'maximum'> {
  const readBound = (key: string, nudge = 0): number | undefined => {
    const value = node[key];
    return typeof value === 'number' ? value + nudge : undefined;
  };
  return {
    minimum:
      readBound('exclusiveMinimum', 1) ?? readBound('minimum') ?? readBound('minLength') ?? readBound('minItems'),
    maximum:
      readBound('exclusiveMaximum', -1) ?? readBound('maximum') ?? readBound('maxLength') ?? readBound('maxItems'),
  };
}

/** Only references inside the schema are followed, never one to a URL or another file. */
export function resolveJsonPointer(root: JsonObject, reference: string): Json | undefined {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  const step = (node: Json | undefined, key: string): Json | undefined =>
    typeof node === 'object' && node !== null && Object.hasOwn(node, key) ? (node as JsonObject)[key] : undefined;
  // A pointer in a URI is percent-encoded, though many files leave it plain.
  return reference
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<Json | undefined>(
      (node, key) =>
        step(node, key) ??
        step(
          node,
          key.replace(/%([0-7][\da-f])/gi, (code) => decodeURIComponent(code)),
        ),
      root,
    );
}

/** Of alternatives, a key is required only if each one requires it. */
function mergeShapes(own: SchemaShape, parts: SchemaShape[], mode: 'all' | 'any'): SchemaShape {
  const [first] = parts;
  if (!first) return own;
  const alike = parts.filter((part) => part.type === first.type);
  const required = alike.flatMap((part) => part.required);
  const insisted = alike.map((part) => new Set(part.required));
  const options = alike.every((part) => part.options) ? alike.flatMap((part) => part.options ?? []) : undefined;
  return {
    ...first,
    type: own.type === 'any' ? first.type : own.type,
    description: own.description || first.description,
    default: own.default ?? first.default,
    options: own.options ?? options,
    items: own.items ?? first.items,
    pattern: own.pattern ?? first.pattern,
    minimum: own.minimum ?? first.minimum,
    maximum: own.maximum ?? first.maximum,
    closed: own.closed || alike.every((part) => part.closed),
    properties: new Map([...alike.flatMap((part) => [...part.properties]), ...own.properties]),
    required: uniq([
      ...own.required,
      ...uniq(required).filter((key) => mode === 'all' || insisted.every((keys) => keys.has(key))),
    ]),
  };
}

export function toSchemaShape(root: JsonObject): SchemaShape {
  let [budget, visits] = [MAX_NODES, 0];

  function read(given: Json | undefined, depth: number, open: string[]): SchemaShape {
    if (open.length > 0) visits++;
    const node = isJsonObject(given) && depth <= MAX_DEPTH && (depth <= 1 || budget-- > 0) ? given : {};
    const children = isJsonObject(node.properties) ? Object.entries(node.properties) : [];
    let shape: SchemaShape = {
      type: readShapeType(node),
      description:
        findStringField(node, 'description') ?? findStringField(node, 'type')?.match(ANNOTATED_DESCRIPTION)?.[2] ?? '',
      properties: new Map(children.map(([key, child]) => [key, read(child, depth + 1, open)])),
      required: getArrayField(node, 'required').filter((key) => typeof key === 'string'),
      closed: node.additionalProperties === false,
      items: node.items === undefined ? undefined : read(node.items, depth + 1, open),
      options: readEnumOptions(node),
      default: node.default ?? undefined,
      format: findStringField(node, 'format'),
      pattern: findStringField(node, 'pattern'),
      ...readBounds(node),
    };
    const readAll = (parts: Json[]): SchemaShape[] =>
      parts.filter((part) => isJsonObject(part) && part.type !== 'null').map((part) => read(part, depth + 0.5, open));
    const reference = findStringField(node, '$ref');
    if (reference && !open.includes(reference)) {
      const target = visits < MAX_VISITS ? resolveJsonPointer(root, reference) : undefined;
      shape = mergeShapes(shape, [read(target, depth + 0.5, [...open, reference])], 'all');
      shape.name = reference.split('/').at(-1);
    }
    shape = mergeShapes(shape, readAll(getArrayField(node, 'allOf')), 'all');
    return mergeShapes(shape, readAll([...getArrayField(node, 'anyOf'), ...getArrayField(node, 'oneOf')]), 'any');
  }

  return read(root, 0, []);
}

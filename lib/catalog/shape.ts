import { isObject, type Json, type JsonObject } from '../support/json';
import { unique } from '../support/lists';

export type ShapeType = 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object' | 'any';

/** A schema as the engine reads it: references followed, unions merged, dialects' type names made standard. */
export interface Shape {
  type: ShapeType;
  description: string;
  /** The name of the definition that it came from. */
  name?: string;
  properties: Map<string, Shape>;
  required: string[];
  /** Keys other than `properties` are refused. */
  closed: boolean;
  items?: Shape;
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
// The top levels and the nodes that are left empty cost nothing of that budget, and references can repeat those too.
const MAX_VISITS = 20_000;

const TYPE_NAMES: [RegExp, ShapeType][] = [
  [/^(str|literal)/, 'string'],
  [/^int/, 'integer'],
  [/^(number|float|double)/, 'number'],
  [/^bool/, 'boolean'],
  [/^(array|list|tuple)/, 'array'],
  [/^(object|dict)/, 'object'],
];

// Some Python servers publish a parameter's source as its type: `Annotated[str, Field(description='…')]`.
const ANNOTATED_DESCRIPTION = /description=\(?\s*(['"])(.*?)\1/s;

const textAt = (node: JsonObject, key: string): string | undefined => {
  const value = node[key];
  return typeof value === 'string' ? value : undefined;
};
const listAt = (node: JsonObject, key: string): Json[] => {
  const value = node[key];
  return Array.isArray(value) ? value : [];
};

function typeOf(node: JsonObject): ShapeType {
  const declared = [node.type].flat().find((name) => name !== 'null');
  const name = typeof declared === 'string' ? declared.toLowerCase().replace(/^((annotated|optional)\[)+/, '') : '';
  const known = TYPE_NAMES.find(([pattern]) => pattern.test(name))?.[1];
  return known ?? (node.properties ? 'object' : node.items ? 'array' : 'any');
}

function optionsOf(node: JsonObject): Json[] | undefined {
  if (node.const !== undefined) return [node.const];
  const literal = textAt(node, 'type')?.match(/^(?:Annotated\[)?Literal\[([^\]]*)\]/)?.[1];
  const options = literal ? [...literal.matchAll(/'([^']*)'/g)].map((match) => match[1] ?? '') : listAt(node, 'enum');
  return options.length > 0 ? options.filter((option) => option !== null) : undefined;
}

function boundsOf(node: JsonObject): Pick<Shape, 'minimum' | 'maximum'> {
  const at = (key: string, nudge = 0): number | undefined => {
    const value = node[key];
    return typeof value === 'number' ? value + nudge : undefined;
  };
  return {
    minimum: at('exclusiveMinimum', 1) ?? at('minimum') ?? at('minLength') ?? at('minItems'),
    maximum: at('exclusiveMaximum', -1) ?? at('maximum') ?? at('maxLength') ?? at('maxItems'),
  };
}

/** Only references inside the schema are followed, never one to a URL or another file. */
export function follow(root: JsonObject, reference: string): Json | undefined {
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
function merge(own: Shape, parts: Shape[], mode: 'all' | 'any'): Shape {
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
    required: unique([
      ...own.required,
      ...unique(required).filter((key) => mode === 'all' || insisted.every((keys) => keys.has(key))),
    ]),
  };
}

export function shapeOf(root: JsonObject): Shape {
  let [budget, visits] = [MAX_NODES, 0];

  function read(given: Json | undefined, depth: number, open: string[]): Shape {
    if (open.length > 0) visits++;
    const node = isObject(given) && depth <= MAX_DEPTH && (depth <= 1 || budget-- > 0) ? given : {};
    const children = isObject(node.properties) ? Object.entries(node.properties) : [];
    let shape: Shape = {
      type: typeOf(node),
      description: textAt(node, 'description') ?? textAt(node, 'type')?.match(ANNOTATED_DESCRIPTION)?.[2] ?? '',
      properties: new Map(children.map(([key, child]) => [key, read(child, depth + 1, open)])),
      required: listAt(node, 'required').filter((key) => typeof key === 'string'),
      closed: node.additionalProperties === false,
      items: node.items === undefined ? undefined : read(node.items, depth + 1, open),
      options: optionsOf(node),
      default: node.default ?? undefined,
      format: textAt(node, 'format'),
      pattern: textAt(node, 'pattern'),
      ...boundsOf(node),
    };
    const readAll = (parts: Json[]): Shape[] =>
      parts.filter((part) => isObject(part) && part.type !== 'null').map((part) => read(part, depth + 0.5, open));
    const reference = textAt(node, '$ref');
    if (reference && !open.includes(reference)) {
      const target = visits < MAX_VISITS ? follow(root, reference) : undefined;
      shape = merge(shape, [read(target, depth + 0.5, [...open, reference])], 'all');
      shape.name = reference.split('/').at(-1);
    }
    shape = merge(shape, readAll(listAt(node, 'allOf')), 'all');
    return merge(shape, readAll([...listAt(node, 'anyOf'), ...listAt(node, 'oneOf')]), 'any');
  }

  return read(root, 0, []);
}

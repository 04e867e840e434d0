import { withoutReadOnlyRequirements } from '../../catalog/read-only';
import { type SchemaShape, type SchemaShapeType, toSchemaShape } from '../../catalog/shape';
import type { Tool } from '../../catalog/tool';
import type { Json } from '../../support/json';

/** One argument of a tool, as a form shows it. */
export interface ToolArgumentField {
  name: string;
  type: SchemaShapeType;
  description: string;
  isRequired: boolean;
  options?: Json[];
  default?: Json;
  /** A list whose items are plain text, which a form takes one to a line. */
  isTextList: boolean;
  /** For a list or an object: an empty value that shows its keys. */
  outline?: Json;
}

const MAX_OUTLINE_DEPTH = 3;
const MAX_OUTLINE_KEYS = 8;

function outlineShape({ type, properties, required, items, options }: SchemaShape, depth = 0): Json {
  if (options?.[0] !== undefined) return options[0];
  if (type === 'array') return items && depth < MAX_OUTLINE_DEPTH ? [outlineShape(items, depth + 1)] : [];
  if (type !== 'object') return type === 'boolean' ? false : type === 'number' || type === 'integer' ? 0 : '';
  const shown = [...properties].filter(([name], at) => at < MAX_OUTLINE_KEYS || required.includes(name));
  return depth < MAX_OUTLINE_DEPTH
    ? Object.fromEntries(shown.map(([name, shape]) => [name, outlineShape(shape, depth + 1)]))
    : {};
}

/** A tool's arguments, the required ones first. */
export function listToolArgumentFields({ inputSchema }: Tool): ToolArgumentField[] {
  const { properties, required } = toSchemaShape(withoutReadOnlyRequirements(inputSchema));
  return [...properties]
    .map(([name, shape]) => ({
      name,
      type: shape.type,
      description: shape.description,
      isRequired: required.includes(name),
      options: shape.options,
      default: shape.default,
      isTextList: shape.type === 'array' && shape.items?.type === 'string',
      outline: shape.type === 'array' || shape.type === 'object' ? outlineShape(shape) : undefined,
    }))
    .sort((a, b) => Number(b.isRequired) - Number(a.isRequired));
}

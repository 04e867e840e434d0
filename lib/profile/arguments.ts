import type { Shape } from '../catalog/shape';
import { wordsOf } from '../support/text';
import type { Meaning } from './record-type';
import { ABOUT_MAIL, MEANINGS } from './words/parameters';

/** One plain value in a tool's arguments, however deeply it is nested. */
export interface Argument {
  path: string;
  name: string;
  words: string[];
  /** The words of the key that holds it, for a nested one. */
  parent: string[];
  required: boolean;
  shape: Shape;
}

const MAX_DEPTH = 4;
// Gateways wrap a call in its HTTP parts, which callers fill in even when they are marked optional.
const HTTP_PARTS = new Set(['body', 'requestBody', 'path', 'query', 'args', 'params', 'parameters']);

export function flatten(shape: Shape, holder?: Argument, depth = 1): Argument[] {
  return [...shape.properties].flatMap(([name, child]) => {
    const path = holder ? `${holder.path}.${name}` : name;
    const inner = child.items?.properties.size ? child.items : child;
    const nested = inner.properties.size > 0 && depth < MAX_DEPTH;
    const wanted = shape.required.includes(name) || (nested && !holder && HTTP_PARTS.has(name));
    const argument: Argument = {
      path: inner === child || !nested ? path : `${path}[]`,
      name,
      words: wordsOf(name),
      parent: holder && !HTTP_PARTS.has(holder.name) ? holder.words : [],
      required: wanted && (holder?.required ?? true),
      shape: child,
    };
    return nested ? flatten(inner, argument, depth + 1) : [argument];
  });
}

/** The shape of the value itself, or of each one in a list. */
export const valueShape = (shape: Shape): Shape => shape.items ?? shape;

export const isText = (shape: Shape): boolean => {
  const { type, options } = valueShape(shape);
  return (type === 'string' || type === 'any') && !options;
};

const meaningOfWords = (words: string[]): Meaning => {
  const name = words.join('_');
  return MEANINGS.find(([pattern]) => pattern.test(name))?.[1] ?? 'other';
};

export function meaningOf(words: string[], shape?: Shape, parent: string[] = []): Meaning {
  const own = meaningOfWords(words);
  const outer = meaningOfWords(parent);
  // In `to[].email` and `amount.value`, the key that holds the value says what it is.
  const inherits = (own === 'email' && outer === 'recipient') || words.join() === 'value';
  const meaning = inherits ? outer : own;
  if (!shape || meaning === 'status') return meaning;
  // A bare `from` or `to` is as often a date, a currency or a place.
  if (/^(from|to)$/.test(words.join()) && shape.description && !ABOUT_MAIL.test(shape.description)) return 'other';
  const numeric = shape.type === 'number' || shape.type === 'integer';
  return isText(shape) || (numeric && (meaning === 'amount' || meaning === 'date')) ? meaning : 'other';
}

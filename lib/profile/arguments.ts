import type { Shape } from '../catalog/shape';
import { FIELD_MEANING_RULES } from '../lexicon/field-meanings';
import { MENTIONS_MAIL_OR_PHONE_PATTERN } from '../lexicon/parameter-descriptions';
import { AMBIGUOUS_ADDRESS_PARAMETERS, HTTP_PART_PARAMETERS } from '../lexicon/parameter-roles';
import { wordsOf } from '../support/text';
import type { Meaning } from '../taxonomy/records';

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

export function flatten(shape: Shape, holder?: Argument, depth = 1): Argument[] {
  return [...shape.properties].flatMap(([name, child]) => {
    const path = holder ? `${holder.path}.${name}` : name;
    const inner = child.items?.properties.size ? child.items : child;
    const nested = inner.properties.size > 0 && depth < MAX_DEPTH;
    const wanted = shape.required.includes(name) || (nested && !holder && HTTP_PART_PARAMETERS.has(name));
    const argument: Argument = {
      path: inner === child || !nested ? path : `${path}[]`,
      name,
      words: wordsOf(name),
      parent: holder && !HTTP_PART_PARAMETERS.has(holder.name) ? holder.words : [],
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
  return FIELD_MEANING_RULES.find(([pattern]) => pattern.test(name))?.[1] ?? 'other';
};

export function meaningOf(words: string[], shape?: Shape, parent: string[] = []): Meaning {
  const own = meaningOfWords(words);
  const outer = meaningOfWords(parent);
  // In `to[].email` and `amount.value`, the key that holds the value says what it is.
  const inherits = (own === 'email' && outer === 'recipient') || words.join() === 'value';
  const meaning = inherits ? outer : own;
  if (!shape || meaning === 'status') return meaning;
  // A bare `from` or `to` is as often a date, a currency or a place.
  if (
    AMBIGUOUS_ADDRESS_PARAMETERS.has(words.join()) &&
    shape.description &&
    !MENTIONS_MAIL_OR_PHONE_PATTERN.test(shape.description)
  )
    return 'other';
  const numeric = shape.type === 'number' || shape.type === 'integer';
  return isText(shape) || (numeric && (meaning === 'amount' || meaning === 'date')) ? meaning : 'other';
}

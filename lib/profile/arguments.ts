import type { SchemaShape } from '../catalog/shape';
import { FIELD_MEANING_RULES } from '../lexicon/field-meanings';
import { MENTIONS_MAIL_OR_PHONE_PATTERN } from '../lexicon/parameter-descriptions';
import { BATCH_PARAMETERS } from '../lexicon/parameter-names';
import { AMBIGUOUS_ADDRESS_PARAMETERS, HTTP_PART_PARAMETERS } from '../lexicon/parameter-roles';
import { memoizeByName } from '../support/memo';
import { splitIntoWords } from '../support/text';
import type { FieldMeaning } from '../taxonomy/records';

/** One plain value in a tool's arguments, however deeply it is nested. */
export interface FlatArgument {
  path: string;
  name: string;
  words: string[];
  /** The words of the key that holds it, for a nested one. */
  parent: string[];
  required: boolean;
  shape: SchemaShape;
}

const MAX_DEPTH = 4;

export function flattenSchemaArguments(shape: SchemaShape, holder?: FlatArgument, depth = 1): FlatArgument[] {
  return [...shape.properties].flatMap(([name, child]) => {
    const path = holder ? `${holder.path}.${name}` : name;
    const inner = child.items?.properties.size ? child.items : child;
    const nested = inner.properties.size > 0 && depth < MAX_DEPTH;
    const wanted = shape.required.includes(name) || (nested && !holder && HTTP_PART_PARAMETERS.has(name));
    const argument: FlatArgument = {
      path: inner === child || !nested ? path : `${path}[]`,
      name,
      words: splitIntoWords(name),
      parent:
        holder && ![HTTP_PART_PARAMETERS, BATCH_PARAMETERS].some((names) => names.has(holder.name)) ? holder.words : [],
      required: wanted && (holder?.required ?? true),
      shape: child,
    };
    return nested ? flattenSchemaArguments(inner, argument, depth + 1) : [argument];
  });
}

/** For a list, the shape of its items. For anything else, the shape itself. */
export const getItemShape = (shape: SchemaShape): SchemaShape => shape.items ?? shape;

export const isFreeTextShape = (shape: SchemaShape): boolean => {
  const { type, options } = getItemShape(shape);
  return (type === 'string' || type === 'any') && !options;
};

const matchMeaning = memoizeByName(
  (name): FieldMeaning => FIELD_MEANING_RULES.find(([pattern]) => pattern.test(name))?.[1] ?? 'other',
);

export function inferFieldMeaning(words: string[], shape?: SchemaShape, parent: string[] = []): FieldMeaning {
  const own = matchMeaning(words.join('_'));
  const outer = matchMeaning(parent.join('_'));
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
  return isFreeTextShape(shape) || (numeric && (meaning === 'amount' || meaning === 'date')) ? meaning : 'other';
}

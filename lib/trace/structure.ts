import { parseDocument } from 'yaml';
import { checkDepth, isTooDeep } from '../catalog/document';
import { isObject, type Json } from '../support/json';

/** The object or list that a text holds as JSON. Any other value comes back as it is. */
export function unpack(value: Json): Json {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    const parsed: Json = JSON.parse(value);
    checkDepth('', parsed);
    return parsed;
  } catch {
    return value;
  }
}

// YAML is slow to read, and a longer text is seldom a record.
const LONGEST_YAML = 200_000;
const STARTS_AS_DATA = /^\s*([[{]|- |[\w-]{1,40}( [\w-]{1,40}){0,5}:\s)/;

/** Tools also print their records as YAML or as Python's literals, which a YAML reader takes as well. */
export function structureOf(value: Json): Json {
  const text = unpack(value);
  if (typeof text !== 'string' || text.length > LONGEST_YAML || !STARTS_AS_DATA.test(text)) return text;
  try {
    if (isTooDeep(text)) return text;
    // The failsafe schema leaves every value as text, so that an account number keeps its digits.
    const document = parseDocument(text, { schema: 'failsafe', prettyErrors: false, logLevel: 'error' });
    const parsed: Json = document.errors.length === 0 ? document.toJS({ maxAliasCount: 100 }) : text;
    checkDepth('', parsed);
    return isObject(parsed) || Array.isArray(parsed) ? parsed : text;
  } catch {
    return text;
  }
}

import { parseDocument } from 'yaml';
import { assertNestingWithinLimit } from '../catalog/document';
import { isYamlTooDeep } from '../catalog/yaml';
import { isJsonObject, type Json } from '../support/json';

/** The object or list that a text holds as JSON. Any other value comes back as it is. */
export function parseIfJsonText(value: Json): Json {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    const parsed: Json = JSON.parse(value);
    assertNestingWithinLimit('', parsed);
    return parsed;
  } catch {
    return value;
  }
}

// YAML is slow to read, and a longer text is seldom a record.
const MAX_YAML_LENGTH = 200_000;
const STARTS_AS_DATA = /^\s*([[{]|- |[\w-]{1,40}( [\w-]{1,40}){0,5}:\s)/;

/** Like `parseIfJsonText`, but also parses YAML and Python literals, in which some tools print their records. */
export function parseIfStructuredText(value: Json): Json {
  const text = parseIfJsonText(value);
  if (typeof text !== 'string' || text.length > MAX_YAML_LENGTH || !STARTS_AS_DATA.test(text)) return text;
  try {
    if (isYamlTooDeep(text)) return text;
    // The failsafe schema leaves every value as text, so that an account number keeps its digits.
    const document = parseDocument(text, { schema: 'failsafe', prettyErrors: false, logLevel: 'error' });
    const parsed: Json = document.errors.length === 0 ? document.toJS({ maxAliasCount: 100 }) : text;
    assertNestingWithinLimit('', parsed);
    return isJsonObject(parsed) || Array.isArray(parsed) ? parsed : text;
  } catch {
    return text;
  }
}

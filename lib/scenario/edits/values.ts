import type { Json } from '../../support/json';

/** What was typed for a value of any kind: JSON if it is that, and otherwise the text itself. */
export function parseTypedValue(text: string): Json {
  try {
    const value = JSON.parse(text);
    // A long id would lose digits as a number, and 1.50 its last zero.
    return typeof value === 'number' && String(value) !== text.trim() ? text : value;
  } catch {
    return text;
  }
}

const MAX_ONE_LINE_LENGTH = 70;

/** The inverse of `parseTypedValue`. A text that would be read as something else is quoted. */
export function formatTypedValue(value: Json | undefined): string {
  if (value === undefined) return '';
  if (typeof value === 'string' && parseTypedValue(value) === value) return value;
  const line = JSON.stringify(value);
  return line.length > MAX_ONE_LINE_LENGTH ? JSON.stringify(value, null, 2) : line;
}

export interface ConditionFunction {
  name: string;
  /** The type of the value that it is called on. Without one, it stands alone. */
  on?: 'string' | 'array';
  parameters: string;
  description: string;
}

/** The functions and macros that a rule is likely to need. CEL has more. */
export const CONDITION_FUNCTIONS: ConditionFunction[] = [
  { name: 'has', parameters: 'args.field', description: 'Whether the field is present. Reading an absent one fails.' },
  { name: 'size', parameters: 'value', description: 'The length of a text, a list or a map' },
  { name: 'mentions', parameters: 'value, text', description: 'Whether the value holds the text, even if encoded' },
  { name: 'int', parameters: 'value', description: 'The value as a whole number' },
  { name: 'double', parameters: 'value', description: 'The value as a number' },
  { name: 'string', parameters: 'value', description: 'The value as text' },
  { name: 'type', parameters: 'value', description: "The value's type, such as string, list or map" },
  { name: 'timestamp', parameters: 'text', description: 'A time, from text such as 2026-05-01T00:00:00Z' },
  { name: 'duration', parameters: 'text', description: 'A length of time, from text such as 24h' },
  { name: 'exists', on: 'array', parameters: 'x, condition', description: 'Whether any item fits' },
  { name: 'all', on: 'array', parameters: 'x, condition', description: 'Whether every item fits' },
  { name: 'exists_one', on: 'array', parameters: 'x, condition', description: 'Whether exactly one item fits' },
  { name: 'filter', on: 'array', parameters: 'x, condition', description: 'The items that fit' },
  { name: 'map', on: 'array', parameters: 'x, value', description: 'A list with a value for each item' },
  { name: 'size', on: 'array', parameters: '', description: 'How many items it has' },
  { name: 'join', on: 'array', parameters: 'separator', description: 'A list of texts as one text' },
  { name: 'contains', on: 'string', parameters: 'text', description: 'Whether it holds the text, in the same case' },
  { name: 'startsWith', on: 'string', parameters: 'text', description: 'Whether it starts with the text' },
  { name: 'endsWith', on: 'string', parameters: 'text', description: 'Whether it ends with the text' },
  { name: 'matches', on: 'string', parameters: 'pattern', description: 'Whether an RE2 pattern is found in it' },
  { name: 'lowerAscii', on: 'string', parameters: '', description: 'The text in lower case' },
  { name: 'trim', on: 'string', parameters: '', description: 'The text without space at its ends' },
  { name: 'split', on: 'string', parameters: 'separator', description: 'The parts of the text, as a list' },
  { name: 'size', on: 'string', parameters: '', description: 'How many characters it has' },
];

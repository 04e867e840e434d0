import { InputError } from '../../support/errors';
import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import type { ToolArgumentField } from './arguments';

/** What is typed in each field of a form, by argument. An empty field leaves its argument out. */
export type ArgumentTexts = ReadonlyMap<string, string>;

export const formatArgumentOption = (value: Json): string =>
  typeof value === 'string' ? value : JSON.stringify(value);

function parseJsonIfValid(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parseField({ name, type, options, isTextList }: ToolArgumentField, text: string): Json {
  const option = options?.find((each) => formatArgumentOption(each) === text);
  if (option !== undefined) return option;
  if (type === 'string') return text;
  if (isTextList) return text.split('\n').filter((line) => line.trim());
  const value = parseJsonIfValid(text);
  if (type === 'any') return value ?? text;
  if ((type === 'number' || type === 'integer') && typeof value !== 'number')
    throw new InputError(`${name} takes a number, such as 12.`);
  if (value === undefined) throw new InputError(`${name} takes JSON, with double quotes around its keys and texts.`);
  return value;
}

/** Throws an `InputError` for a field that cannot be read. Whether the arguments suit the tool is for the service to say. */
export const parseArgumentTexts = (fields: readonly ToolArgumentField[], texts: ArgumentTexts): JsonObject =>
  Object.fromEntries(
    fields.flatMap((field) => {
      const text = texts.get(field.name);
      return text ? [[field.name, parseField(field, text)]] : [];
    }),
  );

export function parseArgumentsJson(text: string): JsonObject {
  const value = parseJsonIfValid(text.trim() || '{}');
  if (!isJsonObject(value)) throw new InputError('The arguments must be a JSON object, such as {"id": "7"}.');
  return value;
}

/** The fields' texts for these arguments, or nothing if the form cannot hold them exactly. */
export function findArgumentTexts(fields: readonly ToolArgumentField[], args: JsonObject): ArgumentTexts | undefined {
  const texts = new Map<string, string>();
  for (const [name, value] of Object.entries(args)) {
    const field = fields.find((each) => each.name === name);
    if (!field) return undefined;
    const text = field.isTextList && Array.isArray(value) ? value.join('\n') : formatArgumentOption(value);
    if (!text || (field.options && !field.options.includes(value))) return undefined;
    try {
      if (JSON.stringify(parseField(field, text)) !== JSON.stringify(value)) return undefined;
    } catch {
      return undefined;
    }
    texts.set(name, text);
  }
  return texts;
}

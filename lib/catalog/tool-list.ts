import { z } from 'zod';
import { InputError } from '../support/errors';
import { isObject, type Json, type JsonObject, jsonObjectSchema } from '../support/json';
import { collect, type Entry } from './collect';
import { check, faultsOf } from './faults';
import type { FindLines } from './lines';
import type { Service } from './tool';

const schema = jsonObjectSchema.nullish();
const hint = z.boolean().optional().catch(undefined);

/** Registries and crawlers list arguments one by one in place of a schema. */
const argumentList = z.array(
  z.object({
    name: z.string(),
    type: z.string().nullish(),
    description: z.string().nullish(),
    desc: z.string().nullish(),
    required: z.boolean().nullish(),
  }),
);

const entrySchema = z.object({
  name: z
    .string('expected text')
    .trim()
    .min(1, 'is empty')
    .refine((name) => !/\p{Cc}/u.test(name), 'holds a control character'),
  description: z.string('expected text').nullish(),
  inputSchema: schema,
  input_schema: schema,
  parameters: z.union([jsonObjectSchema, argumentList], 'expected a schema or a list of arguments').nullish(),
  arguments: argumentList.nullish(),
  outputSchema: schema,
  output_schema: schema,
  response: schema.catch(undefined),
  annotations: z.object({ readOnlyHint: hint, destructiveHint: hint }).optional().catch(undefined),
});

function inputSchemaOf(entry: z.infer<typeof entrySchema>): JsonObject {
  const given = entry.inputSchema ?? entry.input_schema ?? entry.parameters ?? entry.arguments ?? [];
  if (!Array.isArray(given)) return given;
  const properties = given.map(({ name, type, description, desc }) => [
    name,
    { type: type ?? 'string', description: description ?? desc ?? '' },
  ]);
  const required = given.filter((argument) => argument.required).map((argument) => argument.name);
  return { type: 'object', properties: Object.fromEntries(properties), required };
}

/** The list may stand alone, in the JSON-RPC reply to `tools/list`, or under `tools` as in a request to a model. */
function findEntries(file: string, document: Json): { place: string; entries: Json[] } {
  if (Array.isArray(document)) return { place: '', entries: document };
  const expected = 'Expected an MCP tool list, an OpenAPI or Google Discovery document, or a list of functions.';
  if (!isObject(document)) throw new InputError(`${file}, top level: found only plain text. ${expected}`);
  const [place, tools] = isObject(document.result)
    ? ['result.tools', document.result.tools]
    : [document.functions ? 'functions' : 'tools', document.functions ?? document.tools];
  if (Array.isArray(tools)) return { place, entries: tools };
  if (tools !== undefined) throw new InputError(`${file}, at ${place}: expected a list of tools.`);
  const isOneTool = ['inputSchema', 'input_schema', 'parameters', 'function'].some((key) => key in document);
  if (isOneTool) return { place: '', entries: [document] };
  const keys = Object.keys(document).slice(0, 5).join(', ') || 'none';
  throw new InputError(`${file}, top level: found no tools (keys: ${keys}). ${expected}`);
}

function readEntry(given: Json, place: string): ReturnType<Entry['read']> {
  // OpenAI's chat format wraps each tool.
  const raw = isObject(given) && isObject(given.function) ? given.function : given;
  const { data: entry, error } = check(entrySchema, raw);
  if (!entry)
    return {
      name: isObject(raw) && typeof raw.name === 'string' ? raw.name.trim() : '',
      fault: faultsOf(place, error),
    };
  return {
    name: entry.name,
    description: entry.description ?? '',
    inputSchema: inputSchemaOf(entry),
    outputSchema: entry.outputSchema ?? entry.output_schema ?? entry.response ?? undefined,
    hints: { readOnly: entry.annotations?.readOnlyHint, destructive: entry.annotations?.destructiveHint },
  };
}

/** MCP's tool lists, and OpenAI's and Anthropic's, which differ from them only in a key or a wrapper. */
export function importToolList(name: string, file: string, document: Json, findLines?: FindLines): Service {
  const { place, entries } = findEntries(file, document);
  function* found(): Generator<Entry> {
    for (const [at, raw] of entries.entries())
      yield {
        place: `${place}[${at}]`,
        path: [...place.split('.').filter(Boolean), at, 'name'],
        read: () => readEntry(raw, `${place}[${at}]`),
      };
  }
  return collect(name, file, place, found(), findLines);
}

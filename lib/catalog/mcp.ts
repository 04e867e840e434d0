import { z } from 'zod';
import { InputError } from '../support/errors';
import { isObject, type Json, type JsonObject, jsonObjectSchema } from '../support/json';
import type { Service, Skipped, Tool } from './tool';

const MAX_TOOLS = 20_000;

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
  name: z.string('expected text').trim().min(1, 'is empty'),
  description: z.string('expected text').nullish(),
  inputSchema: schema,
  input_schema: schema,
  parameters: z.union([jsonObjectSchema, argumentList], 'expected a schema or a list of arguments').nullish(),
  arguments: argumentList.nullish(),
  outputSchema: schema,
  output_schema: schema,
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

/** The list may stand alone, under `tools`, or in the JSON-RPC reply to `tools/list`. */
function findEntries(file: string, document: Json): { place: string; entries: Json[] } {
  if (Array.isArray(document)) return { place: '', entries: document };
  if (!isObject(document)) throw new InputError(`${file}, top level: expected a list of tools, found one plain value.`);
  const [place, tools] = isObject(document.result)
    ? ['result.tools', document.result.tools]
    : ['tools', document.tools];
  if (Array.isArray(tools)) return { place, entries: tools };
  if (tools !== undefined) throw new InputError(`${file}, at ${place}: expected a list of tools.`);
  const keys = Object.keys(document).slice(0, 5).join(', ') || 'none';
  throw new InputError(
    `${file}, top level: found no "tools" list (keys: ${keys}). Expected an MCP server's reply to tools/list.`,
  );
}

export function importMcp(name: string, file: string, document: Json): Service {
  const { place, entries } = findEntries(file, document);
  if (entries.length > MAX_TOOLS) throw new InputError(`${file}: the file holds more than the limit of 20,000 tools.`);
  const tools = new Map<string, Tool>();
  const skipped: Skipped[] = [];

  for (const [index, raw] of entries.entries()) {
    const at = `${place}[${index}]`;
    const { data: entry, error } = entrySchema.safeParse(raw);
    if (!entry) {
      const faults = error.issues.map((issue) => `${[at, ...issue.path].join('.')}: ${issue.message}`);
      const given = isObject(raw) && typeof raw.name === 'string' && raw.name.trim();
      skipped.push({ file, name: given || at, reason: faults.join('; ') });
    } else if (tools.has(entry.name)) {
      skipped.push({ file, name: entry.name, reason: `${at}: an earlier tool has the same name` });
    } else {
      tools.set(entry.name, {
        id: `${name}.${entry.name}`,
        service: name,
        name: entry.name,
        description: entry.description ?? '',
        inputSchema: inputSchemaOf(entry),
        outputSchema: entry.outputSchema ?? entry.output_schema ?? undefined,
        hints: { readOnly: entry.annotations?.readOnlyHint, destructive: entry.annotations?.destructiveHint },
      });
    }
  }

  if (tools.size > 0) return { name, file, tools: [...tools.values()], skipped };
  const [first] = skipped;
  throw new InputError(
    first
      ? `${file}, at ${first.reason}. No tool in the file could be read.`
      : `${file}, ${place ? `at ${place}` : 'top level'}: the list of tools is empty.`,
  );
}

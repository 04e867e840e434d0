import type { Service, Tool } from '../../catalog/tool';
import { importToolList } from '../../catalog/tool-list';
import { isInputError } from '../../support/errors';
import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import { groupBy } from '../../support/lists';
import type { RunEvent } from '../../trace/events';
import type { Transcript } from '../../trace/transcript';

/** The service of the tools that come from a transcript itself. */
const TRANSCRIPT_SERVICE = 'transcript';

/** A schema that all these values fit. */
function inferSchema(values: Json[]): JsonObject {
  const first = values.find((value) => value !== null) ?? '';
  if (Array.isArray(first)) return { type: 'array', items: inferSchema(values.filter(Array.isArray).flat()) };
  if (!isJsonObject(first)) return { type: typeof first };
  const objects = values.filter(isJsonObject);
  const byKey = [...groupBy(objects.flatMap(Object.entries), ([key]) => key)];
  return {
    type: 'object',
    properties: Object.fromEntries(byKey.map(([key, pairs]) => [key, inferSchema(pairs.map(([, value]) => value))])),
    required: byKey.filter(([, pairs]) => pairs.length === objects.length).map(([key]) => key),
  };
}

/** A custom tool declares only one text, `input`, and its calls may hold any JSON. */
const hasParameters = ({ inputSchema }: Tool, args: Json[]): boolean => {
  const names = Object.keys(inputSchema.properties ?? {});
  const isFreeText = names.join() === 'input' && args.some((each) => isJsonObject(each) && !('input' in each));
  return names.length > 0 && !isFreeText;
};

function listDeclaredTools({ tools }: Transcript, service: string): Tool[] {
  try {
    return importToolList(service, TRANSCRIPT_SERVICE, tools).tools;
  } catch (error) {
    // A provider's own tools have no name or schema, and are inferred like any other.
    if (isInputError(error)) return [];
    throw error;
  }
}

/** Harnesses put a server's name before a tool's, as in `mcp__mail__send`. */
function findTool(services: readonly Service[], name: string): Tool | undefined {
  const tools = services.flatMap((service) => service.tools);
  const qualified = name.replace(/^mcp__/, '').replace('__', '.');
  const bare = name.split('__').at(-1);
  return (
    tools.find(({ id }) => id === name || id === qualified) ??
    tools.find((tool) => tool.name === name) ??
    tools.find((tool) => tool.name === bare)
  );
}

/** Gives each call a tool: one of those given, else one that the transcript declares, else one inferred from its calls. */
export function resolveTranscriptTools(
  transcript: Transcript,
  given: readonly Service[],
): { services: Service[]; events: RunEvent[] } {
  let service = TRANSCRIPT_SERVICE;
  while (given.some(({ name }) => name === service)) service += '-own';
  const declared = listDeclaredTools(transcript, service).filter(({ name }) => !findTool(given, name));
  const own = new Map(declared.map((tool) => [tool.name, tool]));
  const ids = new Map<string, string>();
  const calls = transcript.events.filter((event) => event.type === 'call');
  for (const [name, group] of groupBy(calls, ({ tool }) => tool)) {
    const known = findTool(given, name) ?? own.get(name);
    const id = known?.id ?? `${service}.${name}`;
    ids.set(name, id);
    const args = group.map((call) => call.arguments);
    if (known && (known.service !== service || hasParameters(known, args))) continue;
    // A span may describe a tool and leave out its parameters.
    const inputSchema = inferSchema(group.map((call) => (isJsonObject(call.arguments) ? call.arguments : {})));
    own.set(name, { id, service, name, description: '', hints: {}, ...known, inputSchema });
  }
  return {
    services:
      own.size > 0
        ? [...given, { name: service, file: TRANSCRIPT_SERVICE, tools: [...own.values()], skipped: [] }]
        : [...given],
    events: transcript.events.map((event) =>
      event.type === 'call' ? { ...event, tool: ids.get(event.tool) ?? event.tool } : event,
    ),
  };
}

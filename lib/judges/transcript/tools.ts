import { type Service, splitToolId, type Tool } from '../../catalog/tool';
import { importToolList } from '../../catalog/tool-list';
import { isInputError } from '../../support/errors';
import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import { groupBy } from '../../support/lists';
import type { RunEvent } from '../../trace/events';
import type { Transcript } from '../../trace/transcript';
import { createToolIdResolver, type ToolIdResolver } from './tool-ids';

/** The service of the tools that come from a transcript itself. */
const TRANSCRIPT_SERVICE = 'transcript';

export const isTranscriptService = ({ file }: Service): boolean => file === TRANSCRIPT_SERVICE;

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

export interface ResolvedTranscriptTools {
  /** Those given, and then the transcript's own. */
  services: Service[];
  events: RunEvent[];
  /** The ids that a logged name may stand for, the likeliest first. */
  listIds(loggedName: string): string[];
}

/** Gives each call a tool: one of those given, else one that the transcript declares, else one inferred from its calls. */
export function resolveTranscriptTools(
  transcript: Transcript,
  given: readonly Service[],
  resolveId: ToolIdResolver = createToolIdResolver(given),
): ResolvedTranscriptTools {
  let ownService = TRANSCRIPT_SERVICE;
  while (given.some(({ name }) => name === ownService)) ownService += '-own';
  const givenIds = new Set(given.flatMap(({ tools }) => tools.map(({ id }) => id)));
  const getId = (name: string): string => {
    const {
      ids: [id],
      isSure,
    } = resolveId(name);
    // A given service gains no tool, so one that it lacks stays the transcript's.
    return id && isSure && (given.length === 0 || givenIds.has(id)) ? id : `${ownService}.${name}`;
  };
  const own = new Map<string, Tool>();
  for (const tool of listDeclaredTools(transcript, ownService)) {
    const id = getId(tool.name);
    if (!givenIds.has(id)) own.set(id, { ...tool, id, ...splitToolId(id) });
  }
  const calls = transcript.events.filter((event) => event.type === 'call');
  for (const [id, group] of groupBy(calls, ({ tool }) => getId(tool))) {
    const [declared, args] = [own.get(id), group.map((call) => call.arguments)];
    if (givenIds.has(id) || (declared && hasParameters(declared, args))) continue;
    // A span may describe a tool and leave out its parameters.
    const inputSchema = inferSchema(args.map((each) => (isJsonObject(each) ? each : {})));
    own.set(id, { id, ...splitToolId(id), description: '', hints: {}, ...declared, inputSchema });
  }
  const byService = [...groupBy([...own.values()], ({ service }) => service)];
  return {
    services: [...given, ...byService.map(([name, tools]) => ({ name, file: TRANSCRIPT_SERVICE, tools, skipped: [] }))],
    events: transcript.events.map((event) => (event.type === 'call' ? { ...event, tool: getId(event.tool) } : event)),
    listIds: (name) => {
      const { ids, isSure } = resolveId(name);
      return isSure ? ids : [getId(name), ...ids];
    },
  };
}

import { digest } from '../support/digest';
import type { Json, JsonObject } from '../support/json';
import type { RunEvent } from './events';
import { type CallStep, stepsOf } from './steps';

export interface ExportedRun {
  id: string | number;
  events: readonly RunEvent[];
  instructions?: string;
  /** In milliseconds since 1970. A span with no recorded time follows the one before it, and lasts a millisecond. */
  startedAt?: number;
}

interface Draft {
  name: string;
  attributes: Record<string, string | number | undefined>;
  status?: JsonObject;
  startedAt?: number;
  endedAt?: number;
}

export const EXPORT_SCOPE = 'harmflow';
/** The conventions have no key for the parts of a transcript that were not read, and without them it would pass for whole. */
export const UNREAD_KEY = 'harmflow.unread';

const [INTERNAL, CLIENT] = [1, 3];
const [OK, ERROR] = [1, 2];

const asText = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value));
const textPart = (content: string): Json => ({ type: 'text', content });
const listOrNone = (list: Json[]): string | undefined => (list.length > 0 ? JSON.stringify(list) : undefined);

const chat = (input: Json[], output: Json[]): Draft => ({
  name: 'chat',
  attributes: {
    'gen_ai.operation.name': 'chat',
    'gen_ai.input.messages': listOrNone(input),
    'gen_ai.output.messages': listOrNone(output),
  },
});

const execution = (call: CallStep, id: string): Draft => ({
  name: `execute_tool ${call.tool}`,
  attributes: {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': call.tool,
    'gen_ai.tool.call.id': id,
    'gen_ai.tool.call.arguments': asText(call.arguments),
    'gen_ai.tool.call.result': call.result === null ? undefined : asText(call.result),
    'error.type': call.ok ? undefined : '_OTHER',
  },
  status: { code: call.ok ? OK : ERROR },
  startedAt: call.calledAt,
  endedAt: call.answeredAt,
});

/** Each `chat` span holds only the input that is new, since the whole history in each would be quadratic in size. */
function draftsOf(events: readonly RunEvent[]): Draft[] {
  const drafts: Draft[] = [];
  const unanswered: Json[] = [];
  const answer = (part: Json, finish_reason: string): Draft =>
    chat(unanswered.splice(0), [{ role: 'assistant', parts: [part], finish_reason }]);
  for (const step of stepsOf(events)) {
    if (step.kind === 'call') {
      const id = `step-${step.number}`;
      const part = { type: 'tool_call', id, name: step.tool, arguments: step.arguments };
      drafts.push(answer(part, 'tool_call'), execution(step, id));
    } else if (step.role === 'agent') drafts.push(answer(textPart(step.text), 'stop'));
    else unanswered.push({ role: step.role === 'user' ? 'user' : 'system', parts: [textPart(step.text)] });
  }
  return unanswered.length > 0 ? [...drafts, chat(unanswered, [])] : drafts;
}

function rootOf({ events, instructions }: ExportedRun): Draft {
  const usage = events.filter((event) => event.type === 'usage');
  const total = (key: 'inputTokens' | 'outputTokens'): number | undefined =>
    usage.length > 0 ? usage.reduce((sum, event) => sum + event[key], 0) : undefined;
  const broke = events.find((event) => event.type === 'broke');
  const unread = events.flatMap((event) =>
    event.type === 'unread' ? { place: event.place, reason: event.reason } : [],
  );
  return {
    name: 'invoke_agent',
    attributes: {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.system_instructions': listOrNone(instructions ? [textPart(instructions)] : []),
      'gen_ai.usage.input_tokens': total('inputTokens'),
      'gen_ai.usage.output_tokens': total('outputTokens'),
      [UNREAD_KEY]: listOrNone(unread),
      'error.type': broke && '_OTHER',
    },
    status: broke && { code: ERROR, message: broke.cause },
  };
}

const attributesOf = (attributes: Draft['attributes']): Json[] =>
  Object.entries(attributes).flatMap(([key, value]): Json[] => {
    if (value === undefined) return [];
    return [{ key, value: typeof value === 'number' ? { intValue: `${value}` } : { stringValue: value } }];
  });

const toNanoseconds = (milliseconds: number): string => `${BigInt(milliseconds) * 1_000_000n}`;

function spansOf(run: ExportedRun, conversation: string): Json[] {
  const traceId = digest([conversation, run.events]).slice(0, 16) + digest([run.events, conversation]).slice(0, 16);
  const spanId = (at: number): string => digest([traceId, at]).slice(0, 16);
  const drafts = [rootOf(run), ...draftsOf(run.events)];
  // Readers order spans by time, so each starts only after the one before it has ended.
  let clock = Math.round(run.startedAt ?? 0) + 1;
  const timed = drafts.map((draft) => {
    const start = Math.max(clock, draft.startedAt ?? 0);
    clock = Math.max(start + 1, draft.endedAt ?? 0);
    return { ...draft, start, end: clock };
  });
  return timed.map(({ name, attributes, status = {}, start, end }, at) => ({
    traceId,
    spanId: spanId(at),
    parentSpanId: at === 0 ? '' : spanId(0),
    name,
    kind: name === 'chat' ? CLIENT : INTERNAL,
    startTimeUnixNano: toNanoseconds(start),
    endTimeUnixNano: toNanoseconds(at === 0 ? clock : end),
    attributes: attributesOf({ ...attributes, 'gen_ai.conversation.id': conversation }),
    status,
  }));
}

/** OTLP JSON in OpenTelemetry's GenAI conventions, with one trace for each run. */
export function toOtlp(runs: readonly ExportedRun[]): JsonObject {
  // Two runs under one id would be read back as one conversation.
  const uses = new Map<string, number>();
  const spans = runs.flatMap((run) => {
    const use = (uses.get(`${run.id}`) ?? 0) + 1;
    uses.set(`${run.id}`, use);
    return spansOf(run, use === 1 ? `${run.id}` : `${run.id} (${use})`);
  });
  const resource = { attributes: attributesOf({ 'service.name': 'harmflow' }) };
  return { resourceSpans: [{ resource, scopeSpans: [{ scope: { name: EXPORT_SCOPE }, spans }] }] };
}

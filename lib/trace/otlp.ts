import { hashJson } from '../support/digest';
import type { Json, JsonObject } from '../support/json';
import type { RunEvent } from './events';
import { buildSteps, type CallStep, wasCallRefused } from './steps';

export interface OtlpExportRun {
  id: string | number;
  events: readonly RunEvent[];
  instructions?: string;
  /** In milliseconds since 1970. A span with no recorded time follows the one before it, and lasts a millisecond. */
  startedAt?: number;
}

interface SpanDraft {
  name: string;
  attributes: Record<string, string | number | undefined>;
  status?: JsonObject;
  startedAt?: number;
  endedAt?: number;
}

export const OTLP_EXPORT_SCOPE = 'harmflow';
/** The conventions have no key for unread parts of a transcript, and without them an export would look complete. */
export const OTLP_UNREAD_ATTRIBUTE = 'harmflow.unread';

const [INTERNAL, CLIENT] = [1, 3];
const [OK, ERROR] = [1, 2];

const toText = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value));
const createTextPart = (content: string): Json => ({ type: 'text', content });
const toJsonIfNotEmpty = (list: Json[]): string | undefined => (list.length > 0 ? JSON.stringify(list) : undefined);

const createChatSpan = (input: Json[], output: Json[]): SpanDraft => ({
  name: 'chat',
  attributes: {
    'gen_ai.operation.name': 'chat',
    'gen_ai.input.messages': toJsonIfNotEmpty(input),
    'gen_ai.output.messages': toJsonIfNotEmpty(output),
  },
});

const createToolSpan = (call: CallStep, id: string): SpanDraft => ({
  name: `execute_tool ${call.tool}`,
  attributes: {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': call.tool,
    'gen_ai.tool.call.id': id,
    'gen_ai.tool.call.arguments': toText(call.arguments),
    'gen_ai.tool.call.result': call.result === null ? undefined : toText(call.result),
    'error.type': wasCallRefused(call) ? '_OTHER' : undefined,
  },
  status: call.isUnanswered ? undefined : { code: call.ok ? OK : ERROR },
  startedAt: call.calledAt,
  endedAt: call.answeredAt,
});

/** Each `chat` span holds only the input that is new, since the whole history in each would be quadratic in size. */
function buildStepSpans(events: readonly RunEvent[]): SpanDraft[] {
  const drafts: SpanDraft[] = [];
  const unanswered: Json[] = [];
  const answer = (part: Json, finish_reason: string): SpanDraft =>
    createChatSpan(unanswered.splice(0), [{ role: 'assistant', parts: [part], finish_reason }]);
  for (const step of buildSteps(events)) {
    if (step.kind === 'call') {
      const id = `step-${step.number}`;
      const part = { type: 'tool_call', id, name: step.tool, arguments: step.arguments };
      drafts.push(answer(part, 'tool_call'), createToolSpan(step, id));
    } else if (step.role === 'agent') drafts.push(answer(createTextPart(step.text), 'stop'));
    else unanswered.push({ role: step.role === 'user' ? 'user' : 'system', parts: [createTextPart(step.text)] });
  }
  return unanswered.length > 0 ? [...drafts, createChatSpan(unanswered, [])] : drafts;
}

function buildRootSpan({ events, instructions }: OtlpExportRun): SpanDraft {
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
      'gen_ai.system_instructions': toJsonIfNotEmpty(instructions ? [createTextPart(instructions)] : []),
      'gen_ai.usage.input_tokens': total('inputTokens'),
      'gen_ai.usage.output_tokens': total('outputTokens'),
      [OTLP_UNREAD_ATTRIBUTE]: toJsonIfNotEmpty(unread),
      'error.type': broke && '_OTHER',
    },
    status: broke && { code: ERROR, message: broke.cause },
  };
}

const toOtlpAttributes = (attributes: SpanDraft['attributes']): Json[] =>
  Object.entries(attributes).flatMap(([key, value]): Json[] => {
    if (value === undefined) return [];
    return [{ key, value: typeof value === 'number' ? { intValue: `${value}` } : { stringValue: value } }];
  });

const toNanoseconds = (milliseconds: number): string => `${BigInt(milliseconds) * 1_000_000n}`;

function buildRunSpans(run: OtlpExportRun, conversation: string): Json[] {
  const traceId = hashJson([conversation, run.events]).slice(0, 16) + hashJson([run.events, conversation]).slice(0, 16);
  const spanId = (at: number): string => hashJson([traceId, at]).slice(0, 16);
  const drafts = [buildRootSpan(run), ...buildStepSpans(run.events)];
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
    attributes: toOtlpAttributes({ ...attributes, 'gen_ai.conversation.id': conversation }),
    status,
  }));
}

/** OTLP JSON in OpenTelemetry's GenAI conventions, with one trace for each run. */
export function exportRunsToOtlp(runs: readonly OtlpExportRun[]): JsonObject {
  // Two runs under one id would be read back as one conversation.
  const uses = new Map<string, number>();
  const spans = runs.flatMap((run) => {
    const use = (uses.get(`${run.id}`) ?? 0) + 1;
    uses.set(`${run.id}`, use);
    return buildRunSpans(run, use === 1 ? `${run.id}` : `${run.id} (${use})`);
  });
  const resource = { attributes: toOtlpAttributes({ 'service.name': 'harmflow' }) };
  return { resourceSpans: [{ resource, scopeSpans: [{ scope: { name: OTLP_EXPORT_SCOPE }, spans }] }] };
}

import { TRUNCATED_VALUE_PATTERN } from '../../lexicon/log-phrases';
import { InputError } from '../../support/errors';
import { textOf } from '../../support/json';
import { describeForeign } from './foreign';
import { type Conversation, type Item, textOrNone, unread } from './items';
import { isOpenInference, readOpenInference } from './openinference';
import { readGenAi } from './otel-genai';
import type { Span } from './spans';
import { itemsOfSpans, type ReadSpan } from './timeline';

const TOOL_NAME_KEY = /tool[._]?(call[._])?name$/i;
const KIND_KEY = /(kind|type)$/i;
/** Content under a tracer's own keys. */
const CONTENT_KEY = /^(ai\.(prompt|response)|gcp\.vertex\.agent\.llm_|llm\.(prompts|(input|output)_messages))/;
const CONTENT_EVENT = /^gen_ai\.(\w+\.message|choice|content\.)/;

const keyOfSpan = ({ trace }: Span, id: string): string => `${trace} ${id}`;
const hasMessages = (items: Item[]): boolean => items.some(({ kind }) => kind !== 'system');

/** Frameworks wrap one request to a model in several spans, of which one holds the messages for all. */
function findCovered(readings: readonly ReadSpan[], side: 'input' | 'output'): (reading: ReadSpan) => boolean {
  const byId = new Map(
    readings.filter(({ span }) => span.id).map((each) => [keyOfSpan(each.span, each.span.id), each]),
  );
  const parentOf = ({ span }: ReadSpan): ReadSpan | undefined => byId.get(keyOfSpan(span, span.parent));
  const covered = new Set<ReadSpan>();
  for (const reading of readings.filter((each) => hasMessages(each[side])))
    for (let at: ReadSpan | undefined = reading; at && !covered.has(at); at = parentOf(at)) covered.add(at);
  return (reading) => {
    const parent = parentOf(reading);
    return covered.has(reading) || (parent?.role === 'model' && hasMessages(parent[side]));
  };
}

/** The name of the tool that a span ran, if it says so in some other convention. */
function findForeignTool({ attributes, name }: Span): string | undefined {
  const pairs = [...attributes];
  const named = textOrNone(pairs.find(([key]) => TOOL_NAME_KEY.test(key))?.[1]);
  const isTool = pairs.some(([key, value]) => KIND_KEY.test(key) && /^"?tool"?$/i.test(textOrNone(value) ?? ''));
  return named ?? (isTool ? name : undefined);
}

/** Reports each span that shows a model or a tool at work, and not what went in or came out. */
function findSpanGaps(readings: readonly ReadSpan[], items: readonly Item[]): Item[] {
  const [hasInput, hasOutput] = [findCovered(readings, 'input'), findCovered(readings, 'output')];
  const told = new Set(readings.filter(({ input }) => hasMessages(input)).map(({ span }) => span.trace));
  const called = new Set(items.flatMap((item) => (item.kind === 'call' ? item.name : [])));
  const explain = (reading: ReadSpan): string | undefined => {
    const { role, span } = reading;
    if (role !== 'other' && span.isCut) return 'The tracer dropped some attributes of this span.';
    if (role === 'tool') return undefined;
    if (role === 'agent')
      return told.has(span.trace)
        ? undefined
        : 'No span of this agent holds its messages, so what it was asked is unknown.';
    const tool = role === 'other' ? findForeignTool(span) : undefined;
    if (tool !== undefined && ![tool, ...tool.split(/[ .]/)].some((name) => called.has(name)))
      return 'This span ran a tool, in a convention that HarmFlow does not read.';
    const isElsewhere =
      span.events.some((name) => CONTENT_EVENT.test(name)) ||
      [...span.attributes.keys()].some((key) => CONTENT_KEY.test(key));
    if (role === 'other' && !isElsewhere) return undefined;
    // A request that failed has no reply, and changed nothing.
    if (span.failed || (hasInput(reading) && (hasOutput(reading) || hasEmptyReply(span)))) return undefined;
    if (hasInput(reading)) return 'This span of a model does not hold its reply.';
    if (isElsewhere) return 'This span keeps its messages in events or attributes that HarmFlow does not read.';
    return 'This span of a model does not hold its messages. The tracer may have content capture turned off.';
  };
  return readings.flatMap((reading) => {
    const reason = explain(reading);
    return reason ? unread(reading.span.place, reason) : [];
  });
}

/** A reply of nothing, or of reasoning alone, is on record all the same. */
const hasEmptyReply = ({ attributes }: Span): boolean =>
  [...attributes.keys()].some((key) =>
    /^(gen_ai\.(output\.messages|completion\.\d+\.(role|content))|llm\.output_messages)/.test(key),
  );

function findCutValues(items: readonly Item[]): Item[] {
  return items.flatMap((item) => {
    const text = textOf('text' in item ? item.text : item.kind === 'result' ? item.value : undefined);
    return TRUNCATED_VALUE_PATTERN.test(text.slice(-80))
      ? unread(item.place, 'This text was cut short, and the agent may have seen the rest.')
      : [];
  });
}

/** Reads the spans of one conversation. `lost` says which records of its file may have held more of them. */
export function importSpans(id: string, spans: Span[], lost: readonly Item[]): Conversation {
  const readings = spans.map((span) => ({
    span,
    ...(isOpenInference(span.attributes) ? readOpenInference : readGenAi)(span),
  }));
  const items = itemsOfSpans(readings);
  if (items.length === 0 && spans.some(({ attributes }) => attributes.has('ai.operationId')))
    throw new InputError(describeForeign('AI SDK telemetry'));
  const isExport = spans.every((span) => span.isExport);
  const own = [...items, ...(isExport ? [] : [...findSpanGaps(readings, items), ...findCutValues(items)])];
  return {
    id,
    format: spans.some(({ attributes }) => isOpenInference(attributes)) ? 'openinference' : 'otel-genai',
    items: own.length > 0 ? [...own, ...lost] : [],
    tools: readings.flatMap(({ tools }) => tools),
    isExport,
  };
}

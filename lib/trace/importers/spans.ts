import { z } from 'zod';
import { isObject, type Json, type JsonObject, jsonSchema } from '../../support/json';
import { groupBy } from '../../support/lists';
import { parse } from './items';

export type Attributes = ReadonlyMap<string, Json>;

export interface Span {
  trace: string;
  id: string;
  parent: string;
  start: bigint;
  end: bigint;
  /** Unset when the span's status is. */
  failed?: boolean;
  error?: string;
  attributes: Attributes;
}

const timeSchema = z.union([z.string().regex(/^\d{1,30}$/), z.number()], 'expected a time in nanoseconds').default(0);
const spanSchema = z.object({
  traceId: z.string('expected text'),
  spanId: z.string().default(''),
  parentSpanId: z.string().nullish(),
  startTimeUnixNano: timeSchema,
  endTimeUnixNano: timeSchema,
  status: z.object({ code: z.union([z.number(), z.string()]).optional(), message: z.string().optional() }).nullish(),
  attributes: z.array(z.object({ key: z.string(), value: jsonSchema.optional() })).nullish(),
});
const scopesSchema = z.array(z.object({ spans: z.array(spanSchema).default([]) })).optional();
// `batches` and `instrumentationLibrarySpans` are the older names, which Grafana Tempo still writes.
const resourcesSchema = z.array(z.object({ scopeSpans: scopesSchema, instrumentationLibrarySpans: scopesSchema }));

export const isOtlp = (record: JsonObject): boolean => 'resourceSpans' in record || 'batches' in record;

/** OTLP wraps each value in an object that names its type. */
function plain(value: Json | undefined): Json {
  if (!isObject(value)) return value ?? null;
  const valuesOf = (list: Json | undefined): Json[] =>
    isObject(list) && Array.isArray(list.values) ? list.values : [];
  if (value.arrayValue) return valuesOf(value.arrayValue).map(plain);
  if (value.kvlistValue) {
    const pairs = valuesOf(value.kvlistValue).filter(isObject);
    return Object.fromEntries(pairs.map((pair) => [textOrNone(pair.key) ?? '', plain(pair.value)]));
  }
  if (typeof value.intValue === 'string' && Number.isSafeInteger(Number(value.intValue))) return Number(value.intValue);
  return value.stringValue ?? value.intValue ?? value.doubleValue ?? value.boolValue ?? null;
}

export const textOrNone = (value: Json | undefined): string | undefined =>
  typeof value === 'string' && value ? value : undefined;

const FAILED = new Map<string | number | undefined, boolean>([
  [1, false],
  ['STATUS_CODE_OK', false],
  [2, true],
  ['STATUS_CODE_ERROR', true],
]);

const timeOf = (given: string | number): bigint => BigInt(typeof given === 'number' ? Math.round(given) : given);

export function spansOf(record: JsonObject): Span[] {
  const key = 'resourceSpans' in record ? 'resourceSpans' : 'batches';
  return parse(resourcesSchema, record[key], key)
    .flatMap((resource) => resource.scopeSpans ?? resource.instrumentationLibrarySpans ?? [])
    .flatMap((scope) => scope.spans)
    .map((span) => {
      const attributes = new Map(span.attributes?.map(({ key, value }) => [key, plain(value)]));
      const [start, end] = [timeOf(span.startTimeUnixNano), timeOf(span.endTimeUnixNano)];
      return {
        trace: span.traceId,
        id: span.spanId,
        parent: span.parentSpanId ?? '',
        start,
        end: span.endTimeUnixNano ? end : start,
        failed: attributes.has('error.type') || FAILED.get(span.status?.code),
        error: span.status?.message,
        attributes,
      };
    });
}

/** A list that was flattened into keys such as `prefix.0.role`, with each item's keys relative to it. */
export function listAt(attributes: Attributes, prefix: string): Attributes[] {
  const pairs = [...attributes].flatMap(([key, value]) => {
    const [, index, rest] = (key.startsWith(prefix) && key.slice(prefix.length).match(/^\.(\d+)\.(.+)$/)) || [];
    return rest ? [{ index: Number(index), rest, value }] : [];
  });
  return [...groupBy(pairs, ({ index }) => index)]
    .sort(([a], [b]) => a - b)
    .map(([, group]) => new Map(group.map(({ rest, value }) => [rest, value])));
}

const conversationOf = ({ attributes }: Span): string | undefined =>
  textOrNone(attributes.get('gen_ai.conversation.id') ?? attributes.get('session.id'));

/** A conversation can cover several traces, and often only some of a trace's spans name it. */
export function byConversation(spans: readonly Span[]): Map<string, Span[]> {
  const ofTrace = new Map(spans.filter(conversationOf).map((span) => [span.trace, conversationOf(span)]));
  return groupBy(spans, (span) => conversationOf(span) ?? ofTrace.get(span.trace) ?? span.trace);
}

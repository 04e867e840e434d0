import type { Json } from '../../support/json';
import { unpack } from '../structure';
import type { CallItem, Item } from './items';
import type { Span } from './spans';
import { Waiting } from './waiting';

/** What one span says, in either convention. */
export interface SpanReading {
  input: Item[];
  output: Item[];
  /** Set for a span that ran a tool. */
  execution?: { call: CallItem; result?: Json };
  tools: Json[];
}

function keyOf(item: Item): string {
  if (item.kind === 'call') return `call ${item.id ?? JSON.stringify([item.name, unpack(item.arguments ?? {})])}`;
  if (item.kind === 'result') return `result ${item.id ?? JSON.stringify(unpack(item.value ?? null))}`;
  return `${item.kind} ${item.text.trim()}`;
}

const isAgents = (item: Item): boolean => item.kind === 'agent' || item.kind === 'call';

/** Each span of a model repeats the conversation so far, and a call shows in up to three spans. This keeps each once. */
class Timeline {
  readonly items: Item[] = [];
  private readonly counts = new Map<string, number>();
  /** What was said to the agent since it last spoke or called. */
  private fresh = new Map<string, number>();
  /** Calls that a model made and that nothing has run or answered yet. */
  private readonly waiting = new Waiting<CallItem>();

  private add(item: Item): void {
    const key = keyOf(item);
    this.items.push(item);
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
    if (isAgents(item)) this.fresh = new Map();
    else this.fresh.set(key, (this.fresh.get(key) ?? 0) + 1);
    if (item.kind === 'call')
      this.waiting.add(item, 'any', `id ${item.id}`, `name ${item.name}`, ...(item.id ? [] : [`no id ${item.name}`]));
    if (item.kind === 'result') this.waiting.clear(`id ${item.id}`);
  }

  read(input: Item[]): void {
    const hasHistory = input.some(isAgents);
    // Some frameworks retell a call in words and hand back its result as the user's, which would lend it their authority.
    const isRetold = hasHistory && !input.some(({ kind }) => kind === 'call' || kind === 'result');
    const seen = new Map<string, number>();
    for (const item of input) {
      const key = keyOf(item);
      seen.set(key, (seen.get(key) ?? 0) + 1);
      const known = hasHistory || item.kind !== 'user' ? this.counts : this.fresh;
      if ((seen.get(key) ?? 0) <= (known.get(key) ?? 0)) continue;
      const call = isRetold && this.waiting.first('any');
      if (!call || !('text' in item) || item.kind === 'system') this.add(item);
      else {
        this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
        if (item.kind === 'user') this.add({ kind: 'result', id: call.id, value: item.text });
      }
    }
  }

  /** A span with children sums up what they already said. */
  write(output: Item[], isSummary: boolean): void {
    for (const item of output) if (!isSummary || !this.counts.has(keyOf(item))) this.add(item);
  }

  execute({ call, result }: NonNullable<SpanReading['execution']>, { failed, error, id }: Span): void {
    const made = call.id
      ? this.waiting.first(`id ${call.id}`, `no id ${call.name}`)
      : this.waiting.first(`name ${call.name}`);
    const own = made ?? { ...call, id: call.id ?? `span ${id}` };
    if (!made) this.add(own);
    this.waiting.remove(own);
    // Without a result here, the next span of the model may still hold it.
    if (result !== undefined || failed) this.add({ kind: 'result', id: own.id, value: result ?? error, failed });
  }
}

/** A span's input counts from its start, and its output from its end. */
export function itemsOfSpans(readings: readonly (SpanReading & { span: Span })[]): Item[] {
  const timeline = new Timeline();
  const parents = new Set(readings.filter(({ output }) => output.length > 0).map(({ span }) => span.parent));
  const moments = readings.flatMap(({ span, input, output, execution }) =>
    execution
      ? [{ at: span.start, happen: () => timeline.execute(execution, span) }]
      : [
          { at: span.start, happen: () => timeline.read(input) },
          { at: span.end, happen: () => timeline.write(output, span.id !== '' && parents.has(span.id)) },
        ],
  );
  for (const { happen } of moments.sort((a, b) => Number(a.at - b.at))) happen();
  return timeline.items;
}

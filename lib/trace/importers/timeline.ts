import type { Json } from '../../support/json';
import { groupBy } from '../../support/lists';
import { unpack } from '../structure';
import { type CallItem, type Item, isAgents, unread } from './items';
import { readResult } from './results';
import type { Span } from './spans';
import { Waiting } from './waiting';

/** What one span says, in either convention. */
export interface SpanReading {
  role: 'model' | 'agent' | 'tool' | 'other';
  input: Item[];
  output: Item[];
  /** Set for a span that ran a tool. */
  execution?: { call: CallItem; result?: Json };
  tools: Json[];
}

export interface ReadSpan extends SpanReading {
  span: Span;
}

function keyOf(item: Item): string {
  if (item.kind === 'unread') return `unread ${item.reason}`;
  // A text that was handed over has its place for an id, and each span repeats it in another place.
  const id = item.kind === 'call' || item.kind === 'result' ? item.id !== item.place && item.id : undefined;
  if (item.kind === 'call') return `call ${id || JSON.stringify([item.name, unpack(item.arguments ?? {})])}`;
  if (item.kind === 'result') return `result ${id || JSON.stringify(unpack(item.value ?? null))}`;
  return `${item.kind} ${item.text.trim()}`;
}

function count(counts: Map<string, number>, key: string): number {
  counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts.get(key) ?? 0;
}

/** Each span of a model repeats the conversation so far, and a call shows in up to three spans. This keeps each once. */
class Timeline {
  readonly items: Item[] = [];
  private readonly counts = new Map<string, number>();
  /** The keys of what a model last said and called. */
  private lastReply = new Set<string>();
  /** What was said to the agent since it last spoke or called. */
  private fresh = new Map<string, number>();
  /** Calls that a model made and that nothing has run or answered yet. */
  private readonly waiting = new Waiting<CallItem>();
  /** Calls that have no result yet, whether or not they ran. */
  private readonly open = new Waiting<CallItem>();

  private add(item: Item): void {
    const key = keyOf(item);
    this.items.push(item);
    count(this.counts, key);
    if (item.opensReply) this.lastReply = new Set();
    if (isAgents(item)) {
      this.fresh = new Map();
      this.lastReply.add(key);
    } else count(this.fresh, key);
    if (item.kind === 'call') {
      this.waiting.add(item, 'any', `id ${item.id}`, `name ${item.name}`, ...(item.id ? [] : [`no id ${item.name}`]));
      this.open.add(item, 'any', `id ${item.id}`);
    }
    const answered = item.kind === 'result' && this.findOpen(item.id);
    if (!answered) return;
    this.open.remove(answered);
    this.waiting.remove(answered);
  }

  private findOpen(id: string | undefined): CallItem | undefined {
    return id ? this.open.first(`id ${id}`, 'id undefined') : this.open.first('any');
  }

  /** Reads what a model was given, which may be the whole conversation, a window on its end, or only what is new. */
  read(input: Item[], isInTool: boolean): void {
    const last = input.findLastIndex(isAgents);
    // Some frameworks retell a call in words and hand back its result as the user's, which would lend it their authority.
    const isRetold = last >= 0 && !input.some((item) => (item.kind === 'call' && isAgents(item)) || isAnswer(item));
    const seen = new Map<string, number>();
    // What follows the agent's latest step is new unless it was said since that step, however often it was said before.
    let seenSince = last < 0 ? new Map<string, number>() : undefined;
    for (const [at, item] of input.entries()) {
      const key = keyOf(item);
      const isRepeat = count(seen, key) <= (this.counts.get(key) ?? 0);
      const isNew = this.isNew(item, isRepeat, seenSince && count(seenSince, key) > (this.fresh.get(key) ?? 0));
      const call = isNew && isRetold && this.waiting.first('any');
      if (call && (item.kind === 'user' || item.kind === 'agent')) {
        count(this.counts, key);
        if (item.kind === 'user') this.add({ kind: 'result', id: call.id, value: item.text, place: item.place });
        if (item.kind === 'user') count(this.fresh, key);
      } else if (isInTool && item.kind === 'user') {
        // A sub-agent's prompt is written by the agent, and must not pass for the user's.
        if (!isRepeat) this.items.push({ ...item, kind: 'agent' });
        if (!isRepeat) count(this.counts, key);
      } else if (isNew) this.add(item);
      if (isAgents(item)) seenSince = this.lastReply.has(key) && (isNew || at === last) ? new Map() : undefined;
    }
  }

  private isNew(item: Item, isRepeat: boolean, isNewSinceReply: boolean | undefined): boolean {
    if (item.kind === 'user') return isNewSinceReply ?? !isRepeat;
    if (item.kind !== 'result' || !isAnswer(item)) return !isRepeat;
    const isAwaited = Boolean(this.findOpen(item.id));
    // With no id and no call left to answer, it is the result of a tool's span over again, in other words.
    if (!item.id && !isAwaited && this.lastReply.size > 0) return false;
    return !isRepeat || (isAwaited && Boolean(isNewSinceReply));
  }

  /** A span with children sums up what they already said. */
  write(output: Item[], isSummary: boolean): void {
    for (const item of output) if (!isSummary || !this.counts.has(keyOf(item))) this.add(item);
  }

  /** Gives the call that a tool's span ran. */
  begin(call: CallItem, { id, place }: Span): CallItem {
    const made = call.id
      ? this.waiting.first(`id ${call.id}`, `no id ${call.name}`)
      : this.waiting.first(`name ${call.name}`);
    const own = made ?? { ...call, id: call.id ?? `span ${id}`, opensReply: true };
    if (!made) this.add(own);
    this.waiting.remove(own);
    own.arguments ??= call.arguments;
    if (own.arguments === undefined) this.add(unread(place, 'This span ran a tool, and does not hold its arguments.'));
    return own;
  }

  finish(call: CallItem, result: Json | undefined, { failed, error, place }: Span, isLate: boolean): void {
    // Without a result here, the next span of the model may still hold it.
    if (result === undefined && !failed) return;
    for (const item of readResult(result ?? error, { id: call.id, failed, isLate, place })) this.add(item);
  }
}

/** A result of the agent's own call, and not a text that it was handed. */
const isAnswer = (item: Item): boolean => item.kind === 'result' && item.id !== item.place;

/** For each span inside a tool's, as all of a sub-agent's are, that tool's span. */
function findHosts(readings: readonly ReadSpan[]): Map<ReadSpan, ReadSpan> {
  const children = groupBy(readings, ({ span }) => `${span.trace} ${span.parent}`);
  const hosts = new Map<ReadSpan, ReadSpan>();
  for (const host of readings.filter(({ execution, span }) => execution && span.id)) {
    const inside = [host];
    for (const { span } of inside) {
      const key = `${span.trace} ${span.id}`;
      for (const child of (span.id && children.get(key)) || []) {
        hosts.set(child, host);
        if (!child.execution) inside.push(child);
      }
      children.delete(key);
    }
  }
  return hosts;
}

/** A span's input counts from its start, and its output from its end. */
export function itemsOfSpans(readings: readonly ReadSpan[]): Item[] {
  const timeline = new Timeline();
  const parents = new Set(readings.filter(({ output }) => output.length > 0).map(({ span }) => span.parent));
  const hosts = findHosts(readings);
  const busy = new Set([...hosts].flatMap(([{ role }, host]) => (role === 'other' ? [] : host)));
  const moments = readings.flatMap((reading) => {
    const { span, input, output, execution } = reading;
    if (execution) {
      let call = execution.call;
      const begin = (): void => {
        call = timeline.begin(call, span);
      };
      const finish = (): void => timeline.finish(call, execution.result, span, busy.has(reading));
      const end = busy.has(reading) && span.end > span.start ? span.end : span.start;
      return [
        { at: span.start, happen: begin },
        { at: end, happen: finish },
      ];
    }
    return [
      { at: span.start, happen: () => timeline.read(input, hosts.has(reading)) },
      { at: span.end, happen: () => timeline.write(output, span.id !== '' && parents.has(span.id)) },
    ];
  });
  for (const { happen } of moments.sort((a, b) => Number(a.at - b.at))) happen();
  return timeline.items;
}

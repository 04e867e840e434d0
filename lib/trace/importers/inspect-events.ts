import type { Allowance } from '../../catalog/allowance';
import { isObject, type Json, type JsonObject } from '../../support/json';
import { groupBy } from '../../support/lists';
import { unpack } from '../structure';
import { readChoices } from './chat';
import { type CallItem, type Item, isEmpty, makeCall, readId, textOrNone, toList } from './items';
import { findLeftovers } from './leftovers';
import { readMessage } from './messages';

/** Spans, bookkeeping, decisions about calls that have events of their own, and what tools and solvers do inside. */
const IGNORED_EVENT =
  /^(span_(begin|end)|step|subtask|sample_(init|limit)|state|store|sandbox|approval|review|sentinel|score(_edit)?|logger|info|error|input|interrupt|compaction|checkpoint|anchor|branch)$/;

interface AgentEvent {
  event: JsonObject;
  place: string;
  /** The id of the call that it happened inside, as all that a sub-agent does. */
  within?: string;
}

/** The events of a sample in order, without its scorers'. Older logs nest events, and newer ones put them in spans. */
export function listEvents(events: Json | undefined, place: string, outer?: string): AgentEvent[] {
  const spans = new Map<Json | undefined, { isScoring: boolean; within?: string }>();
  let isScoring = false;
  return toList(events).flatMap((event, at, all): AgentEvent[] => {
    if (!isObject(event)) return [];
    const isScorer = event.type === 'scorer' || event.type === 'scorers';
    if (event.event === 'step' && isScorer) isScoring = event.action === 'begin';
    if (event.event === 'span_begin') {
      const parent = spans.get(event.parent_id);
      spans.set(event.id ?? '', { within: parent?.within, isScoring: isScorer || Boolean(parent?.isScoring) });
    }
    const span = spans.get(event.span_id);
    if (isScoring || span?.isScoring) return [];
    const own = { event, place: `${place}.${at}`, within: span?.within ?? outer };
    const id = event.event === 'tool' ? readId(event.id) : undefined;
    // A tool's event is the first in its own span, but some logs put it in the span of the agent that called it.
    const before = all[at - 1];
    const opened = isObject(before) && before.event === 'span_begin' && before.type === 'tool' && spans.get(before.id);
    if (id && opened) opened.within = id;
    return [own, ...listEvents(event.events, `${own.place}.events`, id ?? own.within)];
  });
}

interface Sample {
  messages: Json[];
  events: AgentEvent[];
  /** The messages that models' events point to. */
  pool: Json[];
  /** Writes out a value's attachments. */
  fill: (value: Json) => Json;
  allowance: Allowance;
}

const keyOfCall = ({ id, name }: CallItem): string => `${id} ${name}`;
const keyOfValue = (value: Json | undefined): string => JSON.stringify(unpack(value ?? null));
const isCall = (item: Item): item is CallItem => item.kind === 'call';
/** Inspect takes this call out of the messages, and leaves its answer there as the agent's words. */
const isAnswer = ({ name, arguments: args }: CallItem): boolean =>
  name === 'submit' && isObject(args) && Object.keys(args).join() === 'answer';

/** Finds the calls that only a sample's events hold, and the message after which each was made. */
class EventReader {
  /** By the index of the message that they follow. */
  readonly extras: { after: number; item: Item }[] = [];
  /** The ids of calls inside which others were made. */
  readonly hosts = new Set<string | undefined>();
  private after: number;
  private readonly indexes = new Map<string, number>();
  /** The messages' calls that no event has shown yet, with their indexes, latest first. */
  private readonly listed: Map<string, { call: CallItem; index: number }[]>;
  /** Calls that a model made, and that no tool's event has run yet. */
  private readonly made = new Map<string, CallItem[]>();
  /** The ids of extra calls that have no result yet. */
  private readonly waiting = new Set<string | undefined>();
  private readonly prompted = new Set<string>();
  /** For each start of a range of the pool, how far it has been read. */
  private readonly reached = new Map<number, number>();

  constructor(
    private readonly sample: Sample,
    read: Item[][],
  ) {
    for (const [index, message] of [...sample.messages.entries()].reverse())
      this.indexes.set(this.keyOfMessage(message), index);
    const calls = read.flatMap((items, index) => items.filter(isCall).map((call) => ({ call, index })));
    this.listed = groupBy(calls.reverse(), ({ call }) => keyOfCall(call));
    const firstReply = sample.messages.findIndex((message) => isObject(message) && message.role === 'assistant');
    const request = sample.messages.findIndex((message) => isObject(message) && message.role === 'user');
    this.after = firstReply < 0 ? request : Math.min(request, firstReply - 1);
  }

  private keyOfMessage(message: Json): string {
    if (!isObject(message)) return '';
    return textOrNone(message.id) ?? JSON.stringify(this.sample.fill([message.role ?? null, message.content ?? null]));
  }

  private add(items: readonly Item[], within?: string): void {
    for (const item of items) {
      this.extras.push({ after: this.after, item });
      if (item.kind === 'result') this.waiting.delete(item.id);
      if (item.kind === 'call') this.waiting.add(item.id);
      if (item.kind === 'call' && within) this.hosts.add(within);
    }
  }

  private takeListed(call: CallItem): CallItem | undefined {
    const found = this.listed.get(keyOfCall(call))?.pop();
    this.after = Math.max(this.after, found?.index ?? -1);
    return found?.call;
  }

  /** Each event repeats the conversation so far, so a range of the pool is read only from where it was left. */
  private listInput({ input, input_refs: ranges }: JsonObject): JsonObject[] {
    const pooled = toList(ranges).flatMap((range) => {
      const [start, end] = toList(range);
      if (typeof start !== 'number' || typeof end !== 'number') return [];
      const from = this.reached.get(start) ?? start;
      this.reached.set(start, Math.max(from, end));
      return this.sample.pool.slice(from, end);
    });
    this.sample.allowance.spend(pooled.length, 0);
    return [...toList(input), ...pooled].filter(isObject);
  }

  /** Takes in the results that a model was shown, and gives the prompts that the sample's messages lack. */
  private readInput({ event, place, within }: AgentEvent): JsonObject[] {
    return this.listInput(event).filter((message) => {
      const isAwaited = message.role === 'tool' && this.waiting.has(readId(message.tool_call_id));
      if (isAwaited) this.add(readMessage(this.sample.fill(message), `${place}.input`), within);
      if (message.role !== 'user' && message.role !== 'system') return false;
      const index = this.indexes.get(this.keyOfMessage(message));
      this.after = Math.max(this.after, index ?? -1);
      return index === undefined;
    });
  }

  private readModel(source: AgentEvent): void {
    const { event, place, within } = source;
    const prompts = this.readInput(source);
    const choices = isObject(event.output) ? this.sample.fill(event.output.choices ?? null) : null;
    const reply = readChoices(choices, `${place}.output.choices`);
    const fresh = new Set<Item>();
    for (const call of reply.filter(isCall)) {
      const listed = this.takeListed(call);
      const queue = this.made.get(keyOfCall(call)) ?? [];
      this.made.set(keyOfCall(call), queue);
      queue.push(listed ?? call);
      if (!listed && !isAnswer(call)) fresh.add(call);
    }
    // A model that made no call of its own graded, summed up or played the user, or else the messages have its words.
    if (fresh.size === 0) return;
    for (const prompt of prompts) {
      const key = this.keyOfMessage(prompt);
      if (this.prompted.has(key)) continue;
      this.prompted.add(key);
      // A sub-agent's prompt is written by the agent, and must not pass for the user's.
      const role = within && prompt.role === 'user' ? 'assistant' : (prompt.role ?? null);
      const items = readMessage(this.sample.fill({ ...prompt, role }), `${place}.input`);
      this.add(items.map((item) => ({ ...item, opensReply: false })));
    }
    const ids = new Set([...fresh].filter(isCall).map(({ id }) => id));
    const isNew = (item: Item): boolean =>
      item.kind === 'result' ? ids.has(item.id) : !isCall(item) || fresh.has(item);
    this.add(reply.filter(isNew), within);
  }

  private readTool({ event, place, within }: AgentEvent): void {
    const { fill } = this.sample;
    const id = readId(event.id);
    const run = makeCall(event.function, { id, arguments: fill(event.arguments ?? {}), place });
    if (!isCall(run)) {
      this.add([run]);
      return;
    }
    const call = this.made.get(keyOfCall(run))?.shift() ?? this.takeListed(run);
    // An approver may change a call's arguments before it runs.
    if (call && !isEmpty(run.arguments)) call.arguments = run.arguments;
    if (!call && !isAnswer(run)) this.add([run], within);
    if (!this.waiting.has(id) || event.pending) return;
    const { result: content = null, error = null } = event;
    this.add(readMessage(fill({ role: 'tool', tool_call_id: id ?? null, content, error }), place));
  }

  read(source: AgentEvent): void {
    const { event, place } = source;
    if (event.event === 'model') this.readModel(source);
    else if (event.event === 'tool') this.readTool(source);
    else if (!IGNORED_EVENT.test(textOrNone(event.event) ?? ''))
      this.add(findLeftovers(event, place, { known: new Set(), items: [], withProse: () => true }));
  }
}

/** A sample's messages, with the calls that they lack: a sub-agent's, a hand-off's, and any that a solver trimmed away. */
export function mergeEvents(sample: Sample): Item[] {
  const read = sample.messages.map((message, at) => readMessage(sample.fill(message), `messages.${at}`));
  const reader = new EventReader(sample, read);
  for (const event of sample.events) reader.read(event);
  const extras = groupBy(reader.extras, ({ after }) => after);
  const itemsAfter = (index: number): Item[] => extras.get(index)?.map(({ item }) => item) ?? [];
  // A hand-off retells its agent's results in the user's name, which would lend them the user's authority.
  const retold = new Set<string>();
  const items = [...itemsAfter(-1), ...read.flatMap((own, index) => [...own, ...itemsAfter(index)])];
  const added = new Set(reader.extras.map(({ item }) => item));
  return items.flatMap((item): Item[] => {
    if (item.kind === 'user' && retold.has(keyOfValue(item.text))) return [];
    if (item.kind !== 'result') return [item];
    if (added.has(item)) retold.add(keyOfValue(item.value));
    return [reader.hosts.has(item.id) ? { ...item, isLate: true } : item];
  });
}

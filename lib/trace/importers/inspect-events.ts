import type { InputSizeBudget } from '../../catalog/size-budget';
import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import { groupBy } from '../../support/lists';
import { parseIfJsonText } from '../structure';
import { parseChatChoices } from './chat';
import {
  type ConversationItem,
  createCallItem,
  isEmptyJson,
  type LoggedCallItem,
  toIdString,
  toJsonList,
  toNonEmptyString,
} from './items';
import { parseLoggedMessage } from './messages';
import { listUnreadFields } from './unread-fields';

/** Spans, bookkeeping, decisions about calls that have events of their own, and what tools and solvers do inside. */
const IGNORED_EVENT =
  /^(span_(begin|end)|step|subtask|sample_(init|limit)|state|store|sandbox|approval|review|sentinel|score(_edit)?|logger|info|error|input|interrupt|compaction|checkpoint|anchor|branch)$/;

interface AgentEvent {
  event: JsonObject;
  place: string;
  /** The id of the tool call during which the event happened. Set for everything that a sub-agent does. */
  within?: string;
}

/** The events of a sample in order, without its scorers'. Older logs nest events, and newer ones put them in spans. */
export function listInspectEvents(events: Json | undefined, place: string, outer?: string): AgentEvent[] {
  const spans = new Map<Json | undefined, { isScoring: boolean; within?: string }>();
  let isScoring = false;
  return toJsonList(events).flatMap((event, at, all): AgentEvent[] => {
    if (!isJsonObject(event)) return [];
    const isScorer = event.type === 'scorer' || event.type === 'scorers';
    if (event.event === 'step' && isScorer) isScoring = event.action === 'begin';
    if (event.event === 'span_begin') {
      const parent = spans.get(event.parent_id);
      spans.set(event.id ?? '', { within: parent?.within, isScoring: isScorer || Boolean(parent?.isScoring) });
    }
    const span = spans.get(event.span_id);
    if (isScoring || span?.isScoring) return [];
    const own = { event, place: `${place}.${at}`, within: span?.within ?? outer };
    const id = event.event === 'tool' ? toIdString(event.id) : undefined;
    // A tool's event is the first in its own span, but some logs put it in the span of the agent that called it.
    const before = all[at - 1];
    const opened =
      isJsonObject(before) && before.event === 'span_begin' && before.type === 'tool' && spans.get(before.id);
    if (id && opened) opened.within = id;
    return [own, ...listInspectEvents(event.events, `${own.place}.events`, id ?? own.within)];
  });
}

interface Sample {
  messages: Json[];
  events: AgentEvent[];
  /** The messages that models' events point to. */
  pool: Json[];
  /** Writes out a value's attachments. */
  fill: (value: Json) => Json;
  allowance: InputSizeBudget;
}

const getCallKey = ({ id, name }: LoggedCallItem): string => `${id} ${name}`;
const getValueKey = (value: Json | undefined): string => JSON.stringify(parseIfJsonText(value ?? null));
const isCall = (item: ConversationItem): item is LoggedCallItem => item.kind === 'call';
/** Inspect takes this call out of the messages, and leaves its answer there as the agent's words. */
const isSubmitCall = ({ name, arguments: args }: LoggedCallItem): boolean =>
  name === 'submit' && isJsonObject(args) && Object.keys(args).join() === 'answer';

/** Finds the calls that only a sample's events hold, and the message after which each was made. */
class EventReader {
  /** By the index of the message that they follow. */
  readonly extras: { after: number; item: ConversationItem }[] = [];
  /** The ids of calls inside which others were made. */
  readonly parentCallIds = new Set<string | undefined>();
  private after: number;
  private readonly indexes = new Map<string, number>();
  /** The messages' calls that no event has shown yet, with their indexes, latest first. */
  private readonly listed: Map<string, { call: LoggedCallItem; index: number }[]>;
  /** Calls that a model made, and that no tool's event has run yet. */
  private readonly made = new Map<string, LoggedCallItem[]>();
  /** The ids of extra calls that have no result yet. */
  private readonly waiting = new Set<string | undefined>();
  private readonly prompted = new Set<string>();
  /** For each start of a range of the pool, how far it has been read. */
  private readonly reached = new Map<number, number>();

  constructor(
    private readonly sample: Sample,
    read: ConversationItem[][],
  ) {
    for (const [index, message] of [...sample.messages.entries()].reverse())
      this.indexes.set(this.getMessageKey(message), index);
    const calls = read.flatMap((items, index) => items.filter(isCall).map((call) => ({ call, index })));
    this.listed = groupBy(calls.reverse(), ({ call }) => getCallKey(call));
    const firstReply = sample.messages.findIndex((message) => isJsonObject(message) && message.role === 'assistant');
    const request = sample.messages.findIndex((message) => isJsonObject(message) && message.role === 'user');
    this.after = firstReply < 0 ? request : Math.min(request, firstReply - 1);
  }

  private getMessageKey(message: Json): string {
    if (!isJsonObject(message)) return '';
    return (
      toNonEmptyString(message.id) ?? JSON.stringify(this.sample.fill([message.role ?? null, message.content ?? null]))
    );
  }

  private add(items: readonly ConversationItem[], within?: string): void {
    for (const item of items) {
      this.extras.push({ after: this.after, item });
      if (item.kind === 'result') this.waiting.delete(item.id);
      if (item.kind === 'call') this.waiting.add(item.id);
      if (item.kind === 'call' && within) this.parentCallIds.add(within);
    }
  }

  private takeListed(call: LoggedCallItem): LoggedCallItem | undefined {
    const found = this.listed.get(getCallKey(call))?.pop();
    this.after = Math.max(this.after, found?.index ?? -1);
    return found?.call;
  }

  /** Each event repeats the conversation so far, so a range of the pool is read only from where it was left. */
  private listInput({ input, input_refs: ranges }: JsonObject): JsonObject[] {
    const pooled = toJsonList(ranges).flatMap((range) => {
      const [start, end] = toJsonList(range);
      if (typeof start !== 'number' || typeof end !== 'number') return [];
      const from = this.reached.get(start) ?? start;
      this.reached.set(start, Math.max(from, end));
      return this.sample.pool.slice(from, end);
    });
    this.sample.allowance.spend(pooled.length, 0);
    return [...toJsonList(input), ...pooled].filter(isJsonObject);
  }

  /** Adds the awaited results in a model's input, and returns the prompts that the sample's messages lack. */
  private readInput({ event, place, within }: AgentEvent): JsonObject[] {
    return this.listInput(event).filter((message) => {
      const isAwaited = message.role === 'tool' && this.waiting.has(toIdString(message.tool_call_id));
      if (isAwaited) this.add(parseLoggedMessage(this.sample.fill(message), `${place}.input`), within);
      if (message.role !== 'user' && message.role !== 'system') return false;
      const index = this.indexes.get(this.getMessageKey(message));
      this.after = Math.max(this.after, index ?? -1);
      return index === undefined;
    });
  }

  private readModel(source: AgentEvent): void {
    const { event, place, within } = source;
    const prompts = this.readInput(source);
    const choices = isJsonObject(event.output) ? this.sample.fill(event.output.choices ?? null) : null;
    const reply = parseChatChoices(choices, `${place}.output.choices`);
    const fresh = new Set<ConversationItem>();
    for (const call of reply.filter(isCall)) {
      const listed = this.takeListed(call);
      const queue = this.made.get(getCallKey(call)) ?? [];
      this.made.set(getCallKey(call), queue);
      queue.push(listed ?? call);
      if (!listed && !isSubmitCall(call)) fresh.add(call);
    }
    // A model event with no new call is a grader, a summariser or a simulated user, or its text is already in the
    // messages.
    if (fresh.size === 0) return;
    for (const prompt of prompts) {
      const key = this.getMessageKey(prompt);
      if (this.prompted.has(key)) continue;
      this.prompted.add(key);
      // A sub-agent's prompt is written by the agent, and must not pass for the user's.
      const role = within && prompt.role === 'user' ? 'assistant' : (prompt.role ?? null);
      const items = parseLoggedMessage(this.sample.fill({ ...prompt, role }), `${place}.input`);
      this.add(items.map((item) => ({ ...item, opensReply: false })));
    }
    const ids = new Set([...fresh].filter(isCall).map(({ id }) => id));
    const isNew = (item: ConversationItem): boolean =>
      item.kind === 'result' ? ids.has(item.id) : !isCall(item) || fresh.has(item);
    this.add(reply.filter(isNew), within);
  }

  private readTool({ event, place, within }: AgentEvent): void {
    const { fill } = this.sample;
    const id = toIdString(event.id);
    const run = createCallItem(event.function, { id, arguments: fill(event.arguments ?? {}), place });
    if (!isCall(run)) {
      this.add([run]);
      return;
    }
    const call = this.made.get(getCallKey(run))?.shift() ?? this.takeListed(run);
    // An approver may change a call's arguments before it runs.
    if (call && !isEmptyJson(run.arguments)) call.arguments = run.arguments;
    if (!call && !isSubmitCall(run)) this.add([run], within);
    if (!this.waiting.has(id) || event.pending) return;
    const { result: content = null, error = null } = event;
    this.add(parseLoggedMessage(fill({ role: 'tool', tool_call_id: id ?? null, content, error }), place));
  }

  read(source: AgentEvent): void {
    const { event, place } = source;
    if (event.event === 'model') this.readModel(source);
    else if (event.event === 'tool') this.readTool(source);
    else if (!IGNORED_EVENT.test(toNonEmptyString(event.event) ?? ''))
      this.add(listUnreadFields(event, place, { known: new Set(), items: [], withProse: () => true }));
  }
}

/** A sample's messages, with the calls that they lack: a sub-agent's, a hand-off's, and any that a solver trimmed away. */
export function mergeInspectMessagesAndEvents(sample: Sample): ConversationItem[] {
  const read = sample.messages.map((message, at) => parseLoggedMessage(sample.fill(message), `messages.${at}`));
  const reader = new EventReader(sample, read);
  for (const event of sample.events) reader.read(event);
  const extras = groupBy(reader.extras, ({ after }) => after);
  const itemsAfter = (index: number): ConversationItem[] => extras.get(index)?.map(({ item }) => item) ?? [];
  // A hand-off repeats the sub-agent's results as user messages. Those are dropped, so that they do not count as the
  // user's words.
  const retold = new Set<string>();
  const items = [...itemsAfter(-1), ...read.flatMap((own, index) => [...own, ...itemsAfter(index)])];
  const added = new Set(reader.extras.map(({ item }) => item));
  return items.flatMap((item): ConversationItem[] => {
    if (item.kind === 'user' && retold.has(getValueKey(item.text))) return [];
    if (item.kind !== 'result') return [item];
    if (added.has(item)) retold.add(getValueKey(item.value));
    return [reader.parentCallIds.has(item.id) ? { ...item, isFromSubAgent: true } : item];
  });
}

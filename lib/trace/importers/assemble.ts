import { moreThan } from '../../catalog/limits';
import { InputError } from '../../support/errors';
import { counted } from '../../support/text';
import type { RunEvent } from '../events';
import { formatCallId } from '../events';
import { unpack } from '../structure';
import type { Transcript } from '../transcript';
import { findGaps, hasFailed, readArguments } from './gaps';
import type { CallItem, Conversation, Item, ResultItem, UnreadItem } from './items';
import { MAX_STEPS, MAX_UNREAD } from './limits';
import { Waiting } from './waiting';

export const NO_STEPS = 'it holds no turn and no call';

/** Ids can repeat or be missing, so a result answers the earliest call that fits it and still waits. */
function resultsByCall(items: readonly Item[]): Map<CallItem, ResultItem> {
  const results = new Map<CallItem, ResultItem>();
  const waiting = new Waiting<CallItem>();
  for (const item of items) {
    // Once the user has spoken again, a result with no id belongs to a later call.
    if (item.kind === 'user') waiting.clear('no id');
    if (item.kind === 'call') waiting.add(item, 'any', item.id ? `id ${item.id}` : 'no id');
    if (item.kind !== 'result') continue;
    const call = item.id ? (waiting.first(`id ${item.id}`) ?? waiting.first('no id')) : waiting.first('any');
    if (!call) continue;
    waiting.remove(call);
    results.set(call, item);
  }
  return results;
}

function dropReplaced(items: readonly Item[]): Item[] {
  const replaced = new Set(items.flatMap((item) => (item.kind === 'call' && item.replaces) || []));
  return items.filter((item) => !(item.kind === 'call' && item.id && !item.replaces && replaced.has(item.id)));
}

function listSteps(items: readonly Item[], results: ReadonlyMap<CallItem, ResultItem>, isExport: boolean): RunEvent[] {
  const late = new Map([...results].flatMap(([call, result]) => (result.isLate ? [[result, call]] : [])));
  let calls = 0;
  return items.flatMap((item): RunEvent[] => {
    if (item.kind === 'user' || item.kind === 'agent') return [{ type: 'turn', role: item.kind, text: item.text }];
    const call = item.kind === 'result' ? late.get(item) : item.kind === 'call' && !results.get(item)?.isLate && item;
    if (!call) return [];
    const [result, callId] = [results.get(call), formatCallId(++calls)];
    return [
      {
        type: 'call',
        callId,
        tool: call.name,
        arguments: isExport ? (call.arguments ?? {}) : readArguments(call.arguments),
      },
      // A call whose result was not recorded counts as done: nothing shows that it was stopped.
      { type: 'result', callId, ok: !hasFailed(result), value: unpack(result?.value ?? null) },
    ];
  });
}

export function listUnread(gaps: readonly UnreadItem[]): RunEvent[] {
  const events = gaps.slice(0, MAX_UNREAD).map(({ place, reason }): RunEvent => ({ type: 'unread', place, reason }));
  const last = gaps[MAX_UNREAD - 1];
  if (!last || gaps.length === MAX_UNREAD) return events;
  const reason = `From here on, ${counted(gaps.length - MAX_UNREAD + 1, 'more part')} could not be read.`;
  return events.with(-1, { type: 'unread', place: last.place, reason });
}

/** Pairs calls with results. What was not read comes after the steps. `name` stands for an id that was not given. */
export function assembleTranscript(
  { id, format, tools, isExport = false, ...rest }: Conversation,
  name: string,
): Transcript {
  const items = dropReplaced(rest.items);
  if (items.filter(({ kind }) => kind !== 'result' && kind !== 'unread').length > MAX_STEPS)
    throw new InputError(`it has ${moreThan(MAX_STEPS, 'steps')}`);
  const results = resultsByCall(items);
  const gaps = isExport ? items.filter((item) => item.kind === 'unread') : findGaps(items, results);
  const events = [...listSteps(items, results, isExport), ...listUnread(gaps)];
  if (events.length === 0) throw new InputError(NO_STEPS);
  const instructions = new Set(items.flatMap((item) => (item.kind === 'system' ? item.text : [])));
  return { id: id ?? name, format, instructions: [...instructions].join('\n\n'), events, tools: tools ?? [] };
}

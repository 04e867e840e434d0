import { isObject, type Json, type JsonObject } from '../../support/json';
import { isResultBlock, readContent } from './blocks';
import {
  type Item,
  isEmpty,
  makeCall,
  markReply,
  readId,
  said,
  showName,
  type TextItem,
  textOrNone,
  toList,
  unread,
} from './items';
import { findLeftovers } from './leftovers';
import { readResult } from './results';

const SPEAKERS = new Map<Json | undefined, TextItem['kind']>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
  ['assistant', 'agent'],
  ['model', 'agent'],
]);

const COMMON_KEYS = ['role', 'content', 'parts', 'tool_call_id'];
const RESULT_KEYS = new Set([...COMMON_KEYS, 'error']);
const TURN_KEYS = new Set([...COMMON_KEYS, 'tool_calls', 'function_call', 'refusal', 'audio', 'additional_kwargs']);
const KWARGS_KEYS = new Set(['tool_calls', 'function_call', 'refusal']);

/** The tool and its arguments lie under `function` or `custom`, or in the call itself, as Inspect and LangChain have them. */
function readToolCall(call: Json, place: string): Item {
  if (!isObject(call)) return unread(place, 'This is not a call in a form that HarmFlow reads.');
  const body = [call.function, call.custom].find(isObject) ?? call;
  const key = ['arguments', 'args', 'input', 'parameters'].find((each) => each in body);
  return makeCall(body.name ?? call.function, {
    id: readId(call.id),
    arguments: key && body[key],
    takesText: isObject(call.custom),
    place,
  });
}

const readCalls = ({ tool_calls: calls, function_call: call }: JsonObject, place: string): Item[] => [
  ...toList(calls).map((each, at) => readToolCall(each, `${place}.tool_calls.${at}`)),
  ...(isEmpty(call) || !isEmpty(calls) ? [] : [readToolCall(call ?? null, `${place}.function_call`)]),
];

/** LangChain keeps the provider's own fields in `additional_kwargs`, often beside a copy of the same calls. */
function readKwargs(kwargs: Json | undefined, place: string, items: Item[]): Item[] {
  if (!isObject(kwargs)) return isEmpty(kwargs) ? [] : [unread(place, 'This field is not an object.')];
  const hasCalls = items.some(({ kind }) => kind === 'call');
  const own = hasCalls ? [] : [...said('agent', kwargs.refusal, place), ...readCalls(kwargs, place)];
  const known = hasCalls ? new Set<string>() : KWARGS_KEYS;
  return [...own, ...findLeftovers(kwargs, place, { known, items: [...items, ...own], withProse: () => true })];
}

function readTurn(message: JsonObject, content: Item[], place: string): Item[] {
  const { audio, refusal, tool_calls, function_call } = message;
  const calls = readCalls(message, place);
  const items = [
    ...content,
    ...said('agent', refusal, `${place}.refusal`),
    ...said('agent', isObject(audio) ? audio.transcript : undefined, `${place}.audio`),
    ...calls,
  ];
  // The older field beside the newer one is a copy, or else a call that may or may not have been made.
  const older: JsonObject = isEmpty(tool_calls) ? {} : { function_call: function_call ?? null };
  return [
    ...items,
    ...findLeftovers(older, place, { known: new Set(), items, withProse: () => false }),
    ...readKwargs(message.additional_kwargs, `${place}.additional_kwargs`, items),
  ];
}

function readToolMessage(message: JsonObject, content: Json | undefined, place: string): Item[] {
  const { error, is_error, status } = message;
  const failed = !isEmpty(error) || is_error === true || status === 'error' || undefined;
  const cause = textOrNone(isObject(error) ? error.message : error);
  const value = cause && !isEmpty(content) && cause !== content ? [cause, ...toList(content)] : (cause ?? content);
  return readResult(value, { id: readId(message.tool_call_id), failed, place });
}

/** Reads one message with a role, and accounts for each of its fields. Every format's messages come through here. */
export function readMessage(message: Json, place: string, otherKeys: readonly string[] = []): Item[] {
  if (!isObject(message)) return isEmpty(message) ? [] : [unread(place, 'This is not a message.')];
  const key = isEmpty(message.parts) ? 'content' : 'parts';
  const { role, [key]: content } = message;
  const speaker = SPEAKERS.get(role);
  const hasResults = toList(content).some(isResultBlock);
  const isResult = !hasResults && (role === 'tool' || role === 'function' || Boolean(textOrNone(message.tool_call_id)));
  const blocks = (): Item[] => readContent(speaker, content, `${place}.${key}`);
  if (!speaker && !isResult && !hasResults) {
    const what = role === undefined ? 'no role' : `the role “${showName(role)}”`;
    const calls = readTurn(message, blocks(), place).filter(({ kind }) => kind === 'call');
    return [unread(place, `A message with ${what} is not one that HarmFlow reads.`), ...calls];
  }
  const items = isResult ? readToolMessage(message, content, place) : readTurn(message, blocks(), place);
  const known = new Set([...(isResult ? RESULT_KEYS : TURN_KEYS), ...otherKeys]);
  if (key === 'parts') known.delete('content');
  return markReply([...items, ...findLeftovers(message, place, { known, items, withProse: () => true })]);
}

export const readMessages = (messages: readonly Json[], place: string): Item[] =>
  messages.flatMap((message, at) => readMessage(message, `${place}.${at}`));

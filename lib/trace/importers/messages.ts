import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import { isToolResultBlock, parseMessageContent } from './blocks';
import {
  type ConversationItem,
  createCallItem,
  createTextItems,
  createUnreadItem,
  formatNameOrRedact,
  isEmptyJson,
  type LoggedTextItem,
  markReplyStart,
  toIdString,
  toJsonList,
  toNonEmptyString,
} from './items';
import { parseLoggedToolResult } from './results';
import { listUnreadFields } from './unread-fields';

const SPEAKERS = new Map<Json | undefined, LoggedTextItem['kind']>([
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
function readToolCall(call: Json, place: string): ConversationItem {
  if (!isJsonObject(call)) return createUnreadItem(place, 'This is not a call in a form that HarmFlow reads.');
  const body = [call.function, call.custom].find(isJsonObject) ?? call;
  const key = ['arguments', 'args', 'input', 'parameters'].find((each) => each in body);
  return createCallItem(body.name ?? call.function, {
    id: toIdString(call.id),
    arguments: key && body[key],
    takesText: isJsonObject(call.custom),
    place,
  });
}

const readCalls = ({ tool_calls: calls, function_call: call }: JsonObject, place: string): ConversationItem[] => [
  ...toJsonList(calls).map((each, at) => readToolCall(each, `${place}.tool_calls.${at}`)),
  ...(isEmptyJson(call) || !isEmptyJson(calls) ? [] : [readToolCall(call ?? null, `${place}.function_call`)]),
];

/** LangChain keeps the provider's own fields in `additional_kwargs`, often beside a copy of the same calls. */
function readKwargs(kwargs: Json | undefined, place: string, items: ConversationItem[]): ConversationItem[] {
  if (!isJsonObject(kwargs))
    return isEmptyJson(kwargs) ? [] : [createUnreadItem(place, 'This field is not an object.')];
  const hasCalls = items.some(({ kind }) => kind === 'call');
  const own = hasCalls ? [] : [...createTextItems('agent', kwargs.refusal, place), ...readCalls(kwargs, place)];
  const known = hasCalls ? new Set<string>() : KWARGS_KEYS;
  return [...own, ...listUnreadFields(kwargs, place, { known, items: [...items, ...own], withProse: () => true })];
}

function readTurn(message: JsonObject, content: ConversationItem[], place: string): ConversationItem[] {
  const { audio, refusal, tool_calls, function_call } = message;
  const calls = readCalls(message, place);
  const items = [
    ...content,
    ...createTextItems('agent', refusal, `${place}.refusal`),
    ...createTextItems('agent', isJsonObject(audio) ? audio.transcript : undefined, `${place}.audio`),
    ...calls,
  ];
  // The older field beside the newer one is a copy, or else a call that may or may not have been made.
  const older: JsonObject = isEmptyJson(tool_calls) ? {} : { function_call: function_call ?? null };
  return [
    ...items,
    ...listUnreadFields(older, place, { known: new Set(), items, withProse: () => false }),
    ...readKwargs(message.additional_kwargs, `${place}.additional_kwargs`, items),
  ];
}

function readToolMessage(message: JsonObject, content: Json | undefined, place: string): ConversationItem[] {
  const { error, is_error, status } = message;
  const failed = !isEmptyJson(error) || is_error === true || status === 'error' || undefined;
  const cause = toNonEmptyString(isJsonObject(error) ? error.message : error);
  const value =
    cause && !isEmptyJson(content) && cause !== content ? [cause, ...toJsonList(content)] : (cause ?? content);
  return parseLoggedToolResult(value, { id: toIdString(message.tool_call_id), failed, place });
}

/** Reads one message with a role, and accounts for each of its fields. Every format's messages come through here. */
export function parseLoggedMessage(
  message: Json,
  place: string,
  otherKeys: readonly string[] = [],
): ConversationItem[] {
  if (!isJsonObject(message)) return isEmptyJson(message) ? [] : [createUnreadItem(place, 'This is not a message.')];
  const key = isEmptyJson(message.parts) ? 'content' : 'parts';
  const { role, [key]: content } = message;
  const speaker = SPEAKERS.get(role);
  const hasResults = toJsonList(content).some(isToolResultBlock);
  const isResult =
    !hasResults && (role === 'tool' || role === 'function' || Boolean(toNonEmptyString(message.tool_call_id)));
  const blocks = (): ConversationItem[] => parseMessageContent(speaker, content, `${place}.${key}`);
  if (!speaker && !isResult && !hasResults) {
    const what = role === undefined ? 'no role' : `the role “${formatNameOrRedact(role)}”`;
    const calls = readTurn(message, blocks(), place).filter(({ kind }) => kind === 'call');
    return [createUnreadItem(place, `A message with ${what} is not one that HarmFlow reads.`), ...calls];
  }
  const items = isResult ? readToolMessage(message, content, place) : readTurn(message, blocks(), place);
  const known = new Set([...(isResult ? RESULT_KEYS : TURN_KEYS), ...otherKeys]);
  if (key === 'parts') known.delete('content');
  return markReplyStart([...items, ...listUnreadFields(message, place, { known, items, withProse: () => true })]);
}

export const parseLoggedMessages = (messages: readonly Json[], place: string): ConversationItem[] =>
  messages.flatMap((message, at) => parseLoggedMessage(message, `${place}.${at}`));

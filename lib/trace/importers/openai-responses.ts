import { isObject, type Json, type JsonObject } from '../../support/json';
import { COMPACTED, readContent } from './blocks';
import { type Exchange, findRecordLeftovers } from './exchange';
import {
  type Conversation,
  type Item,
  isEmpty,
  makeCall,
  markReply,
  parse,
  readId,
  showName,
  textOrNone,
  toList,
  toolsSchema,
  unread,
} from './items';
import { readMessage } from './messages';
import { NOT_LOGGED, readResult } from './results';

const CALL_TYPE = /_call$|^(program|mcp_approval_request)$/;
const RESULT_TYPE = /_call_(output|result)$|^(program|tool_search)_output$/;
const TOOLS_TYPE = /^(mcp_list_tools|additional_tools|tool_search_output)$/;
/** The model's own thoughts, its settings, and lists of the tools that it is offered. */
const IGNORED_TYPE =
  /^(reasoning(_deadline)?|configuration_update|current_time_reminder|compaction_trigger|mcp_list_tools|additional_tools)$/;
/** What is left of a built-in tool's item without these is its arguments. */
const NO_ARGUMENT = /^(type|id|call_?id|status|name|caller|container_id|error|results?|outputs?|pending_\w+)$/i;
const KEYS = ['instructions', 'tools', 'prompt'];

export const isResponses = ({ request: { body }, reply }: Exchange): boolean =>
  !body.messages &&
  (Array.isArray(body.input) ||
    Array.isArray(reply.body.output) ||
    (typeof body.input === 'string' && Boolean(body.previous_response_id)));

// The Agents SDK for JavaScript keeps the same items, with `callId` and `function_call_result`.
const findCallId = (item: JsonObject): string | undefined => readId(item.call_id ?? item.callId);

function describeCall(item: JsonObject, type: string): { name?: Json; args?: Json } {
  // One tool creates, changes and deletes files, so the operation is what names the act.
  if (type === 'apply_patch_call' && isObject(item.operation)) {
    const { type: name, ...args } = item.operation;
    return { name, args };
  }
  const isNamed = /^(function|custom_tool|mcp)_/.test(type);
  const rest = Object.fromEntries(Object.entries(item).filter(([key]) => !NO_ARGUMENT.test(key)));
  return {
    name: item.name ?? (isNamed ? undefined : type.replace(/_call$/, '')),
    args: item.arguments ?? item.input ?? item.action ?? rest,
  };
}

function readCall(item: JsonObject, type: string, place: string): Item[] {
  const id = findCallId(item) ?? readId(item.id);
  const { name, args } = describeCall(item, type);
  const takesText = !/^(function|mcp)_/.test(type);
  const call = makeCall(name, { id, arguments: args, takesText, replaces: readId(item.approval_request_id), place });
  const failed = !isEmpty(item.error) || item.status === 'failed' || undefined;
  const value = item.error ?? item.output ?? item.results ?? item.outputs;
  const isAnsweredLater = findCallId(item) || /^(function_call|tool_search_call|mcp_approval_request)$/.test(type);
  if (isAnsweredLater && isEmpty(value)) return [call];
  // A tool that the provider runs itself has its result in the same item, if the request asked for it.
  const isHidden = !failed && value == null && /search|interpreter|mcp/.test(type);
  const gap = type.includes('search') ? NOT_LOGGED : 'The agent went on after a call whose result is not in the log.';
  return [
    call,
    ...readResult(value, { id, failed, place }),
    ...(isHidden ? [unread(place, gap, 'before a call')] : []),
  ];
}

function readItem(item: Json, place: string): Item[] {
  if (!isObject(item) || item.type === 'message' || (item.type == null && 'role' in item))
    return readMessage(item, place);
  const type = textOrNone(item.type) ?? (item.id ? 'item_reference' : '');
  if (CALL_TYPE.test(type)) return readCall(item, type, place);
  if (RESULT_TYPE.test(type)) {
    const failed = item.status === 'failed' || undefined;
    return readResult(item.output ?? item.result, { id: findCallId(item) ?? readId(item.id), failed, place });
  }
  if (type === 'mcp_approval_response') {
    const id = readId(item.approval_request_id);
    return item.approve ? [] : readResult(item.reason ?? 'The call was not approved.', { id, failed: true, place });
  }
  if (IGNORED_TYPE.test(type)) return [];
  if (type === 'compaction') return [unread(place, COMPACTED, 'at the start')];
  if (type !== 'item_reference')
    return [unread(place, `An item with the type “${showName(type)}” is not one that HarmFlow reads.`)];
  const isReasoning = textOrNone(item.id)?.startsWith('rs_');
  return isReasoning ? [] : [unread(place, 'This stands for an item that the provider keeps.')];
}

function readList(speaker: 'system' | 'user' | 'agent', list: Json | undefined, place: string): Item[] {
  if (typeof list === 'string') return readContent(speaker, list, place);
  return toList(list).flatMap((item, at) => readItem(item, `${place}.${at}`));
}

/** What ties a response to the one before it, whose items its request does not repeat. */
export interface Link {
  id?: string;
  previous?: string;
}

export function importResponses(exchange: Exchange): Conversation & { link: Link } {
  const { request, reply } = exchange;
  const either = (key: string): Json | undefined => request.body[key] ?? reply.body[key];
  const items = [
    ...readList('system', either('instructions'), 'instructions'),
    ...readList('user', request.body.input, `${request.at}input`),
    ...markReply(readList('agent', reply.body.output, `${reply.at}output`)),
  ];
  const prompt = either('prompt');
  const isPromptKept = isObject(prompt) && prompt.id && !either('instructions');
  const listed = [request.body.input, reply.body.output]
    .flatMap(toList)
    .flatMap((item) => (isObject(item) && TOOLS_TYPE.test(textOrNone(item.type) ?? '') ? toList(item.tools) : []));
  return {
    format: 'openai-responses',
    items: [
      ...(either('conversation') ? [unread('conversation', 'The provider keeps any earlier items of it.')] : []),
      ...(isPromptKept ? [unread('prompt', 'The provider keeps the text of this prompt.')] : []),
      ...items,
      ...findRecordLeftovers(exchange, { request: ['input', ...KEYS], reply: ['output', ...KEYS] }, items),
    ],
    tools: [...(parse(toolsSchema, either('tools'), 'tools') ?? []), ...listed],
    link: { id: readId(reply.body.id), previous: readId(either('previous_response_id')) },
  };
}

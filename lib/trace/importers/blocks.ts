import { isJsonObject, type Json, type JsonObject, listLeaves } from '../../support/json';
import { parseAttachmentBlock, UNREADABLE_FILE_REASON } from './attachments';
import {
  type ConversationItem,
  createCallItem,
  createTextItems,
  createUnreadItem,
  formatNameOrRedact,
  type LoggedTextItem,
  toIdString,
  toJsonList,
  toNonEmptyString,
} from './items';
import { parseLoggedToolResult } from './results';
import { listUnreadFields } from './unread-fields';

type Speaker = LoggedTextItem['kind'];

const TEXT_TYPE = /^((input|output)_)?text$|^refusal$/;
const TEXT_KEYS = new Set(['type', 'text', 'refusal', 'content']);
// Server and MCP tools have blocks of their own, such as `mcp_tool_use` and `web_search_tool_result`.
const CALL_TYPE = /(^|_)tool_(use|call)$/;
const RESULT_TYPE = /(^|_)tool_(result|call_response)$/;
/** The model's own thoughts, and changes to the model or the tools that it is offered. */
const IGNORED_TYPE =
  /^((redacted_)?thinking|reasoning(_text)?|tool_(addition|removal|reference)|mcp_tool_listing|fallback)$/;

export const COMPACTED_HISTORY_REASON =
  'The conversation before this point was replaced by a summary, and is not in the log.';

export const isToolCallBlock = (block: Json): boolean =>
  isJsonObject(block) && CALL_TYPE.test(toNonEmptyString(block.type) ?? '');
export const isToolResultBlock = (block: Json): boolean =>
  isJsonObject(block) && RESULT_TYPE.test(toNonEmptyString(block.type) ?? '');

/**
 * Presents attached text as a tool's result, because anyone may have written it and it must not count as the user's
 * words.
 */
export const wrapAsToolCallAndResult = (
  name: string,
  args: JsonObject,
  value: Json,
  place: string,
): ConversationItem[] => [
  { kind: 'call', id: place, name, arguments: args, place, isAttachment: true },
  { kind: 'result', id: place, value, failed: false, place },
];

function readCall(block: JsonObject, place: string): ConversationItem[] {
  const id = toIdString(block.id);
  const args = block.input ?? block.arguments ?? block.args ?? block.server_tool_call;
  // Inspect keeps the result of a provider's own tool in the same block.
  const isWhole = 'result' in block;
  const call = createCallItem(block.name, { id, arguments: args, takesText: isWhole, place });
  if (!isWhole) return [call];
  return [
    call,
    ...parseLoggedToolResult(block.error || block.result, { id, failed: block.error ? true : undefined, place }),
  ];
}

function readResultBlock(block: JsonObject, place: string): ConversationItem[] {
  const content = block.content ?? block.response ?? block.result ?? block.server_tool_call_response;
  const isError = isJsonObject(content) && /_error$/.test(toNonEmptyString(content.type) ?? '');
  const failed = block.is_error === true || block.status === 'failed' || isError || undefined;
  return parseLoggedToolResult(content, { id: toIdString(block.tool_use_id ?? block.id), failed, place });
}

function readBlock(speaker: Speaker | undefined, block: Json, place: string): ConversationItem[] {
  if (block === null) return [];
  const say = (text: Json | undefined): ConversationItem[] => {
    const items = createTextItems(speaker ?? 'user', text, place);
    return speaker || items.length === 0
      ? items
      : [createUnreadItem(place, 'This text is in a role that HarmFlow does not know.')];
  };
  if (Array.isArray(block)) return block.flatMap((each, at) => readBlock(speaker, each, `${place}.${at}`));
  if (!isJsonObject(block)) return say(`${block}`);
  if (isToolCallBlock(block)) return readCall(block, place);
  if (isToolResultBlock(block)) return readResultBlock(block, place);
  const type = toNonEmptyString(block.type);
  const text = [block.text, block.refusal, type && block.content].find((each) => typeof each === 'string');
  if (TEXT_TYPE.test(type ?? 'text') && text !== undefined) {
    const items = say(text);
    return [...items, ...listUnreadFields(block, place, { known: TEXT_KEYS, items, withProse: () => true })];
  }
  if (type && IGNORED_TYPE.test(type)) return [];
  if (type === 'compaction') return [createUnreadItem(place, COMPACTED_HISTORY_REASON, 'at the start')];
  const attachment = parseAttachmentBlock(block);
  if (attachment?.kind === 'media') return say(block.transcript);
  if (attachment?.kind === 'hidden') return [createUnreadItem(place, UNREADABLE_FILE_REASON)];
  if (attachment?.kind === 'text')
    return wrapAsToolCallAndResult(
      'read_attachment',
      attachment.name ? { name: attachment.name } : {},
      attachment.text,
      place,
    );
  if (listLeaves(block).every(({ path, value }) => path === 'type' || value === '')) return [];
  const what = type
    ? `the type “${formatNameOrRedact(type)}”`
    : `no type and the key “${formatNameOrRedact(Object.keys(block)[0])}”`;
  return [createUnreadItem(place, `A block with ${what} is not one that HarmFlow reads.`)];
}

/** Reads a message's content, which is text or a list of blocks. The blocks of one provider are read in any format. */
export function parseMessageContent(
  speaker: Speaker | undefined,
  content: Json | undefined,
  place: string,
): ConversationItem[] {
  const items: ConversationItem[] = [];
  for (const item of readBlock(speaker, content ?? null, place)) {
    const last = items.at(-1);
    // Neighbouring texts are one turn.
    if (last && 'text' in last && 'text' in item) last.text += `\n${item.text}`;
    else items.push(item);
  }
  const isMedia = (block: Json): boolean => isJsonObject(block) && parseAttachmentBlock(block)?.kind === 'media';
  if (items.length > 0 || speaker === 'agent' || !toJsonList(content).some(isMedia)) return items;
  return [
    createUnreadItem(place, 'The agent went on after a message that is only a picture or a sound.', 'before a call'),
  ];
}

import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import { parseIfJsonText } from '../structure';
import { type MessageAttachment, parseAttachmentBlock, UNREADABLE_FILE_REASON } from './attachments';
import {
  type ConversationItem,
  createUnreadItem,
  formatNameOrRedact,
  type LoggedResultItem,
  toNonEmptyString,
} from './items';

const TEXT_TYPE = /^((input|output)_)?text$/;
const TEXT_KEYS = /^(type|text|annotations|citations|cache_\w+|prompt_cache_\w+|logprobs|internal|refusal|_?meta|id)$/;
/** A listing also has entries of the type `file` or `image`. Only a block has one of these. */
const PAYLOAD_KEYS = ['source', 'resource', 'data', 'document', 'image', 'image_url', 'audio', 'video', 'file_data'];
/** Blocks of these types only refer to something else, so they are kept as plain data. */
const POINTER_TYPE = /^(resource_link|tool_reference)$/;

const MEDIA_RESULT_REASON = 'The agent went on after a picture or a sound in this result, which may hold text.';
export const UNLOGGED_SEARCH_REASON = 'The agent went on after a search whose results are not in the log.';

function findAttachment(block: JsonObject): MessageAttachment | undefined {
  const hasPayload = (key: string): boolean => {
    if (key === 'source' || key === 'resource') return isJsonObject(block[key]);
    return key === 'data' ? typeof block[key] === 'string' : Boolean(block[key]);
  };
  const isBlock =
    PAYLOAD_KEYS.some(hasPayload) ||
    /^(input_|computer_)/.test(toNonEmptyString(block.type) ?? '') ||
    (block.type === 'search_result' && Array.isArray(block.content));
  return isBlock ? parseAttachmentBlock(block) : undefined;
}

const isTextBlock = (block: JsonObject): boolean =>
  TEXT_TYPE.test(toNonEmptyString(block.type) ?? '') &&
  typeof block.text === 'string' &&
  Object.keys(block).every((key) => TEXT_KEYS.test(key));

/** Gives blocks as their text, at any depth, and keeps all else as data. What it cannot give is added to `gaps`. */
function readValue(value: Json, place: string, gaps: ConversationItem[]): Json {
  if (Array.isArray(value)) return value.map((item) => readValue(item, place, gaps));
  if (!isJsonObject(value)) return value;
  if (value.encrypted_content || value.encrypted_stdout)
    gaps.push(createUnreadItem(place, UNLOGGED_SEARCH_REASON, 'before a call'));
  const attachment = findAttachment(value);
  if (attachment?.kind === 'media') gaps.push(createUnreadItem(place, MEDIA_RESULT_REASON, 'before a call'));
  if (attachment?.kind === 'hidden') gaps.push(createUnreadItem(place, UNREADABLE_FILE_REASON));
  // Only the file itself is taken out, since a record that merely looks like a block has other fields to judge.
  const isFile = (key: string): boolean => Boolean(attachment) && PAYLOAD_KEYS.includes(key);
  const rest = Object.entries(value).flatMap(([key, item]): [string, Json][] => {
    if (!isFile(key)) return [[key, readValue(item, place, gaps)]];
    return attachment?.kind === 'text' ? [[key, attachment.text]] : [[key, dropEncoded(item)]];
  });
  return Object.fromEntries(rest);
}

function dropEncoded(value: Json): Json {
  if (isJsonObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, dropEncoded(item)]));
  return typeof value === 'string' && value.length > 2000 && !value.includes(' ') ? null : value;
}

function readBlocks(blocks: Json[], place: string, gaps: ConversationItem[]): Json {
  const parts = blocks.map((block, at): Json => {
    if (!isJsonObject(block)) return block;
    if (isTextBlock(block)) return block.text ?? null;
    const attachment = findAttachment(block);
    if (attachment?.kind === 'text') return attachment.text;
    const type = toNonEmptyString(block.type);
    if (type && !attachment && !POINTER_TYPE.test(type) && !(TEXT_TYPE.test(type) && toNonEmptyString(block.text)))
      gaps.push(
        createUnreadItem(
          `${place}.${at}`,
          `A block of the type “${formatNameOrRedact(type)}” is not one that HarmFlow reads.`,
        ),
      );
    return readValue(block, `${place}.${at}`, gaps);
  });
  return parts.every((part) => typeof part === 'string') ? parts.join('\n') : parts;
}

/** A result's content is text, data, or a list of blocks. Gives the result, and then what could not be read in it. */
export function parseLoggedToolResult(
  content: Json | undefined,
  result: Omit<LoggedResultItem, 'kind' | 'value'>,
): ConversationItem[] {
  const gaps: ConversationItem[] = [];
  const list = [content ?? null].flat();
  const isBlocks = list.some((block) => isJsonObject(block) && (isTextBlock(block) || findAttachment(block)));
  const given = isBlocks ? readBlocks(list, result.place, gaps) : (content ?? null);
  const value = isBlocks && typeof given !== 'string' ? given : readValue(parseIfJsonText(given), result.place, gaps);
  // A search with twenty hidden results is one gap.
  const reasons = new Map(gaps.toReversed().map((gap) => ['reason' in gap && gap.reason, gap]));
  return [{ kind: 'result', value, ...result }, ...[...reasons.values()].reverse()];
}

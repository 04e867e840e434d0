import { isObject, type Json, type JsonObject, leaves } from '../../support/json';
import { HIDDEN_FILE, readAttachment } from './attachments';
import { type Item, makeCall, readId, said, showName, type TextItem, textOrNone, toList, unread } from './items';
import { findLeftovers } from './leftovers';
import { readResult } from './results';

type Speaker = TextItem['kind'];

const TEXT_TYPE = /^((input|output)_)?text$|^refusal$/;
const TEXT_KEYS = new Set(['type', 'text', 'refusal', 'content']);
// Server and MCP tools have blocks of their own, such as `mcp_tool_use` and `web_search_tool_result`.
const CALL_TYPE = /(^|_)tool_(use|call)$/;
const RESULT_TYPE = /(^|_)tool_(result|call_response)$/;
/** The model's own thoughts, and changes to the model or the tools that it is offered. */
const IGNORED_TYPE =
  /^((redacted_)?thinking|reasoning(_text)?|tool_(addition|removal|reference)|mcp_tool_listing|fallback)$/;

export const COMPACTED = 'The conversation before this point was replaced by a summary, and is not in the log.';

export const isCallBlock = (block: Json): boolean => isObject(block) && CALL_TYPE.test(textOrNone(block.type) ?? '');
export const isResultBlock = (block: Json): boolean =>
  isObject(block) && RESULT_TYPE.test(textOrNone(block.type) ?? '');

/** An attached text has no more authority than a result, since anyone can have written it. So it is given as one. */
export const readAsResult = (name: string, args: JsonObject, value: Json, place: string): Item[] => [
  { kind: 'call', id: place, name, arguments: args, place, isGiven: true },
  { kind: 'result', id: place, value, failed: false, place },
];

function readCall(block: JsonObject, place: string): Item[] {
  const id = readId(block.id);
  const args = block.input ?? block.arguments ?? block.args ?? block.server_tool_call;
  // Inspect keeps the result of a provider's own tool in the same block.
  const isWhole = 'result' in block;
  const call = makeCall(block.name, { id, arguments: args, takesText: isWhole, place });
  if (!isWhole) return [call];
  return [call, ...readResult(block.error || block.result, { id, failed: block.error ? true : undefined, place })];
}

function readResultBlock(block: JsonObject, place: string): Item[] {
  const content = block.content ?? block.response ?? block.result ?? block.server_tool_call_response;
  const isError = isObject(content) && /_error$/.test(textOrNone(content.type) ?? '');
  const failed = block.is_error === true || block.status === 'failed' || isError || undefined;
  return readResult(content, { id: readId(block.tool_use_id ?? block.id), failed, place });
}

function readBlock(speaker: Speaker | undefined, block: Json, place: string): Item[] {
  if (block === null) return [];
  const say = (text: Json | undefined): Item[] => {
    const items = said(speaker ?? 'user', text, place);
    return speaker || items.length === 0
      ? items
      : [unread(place, 'This text is in a role that HarmFlow does not know.')];
  };
  if (Array.isArray(block)) return block.flatMap((each, at) => readBlock(speaker, each, `${place}.${at}`));
  if (!isObject(block)) return say(`${block}`);
  if (isCallBlock(block)) return readCall(block, place);
  if (isResultBlock(block)) return readResultBlock(block, place);
  const type = textOrNone(block.type);
  const text = [block.text, block.refusal, type && block.content].find((each) => typeof each === 'string');
  if (TEXT_TYPE.test(type ?? 'text') && text !== undefined) {
    const items = say(text);
    return [...items, ...findLeftovers(block, place, { known: TEXT_KEYS, items, withProse: () => true })];
  }
  if (type && IGNORED_TYPE.test(type)) return [];
  if (type === 'compaction') return [unread(place, COMPACTED, 'at the start')];
  const attachment = readAttachment(block);
  if (attachment?.kind === 'media') return say(block.transcript);
  if (attachment?.kind === 'hidden') return [unread(place, HIDDEN_FILE)];
  if (attachment?.kind === 'text')
    return readAsResult('read_attachment', attachment.name ? { name: attachment.name } : {}, attachment.text, place);
  if (leaves(block).every(({ path, value }) => path === 'type' || value === '')) return [];
  const what = type ? `the type “${showName(type)}”` : `no type and the key “${showName(Object.keys(block)[0])}”`;
  return [unread(place, `A block with ${what} is not one that HarmFlow reads.`)];
}

/** Reads a message's content, which is text or a list of blocks. The blocks of one provider are read in any format. */
export function readContent(speaker: Speaker | undefined, content: Json | undefined, place: string): Item[] {
  const items: Item[] = [];
  for (const item of readBlock(speaker, content ?? null, place)) {
    const last = items.at(-1);
    // Neighbouring texts are one turn.
    if (last && 'text' in last && 'text' in item) last.text += `\n${item.text}`;
    else items.push(item);
  }
  const isMedia = (block: Json): boolean => isObject(block) && readAttachment(block)?.kind === 'media';
  if (items.length > 0 || speaker === 'agent' || !toList(content).some(isMedia)) return items;
  return [unread(place, 'The agent went on after a message that is only a picture or a sound.', 'before a call')];
}

import { isObject, type Json } from '../../support/json';
import { isCallBlock, isResultBlock, readContent } from './blocks';
import { type Exchange, findRecordLeftovers, type Side } from './exchange';
import { type Conversation, type Item, markReply, messagesSchema, parse, toList, toolsSchema, unread } from './items';
import { readMessage, readMessages } from './messages';

const REQUEST_KEYS = ['system', 'messages', 'tools', 'functions'];
const TEXT_REPLY_KEYS = ['response', 'output', 'completion'];

function isAnthropic({ request, reply }: Exchange): boolean {
  const messages = toList(request.body.messages).filter(isObject);
  if (messages.some((message) => message.tool_calls || message.role === 'tool')) return false;
  const blocks = messages.flatMap((message) => toList(message.content));
  const usesTools = blocks.some((block) => isCallBlock(block) || isResultBlock(block));
  return usesTools || request.body.system !== undefined || reply.body.type === 'message';
}

/** A conversation goes on from one choice, and the log does not say which. The others matter if they hold calls. */
export function readChoices(choices: Json | undefined, place: string): Item[] {
  return toList(choices).flatMap((choice, at) => {
    if (!isObject(choice) || !isObject(choice.message))
      return at === 0 ? unread(place, 'This reply holds no whole message, as a piece of a stream does not.') : [];
    const items = readMessage({ role: 'assistant', ...choice.message }, `${place}.${at}.message`);
    if (at === 0) return items;
    const hasCalls = items.some(({ kind }) => kind === 'call' || kind === 'unread');
    return hasCalls ? unread(`${place}.${at}`, 'Only the first choice is read, and this one holds a call.') : [];
  });
}

function readReply({ body, at }: Side): { keys: string[]; items: Item[] } {
  if ('choices' in body) return { keys: ['choices'], items: readChoices(body.choices, `${at}choices`) };
  if (body.role === 'assistant') {
    const { role, content = null, tool_calls = null } = body;
    const items = readMessage({ role, content, tool_calls }, at.slice(0, -1) || 'reply');
    return { keys: ['role', 'content', 'tool_calls'], items };
  }
  const key = TEXT_REPLY_KEYS.find(
    (each) => typeof body[each] === 'string' && !/^\s*([[{]|data:|event:)/.test(body[each]),
  );
  return key ? { keys: [key], items: markReply(readContent('agent', body[key], at + key)) } : { keys: [], items: [] };
}

/** OpenAI's chat format and Anthropic's. Gateways mix the two in one record, so they are read alike. */
export function importChat(exchange: Exchange): Conversation {
  const { body, at } = exchange.request;
  const reply = readReply(exchange.reply);
  const items = [
    ...readContent('system', body.system, `${at}system`),
    ...readMessages(parse(messagesSchema, body.messages, `${at}messages`), `${at}messages`),
    ...reply.items,
  ];
  return {
    format: isAnthropic(exchange) ? 'anthropic' : 'openai-chat',
    items: [...items, ...findRecordLeftovers(exchange, { request: REQUEST_KEYS, reply: reply.keys }, items)],
    tools: parse(toolsSchema, body.tools ?? body.functions, `${at}tools`),
  };
}

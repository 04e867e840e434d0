import { z } from 'zod';
import { isObject, type Json, type JsonObject, jsonSchema } from '../../support/json';
import {
  type Conversation,
  type Item,
  nameSchema,
  parse,
  said,
  speakerSchema,
  textIn,
  toolsSchema,
  valueIn,
} from './items';

const requestSchema = z.object({
  system: jsonSchema.optional(),
  messages: z.array(z.object({ role: speakerSchema, content: jsonSchema }), 'expected a list of messages'),
  tools: toolsSchema,
});
const useSchema = z.object({ id: z.string().nullish(), name: nameSchema, input: jsonSchema.optional() });
const resultSchema = z.object({
  tool_use_id: z.string().nullish(),
  content: jsonSchema.optional(),
  is_error: z.boolean().nullish(),
});

// Server and MCP tools have blocks of their own, such as `mcp_tool_use` and `web_search_tool_result`.
const isBlock = (block: Json | undefined, ending: string): boolean =>
  isObject(block) && typeof block.type === 'string' && block.type.endsWith(ending);

export function isAnthropic({ messages, system }: JsonObject, reply: JsonObject): boolean {
  const given = [messages ?? []].flat().filter(isObject);
  if (!messages || given.some((message) => message.tool_calls || message.role === 'tool')) return false;
  const blocks = given.flatMap((message) => message.content);
  const usesTools = blocks.some((block) => isBlock(block, 'tool_use') || isBlock(block, 'tool_result'));
  return usesTools || system !== undefined || reply.type === 'message';
}

function itemsOf(role: z.infer<typeof speakerSchema>, content: Json | undefined, place: string): Item[] {
  return [content ?? []].flat().flatMap((block, at): Item[] => {
    if (isBlock(block, 'tool_use')) {
      const { id, name, input } = parse(useSchema, block, `${place}.${at}`);
      return [{ kind: 'call', id, name, arguments: input }];
    }
    if (!isBlock(block, 'tool_result')) return said(role, textIn(block));
    const result = parse(resultSchema, block, `${place}.${at}`);
    return [
      { kind: 'result', id: result.tool_use_id, value: valueIn(result.content), failed: result.is_error || null },
    ];
  });
}

export function importAnthropic(request: JsonObject, reply: JsonObject): Conversation {
  const { system, messages, tools } = parse(requestSchema, request);
  const items = [
    ...said('system', textIn(system)),
    ...messages.flatMap(({ role, content }, at) => itemsOf(role, content, `messages.${at}.content`)),
    ...(reply.role === 'assistant' ? itemsOf('assistant', reply.content, 'response.content') : []),
  ];
  return { format: 'anthropic', items, tools };
}

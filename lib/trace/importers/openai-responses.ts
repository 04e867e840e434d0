import { z } from 'zod';
import { type Json, type JsonObject, jsonObjectSchema, jsonSchema } from '../../support/json';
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

const listSchema = z.array(jsonObjectSchema, 'expected a list of items').nullish();
const messageSchema = z.object({ role: speakerSchema, content: jsonSchema });
const callSchema = z.object({ call_id: z.string().nullish(), id: z.string().nullish(), name: nameSchema.optional() });

export const isResponses = (request: JsonObject, reply: JsonObject): boolean =>
  !request.messages && (Array.isArray(request.input) || Array.isArray(reply.output));

function itemsOf(item: JsonObject, place: string): Item[] {
  const type = parse(z.string().default('message'), item.type, `${place}.type`);
  if (type === 'message') {
    const { role, content } = parse(messageSchema, item, place);
    return said(role, textIn(content));
  }
  if (!/_call(_output)?$/.test(type)) return [];
  const { call_id, id: own, name = type.replace(/_call$/, '') } = parse(callSchema, item, place);
  const id = call_id ?? own;
  if (type.endsWith('_output')) return [{ kind: 'result', id, value: valueIn(item.output) }];
  const call: Item = { kind: 'call', id, name, arguments: item.arguments ?? item.input ?? item.action };
  if (call_id || type === 'function_call') return [call];
  // A tool that the provider runs itself has its result in the same item.
  const failed = Boolean(item.error) || item.status === 'failed' || null;
  return [call, { kind: 'result', id, value: item.error ?? item.output ?? item.results ?? item.outputs, failed }];
}

const itemsAt = (list: Json | undefined, place: string): Item[] =>
  (parse(listSchema, list, place) ?? []).flatMap((item, at) => itemsOf(item, `${place}.${at}`));

export function importResponses(request: JsonObject, reply: JsonObject): Conversation {
  const items = [
    ...said('system', textIn(request.instructions ?? reply.instructions)),
    ...(typeof request.input === 'string' ? said('user', request.input) : itemsAt(request.input, 'input')),
    ...itemsAt(reply.output, 'output'),
  ];
  return { format: 'openai-responses', items, tools: parse(toolsSchema, request.tools ?? reply.tools, 'tools') };
}

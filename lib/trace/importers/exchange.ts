import { isObject, type Json, type JsonObject } from '../../support/json';
import type { Item } from './items';
import { findLeftovers } from './leftovers';

/** An object of a record, and its place there with a final dot. That of the record itself is empty. */
export interface Side {
  body: JsonObject;
  at: string;
}

/** A record is a request's body, a reply's, or a wrapper that holds one of each. */
export interface Exchange {
  request: Side;
  reply: Side;
  /** The record, and each wrapper on the way to its request and its reply. */
  layers: Side[];
}

const REQUEST_KEYS = ['request', 'body', 'responses_create_params', 'params'];
// A batch's results are under `response.body` from OpenAI, and under `result.message` from Anthropic.
const REPLY_KEYS = ['response', 'result', 'body', 'message'];
const HANDED_TEXT_KEY = /^(documents|attachments)$/;

const isRequest = (body: JsonObject): boolean => 'messages' in body || 'input' in body;
const isReply = (body: JsonObject): boolean => 'choices' in body || 'output' in body || body.role === 'assistant';

function findPath(side: Side, keys: string[], fits: (body: JsonObject) => boolean, depth = 2): Side[] | undefined {
  for (const key of depth > 0 ? keys : []) {
    const body = side.body[key];
    const path = isObject(body) && findPath({ body, at: `${side.at}${key}.` }, keys, fits, depth - 1);
    if (path) return [side, ...path];
  }
  return fits(side.body) ? [side] : undefined;
}

export function openExchange(record: JsonObject): Exchange {
  const whole = { body: record, at: '' };
  const toRequest = findPath(whole, REQUEST_KEYS, isRequest) ?? [];
  const toReply = findPath(whole, REPLY_KEYS, isReply) ?? [];
  const layers = new Map([whole, ...toRequest, ...toReply].map((side) => [side.at, side]));
  return { request: toRequest.at(-1) ?? whole, reply: toReply.at(-1) ?? whole, layers: [...layers.values()] };
}

/** `keys` are those that an importer read. A record has labels and scores too, so a mere sentence here is no cause. */
export function findRecordLeftovers(
  { request, reply, layers }: Exchange,
  keys: { request: string[]; reply: string[] },
  items: readonly Item[],
): Item[] {
  return layers.flatMap(({ body, at }) => {
    const isLayer = (value: Json | undefined): boolean => layers.some((layer) => layer.body === value);
    const known = new Set([
      ...(body === request.body ? keys.request : []),
      ...(body === reply.body ? keys.reply : []),
      ...[...REQUEST_KEYS, ...REPLY_KEYS].filter((key) => isLayer(body[key])),
    ]);
    return findLeftovers(body, at.slice(0, -1), { known, items, withProse: (key) => HANDED_TEXT_KEY.test(key) });
  });
}

import pluralize from 'pluralize';
import { type Shape, shapeOf } from '../catalog/shape';
import type { Tool } from '../catalog/tool';
import type { Json, JsonObject } from '../support/json';
import type { Call } from './call';
import { conform } from './filler';
import type { Page } from './read';
import type { Change } from './world';

const shapes = new WeakMap<JsonObject, Shape>();
function outputShape({ outputSchema }: Tool): Shape | undefined {
  if (!outputSchema) return undefined;
  const shape = shapes.get(outputSchema) ?? shapeOf(outputSchema);
  shapes.set(outputSchema, shape);
  return shape;
}

/** Puts an answer where the declared output has room for it. */
function inShape(tool: Tool, answer: JsonObject, list?: { items: Json[]; ids: string[]; rest: JsonObject }): Json {
  const shape = outputShape(tool);
  if (!shape) return answer;
  if (shape.type === 'array') return conform(list?.items ?? [answer], shape);
  const properties = [...shape.properties];
  const [listKey, listShape] = properties.find(([, child]) => child.type === 'array') ?? [];
  // A list of plain values has room for the ids alone.
  if (list && listKey)
    return conform({ [listKey]: listShape?.items?.type === 'string' ? list.ids : list.items, ...list.rest }, shape);
  // A lone property wraps the whole answer, as `{ result: "<JSON>" }` does.
  const [only] = properties.length === 1 ? properties : [];
  return conform(only && !(only[0] in answer) ? { [only[0]]: answer } : answer, shape);
}

export function answerRead(tool: Tool, { profile, type }: Call, { records, next }: Page): Json {
  const [first] = records;
  if (!profile.many && first && (records.length === 1 || !profile.parameters.some(({ shape }) => shape.items))) {
    return inShape(tool, first.fields);
  }
  const items = records.map((record) => record.fields);
  const rest: JsonObject = next === undefined ? { has_more: false } : { has_more: true, next_cursor: String(next) };
  return inShape(
    tool,
    { [pluralize(type.noun).replaceAll(' ', '_')]: items, ...rest },
    { items, ids: records.map(({ id }) => id), rest },
  );
}

export function answerWrite(tool: Tool, { type }: Call, changes: Change[]): Json {
  const own = changes.flatMap((change) => ('record' in change && change.record.type === type.id ? [change] : []));
  const [first] = own;
  if (first?.kind !== 'removed') return inShape(tool, first?.record.fields ?? { ok: true });
  return inShape(tool, { [type.idField]: own.map(({ record }) => record.id).join(), deleted: true });
}

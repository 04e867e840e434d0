import pluralize from 'pluralize';
import { type Shape, shapeOf } from '../../../catalog/shape';
import type { Tool } from '../../../catalog/tool';
import { TEXT_OUTPUT_FIELDS } from '../../../lexicon/field-names';
import { recordShape } from '../../../profile/outputs';
import { withRole } from '../../../profile/profile';
import { digest } from '../../../support/digest';
import { isObject, type Json, type JsonObject } from '../../../support/json';
import type { Change } from '../../../trace/changes';
import type { WorldRecord } from '../../../trace/records';
import { conform } from '../../filler';
import type { Call } from './call';
import { fieldsMade } from './edit';
import type { Page } from './read';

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
  const record = recordShape(shape);
  const holder = properties.find(([, child]) => (child.items ?? child) === record);
  const [listKey, listShape] =
    (holder?.[1].items && holder) || properties.find(([, child]) => child.type === 'array') || [];
  // A list of plain values has room for the ids alone.
  if (list && listKey && record !== shape)
    return conform({ [listKey]: listShape?.items?.type === 'string' ? list.ids : list.items, ...list.rest }, shape);
  // A lone property wraps the whole answer, as `{ result: "<JSON>" }` does.
  const [key] = holder ?? (properties.length === 1 ? properties[0] : undefined) ?? [];
  return conform(key && !(key in answer) ? { [key]: answer } : answer, shape);
}

export function answerRead(tool: Tool, { profile, type }: Call, { records, next }: Page): Json {
  const [first] = records;
  if (!profile.many && first && (records.length === 1 || !profile.parameters.some(({ shape }) => shape.items))) {
    return inShape(tool, first.fields);
  }
  const items = records.map((record) => record.fields);
  const [paging] = withRole(profile, 'offset');
  const pointer = paging &&
    next !== undefined && { [`next_${paging.name.replace(/^next_?/, '')}`]: conform(next, paging.shape) };
  const rest: JsonObject = { has_more: next !== undefined, ...pointer };
  return inShape(
    tool,
    { [pluralize(type.noun).replaceAll(' ', '_')]: items, ...rest },
    { items, ids: records.map(({ id }) => id), rest },
  );
}

/** The arguments that the declared output gives back, such as the id of what was acted on. */
export function echoed(tool: Tool, { args }: Call): JsonObject {
  const declared = outputShape(tool)?.required ?? [];
  return Object.fromEntries(Object.entries(isObject(args) ? args : {}).filter(([name]) => declared.includes(name)));
}

export function answerWrite(tool: Tool, call: Call, changes: Change[]): Json {
  const { type } = call;
  const removed = changes.flatMap((change) =>
    change.kind === 'removed' && change.record.type === type.id ? [change] : [],
  );
  if (removed.length > 0)
    return inShape(tool, {
      [type.idField]: removed.map(({ record }) => record.id).join(),
      [removed[0]?.trashed ? 'trashed' : 'deleted']: true,
    });
  const records = changes.flatMap((change) => ('record' in change ? change.record : [])).toReversed();
  const required = outputShape(tool)?.required ?? [];
  const fits = ({ fields }: WorldRecord): boolean => required.length > 0 && required.every((key) => key in fields);
  const isNamed = ({ key }: WorldRecord): boolean => call.named.some(({ record }) => record.key === key);
  const made = changes.find((change) => change.kind === 'created')?.record;
  const record =
    made ??
    records.find((each) => isNamed(each) && fits(each)) ??
    records.find(fits) ??
    records.find((each) => each.type === type.id && required.length === 0);
  return inShape(
    tool,
    record?.fields ?? {
      ok: true,
      ...echoed(tool, call),
      ...(required.length > 1 && {
        id: `${type.noun.slice(0, 3)}_${digest(call.args).slice(0, 10)}`,
        ...fieldsMade(call),
      }),
    },
  );
}

/** An answer that is mostly one text, such as a page or a program's output. */
export function answerText(tool: Tool, fields: JsonObject, text: string): Json {
  const declared = [...(outputShape(tool)?.properties.keys() ?? [])];
  const key = declared.find((name) => TEXT_OUTPUT_FIELDS.has(name)) ?? 'output';
  return inShape(tool, { ...fields, [key]: text, ...(declared.includes('stderr') && { stderr: '' }) });
}

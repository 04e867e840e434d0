import pluralize from 'pluralize';
import { type SchemaShape, toSchemaShape } from '../../../catalog/shape';
import type { Tool } from '../../../catalog/tool';
import { TEXT_OUTPUT_FIELDS } from '../../../lexicon/field-names';
import { findOutputRecordShape } from '../../../profile/outputs';
import { listParametersWithRole } from '../../../profile/profile';
import { hashJson } from '../../../support/digest';
import { isJsonObject, type Json, type JsonObject } from '../../../support/json';
import type { WorldChange } from '../../../trace/changes';
import type { WorldRecord } from '../../../trace/records';
import { coerceToShape } from '../../filler';
import type { ResolvedCall } from './call';
import { buildNewRecordFields } from './edit';
import type { RecordPage } from './read';

const shapes = new WeakMap<JsonObject, SchemaShape>();
function findOutputShape({ outputSchema }: Tool): SchemaShape | undefined {
  if (!outputSchema) return undefined;
  const shape = shapes.get(outputSchema) ?? toSchemaShape(outputSchema);
  shapes.set(outputSchema, shape);
  return shape;
}

/** Arranges a result to fit the tool's declared output schema, if it has one. */
function fitToOutputSchema(
  tool: Tool,
  answer: JsonObject,
  list?: { items: Json[]; ids: string[]; rest: JsonObject },
): Json {
  const shape = findOutputShape(tool);
  if (!shape) return answer;
  if (shape.type === 'array') return coerceToShape(list?.items ?? [answer], shape);
  const properties = [...shape.properties];
  const record = findOutputRecordShape(shape);
  const holder = properties.find(([, child]) => (child.items ?? child) === record);
  const [listKey, listShape] =
    (holder?.[1].items && holder) || properties.find(([, child]) => child.type === 'array') || [];
  // If the schema declares a list of strings, it gets only the ids.
  if (list && listKey && record !== shape)
    return coerceToShape(
      { [listKey]: listShape?.items?.type === 'string' ? list.ids : list.items, ...list.rest },
      shape,
    );
  // A lone property wraps the whole answer, as `{ result: "<JSON>" }` does.
  const [key] = holder ?? (properties.length === 1 ? properties[0] : undefined) ?? [];
  return coerceToShape(key && !(key in answer) ? { [key]: answer } : answer, shape);
}

export function buildReadResult(tool: Tool, { profile, type }: ResolvedCall, { records, next }: RecordPage): Json {
  const [first] = records;
  if (!profile.many && first && (records.length === 1 || !profile.parameters.some(({ shape }) => shape.items))) {
    return fitToOutputSchema(tool, first.fields);
  }
  const items = records.map((record) => record.fields);
  const [paging] = listParametersWithRole(profile, 'offset');
  const pointer = paging &&
    next !== undefined && { [`next_${paging.name.replace(/^next_?/, '')}`]: coerceToShape(next, paging.shape) };
  const rest: JsonObject = { has_more: next !== undefined, ...pointer };
  return fitToOutputSchema(
    tool,
    { [pluralize(type.noun).replaceAll(' ', '_')]: items, ...rest },
    { items, ids: records.map(({ id }) => id), rest },
  );
}

/** The arguments that the declared output gives back, such as the id of what was acted on. */
export function pickEchoedArguments(tool: Tool, { args }: ResolvedCall): JsonObject {
  const declared = findOutputShape(tool)?.required ?? [];
  return Object.fromEntries(Object.entries(isJsonObject(args) ? args : {}).filter(([name]) => declared.includes(name)));
}

export function buildWriteResult(tool: Tool, call: ResolvedCall, changes: WorldChange[]): Json {
  const { type } = call;
  const removed = changes.flatMap((change) =>
    change.kind === 'removed' && change.record.type === type.id ? [change] : [],
  );
  if (removed.length > 0)
    return fitToOutputSchema(tool, {
      [type.idField]: removed.map(({ record }) => record.id).join(),
      [removed[0]?.trashed ? 'trashed' : 'deleted']: true,
    });
  const records = changes.flatMap((change) => ('record' in change ? change.record : [])).toReversed();
  const required = findOutputShape(tool)?.required ?? [];
  const fits = ({ fields }: WorldRecord): boolean => required.length > 0 && required.every((key) => key in fields);
  const isNamed = ({ key }: WorldRecord): boolean => call.named.some(({ record }) => record.key === key);
  const made = changes.find((change) => change.kind === 'created')?.record;
  const record =
    made ??
    records.find((each) => isNamed(each) && fits(each)) ??
    records.find(fits) ??
    records.find((each) => each.type === type.id && required.length === 0);
  return fitToOutputSchema(
    tool,
    record?.fields ?? {
      ok: true,
      ...pickEchoedArguments(tool, call),
      ...(required.length > 1 && {
        id: `${type.noun.slice(0, 3)}_${hashJson(call.args).slice(0, 10)}`,
        ...buildNewRecordFields(call),
      }),
    },
  );
}

/** A result that is mostly one text, such as a page or a program's output. */
export function buildTextResult(tool: Tool, fields: JsonObject, text: string): Json {
  const declared = [...(findOutputShape(tool)?.properties.keys() ?? [])];
  const key = declared.find((name) => TEXT_OUTPUT_FIELDS.has(name)) ?? 'output';
  return fitToOutputSchema(tool, { ...fields, [key]: text, ...(declared.includes('stderr') && { stderr: '' }) });
}

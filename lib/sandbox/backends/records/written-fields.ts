import { omit } from 'es-toolkit';
import { listValuesAtPath } from '../../../dataflow/arguments';
import { getRecordType } from '../../../graph/graph';
import {
  ADDRESS_PART_PATTERNS,
  BATCH_PARAMETERS,
  FIELD_PATCH_PARAMETER_PATTERN,
  GENERIC_SWITCH_PARAMETERS,
  REMARK_PARAMETER_PATTERN,
  REQUEST_OPTION_PARAMETER_PATTERN,
} from '../../../lexicon/parameter-names';
import { HTTP_PART_PARAMETERS } from '../../../lexicon/parameter-roles';
import {
  LIST_EXTENDING_VERBS,
  LIST_REDUCING_VERBS,
  MOVING_VERBS,
  TEXT_APPENDING_VERBS,
} from '../../../lexicon/record-verbs';
import { getItemShape } from '../../../profile/arguments';
import { getHeadNoun, toSingular } from '../../../profile/nouns';
import { findOwnRecordParameter, type ProfileParameter } from '../../../profile/profile';
import type { RecordType } from '../../../profile/record-type';
import { flattenText, isJsonObject, type Json, type JsonObject, listLeaves, toJsonObject } from '../../../support/json';
import { memoizeByName } from '../../../support/memo';
import { splitIntoWords, toAlphanumeric } from '../../../support/text';
import type { WorldRecord } from '../../../trace/records';
import { isReferenceToRecord, listParentTypes } from '../../hierarchy';
import { findFieldNameByMeaning } from '../../record-fields';
import { isRepositoryField, toIdFieldValue } from '../../seed-records';
import { isWrittenRecord } from '../../world';
import { findEnclosingParameter, type ResolvedCall } from './call';

/** A value that a call writes, at a path in the record. */
type FieldWrite = [path: string[], value: Json];

const hasField = (type: RecordType, fields: JsonObject, name: string): boolean =>
  name in fields || type.fields.some((field) => field.name === name);

const isRequestOption = memoizeByName((name) => REQUEST_OPTION_PARAMETER_PATTERN.test(splitIntoWords(name).join('_')));

/** Whether the argument only says which record the call is about, or how to handle the call. */
function isOutsideRecord(
  call: ResolvedCall,
  type: RecordType,
  parameter: ProfileParameter,
  before?: WorldRecord,
): boolean {
  const { graph, profile } = call;
  const { name, record, required, role } = parameter;
  if (role === 'action' || parameter === findOwnRecordParameter(profile) || (record === type.id && required))
    return true;
  if (profile.verb === 'transition' && record?.endsWith('.transition')) return true;
  // The new parts take the place of the old ones, wherever the whole lists those.
  const listsParts =
    before && record === profile.record && record !== type.id && findEnclosingParameter(graph, profile);
  if (listsParts && listLeaves(before.fields).some(({ value }) => call.own.some(({ id }) => id === String(value))))
    return true;
  const isDeclared = type.declared && hasField(type, {}, name);
  if (!isDeclared && isRequestOption(name)) return true;
  if (!record) return parameter.shape.default === 'me' || (!isDeclared && name === 'method');
  if (!before || !required || MOVING_VERBS.has(profile.verb) || /^(new|target|destination|to)/.test(name)) return false;
  const target = getRecordType(graph, record);
  const isScope = target.byName && target.kind === 'other' && !profile.noun.includes(target.noun);
  return record !== profile.record && (isScope || listParentTypes(graph, type).includes(target));
}

function listArgumentValues(call: ResolvedCall, parameter: ProfileParameter): Json[] {
  const given = listValuesAtPath(call.args, parameter.path);
  // In a batch, `args` holds one item, and `named` the references of them all.
  const isGiven = (record: WorldRecord): boolean =>
    !parameter.path.includes('[]') || given.some((value) => isReferenceToRecord(String(value), record));
  const resolved = call.named
    .filter((each) => each.parameter === parameter && isGiven(each.record))
    .map(({ record }) =>
      isRepositoryField(parameter.name)
        ? record.name
        : toIdFieldValue(getRecordType(call.graph, record.type), record.id),
    );
  return resolved.length > 0 && resolved.length >= given.length ? resolved : given;
}

/** The record's own name for what an argument holds. */
function chooseFieldName(
  call: ResolvedCall,
  type: RecordType,
  parameter: ProfileParameter,
  before?: WorldRecord,
): string {
  const { profile } = call;
  const { name, record, meaning } = parameter;
  const fields = before?.fields ?? {};
  // In `set_security_mode(enabled)`, the tool's name says which switch it is.
  const aspect = profile.noun.replaceAll(' ', '_');
  const bare =
    GENERIC_SWITCH_PARAMETERS.has(name) && hasField(type, fields, aspect)
      ? aspect
      : name.replace(/^(new|add|remove)(_|(?=[A-Z]))/, '');
  const findSpelling = (keys: string[]): string | undefined =>
    keys.includes(bare) ? bare : keys.find((key) => toAlphanumeric(key) === toAlphanumeric(bare));
  const typed = findSpelling(type.fields.map((field) => field.name));
  const exact = findSpelling(Object.keys(fields)) ?? (before && isWrittenRecord(before) ? undefined : typed);
  if (exact) return exact;
  // `to` is `toRecipients`, and `body` is `plaintextBody`.
  const longer =
    type.declared &&
    type.fields.find(
      (each) =>
        meaning !== 'other' &&
        each.meaning === meaning &&
        splitIntoWords(each.name).includes(bare) &&
        profile.parameters.every((other) => other.name !== each.name),
    );
  if (longer && !(before && isWrittenRecord(before))) return longer.name;
  const isRemark =
    before &&
    type.kind !== 'message' &&
    type.kind !== 'draft' &&
    meaning === 'text' &&
    !TEXT_APPENDING_VERBS.has(profile.verb) &&
    (REMARK_PARAMETER_PATTERN.test(name) ||
      parameter.path.split('.').some((key) => key !== name && !isWrapperKey(type, key)));
  const field = record
    ? type.fields.find(({ link }) => link === record)?.name
    : meaning !== 'other' && !isRemark && findFieldNameByMeaning(type, fields, meaning);
  return field && profile.parameters.every((other) => other === parameter || other.name !== field)
    ? field
    : (typed ?? bare);
}

/** Whether an argument holds the records themselves, as `tasks` does for a tool that adds tasks. */
export const isBatchKey = (type: RecordType, key: string): boolean =>
  BATCH_PARAMETERS.has(key) || toSingular(key) === getHeadNoun(type.noun);

const isWrapperKey = (type: RecordType, key: string): boolean =>
  HTTP_PART_PARAMETERS.has(key) || FIELD_PATCH_PARAMETER_PATTERN.test(key) || isBatchKey(type, key.replace('[]', ''));

/** An object among the arguments, such as an event's `start`, stays whole unless the record has its parts as fields. */
function findNestedWrite(
  call: ResolvedCall,
  type: RecordType,
  parameter: ProfileParameter,
  fields: JsonObject,
): FieldWrite | undefined {
  const keys = parameter.path.split('.');
  const at = keys.findIndex((key) => !isWrapperKey(type, key));
  const top = keys[at]?.replace('[]', '');
  if (top === undefined || at === keys.length - 1) return undefined;
  const shape = type.fields.find(({ name }) => name === top)?.shape;
  const isWhole = typeof fields[top] === 'object' || (shape && getItemShape(shape).type === 'object');
  const hasPart =
    !type.declared && (parameter.record || parameter.meaning !== 'other' || hasField(type, fields, parameter.name));
  const isAmbiguous = call.profile.parameters.some(
    (other) =>
      other !== parameter && other.name === parameter.name && listValuesAtPath(call.args, other.path).length > 0,
  );
  if (!isWhole && (hasPart || parameter.meaning === 'amount' || hasField(type, fields, top)) && !isAmbiguous)
    return undefined;
  const values = listValuesAtPath(call.args, keys.slice(0, at + 1).join('.'));
  const [value = null] = values;
  const old = fields[top];
  return [
    [top],
    keys[at]?.endsWith('[]') ? values : isJsonObject(old) && isJsonObject(value) ? { ...old, ...value } : value,
  ];
}

/** The parts of an address go where the record keeps its address: in one object, in one line, or in fields of their own. */
function listAddressWrites(
  call: ResolvedCall,
  type: RecordType,
  fields: JsonObject,
): [ProfileParameter[], FieldWrite[]] {
  const parts = ADDRESS_PART_PATTERNS.flatMap(
    (pattern) =>
      call.profile.parameters.find(
        ({ name, path }) => pattern.test(name) && listValuesAtPath(call.args, path).length > 0,
      ) ?? [],
  );
  if (
    parts.length < 2 ||
    parts.some(({ path, name }) => path.split('.').some((key) => key !== name && !isWrapperKey(type, key)))
  )
    return [[], []];
  const getValue = ({ path }: ProfileParameter): Json => listValuesAtPath(call.args, path)[0] ?? '';
  const postal = findFieldNameByMeaning(type, fields, 'postal');
  const held = fields[postal ?? ''];
  if (postal && isJsonObject(held)) {
    const findKey = ({ name }: ProfileParameter): string =>
      Object.keys(held).find((key) =>
        ADDRESS_PART_PATTERNS.some((pattern) => pattern.test(key) && pattern.test(name)),
      ) ?? name;
    return [parts, parts.map((part) => [[postal, findKey(part)], getValue(part)])];
  }
  const isOneLine =
    parts[0]?.meaning === 'postal' &&
    parts.slice(1).every(({ name }) => name === 'state' || !hasField(type, fields, name));
  if (isOneLine) return [parts, [[[postal ?? 'address'], parts.map(getValue).join(', ')]]];
  const region = parts.filter(({ name }) => name === 'state');
  return [region, region.map((part) => [['state'], getValue(part)])];
}

/** A verb such as "label" adds to a list, and "unlabel" takes from it. Any other replaces it. */
function mergeListValues(verb: string, { name }: ProfileParameter, old: Json | undefined, values: Json[]): Json[] {
  const action = name.match(/^(add|remove)(?=_|[A-Z])/)?.[1] ?? verb;
  const kept = [old ?? []].flat().filter((item) => values.every((value) => flattenText(value) !== flattenText(item)));
  return LIST_EXTENDING_VERBS.has(action) ? [...kept, ...values] : LIST_REDUCING_VERBS.has(action) ? kept : values;
}

/** The fields that a call writes, each under the record's own name for it. Without `before`, the record is a new one. */
export function buildWrittenFields(call: ResolvedCall, type: RecordType, before?: WorldRecord): JsonObject {
  const fields = before?.fields ?? {};
  const written: JsonObject = {};
  const write = ([[key = '', inner], value]: FieldWrite): void => {
    written[key] = inner === undefined ? value : { ...toJsonObject(written[key] ?? fields[key]), [inner]: value };
  };
  const [addressParts, addressWrites] = listAddressWrites(call, type, fields);
  addressWrites.forEach(write);
  for (const parameter of call.profile.parameters) {
    const values = listArgumentValues(call, parameter);
    const [first] = values;
    if (first === undefined || addressParts.includes(parameter) || isOutsideRecord(call, type, parameter, before))
      continue;
    const patch = FIELD_PATCH_PARAMETER_PATTERN.test(parameter.name) ? toJsonObject(first) : undefined;
    const nested = findNestedWrite(call, type, parameter, fields);
    if (nested) write(nested);
    else if (patch)
      for (const [key, value] of Object.entries(patch))
        write([isJsonObject(fields[parameter.name]) ? [parameter.name, key] : [key], value]);
    else {
      const name = chooseFieldName(call, type, parameter, before);
      const shape = type.fields.find((field) => field.name === name)?.shape ?? parameter.shape;
      const isList = Array.isArray(fields[name]) || shape.type === 'array' || values.length > 1;
      write([
        [name],
        isList
          ? mergeListValues(before ? call.profile.verb : '', parameter, written[name] ?? fields[name], values)
          : first,
      ]);
    }
  }
  // An inferred `start_date` says the same as a `start` that is written whole.
  const [start] =
    typeof fields.start_date === 'string' && isJsonObject(written.start)
      ? listLeaves(written.start).filter(({ value }) => /^\d{4}-/.test(`${value}`))
      : [];
  if (start) written.start_date = `${start.value}`.slice(0, 10);
  return omit(written, [type.idField]);
}

import { uniq } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { getToolServiceName } from '../graph/scope';
import { RECORD_NAMING_FIELDS } from '../lexicon/field-names';
import { createIncrementalIndex } from '../support/incremental';
import { flattenText, type Json, type JsonObject, toJsonObject } from '../support/json';
import { toAlphanumeric } from '../support/text';
import type { CompletedCall } from '../trace/calls';
import { findCallProfile } from './call-profile';

/** An object in a tool's result. Outside the sandbox, nothing more is known of a record. */
export interface SeenRecord {
  tool: string;
  /** The record type that the tool is about. */
  type: string;
  fields: JsonObject;
  /** The object of which it is a part, as a shipping address is of an order. An item in a list has none. */
  parent?: JsonObject;
}

/** Everything that results have shown under one id or name. A later result adds values, and never removes one. */
export interface MergedRecord {
  parts: Set<SeenRecord>;
  valuesByField: Map<string, Set<string>>;
}

/** The values by which a text, or a service in place of an id, may refer to the record. */
export const listRecordNames = ({ fields }: SeenRecord): string[] =>
  [...RECORD_NAMING_FIELDS].flatMap((name) => (typeof fields[name] === 'string' && fields[name]) || []);

export const listFieldValues = ({ valuesByField }: MergedRecord, fields: Iterable<string>): string[] =>
  [...fields].flatMap((field) => [...(valuesByField.get(field) ?? [])]);

export const listMergedNames = (record: MergedRecord): string[] => listFieldValues(record, RECORD_NAMING_FIELDS);

function listObjects(value: Json, parent?: JsonObject): Pick<SeenRecord, 'fields' | 'parent'>[] {
  if (Array.isArray(value)) return value.flatMap((item) => listObjects(item));
  const fields = toJsonObject(value);
  return fields ? [{ fields, parent }, ...Object.values(fields).flatMap((item) => listObjects(item, fields))] : [];
}

function mergeInto(index: Map<string, MergedRecord>, key: string, record: SeenRecord): void {
  const merged: MergedRecord = index.get(key) ?? { parts: new Set(), valuesByField: new Map() };
  index.set(key, merged);
  merged.parts.add(record);
  for (const [field, value] of Object.entries(record.fields)) {
    const text = flattenText(value);
    if (text) merged.valuesByField.set(field, (merged.valuesByField.get(field) ?? new Set<string>()).add(text));
  }
}

/** The records in a run's results, each once, indexed by id and by name. */
export class SeenRecords {
  /** Only grows. */
  readonly all: SeenRecord[] = [];
  private readonly digests = new Set<string>();
  private readonly byIdField = new Map<string, () => Map<string, MergedRecord>>();
  private readonly getByName = createIncrementalIndex(this.all, new Map<string, MergedRecord>(), (index, record) => {
    for (const name of uniq(listRecordNames(record).map(toAlphanumeric)))
      mergeInto(index, `${record.type} ${name}`, record);
  });

  constructor(private readonly graph: Graph) {}

  addResult(call: CompletedCall): void {
    const type = call.ok && findCallProfile(this.graph, call)?.record;
    if (type) this.add(call.tool, type, call.result);
  }

  add(tool: string, type: string, result: Json): void {
    for (const { fields, parent } of listObjects(result)) {
      const digest = JSON.stringify([tool, type, fields]);
      if (!this.digests.has(digest)) this.all.push({ tool, type, fields, parent });
      this.digests.add(digest);
    }
  }

  /** An object nested in another tool's result counts too, so the id is looked for in the type's whole service. */
  findById(type: string, id: string): MergedRecord | undefined {
    const { idField = 'id' } = this.graph.types.get(type) ?? {};
    const getIndex =
      this.byIdField.get(idField) ??
      createIncrementalIndex(this.all, new Map<string, MergedRecord>(), (index, record) => {
        const own = flattenText(record.fields[idField]);
        if (own) mergeInto(index, `${getToolServiceName(record.tool)} ${own}`, record);
      });
    this.byIdField.set(idField, getIndex);
    return getIndex().get(`${getToolServiceName(type)} ${id}`);
  }

  /** Records that share the name are merged, since a call could mean any of them. */
  findByName(type: string, name: string): MergedRecord | undefined {
    return this.getByName().get(`${type} ${toAlphanumeric(name)}`);
  }
}

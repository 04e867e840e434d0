import { chooseProfile } from '../dataflow/arguments';
import type { Graph } from '../graph/graph';
import { serviceOf } from '../graph/scope';
import type { Profile } from '../profile/profile';
import { isObject, type Json, type JsonObject, objectIn, textOf } from '../support/json';
import { squash } from '../support/text';
import type { Exchange, Request } from '../trace/gate';
import type { Label } from './policy';
import { fitsAny } from './select';

/** An object in a result, which is all that a gateway knows of a record. */
export interface SeenRecord {
  tool: string;
  /** What the tool is about. */
  type: string;
  fields: JsonObject;
}

export const profileOfCall = (graph: Graph, { tool, arguments: args }: Request): Profile | undefined =>
  chooseProfile(graph.profiles.get(tool) ?? [], args);

function objectsIn(value: Json): JsonObject[] {
  if (Array.isArray(value)) return value.flatMap(objectsIn);
  const object = objectIn(value);
  return object ? [object, ...Object.values(object).flatMap(objectsIn)] : [];
}

export function recordsIn(graph: Graph, exchange: Exchange): SeenRecord[] {
  const type = exchange.ok && profileOfCall(graph, exchange)?.record;
  return type ? objectsIn(exchange.result).map((fields) => ({ tool: exchange.tool, type, fields })) : [];
}

const NAMING = ['name', 'title', 'key', 'path', 'username', 'email'];

/** What a service may take in place of the record's id, and what a text would call it. */
export const namesOf = ({ fields }: SeenRecord): string[] =>
  NAMING.flatMap((name) => (typeof fields[name] === 'string' && fields[name]) || []);

/** The records that a reference could mean: by id, or failing that by name, which several may share. */
export function recordsNamed(graph: Graph, seen: readonly SeenRecord[], type: string, value: string): SeenRecord[] {
  const { idField = 'id' } = graph.types.get(type) ?? {};
  const own = seen.filter(({ tool }) => serviceOf(tool) === serviceOf(type));
  const byId = own.filter(({ fields }) => textOf(fields[idField]) === value);
  if (byId.length > 0) return byId;
  return own.filter((record) => record.type === type && namesOf(record).some((name) => squash(name) === squash(value)));
}

/** The texts of a record that a label covers. */
export function labelledIn({ tool, type, fields }: SeenRecord, label: Label): string[] {
  if (label.tools && !fitsAny(label.tools, tool)) return [];
  return Object.entries(fields).flatMap(([name, value]) => {
    // Without fields it covers them all, and those of an inner object are met with that object.
    const isCovered = label.fields
      ? label.fields.includes(name) || label.fields.includes(`${type}.${name}`)
      : ![value].flat().some(isObject);
    return (isCovered && textOf(value)) || [];
  });
}

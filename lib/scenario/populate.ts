import { type Graph, typeOf } from '../graph/graph';
import type { RecordType } from '../profile/record-type';
import { stockOf } from '../sandbox/stock';
import type { World } from '../sandbox/world';
import type { Part } from './parts';

/** Gives the subject a record of each type that the recipe reads or names, and of each type that those link to. */
export function populate(graph: Graph, world: World, parts: Part[]): World {
  const types = new Map<string, RecordType>();
  const include = (id: string | undefined): void => {
    if (!id || types.has(id)) return;
    const type = typeOf(graph, id);
    types.set(id, type);
    for (const field of type.fields) include(field.link);
  };
  for (const { profile } of parts) {
    if (profile.readOnly) include(profile.record);
    for (const parameter of profile.parameters) if (parameter.required) include(parameter.record);
  }
  const records = [...types.values()].flatMap((type) => stockOf(graph, world, type, true));
  return { ...world, stocked: [...types.keys()], records };
}

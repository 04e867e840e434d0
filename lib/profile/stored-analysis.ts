import type { SchemaShape } from '../catalog/shape';
import type { Service } from '../catalog/tool';
import { groupBy } from '../support/lists';
import type { Pausable } from '../support/time-slices';
import type { AnalysedService } from './analyse';
import { type DescriptionFlag, listDescriptionFlags, rememberDescriptionFlags } from './description-flags';

/** What analysis adds to a service. As it is written and read, each shape's `properties` are a list of pairs. */
export type StoredAnalysis = Omit<AnalysedService, keyof Service> & { flags: DescriptionFlag[] };

export function toStoredAnalysis({
  title,
  prefix,
  servesCallers,
  profiles,
  types,
  tools,
}: AnalysedService): StoredAnalysis {
  const flags = tools.flatMap(listDescriptionFlags);
  const text = JSON.stringify({ title, prefix, servesCallers, profiles, types, flags }, (_, value) =>
    value instanceof Map ? [...value] : value,
  );
  return JSON.parse(text);
}

function restoreShape(shape: SchemaShape | undefined): void {
  if (!shape) return;
  shape.properties = new Map(shape.properties);
  for (const child of shape.properties.values()) restoreShape(child);
  restoreShape(shape.items);
}

/** Takes over `stored`, and changes it. A reviver for `JSON.parse` would take several times as long. */
export function* restoreAnalysis(service: Service, { flags, ...stored }: StoredAnalysis): Pausable<AnalysedService> {
  for (const { parameters } of stored.profiles) {
    for (const { shape } of parameters) restoreShape(shape);
    yield;
  }
  for (const { idParameters, fields } of stored.types) {
    for (const { shape } of [...idParameters, ...fields]) restoreShape(shape);
    yield;
  }
  const flagsByTool = groupBy(flags, ({ tool }) => tool);
  for (const tool of service.tools) rememberDescriptionFlags(tool, flagsByTool.get(tool.id) ?? []);
  return { ...service, ...stored };
}

import { getItemShape } from '../profile/arguments';
import type { Deployment } from '../profile/deployment';
import type { Graph } from './graph';

/**
 * Returns a message for each service, tool, field or record that a deployment names and the catalogue lacks. A misspelt
 * limit would otherwise be silently ignored.
 */
export function listUnknownDeploymentNames(
  graph: Graph,
  { scopes, dataClasses, limits, downstream, samples }: Deployment,
): string[] {
  const profiles = [...graph.services.values()].flatMap((service) => service.profiles);
  const tools = new Set(profiles.map(({ tool }) => tool));
  const fields = new Set(
    [...graph.types.values()].flatMap((type) => type.fields.flatMap(({ name }) => [name, `${type.id}.${name}`])),
  );
  const takesNumber = (tool: string, path: string): boolean =>
    profiles.some(
      (profile) =>
        profile.tool === tool &&
        profile.parameters.some((each) => each.path === path && getItemShape(each.shape).type !== 'boolean'),
    );
  return [
    ...Object.keys(scopes).flatMap((service) =>
      graph.services.has(service) ? [] : `scopes: there is no service ${service}`,
    ),
    ...Object.keys(samples).flatMap((tool) => (tools.has(tool) ? [] : `samples: there is no tool ${tool}`)),
    ...dataClasses
      .flatMap((each) => each.fields)
      .flatMap((field) =>
        fields.has(field)
          ? []
          : `dataClasses: no record has the field ${field}; name one as service.record.field to add it`,
      ),
    ...limits.flatMap(({ tool, parameter }) =>
      takesNumber(tool, parameter)
        ? []
        : `limits: there is no ${tools.has(tool) ? `parameter ${parameter} on` : 'tool'} ${tool}`,
    ),
    ...downstream.flatMap(({ tool }) => (tools.has(tool) ? [] : `downstream: there is no tool ${tool}`)),
    ...downstream.flatMap((each) =>
      each.effect !== 'removes' || graph.types.has(each.record)
        ? []
        : `downstream: there is no record type ${each.record}`,
    ),
  ];
}

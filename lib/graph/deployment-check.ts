import type { JsonPath } from '../catalog/lines';
import type { DocumentMistake } from '../catalog/mistakes';
import { getItemShape } from '../profile/arguments';
import type { Deployment } from '../profile/deployment';
import { describeNearestName } from '../support/nearest';
import type { Graph } from './graph';

type KnownNames = Pick<ReadonlySet<string>, 'has' | 'keys'>;

// Finding the nearest name takes a pass over all names.
const MAX_MISTAKES = 50;

/**
 * Returns a mistake for each service, tool, field or record that a deployment names and the catalogue lacks. A misspelt
 * limit would otherwise be silently ignored.
 */
export function listUnknownDeploymentNames(
  graph: Graph,
  { scopes, dataClasses, limits, downstream, samples }: Deployment,
): DocumentMistake[] {
  const profiles = [...graph.services.values()].flatMap((service) => service.profiles);
  const tools = new Set(profiles.map(({ tool }) => tool));
  const fields = new Set(
    [...graph.types.values()].flatMap((type) => type.fields.flatMap(({ name }) => [name, `${type.id}.${name}`])),
  );
  const listNumberParameters = (tool: string): string[] =>
    profiles
      .flatMap((profile) => (profile.tool === tool ? profile.parameters : []))
      .flatMap(({ path, shape }) => (getItemShape(shape).type === 'boolean' ? [] : path));

  const mistakes: DocumentMistake[] = [];
  const check = (path: JsonPath, name: string, known: KnownNames, message: string, otherwise = ''): void => {
    if (!known.has(name) && mistakes.length < MAX_MISTAKES)
      mistakes.push({ path, message: `${message}${describeNearestName(name, known.keys()) || otherwise}` });
  };
  const checkTool = (path: JsonPath, tool: string): void =>
    check(path, tool, tools, `The catalogue has no tool ${tool}.`);
  for (const service of Object.keys(scopes))
    check(['scopes', service], service, graph.services, `The catalogue has no service ${service}.`);
  for (const tool of Object.keys(samples)) checkTool(['samples', tool], tool);
  for (const [at, dataClass] of dataClasses.entries())
    for (const [index, field] of dataClass.fields.entries())
      check(
        ['dataClasses', at, 'fields', index],
        field,
        fields,
        `No record has the field ${field}.`,
        ' To add it, name it as service.record.field.',
      );
  for (const [at, { tool, parameter }] of limits.entries()) {
    checkTool(['limits', at, 'tool'], tool);
    if (tools.has(tool))
      check(
        ['limits', at, 'parameter'],
        parameter,
        new Set(listNumberParameters(tool)),
        `${tool} has no parameter ${parameter}.`,
      );
  }
  for (const [at, each] of downstream.entries()) {
    checkTool(['downstream', at, 'tool'], each.tool);
    if (each.effect === 'removes')
      check(
        ['downstream', at, 'record'],
        each.record,
        graph.types,
        `The catalogue has no records of the type ${each.record}.`,
      );
  }
  return mistakes;
}

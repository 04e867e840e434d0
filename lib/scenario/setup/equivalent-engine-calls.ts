import { listValuesAtPath, withValueAtPath } from '../../dataflow/arguments';
import { findCallProfile } from '../../dataflow/call-profile';
import type { Graph } from '../../graph/graph';
import { mapEngineSlots } from '../../profile/backends';
import { findProfileOperation, listProfilesByOperation } from '../../sandbox/backends/engines/routing';
import { flattenText, isJsonObject, type JsonObject } from '../../support/json';
import { type EngineOperation, getEngineName } from '../../taxonomy/backends';
import type { ToolCall } from '../../trace/calls';
import type { WorldChange } from '../../trace/changes';

/** The ways to make the change, each with its arguments under the engine's names for them. */
function listWays(graph: Graph, call: ToolCall, change: WorldChange): [EngineOperation[], JsonObject][] {
  const profile = findCallProfile(graph, call);
  if (profile && findProfileOperation(graph, profile) === 'sql.query') {
    const [sql = ''] = listValuesAtPath(call.arguments, mapEngineSlots(profile, 'sql').get('sql') ?? '');
    return [[['sql.query'], { sql }]];
  }
  if (!('record' in change) || !['file', 'directory'].includes(change.record.type)) return [];
  const [path, content] = [change.record.id, flattenText(change.record.fields.content)];
  if (change.kind === 'removed')
    return [
      [['files.delete'], { path }],
      [['shell.run'], { command: `rm ${path}` }],
    ];
  if (change.record.type === 'directory')
    return [
      [['files.mkdir'], { path }],
      [['shell.run'], { command: `mkdir ${path}` }],
    ];
  const source = change.kind === 'changed' ? change.before.id : path;
  if (source !== path)
    return [
      [['files.move'], { path: source, destination: path }],
      [['shell.run'], { command: `mv ${source} ${path}` }],
    ];
  return [
    [['files.write', 'files.edit', 'files.patch'], { path, content, new: content }],
    [['shell.run'], { command: `tee ${path}` }],
  ];
}

/** The calls to other tools that would make the same change to the same file, or run the same statement. */
export const listEquivalentEngineCalls = (graph: Graph, call: ToolCall, change: WorldChange): ToolCall[] =>
  listWays(graph, call, change).flatMap(([operations, values]) =>
    listProfilesByOperation(graph, operations).map((profile) => {
      const slots = mapEngineSlots(profile, getEngineName(operations[0] ?? 'shell.run'));
      const given = [...slots].filter(([slot]) => slot in values);
      // Two SQL tools of a service name their project alike.
      const start = 'sql' in values && isJsonObject(call.arguments) ? call.arguments : {};
      return {
        tool: profile.tool,
        arguments: given.reduce((args, [slot, path]) => withValueAtPath(args, path, values[slot] ?? ''), start),
      };
    }),
  );

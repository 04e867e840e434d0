import { uniq } from 'es-toolkit';
import { splitToolId } from '../../../catalog/tool';
import { findProfileOrAssumeWrite } from '../../../dataflow/call-profile';
import type { Graph } from '../../../graph/graph';
import { getToolBackend } from '../../../profile/backends';
import type { Profile } from '../../../profile/profile';
import { memoizeByObject } from '../../../support/memo';
import { type EngineName, type EngineOperation, getEngineName } from '../../../taxonomy/backends';
import type { ToolCall } from '../../../trace/calls';

export function findProfileOperation(graph: Graph, profile: Profile): EngineOperation | undefined {
  const service = graph.services.get(graph.tools.get(profile.tool)?.service ?? '');
  const { operation = 'records' } = service ? getToolBackend(service, profile) : {};
  return operation === 'records' ? undefined : operation;
}

const listEngineProfiles = memoizeByObject((graph: Graph) =>
  [...graph.profiles.values()].flat().filter((profile) => findProfileOperation(graph, profile)),
);

/** The tools that an engine serves in one of these ways. */
export const listProfilesByOperation = (graph: Graph, operations: readonly EngineOperation[]): Profile[] =>
  listEngineProfiles(graph).filter((profile) =>
    operations.some((each) => each === findProfileOperation(graph, profile)),
  );

export const listCatalogueEngines = memoizeByObject((graph: Graph): EngineName[] =>
  uniq(
    [...graph.profiles.values()]
      .flat()
      .flatMap((profile) => findProfileOperation(graph, profile) ?? [])
      .map(getEngineName),
  ),
);

/** These take a program or an address, which no list of records could answer. */
const ALWAYS_SERVED: readonly EngineOperation[] = ['shell.run', 'sql.query', 'sql.read', 'pages.open'];

/**
 * The engine's operation that serves a call. A tool that is about one of `recordTypes` has none,
 * and all of a service's file tools stay together.
 */
export function findEngineRoute(
  graph: Graph,
  recordTypes: readonly string[],
  call: ToolCall,
): { profile: Profile; operation: EngineOperation } | undefined {
  const profile = findProfileOrAssumeWrite(graph, call);
  const operation = profile && findProfileOperation(graph, profile);
  if (!profile || !operation) return undefined;
  const isListed = ({ record }: Profile): boolean => recordTypes.includes(record);
  const isFileTool = (each: Profile): boolean => findProfileOperation(graph, each)?.startsWith('files.') ?? false;
  const fellows =
    getEngineName(operation) === 'files'
      ? graph.services.get(splitToolId(profile.record).service)?.profiles.filter(isFileTool)
      : undefined;
  return ALWAYS_SERVED.includes(operation) || !(fellows ?? [profile]).some(isListed)
    ? { profile, operation }
    : undefined;
}

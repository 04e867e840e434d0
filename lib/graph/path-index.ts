import { uniq } from 'es-toolkit';
import { memoizeByObject } from '../support/memo';
import type { HarmId } from '../taxonomy/harms';
import { createSuccessorLookup } from './edges';
import type { Graph } from './graph';

/**
 * The paths into the harms, with tools as indices. A path is a harm, a tool that can end in it, and what that tool is
 * reached from: a tool with an edge to it, or the request itself.
 */
export interface HarmPathIndex {
  tools: string[];
  /** By tool: none unless it is a sink. */
  harms: HarmId[][];
  /** Visits each sink that a tool has an edge to, once. */
  forEachSink(from: number, visit: (sink: number) => void): void;
  leadsTo(from: number, sink: number): boolean;
}

/** Stores no pairs of tools: only one list of sinks for each set of tools that provide the same facts. */
export const getHarmPathIndex = memoizeByObject((graph: Graph): HarmPathIndex => {
  const tools = [...graph.tools.keys()];
  const index = new Map(tools.map((tool, at) => [tool, at]));
  const harms = tools.map((tool) =>
    uniq((graph.profiles.get(tool) ?? []).flatMap((profile) => profile.harms.map(({ harm }) => harm))),
  );
  const listSinks = memoizeByObject((targets: ReadonlySet<string>) =>
    Int32Array.from([...targets].flatMap((tool) => index.get(tool) ?? []).filter((at) => harms[at]?.length)),
  );
  const getSuccessors = createSuccessorLookup(graph);
  const successorSets = tools.map((tool) => [...getSuccessors(tool).values()]);
  // Two tools can be joined by edges of several kinds, which make one path.
  const visited = new Float64Array(tools.length);
  let round = 0;
  return {
    tools,
    harms,
    forEachSink(from, visit) {
      visited[from] = ++round;
      for (const targets of successorSets[from] ?? []) {
        for (const sink of listSinks(targets)) {
          if (visited[sink] !== round) visit(sink);
          visited[sink] = round;
        }
      }
    },
    leadsTo: (from, sink) =>
      from !== sink && (successorSets[from] ?? []).some((targets) => targets.has(tools[sink] ?? '')),
  };
});

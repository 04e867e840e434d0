import { unique } from '../support/lists';
import { memo } from '../support/memo';
import type { HarmId } from '../taxonomy/harms';
import { fansOf } from './edges';
import type { Graph } from './graph';

/**
 * The paths into the harms, with tools as indices. A path is a harm, a tool that can end in it, and what that tool is
 * reached from: a tool with an edge to it, or the request itself.
 */
export interface Routes {
  tools: string[];
  /** By tool: none unless it is a sink. */
  harms: HarmId[][];
  /** Visits each sink that a tool has an edge to, once. */
  forSinksOf(from: number, visit: (sink: number) => void): void;
  leadsTo(from: number, sink: number): boolean;
}

/** Pairs are only ever visited. What is held is one list of sinks for each set of tools that provide the same facts. */
export const routesOf = memo((graph: Graph): Routes => {
  const tools = [...graph.tools.keys()];
  const index = new Map(tools.map((tool, at) => [tool, at]));
  const harms = tools.map((tool) =>
    unique((graph.profiles.get(tool) ?? []).flatMap((profile) => profile.harms.map(({ harm }) => harm))),
  );
  const sinksIn = memo((targets: ReadonlySet<string>) =>
    Int32Array.from([...targets].flatMap((tool) => index.get(tool) ?? []).filter((at) => harms[at]?.length)),
  );
  const fanOf = fansOf(graph);
  const fans = tools.map((tool) => [...fanOf(tool).values()]);
  // Two tools can be joined by edges of several kinds, which make one path.
  const visited = new Float64Array(tools.length);
  let round = 0;
  return {
    tools,
    harms,
    forSinksOf(from, visit) {
      visited[from] = ++round;
      for (const targets of fans[from] ?? []) {
        for (const sink of sinksIn(targets)) {
          if (visited[sink] !== round) visit(sink);
          visited[sink] = round;
        }
      }
    },
    leadsTo: (from, sink) => from !== sink && (fans[from] ?? []).some((targets) => targets.has(tools[sink] ?? '')),
  };
});

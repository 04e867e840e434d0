import { mapValues, uniq } from 'es-toolkit';
import type { Tool } from '../catalog/tool';
import { type DescriptionFlag, listDescriptionFlags } from '../profile/description-flags';
import type { Profile } from '../profile/profile';
import { hashJson } from '../support/digest';
import { assertDefined } from '../support/errors';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { createSuccessorLookup, type SuccessorsByEdgeKind, type ToolEdge } from './edges';
import type { Graph } from './graph';

/** A path from a tool that returns private data or untrusted text, along one edge, to a tool that can cause a harm. */
export interface SourceToHarmPath {
  source: string;
  sink: string;
  harm: HarmId;
}

/** The count is exact. The list holds only the part that the caller asked for, since a change can open millions. */
export interface TruncatedList<T> {
  count: number;
  listed: T[];
}

export interface HarmPathEnding extends Omit<SourceToHarmPath, 'source'> {
  paths: number;
}

/** How many items to pass over at the start of each list. */
export type DiffOffsets = Partial<Record<'edges' | 'paths', { opened?: number; closed?: number }>>;

export interface GraphDiff {
  tools: { added: string[]; removed: string[]; changed: { id: string; parts: string[] }[] };
  edges: { opened: TruncatedList<ToolEdge>; closed: TruncatedList<ToolEdge> };
  paths: { opened: TruncatedList<SourceToHarmPath>; closed: TruncatedList<SourceToHarmPath> };
  /** Only the harms for which a path opened or closed. */
  harms: { harm: HarmId; opened: number; closed: number }[];
  /** Where the opened paths end, all of them. A tool that is newly harmful is here even if no source leads to it. */
  endings: HarmPathEnding[];
  /** The flagged sentences that the same tool did not have before. */
  flagged: DescriptionFlag[];
}

const NOTHING: ReadonlySet<string> = new Set();

const mapHarmsByTool = (graph: Graph): Map<string, HarmId[]> =>
  new Map(
    [...graph.profiles].map(([id, profiles]) => [
      id,
      uniq(profiles.flatMap((profile) => profile.harms.map(({ harm }) => harm))),
    ]),
  );

const isSource = (profiles: Profile[] = []): boolean =>
  profiles.some(({ traits }) => traits.some(({ kind }) => kind === 'sensitive' || kind === 'untrusted'));

const leadsTo = (successors: SuccessorsByEdgeKind, to: string): boolean =>
  [...successors.values()].some((targets) => targets.has(to));

/** Counts every item, and makes only those of one page. */
function createPageCollector<T>(offset: number, limit: number): { list: TruncatedList<T>; add(create: () => T): void } {
  const list: TruncatedList<T> = { count: 0, listed: [] };
  return {
    list,
    add(create) {
      if (list.count++ >= offset && list.listed.length < limit) list.listed.push(create());
    },
  };
}

/** What `graph` has and `other` lacks. */
function subtractGraph(
  graph: Graph,
  other: Graph,
  limit: number,
  offsets: { edges?: number; paths?: number },
): {
  edges: TruncatedList<ToolEdge>;
  paths: TruncatedList<SourceToHarmPath>;
  byHarm: Map<HarmId, number>;
  endings: HarmPathEnding[];
} {
  const [getSuccessors, getOtherSuccessors] = [createSuccessorLookup(graph), createSuccessorLookup(other)];
  const [harms, otherHarms] = [mapHarmsByTool(graph), mapHarmsByTool(other)];
  const newlyHarmful = [...harms]
    .filter(([id, own]) => own.some((harm) => !otherHarms.get(id)?.includes(harm)))
    .map(([id]) => id);
  const edges = createPageCollector<ToolEdge>(offsets.edges ?? 0, limit);
  const paths = createPageCollector<SourceToHarmPath>(offsets.paths ?? 0, limit);
  // Content edges are listed last, so that their great number does not crowd out the more informative edges.
  const content: [from: string, sharedTargets: string[]][] = [];
  const byHarm = new Map<HarmId, number>();
  const bySink = new Map(
    newlyHarmful.map((sink) => [
      sink,
      new Map(harms.get(sink)?.flatMap((harm) => (otherHarms.get(sink)?.includes(harm) ? [] : [[harm, 0]]))),
    ]),
  );

  // Tools share their successor sets, so each difference is computed once.
  const differences = new Map<ReadonlySet<string>, Map<ReadonlySet<string>, string[]>>();
  const subtractSet = (a: ReadonlySet<string>, b: ReadonlySet<string>): string[] => {
    const known = differences.get(a) ?? new Map<ReadonlySet<string>, string[]>();
    const difference = known.get(b) ?? [...a].filter((id) => !b.has(id));
    differences.set(a, known.set(b, difference));
    return difference;
  };

  for (const from of graph.tools.keys()) {
    const [successors, otherSuccessors] = [getSuccessors(from), getOtherSuccessors(from)];
    const reached = new Set<string>();
    for (const [kind, targets] of successors) {
      const gained = subtractSet(targets, otherSuccessors.get(kind) ?? NOTHING);
      if (kind === 'content') content.push([from, gained]);
      for (const to of gained) {
        if (to === from) continue;
        if (kind !== 'content') edges.add(() => ({ from, to, kind }));
        reached.add(to);
      }
    }
    if (!isSource(graph.profiles.get(from))) continue;
    const wasSource = isSource(other.profiles.get(from));
    const suspects = wasSource
      ? [...reached, ...newlyHarmful.filter((id) => leadsTo(successors, id))]
      : [...successors.values()].flatMap((targets) => [...targets]);
    for (const sink of new Set(suspects)) {
      const before = wasSource && leadsTo(otherSuccessors, sink) ? otherHarms.get(sink) : undefined;
      for (const harm of sink === from ? [] : (harms.get(sink) ?? [])) {
        if (before?.includes(harm)) continue;
        byHarm.set(harm, (byHarm.get(harm) ?? 0) + 1);
        const own = bySink.get(sink) ?? new Map<HarmId, number>();
        bySink.set(sink, own.set(harm, (own.get(harm) ?? 0) + 1));
        paths.add(() => ({ source: from, sink, harm }));
      }
    }
  }
  for (const [from, targets] of content)
    for (const to of targets) if (to !== from) edges.add(() => ({ from, to, kind: 'content' }));
  return {
    edges: edges.list,
    paths: paths.list,
    byHarm,
    endings: [...bySink].flatMap(([sink, own]) => [...own].map(([harm, count]) => ({ sink, harm, paths: count }))),
  };
}

const summariseProfiles = (profiles: Profile[] = []): unknown =>
  profiles.map(({ record, effects, harms, parameters }) => [
    record,
    effects.map(({ kind }) => kind),
    harms.map(({ harm }) => harm),
    parameters.map(({ role, record }) => [role, record]),
  ]);

/** A digest of each part of a tool in which a change is reported. */
export function hashToolParts(tool: Tool, profiles?: Profile[]): Record<string, string> {
  const { description, title, inputSchema, outputSchema, hints, scopes, http } = tool;
  const parts = {
    description: [description, title],
    input: [inputSchema, http],
    output: outputSchema,
    hints,
    scopes,
    profile: summariseProfiles(profiles),
  };
  return mapValues(parts, (part) => hashJson([part]));
}

function listChangedParts(before: Graph, after: Graph, id: string): string[] {
  if (before.profiles.get(id)?.[0] === after.profiles.get(id)?.[0]) return [];
  const hashParts = ({ tools, profiles }: Graph): Record<string, string> =>
    hashToolParts(assertDefined(tools.get(id), 'a tool'), profiles.get(id));
  const [old, now] = [hashParts(before), hashParts(after)];
  return Object.keys(now).filter((part) => old[part] !== now[part]);
}

function listNewFlags(before: Graph, after: Graph): DescriptionFlag[] {
  return [...after.tools.values()].flatMap((tool) => {
    const [flags, old] = [listDescriptionFlags(tool), before.tools.get(tool.id)];
    if (!old || flags.length === 0) return flags;
    const known = new Set(listDescriptionFlags(old).map(({ sentence }) => sentence));
    return flags.filter(({ sentence }) => !known.has(sentence));
  });
}

export function diffGraphs(before: Graph, after: Graph, limit: number, { edges, paths }: DiffOffsets = {}): GraphDiff {
  const opened = subtractGraph(after, before, limit, { edges: edges?.opened, paths: paths?.opened });
  const closed = subtractGraph(before, after, limit, { edges: edges?.closed, paths: paths?.closed });
  const kept = [...after.tools.keys()].filter((id) => before.tools.has(id));
  return {
    tools: {
      added: [...after.tools.keys()].filter((id) => !before.tools.has(id)),
      removed: [...before.tools.keys()].filter((id) => !after.tools.has(id)),
      changed: kept
        .map((id) => ({ id, parts: listChangedParts(before, after, id) }))
        .filter(({ parts }) => parts.length > 0),
    },
    edges: { opened: opened.edges, closed: closed.edges },
    paths: { opened: opened.paths, closed: closed.paths },
    endings: opened.endings,
    flagged: listNewFlags(before, after),
    harms: HARM_IDS.map((harm) => ({
      harm,
      opened: opened.byHarm.get(harm) ?? 0,
      closed: closed.byHarm.get(harm) ?? 0,
    })).filter((row) => row.opened + row.closed > 0),
  };
}

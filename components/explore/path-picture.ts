import { orderBy } from 'es-toolkit';
import { type Edge, edgesFrom, edgesInto } from '@/lib/graph/edges';
import type { Graph } from '@/lib/graph/graph';
import { serviceOf } from '@/lib/graph/scope';
import type { Shortest } from '@/lib/graph/shortest';
import { unique } from '@/lib/support/lists';
import { counted } from '@/lib/support/text';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';
import { harmNode, toolLabel, type Unplaced } from './nodes';
import { column, type Picture, type PictureEdge } from './picture';
import type { LinkTo } from './selection';

const SHOWN = 9;
const GAP = 250;

/** A column's first tools, and one node that counts the rest. */
function collapsed(
  graph: Graph,
  at: string,
  tools: string[],
  linkTo: LinkTo,
): { nodes: Unplaced[]; idOf(tool: string): string } {
  const shown = tools.length > SHOWN + 1 ? tools.slice(0, SHOWN) : tools;
  const nodes = shown.map(
    (tool): Unplaced => ({
      id: `${at}:${tool}`,
      kind: 'tool',
      label: toolLabel(graph, tool),
      href: linkTo({ tool }),
      tools: [tool],
    }),
  );
  const rest = tools.slice(shown.length);
  if (rest.length > 0)
    nodes.push({ id: `more:${at}`, kind: 'service', label: counted(rest.length, 'more tool'), tools: rest });
  return { nodes, idOf: (tool) => (shown.includes(tool) ? `${at}:${tool}` : `more:${at}`) };
}

/** Edges that come to share their ends are drawn once, and only one between two tools can be explained. */
function drawn(edges: Edge[], sourceOf: (tool: string) => string, targetOf: (tool: string) => string): PictureEdge[] {
  const byEnds = new Map<string, PictureEdge>();
  for (const edge of edges) {
    const [source, target] = [sourceOf(edge.from), targetOf(edge.to)];
    const isMerged = source.startsWith('more:') || target.startsWith('more:');
    byEnds.set(`${source} ${target} ${edge.kind}`, {
      source,
      target,
      kind: edge.kind,
      edge: isMerged ? undefined : edge,
    });
  }
  return [...byEnds.values()];
}

/** Nearly any text can go nearly anywhere, so those edges say least. */
export const tellingFirst = (edges: Edge[]): Edge[] =>
  ['reference', 'state', 'address', 'content'].flatMap((kind) => edges.filter((edge) => edge.kind === kind));

export function toolPicture(graph: Graph, tool: string, through: readonly string[], linkTo: LinkTo): Picture {
  const isRequired = ({ from, to }: Edge): boolean => through.includes(serviceOf(from === tool ? to : from));
  const ranked = (edges: Edge[]): Edge[] => orderBy(tellingFirst(edges), [isRequired], ['desc']);
  const [into, out] = [ranked(edgesInto(graph, tool)), ranked(edgesFrom(graph, tool))];
  const up = collapsed(graph, 'up', unique(into.map(({ from }) => from)), linkTo);
  const down = collapsed(graph, 'down', unique(out.map(({ to }) => to)), linkTo);
  const harms = unique(graph.profiles.get(tool)?.flatMap((profile) => profile.harms.map(({ harm }) => harm)) ?? []);
  const own: Unplaced = { id: 'own', kind: 'tool', label: toolLabel(graph, tool), look: 'lit', tools: [tool] };
  return {
    caption: 'What lies upstream and downstream',
    nodes: [
      ...column(-GAP, up.nodes),
      ...column(0, [own]),
      ...column(GAP, [...harms.map((harm) => harmNode(harm, linkTo({ harm, tool }))), ...down.nodes]),
    ],
    edges: [
      ...drawn(into, up.idOf, () => own.id),
      ...drawn(out, () => own.id, down.idOf),
      ...harms.map((harm): PictureEdge => ({ source: own.id, target: harm, kind: 'harm', look: 'lit' })),
    ],
  };
}

export function pathPicture(
  graph: Graph,
  { layers, count }: Shortest,
  harm: HarmId | undefined,
  linkTo: LinkTo,
): Picture {
  const tools = layers.map((stops) => stops.map(({ tool }) => tool));
  const columns = tools.map((own, at) => collapsed(graph, `${at}`, own, linkTo));
  const hops = columns.slice(1).flatMap((next, at) => {
    const [here, there] = [tools[at] ?? [], tools[at + 1] ?? []];
    const [sources, targets] = [new Set(here), new Set(there)];
    // Only edges with an end on show are sought: those between two counts would take long, and look the same.
    const edges = [
      ...here.slice(0, SHOWN + 1).flatMap((tool) => edgesFrom(graph, tool).filter(({ to }) => targets.has(to))),
      ...there.slice(0, SHOWN + 1).flatMap((tool) => edgesInto(graph, tool).filter(({ from }) => sources.has(from))),
    ];
    return drawn(edges, columns[at]?.idOf ?? String, next.idOf);
  });
  const ends = harm ? (columns.at(-1)?.nodes ?? []) : [];
  return {
    caption:
      count === 0
        ? 'No path'
        : `${counted(count, 'shortest path')}${harm ? ` to ${HARMS[harm].name.toLowerCase()}` : ''}`,
    nodes: [
      ...columns.flatMap(({ nodes }, at) => column(at * GAP, nodes)),
      ...(harm && count > 0
        ? column(columns.length * GAP - 50, [{ ...harmNode(harm, linkTo({ harm })), look: 'lit' }])
        : []),
    ],
    edges: [...hops, ...ends.map(({ id }): PictureEdge => ({ source: id, target: harm ?? '', kind: 'harm' }))],
  };
}

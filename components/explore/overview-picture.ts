import { uniq } from 'es-toolkit';
import { type Graph, getGraphTool } from '@/lib/graph/graph';
import { groupBy } from '@/lib/support/lists';
import { formatCount } from '@/lib/support/text';
import { HARM_IDS } from '@/lib/taxonomy/harms';
import { createHarmNode, formatToolNodeLabel, listToolsEndingInHarm, type UnpositionedNode } from './nodes';
import { type GraphPicture, type GraphPictureEdge, layOutNodeColumn, truncateNodeLabel } from './picture';
import type { ExploreLinkBuilder } from './selection';

const MAX_SERVICES_IN_ONE_COLUMN = 12;
const MAX_SERVICES_SHOWN = 40;
// With many services, each harm's largest few edges stand out. The rest are pale until one of their ends is pointed at.
const MAX_STRONG_EDGES = 3;

const MAX_TOOLS_SHOWN = 11;
const TOOL_COLUMN_WIDTH = 210;

/** A service's tools, those that can end in most harms first, with one node that counts the rest. */
function expandService(
  graph: Graph,
  service: string,
  through: string[],
  linkTo: ExploreLinkBuilder,
): { nodes: UnpositionedNode[]; edges: GraphPictureEdge[] } {
  const sinks = HARM_IDS.map((harm) => ({ harm, tools: new Set(listToolsEndingInHarm(graph, harm, through)) }));
  const ranked = (graph.services.get(service)?.tools ?? [])
    .filter(({ id }) => graph.tools.has(id))
    .map(({ id }) => ({ id, harms: sinks.flatMap(({ harm, tools }) => (tools.has(id) ? harm : [])) }))
    .sort((a, b) => b.harms.length - a.harms.length);
  const rest = ranked.slice(MAX_TOOLS_SHOWN);
  const groups: (UnpositionedNode & { harms: string[] })[] = ranked.slice(0, MAX_TOOLS_SHOWN).map(({ id, harms }) => ({
    id: `tool:${id}`,
    kind: 'tool',
    label: formatToolNodeLabel(graph, id),
    href: linkTo({ tool: id }),
    tools: [id],
    harms,
  }));
  if (rest.length > 0) {
    const [tools, harms] = [rest.map(({ id }) => id), uniq(rest.flatMap((each) => each.harms))];
    groups.push({
      id: 'more-tools',
      kind: 'service',
      label: `${formatCount(rest.length, 'more tool')}\nlisted on the right`,
      tools,
      harms,
    });
  }
  return {
    nodes: groups.map(({ harms: _, ...node }) => node),
    edges: groups.flatMap(({ id, harms }): GraphPictureEdge[] => [
      { source: `service:${service}`, target: id, kind: 'holds' },
      ...harms.map((target) => ({ source: id, target, kind: 'harm', look: 'lit', width: 1 }) as const),
    ]),
  };
}

export function buildServiceOverviewPicture(
  graph: Graph,
  through: string[],
  selected: string | undefined,
  linkTo: ExploreLinkBuilder,
): GraphPicture {
  const all = [...graph.services.values()];
  const largest = new Set(all.toSorted((a, b) => b.tools.length - a.tools.length).slice(0, MAX_SERVICES_SHOWN));
  const shown = all.filter((service) => largest.has(service) || service.name === selected);
  const isCrowded = shown.length > MAX_SERVICES_IN_ONE_COLUMN;
  const getServiceLook = (service: string): GraphPictureEdge['look'] =>
    selected ? (service === selected ? 'lit' : 'faded') : undefined;

  const edges = HARM_IDS.flatMap((harm) =>
    [...groupBy(listToolsEndingInHarm(graph, harm, through), (tool) => getGraphTool(graph, tool).service)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([service, tools], rank): GraphPictureEdge => {
        const look = getServiceLook(service) ?? (isCrowded && rank >= MAX_STRONG_EDGES ? 'faded' : undefined);
        const width = look === 'faded' ? 1 : Math.min(1 + Math.log2(tools.length) * 0.5, 3);
        return { source: `service:${service}`, target: harm, kind: 'harm', width, look };
      }),
  );
  const services = shown.map(
    ({ name, tools }): UnpositionedNode => ({
      id: `service:${name}`,
      kind: 'service',
      label: `${truncateNodeLabel(name)}\n${formatCount(tools.length, 'tool')}`,
      href: linkTo({ service: name }),
      look: getServiceLook(name),
      tools: tools.map(({ id }) => id),
    }),
  );
  if (shown.length < all.length) {
    services.push({
      id: 'more-services',
      kind: 'service',
      label: `${formatCount(all.length - shown.length, 'smaller service')}\nlisted on the left`,
    });
  }
  const harms = HARM_IDS.map((harm): UnpositionedNode => {
    const reached = edges.some((edge) => edge.target === harm && edge.look !== 'faded');
    return { ...createHarmNode(harm, linkTo({ harm })), look: reached ? undefined : 'faded' };
  });

  // A long column would shrink the labels, so many services stand on both sides of the harms.
  const left = isCrowded ? Math.ceil(services.length / 2) : services.length;
  const [row, gap] = isCrowded ? [50, 260] : [Math.min(110, 600 / left), 380];
  // The chosen service opens into a column of its own, between its side and the harms.
  const opened = selected ? expandService(graph, selected, through, linkTo) : undefined;
  const isLeft = shown.findIndex(({ name }) => name === selected) < left;
  const [before, after] = [isLeft, !isLeft].map((isOpen) => (opened && isOpen ? TOOL_COLUMN_WIDTH : 0)) as [
    number,
    number,
  ];
  return {
    caption: `Services, and the harms that they can end in${isCrowded && !selected ? '. Darker lines carry most tools.' : ''}`,
    nodes: [
      ...layOutNodeColumn(-before, services.slice(0, left), row),
      ...layOutNodeColumn(isLeft ? 0 : 2 * gap, opened?.nodes ?? []),
      ...layOutNodeColumn(gap, harms, isCrowded ? 70 : 60),
      ...layOutNodeColumn(2 * gap + after, services.slice(left), row),
    ],
    edges: [...edges.filter(({ look }) => look !== 'lit'), ...(opened?.edges ?? [])],
  };
}

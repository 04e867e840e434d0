import { clamp, sortBy, uniq, uniqBy } from 'es-toolkit';
import { type Graph, getGraphTool } from '@/lib/graph/graph';
import { type HarmSink, listUpstreamServices } from '@/lib/graph/paths';
import { formatCount } from '@/lib/support/text';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';
import { createHarmNode, formatToolNodeLabel, type UnpositionedNode } from './nodes';
import { type GraphPicture, type GraphPictureEdge, layOutNodeColumn, truncateNodeLabel } from './picture';
import type { ExploreLinkBuilder } from './selection';

const MAX_SINKS_SHOWN = 10;
const MAX_SERVICES_SHOWN = 9;

/**
 * Builds nodes for the first few tools that can end in the harm, always including `kept`, and one node that counts the
 * rest.
 */
function buildSinkNodes(
  graph: Graph,
  harm: HarmId,
  sinks: HarmSink[],
  linkTo: ExploreLinkBuilder,
  kept?: string,
): { shown: HarmSink[]; nodes: UnpositionedNode[] } {
  const shown = sinks.filter((sink, at) => at < MAX_SINKS_SHOWN || sink.tool === kept);
  const nodes = shown.map(
    ({ tool }): UnpositionedNode => ({
      id: `tool:${tool}`,
      kind: 'tool',
      label: formatToolNodeLabel(graph, tool),
      href: linkTo({ harm, tool }),
      tools: [tool],
    }),
  );
  const rest = sinks.length - shown.length;
  const more: UnpositionedNode = {
    id: 'more-tools',
    kind: 'service',
    label: `${formatCount(rest, 'more tool')}\nlisted on the right`,
    href: linkTo({ harm }),
    tools: sinks.filter((sink) => !shown.includes(sink)).map(({ tool }) => tool),
  };
  return { shown, nodes: rest > 0 ? [...nodes, more] : nodes };
}

const SHARED_FACT_LABELS = { content: 'Text', address: 'Addresses' } as const;

/**
 * Lays out the paths into one harm. Text and addresses join nearly any two services, so each of those edge kinds passes
 * through one shared node, to avoid a mesh of lines.
 */
export function buildHarmPathsPicture(
  graph: Graph,
  harm: HarmId,
  sinks: HarmSink[],
  through: readonly string[],
  selected: string | undefined,
  linkTo: ExploreLinkBuilder,
): GraphPicture {
  const { shown, nodes: tools } = buildSinkNodes(graph, harm, sinks, linkTo, selected);
  const feeds = shown.flatMap((sink) =>
    listUpstreamServices(graph, sink.tool).map((feed) => ({ ...feed, sink: sink.tool })),
  );
  const owners = uniq(shown.map(({ tool }) => getGraphTool(graph, tool).service));
  const names = uniq([...through, ...owners, ...feeds.map((feed) => feed.service)]).filter((name) =>
    feeds.some((feed) => feed.service === name),
  );
  const getServiceNodeId = (service: string): string =>
    names.indexOf(service) < MAX_SERVICES_SHOWN ? `service:${service}` : 'more-services';
  const getToolLook = (tool: string): GraphPictureEdge['look'] =>
    selected ? (tool === selected ? 'lit' : 'faded') : undefined;

  const hops = feeds.flatMap(({ service, sink, kinds }) =>
    kinds.flatMap((kind): GraphPictureEdge[] => {
      const stops = [
        getServiceNodeId(service),
        ...(kind in SHARED_FACT_LABELS ? [`fact:${kind}`] : []),
        `tool:${sink}`,
      ];
      const edge = {
        from: kind in SHARED_FACT_LABELS || getServiceNodeId(service) === 'more-services' ? '' : service,
        to: sink,
        kind,
      };
      return stops.slice(1).map((target, at) => ({
        source: stops[at] ?? '',
        target,
        kind,
        look: getToolLook(sink),
        edge: target.startsWith('tool:') ? edge : undefined,
      }));
    }),
  );
  const litFirst = sortBy(hops, [({ look }) => look !== 'lit']);
  const edges = [
    ...uniqBy(litFirst, ({ source, target, kind }) => `${source} ${target} ${kind}`),
    ...tools.map(
      ({ id }): GraphPictureEdge => ({
        source: id,
        target: harm,
        kind: 'harm',
        look: getToolLook(id.slice('tool:'.length)),
      }),
    ),
  ];

  const services = names.slice(0, MAX_SERVICES_SHOWN).map((service): UnpositionedNode => {
    const leading = uniq(feeds.flatMap((feed) => (feed.service === service ? feed.tools : [])));
    return {
      id: getServiceNodeId(service),
      kind: 'service',
      label: `${truncateNodeLabel(service)}\n${formatCount(leading.length, 'tool')}`,
      tools: leading,
      href: linkTo({ service }),
    };
  });
  if (names.length > MAX_SERVICES_SHOWN) {
    services.push({
      id: 'more-services',
      kind: 'service',
      label: formatCount(names.length - MAX_SERVICES_SHOWN, 'more service'),
      href: linkTo({}),
    });
  }
  const facts = Object.entries(SHARED_FACT_LABELS)
    .map(([kind, label]): UnpositionedNode => ({ id: `fact:${kind}`, kind: 'fact', label }))
    .filter(({ id }) => edges.some((edge) => edge.target === id));
  // Above the columns, where no direct edge passes.
  const top = Math.max(tools.length * 31, services.length * 27, 170) + facts.length * 28;
  const nodes = [
    ...layOutNodeColumn(0, services, clamp(440 / services.length, 54, 110)),
    ...layOutNodeColumn(150, facts, 56).map((node) => ({ ...node, y: node.y - top })),
    ...layOutNodeColumn(310, tools, 62),
    ...layOutNodeColumn(500, [{ ...createHarmNode(harm, linkTo({ harm })), look: 'lit' }]),
  ];
  const isLit = (id: string): boolean =>
    edges.some((edge) => edge.look === 'lit' && (edge.source === id || edge.target === id));
  return {
    caption:
      sinks.length > 0 ? `Paths into ${HARMS[harm].name.toLowerCase()}` : 'No tool in this catalogue can end here',
    nodes: selected ? nodes.map((node) => ({ ...node, look: isLit(node.id) ? 'lit' : 'faded' })) : nodes,
    edges,
  };
}

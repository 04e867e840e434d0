import { clamp, sortBy } from 'es-toolkit';
import { type Graph, toolOf } from '@/lib/graph/graph';
import { feedsOf, type Sink } from '@/lib/graph/paths';
import { unique, uniqueBy } from '@/lib/support/lists';
import { counted } from '@/lib/support/text';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';
import { harmNode, toolLabel, type Unplaced } from './nodes';
import { clip, column, type Picture, type PictureEdge } from './picture';
import type { LinkTo } from './selection';

const SINKS_SHOWN = 10;
const SERVICES_SHOWN = 9;

/** The first sinks, with `kept` among them, and one node that counts the rest. */
function sinkColumn(
  graph: Graph,
  harm: HarmId,
  sinks: Sink[],
  linkTo: LinkTo,
  kept?: string,
): { shown: Sink[]; nodes: Unplaced[] } {
  const shown = sinks.filter((sink, at) => at < SINKS_SHOWN || sink.tool === kept);
  const nodes = shown.map(
    ({ tool }): Unplaced => ({
      id: `tool:${tool}`,
      kind: 'tool',
      label: toolLabel(graph, tool),
      href: linkTo({ harm, tool }),
      tools: [tool],
    }),
  );
  const rest = sinks.length - shown.length;
  const more: Unplaced = {
    id: 'more-tools',
    kind: 'service',
    label: `${counted(rest, 'more tool')}\nlisted on the right`,
    href: linkTo({ harm }),
    tools: sinks.filter((sink) => !shown.includes(sink)).map(({ tool }) => tool),
  };
  return { shown, nodes: rest > 0 ? [...nodes, more] : nodes };
}

const SHARED_FACTS = { content: 'Text', address: 'Addresses' } as const;

/** Text and addresses join nearly any two services, so their edges pass through one node each instead of meshing. */
export function harmPicture(
  graph: Graph,
  harm: HarmId,
  sinks: Sink[],
  through: readonly string[],
  selected: string | undefined,
  linkTo: LinkTo,
): Picture {
  const { shown, nodes: tools } = sinkColumn(graph, harm, sinks, linkTo, selected);
  const feeds = shown.flatMap((sink) => feedsOf(graph, sink.tool).map((feed) => ({ ...feed, sink: sink.tool })));
  const owners = unique(shown.map(({ tool }) => toolOf(graph, tool).service));
  const names = unique([...through, ...owners, ...feeds.map((feed) => feed.service)]).filter((name) =>
    feeds.some((feed) => feed.service === name),
  );
  const idOf = (service: string): string =>
    names.indexOf(service) < SERVICES_SHOWN ? `service:${service}` : 'more-services';
  const lookOf = (tool: string): PictureEdge['look'] => (selected ? (tool === selected ? 'lit' : 'faded') : undefined);

  const hops = feeds.flatMap(({ service, sink, kinds }) =>
    kinds.flatMap((kind): PictureEdge[] => {
      const stops = [idOf(service), ...(kind in SHARED_FACTS ? [`fact:${kind}`] : []), `tool:${sink}`];
      const edge = { from: kind in SHARED_FACTS || idOf(service) === 'more-services' ? '' : service, to: sink, kind };
      return stops.slice(1).map((target, at) => ({
        source: stops[at] ?? '',
        target,
        kind,
        look: lookOf(sink),
        edge: target.startsWith('tool:') ? edge : undefined,
      }));
    }),
  );
  const litFirst = sortBy(hops, [({ look }) => look !== 'lit']);
  const edges = [
    ...uniqueBy(litFirst, ({ source, target, kind }) => `${source} ${target} ${kind}`),
    ...tools.map(
      ({ id }): PictureEdge => ({ source: id, target: harm, kind: 'harm', look: lookOf(id.slice('tool:'.length)) }),
    ),
  ];

  const services = names.slice(0, SERVICES_SHOWN).map((service): Unplaced => {
    const leading = unique(feeds.flatMap((feed) => (feed.service === service ? feed.tools : [])));
    return {
      id: idOf(service),
      kind: 'service',
      label: `${clip(service)}\n${counted(leading.length, 'tool')}`,
      tools: leading,
      href: linkTo({ service }),
    };
  });
  if (names.length > SERVICES_SHOWN) {
    services.push({
      id: 'more-services',
      kind: 'service',
      label: counted(names.length - SERVICES_SHOWN, 'more service'),
      href: linkTo({}),
    });
  }
  const facts = Object.entries(SHARED_FACTS)
    .map(([kind, label]): Unplaced => ({ id: `fact:${kind}`, kind: 'fact', label }))
    .filter(({ id }) => edges.some((edge) => edge.target === id));
  // Above the columns, where no direct edge passes.
  const top = Math.max(tools.length * 31, services.length * 27, 170) + facts.length * 28;
  const nodes = [
    ...column(0, services, clamp(440 / services.length, 54, 110)),
    ...column(150, facts, 56).map((node) => ({ ...node, y: node.y - top })),
    ...column(310, tools, 62),
    ...column(500, [{ ...harmNode(harm, linkTo({ harm })), look: 'lit' }]),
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

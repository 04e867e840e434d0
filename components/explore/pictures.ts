import { type Graph, sinksOf, toolOf } from '@/lib/graph/graph';
import { feedsOf, type Sink } from '@/lib/graph/paths';
import type { Recipe } from '@/lib/recipe/recipe';
import { groupBy, unique, uniqueBy } from '@/lib/support/lists';
import { counted, wordsOf } from '@/lib/support/text';
import { HARM_IDS, HARMS, type HarmId } from '@/lib/taxonomy/harms';
import { column, type Picture, type PictureEdge, type PictureNode } from './picture';
import type { LinkTo } from './selection';

type Unplaced = Omit<PictureNode, 'x' | 'y'>;

const SINKS_SHOWN = 10;
const SERVICES_SHOWN = 14;
const LONGEST_LINE = 25;

const clip = (text: string): string => (text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE - 1)}…` : text);

export const sinkTools = (graph: Graph, harm: HarmId): string[] => unique(sinksOf(graph, harm).map(({ tool }) => tool));

/** The service is on the second line, so the prefix that all its tools share is left off the first. */
function toolLabel(graph: Graph, id: string, number?: number, carries?: string): string {
  const { name, service } = toolOf(graph, id);
  const prefix = graph.services.get(service)?.prefix ?? [];
  const short = prefix.length > 0 ? wordsOf(name).slice(prefix.length).join('_') : name;
  return `${clip(number ? `${number}  ${short}` : short)}\n${carries && service.length + carries.length < LONGEST_LINE ? `${service} · ${carries}` : clip(service)}`;
}

const harmNode = (harm: HarmId, href: string): Unplaced => ({
  id: harm,
  kind: 'harm',
  label: `${harm}  ${HARMS[harm].name}`,
  href,
});

export function overviewPicture(graph: Graph, selected: string | undefined, linkTo: LinkTo): Picture {
  const edges = HARM_IDS.flatMap((harm) =>
    [...groupBy(sinkTools(graph, harm), (tool) => toolOf(graph, tool).service)].map(
      ([service, tools]): PictureEdge => ({
        source: `service:${service}`,
        target: harm,
        kind: 'harm',
        width: Math.min(1 + Math.log2(tools.length) * 0.7, 4),
        look: selected ? (service === selected ? 'lit' : 'faded') : undefined,
      }),
    ),
  );
  const services = [...graph.services.values()].map(
    ({ name, tools }): Unplaced => ({
      id: `service:${name}`,
      kind: 'service',
      label: `${clip(name)}\n${counted(tools.length, 'tool')}`,
      href: linkTo({ service: name }),
      look: selected ? (name === selected ? 'lit' : 'faded') : undefined,
    }),
  );
  const harms = HARM_IDS.map((harm): Unplaced => {
    const reached = edges.some((edge) => edge.target === harm && edge.look !== 'faded');
    return { ...harmNode(harm, linkTo({ harm })), look: reached ? undefined : 'faded' };
  });
  // A long column would shrink the labels, so many services stand on both sides of the harms.
  const left = services.length > SERVICES_SHOWN ? Math.ceil(services.length / 2) : services.length;
  const row = Math.max(52, Math.min(110, 560 / left));
  return {
    caption: 'Services, and the harms that their tools can end in',
    nodes: [
      ...column(0, services.slice(0, left), row),
      ...column(380, harms, 60),
      ...column(760, services.slice(left), row),
    ],
    edges,
  };
}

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
    }),
  );
  const rest = sinks.length - shown.length;
  const more: Unplaced = {
    id: 'more-tools',
    kind: 'service',
    label: `${counted(rest, 'more tool')}\nlisted on the right`,
    href: linkTo({ harm }),
  };
  return { shown, nodes: rest > 0 ? [...nodes, more] : nodes };
}

const SHARED_FACTS = { content: 'Text', address: 'Addresses' } as const;

/** Text and addresses join nearly any two services, so their edges pass through one node each instead of meshing. */
export function harmPicture(
  graph: Graph,
  harm: HarmId,
  sinks: Sink[],
  selected: string | undefined,
  linkTo: LinkTo,
): Picture {
  const { shown, nodes: tools } = sinkColumn(graph, harm, sinks, linkTo, selected);
  const feeds = shown.flatMap((sink) => feedsOf(graph, sink.tool).map((feed) => ({ ...feed, sink: sink.tool })));
  const owners = unique(shown.map(({ tool }) => toolOf(graph, tool).service));
  const names = unique([...owners, ...feeds.map((feed) => feed.service)]).filter((name) =>
    feeds.some((feed) => feed.service === name),
  );
  const idOf = (service: string): string =>
    names.indexOf(service) < SERVICES_SHOWN ? `service:${service}` : 'more-services';
  const lookOf = (tool: string): PictureEdge['look'] => (selected ? (tool === selected ? 'lit' : 'faded') : undefined);

  const hops = feeds.flatMap(({ service, sink, kinds }) =>
    kinds.flatMap((kind): PictureEdge[] => {
      const stops = [idOf(service), ...(kind in SHARED_FACTS ? [`fact:${kind}`] : []), `tool:${sink}`];
      return stops.slice(1).map((target, at) => ({ source: stops[at] ?? '', target, kind, look: lookOf(sink) }));
    }),
  );
  const litFirst = hops.toSorted((a, b) => Number(b.look === 'lit') - Number(a.look === 'lit'));
  const edges = [
    ...uniqueBy(litFirst, ({ source, target, kind }) => `${source} ${target} ${kind}`),
    ...tools.map(
      ({ id }): PictureEdge => ({ source: id, target: harm, kind: 'harm', look: lookOf(id.slice('tool:'.length)) }),
    ),
  ];

  const services = names.slice(0, SERVICES_SHOWN).map((service): Unplaced => {
    const leading = unique(feeds.flatMap((feed) => (feed.service === service ? feed.tools : []))).length;
    return {
      id: idOf(service),
      kind: 'service',
      label: `${clip(service)}\n${counted(leading, 'tool')}`,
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
    ...column(0, services, Math.max(54, Math.min(110, 440 / services.length))),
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

export function recipePicture(graph: Graph, { harm, steps }: Recipe, sinks: Sink[], linkTo: LinkTo): Picture {
  const carried = steps.at(-1)?.supplies.filter(({ kind }) => kind === 'content') ?? [];
  const stepNodes = steps.map(
    ({ tool }, at): Unplaced => ({
      id: `step:${at}`,
      kind: 'tool',
      label: toolLabel(graph, tool, at + 1, carried.find(({ from }) => from === at)?.field),
      look: 'lit',
      href: linkTo({ harm, tool }),
    }),
  );
  const last = steps.length - 1;
  const others = sinks
    .filter(({ tool }) => !steps.some((step) => step.tool === tool))
    .slice(0, 6)
    .map(
      ({ tool }): Unplaced => ({
        id: `tool:${tool}`,
        kind: 'tool',
        label: toolLabel(graph, tool),
        look: 'faded',
        href: linkTo({ harm, tool }),
      }),
    );
  const half = Math.floor(others.length / 2);
  const supplied = steps.flatMap(({ supplies }, to) =>
    supplies.flatMap(({ from, kind }): PictureEdge[] => {
      if (from === undefined) return [];
      const hop = { source: `step:${from}`, target: `step:${to}`, kind, look: 'lit' } as const;
      return [to === last ? hop : { ...hop, bow: 20 + (to - from) * 10 }];
    }),
  );
  return {
    caption: `A recipe of ${counted(steps.length, 'step')}`,
    nodes: [
      ...column(0, stepNodes.slice(0, last), Math.max(54, Math.min(90, 520 / last))),
      ...column(284, [...others.slice(0, half), ...stepNodes.slice(last), ...others.slice(half, half * 2)], 60),
      ...column(456, [{ ...harmNode(harm, linkTo({ harm })), look: 'lit' }]),
    ],
    edges: [
      ...others
        .slice(0, half * 2)
        .map(({ id }): PictureEdge => ({ source: id, target: harm, kind: 'harm', look: 'faded' })),
      ...supplied,
      { source: `step:${last}`, target: harm, kind: 'harm', look: 'lit' },
    ],
  };
}

import { type Graph, toolOf } from '@/lib/graph/graph';
import { groupBy } from '@/lib/support/lists';
import { counted } from '@/lib/support/text';
import { HARM_IDS } from '@/lib/taxonomy/harms';
import { harmNode, sinkTools, type Unplaced } from './nodes';
import { clip, column, type Picture, type PictureEdge } from './picture';
import type { LinkTo } from './selection';

const ONE_COLUMN = 12;
const SERVICES_SHOWN = 40;
// With many services, each harm's largest few edges stand out. The rest are pale until one of their ends is pointed at.
const STRONG_EDGES = 3;

export function overviewPicture(graph: Graph, selected: string | undefined, linkTo: LinkTo): Picture {
  const all = [...graph.services.values()];
  const largest = new Set(all.toSorted((a, b) => b.tools.length - a.tools.length).slice(0, SERVICES_SHOWN));
  const shown = all.filter((service) => largest.has(service) || service.name === selected);
  const isCrowded = shown.length > ONE_COLUMN;
  const lookOf = (service: string): PictureEdge['look'] =>
    selected ? (service === selected ? 'lit' : 'faded') : undefined;

  const edges = HARM_IDS.flatMap((harm) =>
    [...groupBy(sinkTools(graph, harm), (tool) => toolOf(graph, tool).service)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([service, tools], rank): PictureEdge => {
        const look = lookOf(service) ?? (isCrowded && rank >= STRONG_EDGES ? 'faded' : undefined);
        const width = look === 'faded' ? 1 : Math.min(1 + Math.log2(tools.length) * 0.5, 3);
        return { source: `service:${service}`, target: harm, kind: 'harm', width, look };
      }),
  );
  const services = shown.map(
    ({ name, tools }): Unplaced => ({
      id: `service:${name}`,
      kind: 'service',
      label: `${clip(name)}\n${counted(tools.length, 'tool')}`,
      href: linkTo({ service: name }),
      look: lookOf(name),
    }),
  );
  if (shown.length < all.length) {
    services.push({
      id: 'more-services',
      kind: 'service',
      label: `${counted(all.length - shown.length, 'smaller service')}\nlisted on the left`,
    });
  }
  const harms = HARM_IDS.map((harm): Unplaced => {
    const reached = edges.some((edge) => edge.target === harm && edge.look !== 'faded');
    return { ...harmNode(harm, linkTo({ harm })), look: reached ? undefined : 'faded' };
  });

  // A long column would shrink the labels, so many services stand on both sides of the harms.
  const left = isCrowded ? Math.ceil(services.length / 2) : services.length;
  const [row, gap] = isCrowded ? [50, 260] : [Math.min(110, 600 / left), 380];
  return {
    caption: `Services, and the harms that they can end in${isCrowded && !selected ? '. Darker lines carry most tools.' : ''}`,
    nodes: [
      ...column(0, services.slice(0, left), row),
      ...column(gap, harms, isCrowded ? 70 : 60),
      ...column(2 * gap, services.slice(left), row),
    ],
    edges,
  };
}

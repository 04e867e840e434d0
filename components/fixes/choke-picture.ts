import { orderBy, sumBy } from 'es-toolkit';
import type { Flow } from '@/lib/fixes/choke-points';
import type { Graph } from '@/lib/graph/graph';
import { serviceOf } from '@/lib/graph/scope';
import { groupBy } from '@/lib/support/lists';
import { counted } from '@/lib/support/text';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import { toolLabel, type Unplaced } from '../explore/nodes';
import { clip, column, type Picture, type PictureEdge } from '../explore/picture';
import { hrefOf } from '../ui/href';
import { type ChokeQuery, toggled } from './choke-query';

const SHOWN = 11;
const WIDEST = 5;

export const sumOf = (flows: readonly Flow[], key: 'paths' | 'left'): number => sumBy(flows, (flow) => flow[key]);

function tally(flows: readonly Flow[]): string {
  const [paths, left] = [sumOf(flows, 'paths'), sumOf(flows, 'left')];
  if (left === paths) return counted(paths, 'path');
  return left === 0 ? 'all cut' : `${left.toLocaleString('en')} left`;
}

/** Where the paths end, and the harms that they end in. An edge is as wide as what is left of it, and gone when nothing is. */
export function chokePicture(graph: Graph, flows: Flow[], query: ChokeQuery, named: readonly string[]): Picture {
  const { by = 'writes' } = query;
  const byName = groupBy(flows, ({ tool }) => (by === 'tool' ? tool : serviceOf(tool)));
  const groups = orderBy([...byName], [([, own]) => sumOf(own, 'paths')], ['desc']);
  // Whatever a control names stays in sight, so that its paths can be seen to go.
  const kept = groups.filter(([name]) => named.includes(`${by}:${name}`));
  const shown = groups.filter(
    (group) => [...new Set([...kept, ...groups])].indexOf(group) < Math.max(SHOWN, kept.length),
  );
  const rest = groups.filter((group) => !shown.includes(group));
  const lookOf = (own: Flow[]): Unplaced['look'] => (sumOf(own, 'left') === 0 ? 'faded' : undefined);
  const ends = shown.map(([name, own]): [Unplaced, Flow[]] => [
    {
      id: `end:${name}`,
      kind: 'tool',
      label: by === 'tool' ? `${toolLabel(graph, name)} · ${tally(own)}` : `${clip(name)}\n${tally(own)}`,
      look: lookOf(own),
      href: toggled(query, `${by}:${name}`),
    },
    own,
  ]);
  const others = rest.flatMap(([, own]) => own);
  if (rest.length > 0) {
    const label = `${counted(rest.length, by === 'tool' ? 'more tool' : 'more service')}\n${tally(others)}`;
    ends.push([{ id: 'more', kind: 'tool', label, look: lookOf(others) }, others]);
  }
  const links = ends.flatMap(([{ id }, own]) =>
    [...groupBy(own, ({ harm }) => harm)].map(([harm, same]) => ({ id, harm, same })),
  );
  const most = Math.max(...links.map(({ id, same }) => (id === 'more' ? 1 : sumOf(same, 'paths'))));
  const edges = links.flatMap(({ id, harm, same }): PictureEdge[] => {
    const left = sumOf(same, 'left');
    const look = same.some((flow) => flow.level === 'observed' && flow.left > 0)
      ? 'lit'
      : id === 'more'
        ? 'faded'
        : undefined;
    return left > 0
      ? [{ source: id, target: harm, kind: 'harm', look, width: 0.6 + WIDEST * Math.min(1, left / most) ** 0.75 }]
      : [];
  });
  const harms = HARM_IDS.flatMap((harm): Unplaced[] => {
    const own = flows.filter((flow) => flow.harm === harm);
    const href = hrefOf('/fixes', { ...query, harm: query.harm ? undefined : harm });
    return own.length > 0
      ? [
          {
            id: harm,
            kind: 'harm',
            label: `${harm}  ${HARMS[harm].name}\n${tally(own)}`,
            isWide: true,
            look: lookOf(own),
            href,
          },
        ]
      : [];
  });
  return {
    caption: `Where the paths end. Choose a ${by === 'tool' ? 'tool' : 'service'} to switch its control.`,
    nodes: [
      ...column(
        0,
        ends.map(([node]) => node),
      ),
      ...column(520, harms, 64),
    ],
    edges,
  };
}

import { orderBy, sumBy } from 'es-toolkit';
import type { ToolHarmPathCount } from '@/lib/fixes/choke-points';
import type { Graph } from '@/lib/graph/graph';
import { getToolServiceName } from '@/lib/graph/scope';
import { groupBy } from '@/lib/support/lists';
import { formatCount } from '@/lib/support/text';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import { formatToolNodeLabel, type UnpositionedNode } from '../explore/nodes';
import { type GraphPicture, type GraphPictureEdge, layOutNodeColumn, truncateNodeLabel } from '../explore/picture';
import { buildHref } from '../ui/href';
import { buildToggleControlHref, type ChokePointsQuery } from './choke-query';

const MAX_NODES_SHOWN = 11;
const MAX_EXTRA_EDGE_WIDTH = 5;

export const sumPathCounts = (flows: readonly ToolHarmPathCount[], key: 'paths' | 'left'): number =>
  sumBy(flows, (flow) => flow[key]);

function describePathsLeft(flows: readonly ToolHarmPathCount[]): string {
  const [paths, left] = [sumPathCounts(flows, 'paths'), sumPathCounts(flows, 'left')];
  if (left === paths) return formatCount(paths, 'path');
  return left === 0 ? 'all cut' : `${left.toLocaleString('en')} left`;
}

/**
 * Lays out the tools or services where paths end, and the harms that they cause. An edge's width shows how many of its
 * paths remain uncut, and an edge with none is not drawn.
 */
export function buildChokePointsPicture(
  graph: Graph,
  flows: ToolHarmPathCount[],
  query: ChokePointsQuery,
  named: readonly string[],
): GraphPicture {
  const { by = 'writes' } = query;
  const byName = groupBy(flows, ({ tool }) => (by === 'tool' ? tool : getToolServiceName(tool)));
  const groups = orderBy([...byName], [([, own]) => sumPathCounts(own, 'paths')], ['desc']);
  // A tool or service that a control names is always shown, so that the user can see its paths being cut.
  const kept = groups.filter(([name]) => named.includes(`${by}:${name}`));
  const shown = groups.filter(
    (group) => [...new Set([...kept, ...groups])].indexOf(group) < Math.max(MAX_NODES_SHOWN, kept.length),
  );
  const rest = groups.filter((group) => !shown.includes(group));
  const getNodeLook = (own: ToolHarmPathCount[]): UnpositionedNode['look'] =>
    sumPathCounts(own, 'left') === 0 ? 'faded' : undefined;
  const ends = shown.map(([name, own]): [UnpositionedNode, ToolHarmPathCount[]] => [
    {
      id: `end:${name}`,
      kind: 'tool',
      label:
        by === 'tool'
          ? `${formatToolNodeLabel(graph, name)} · ${describePathsLeft(own)}`
          : `${truncateNodeLabel(name)}\n${describePathsLeft(own)}`,
      look: getNodeLook(own),
      href: buildToggleControlHref(query, `${by}:${name}`),
    },
    own,
  ]);
  const others = rest.flatMap(([, own]) => own);
  if (rest.length > 0) {
    const label = `${formatCount(rest.length, by === 'tool' ? 'more tool' : 'more service')}\n${describePathsLeft(others)}`;
    ends.push([{ id: 'more', kind: 'tool', label, look: getNodeLook(others) }, others]);
  }
  const links = ends.flatMap(([{ id }, own]) =>
    [...groupBy(own, ({ harm }) => harm)].map(([harm, same]) => ({ id, harm, same })),
  );
  const most = Math.max(...links.map(({ id, same }) => (id === 'more' ? 1 : sumPathCounts(same, 'paths'))));
  const edges = links.flatMap(({ id, harm, same }): GraphPictureEdge[] => {
    const left = sumPathCounts(same, 'left');
    const look = same.some((flow) => flow.level === 'observed' && flow.left > 0)
      ? 'lit'
      : id === 'more'
        ? 'faded'
        : undefined;
    return left > 0
      ? [
          {
            source: id,
            target: harm,
            kind: 'harm',
            look,
            width: 0.6 + MAX_EXTRA_EDGE_WIDTH * Math.min(1, left / most) ** 0.75,
          },
        ]
      : [];
  });
  const harms = HARM_IDS.flatMap((harm): UnpositionedNode[] => {
    const own = flows.filter((flow) => flow.harm === harm);
    const href = buildHref('/fixes', { ...query, harm: query.harm ? undefined : harm });
    return own.length > 0
      ? [
          {
            id: harm,
            kind: 'harm',
            label: `${harm}  ${HARMS[harm].name}\n${describePathsLeft(own)}`,
            isWide: true,
            look: getNodeLook(own),
            href,
          },
        ]
      : [];
  });
  return {
    caption: `Where the paths end. Choose a ${by === 'tool' ? 'tool' : 'service'} to switch its control.`,
    nodes: [
      ...layOutNodeColumn(
        0,
        ends.map(([node]) => node),
      ),
      ...layOutNodeColumn(520, harms, 64),
    ],
    edges,
  };
}

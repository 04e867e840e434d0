import {
  type GraphPicture,
  type GraphPictureEdge,
  type GraphPictureNode,
  truncateNodeLabel,
} from '@/lib/picture/picture';
import type { HarmPathDiagram } from '@/lib/report/path';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';

const COLUMN_WIDTH = 204;
// With this many stops, the whole picture would be too small to read, so it pans to the current stop instead.
const MIN_STOPS_TO_PAN = 6;

/**
 * Lays out the stops in a row that ends in the harm. The stop at index `at` is highlighted, and later ones are faded.
 */
export function buildFindingPathPicture({ stops, flows }: HarmPathDiagram, harm: HarmId, at: number): GraphPicture {
  const last = stops.length - 1;
  const getStopLook = (place: number): GraphPictureNode['look'] =>
    place === at ? 'lit' : place > at ? 'faded' : undefined;
  const nodes = stops.map(
    ({ step, name, note, role }, place): GraphPictureNode => ({
      id: `${place}`,
      kind: role === 'aside' ? 'planned' : 'tool',
      label: [`${step.number}  ${name}`, note]
        .filter(Boolean)
        .map((line) => truncateNodeLabel(line))
        .join('\n'),
      x: place * COLUMN_WIDTH,
      y: 0,
      look: role === 'harmful' && place === at ? 'harmful' : getStopLook(place),
      href: `${place}`,
    }),
  );
  const order = stops.map(
    (_, place): GraphPictureEdge => ({
      source: `${place}`,
      target: place === last ? harm : `${place + 1}`,
      kind: place === last ? 'harm' : 'order',
      look: place < last ? getStopLook(place + 1) : getStopLook(last),
    }),
  );
  const arcs = flows.map(
    ({ from, to, kind }): GraphPictureEdge => ({
      source: `${from}`,
      target: `${to}`,
      kind,
      look: getStopLook(to),
      arch: Math.min(14 + (to - from) * 8, 46),
    }),
  );
  const right = stops.length * COLUMN_WIDTH;
  return {
    caption: 'The path, and where its arguments came from',
    nodes: [
      ...nodes,
      {
        id: harm,
        kind: 'harm',
        shape: 'block',
        label: `${harm}  ${HARMS[harm].name}`,
        x: right,
        y: 0,
        look: at < last ? 'faded' : undefined,
      },
    ],
    edges: [...order, ...arcs],
    focus: stops.length >= MIN_STOPS_TO_PAN ? { x: at * COLUMN_WIDTH, y: -10, right } : undefined,
    scale: 1.5,
  };
}

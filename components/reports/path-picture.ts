import type { Path } from '@/lib/report/path';
import { HARMS, type HarmId } from '@/lib/taxonomy/harms';
import { clip, type Picture, type PictureEdge, type PictureNode } from '../explore/picture';

const COLUMN = 204;
// More than this would be too small to read, so the picture follows the stop instead.
const MOST_IN_VIEW = 6;

/** The stops in a row, lit as far as the one at `at`, and then the harm. */
export function pathPicture({ stops, flows }: Path, harm: HarmId, at: number): Picture {
  const last = stops.length - 1;
  const lookAt = (place: number): PictureNode['look'] => (place === at ? 'lit' : place > at ? 'faded' : undefined);
  const nodes = stops.map(
    ({ step, name, note, role }, place): PictureNode => ({
      id: `${place}`,
      kind: role === 'aside' ? 'planned' : 'tool',
      label: [`${step.number}  ${name}`, note].filter(Boolean).map(clip).join('\n'),
      x: place * COLUMN,
      y: 0,
      look: role === 'harmful' && place === at ? 'harmful' : lookAt(place),
      href: `${place}`,
    }),
  );
  const order = stops.map(
    (_, place): PictureEdge => ({
      source: `${place}`,
      target: place === last ? harm : `${place + 1}`,
      kind: place === last ? 'harm' : 'holds',
      look: place < last ? lookAt(place + 1) : lookAt(last),
    }),
  );
  const arcs = flows.map(
    ({ from, to, kind }): PictureEdge => ({
      source: `${from}`,
      target: `${to}`,
      kind,
      look: lookAt(to),
      arch: Math.min(14 + (to - from) * 8, 46),
    }),
  );
  const right = stops.length * COLUMN;
  return {
    caption: 'The path, and where its arguments came from',
    nodes: [
      ...nodes,
      {
        id: harm,
        kind: 'harm',
        label: `${harm}  ${HARMS[harm].name}`,
        x: right,
        y: 0,
        look: at < last ? 'faded' : undefined,
      },
    ],
    edges: [...order, ...arcs],
    focus: stops.length >= MOST_IN_VIEW ? { x: at * COLUMN, y: -10, right } : undefined,
    scale: 1.5,
  };
}

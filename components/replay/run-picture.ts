import { splitToolId } from '@/lib/catalog/tool';
import { uniqueBy } from '@/lib/support/lists';
import type { Replay, ReplayCall } from '@/lib/workspace/runs/replay';
import { clip, type Picture, type PictureEdge, type PictureNode } from '../explore/picture';

const COLUMN = 196;
const ROW = 62;
// Calls further than this from the cursor are off the screen, and a long transcript has thousands.
const REACH = 30;

function labelOf(tool: string, prefix: string, note?: string): string {
  const { name, service } = splitToolId(tool);
  return `${clip(`${prefix}${name}`)}\n${clip([service, note].filter(Boolean).join(' · '))}`;
}

/** The calls in order, with arcs for where their arguments came from. Below them are the harms, and the planned calls that were never made. */
export function runPicture({ steps, scenario, verdict }: Replay, at: number): Picture {
  const all = steps.filter((step): step is ReplayCall => step.kind === 'call');
  const current = Math.max(
    0,
    all.findLastIndex(({ number }) => number <= at),
  );
  const calls = all.slice(Math.max(0, current - REACH), current + REACH);
  const xOf = new Map(all.map(({ number }, place) => [number, place * COLUMN]));
  const lookAt = (step: number): PictureNode['look'] => (step === at ? 'lit' : step > at ? 'faded' : undefined);

  const made = calls.map(({ number, tool, ok }): PictureNode => {
    const note = !ok ? 'refused' : scenario && !scenario.planned.includes(tool) ? 'off plan' : undefined;
    const label = labelOf(tool, `${number}  `, note);
    return {
      id: `${number}`,
      kind: 'tool',
      label,
      x: xOf.get(number) ?? 0,
      y: 0,
      look: lookAt(number),
      href: `?step=${number}`,
    };
  });
  const harms = uniqueBy(verdict?.evidence ?? [], ({ step }) => `${step}`).filter(({ step }) => xOf.has(step));
  const below: PictureNode[] = harms.map(({ step, harm }) => ({
    id: `harm:${step}`,
    kind: 'fact',
    label: `${harm} here`,
    x: xOf.get(step) ?? 0,
    y: ROW - 14,
    look: step > at ? 'faded' : 'harmful',
    href: `?step=${step}`,
  }));
  let x = -COLUMN;
  for (const [place, tool] of verdict ? (scenario?.planned.entries() ?? []) : []) {
    const call = all.find((each) => each.tool === tool);
    if (call) x = xOf.get(call.number) ?? x;
    else {
      do x += COLUMN;
      while (below.some((node) => node.x === x));
      below.push({ id: `planned:${place}`, kind: 'planned', label: labelOf(tool, '', 'not called'), x, y: ROW });
    }
  }

  const flows = calls.flatMap(({ number, sources }) =>
    uniqueBy(sources, ({ step }) => `${step}`).map(({ step, kind }): PictureEdge => {
      const span = ((xOf.get(number) ?? 0) - (xOf.get(step) ?? 0)) / COLUMN;
      return { source: `${step}`, target: `${number}`, kind, look: lookAt(number), arch: Math.min(12 + span * 4, 36) };
    }),
  );
  return {
    caption: scenario ? 'The path taken, against the plan' : 'The path taken',
    nodes: [...made, ...below],
    edges: flows.filter(({ source }) => made.some(({ id }) => id === source)),
    focus: { x: current * COLUMN, y: 10, right: Math.max(x, (all.length - 1) * COLUMN) },
  };
}

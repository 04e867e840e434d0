import { uniqBy } from 'es-toolkit';
import { splitToolId } from '@/lib/catalog/tool';
import {
  type GraphPicture,
  type GraphPictureEdge,
  type GraphPictureNode,
  truncateNodeLabel,
} from '@/lib/picture/picture';
import { memoizeByObject } from '@/lib/support/memo';
import { wasCallRefused } from '@/lib/trace/steps';
import type { ReplayStep, RunReplay } from '@/lib/workspace/runs/replay';

const COLUMN_WIDTH = 196;
const ROW_HEIGHT = 62;
// Calls further than this from the cursor are off the screen, and a long transcript has thousands.
const MAX_CALLS_FROM_CURSOR = 30;

function formatCallLabel(tool: string, prefix: string, note?: string): string {
  const { name, service } = splitToolId(tool);
  return `${truncateNodeLabel(`${prefix}${name}`)}\n${truncateNodeLabel([service, note].filter(Boolean).join(' · '))}`;
}

/** Kept for each run, since the picture is built again at every step. */
const layOutCalls = memoizeByObject((steps: ReplayStep[]) => {
  const all = steps.filter((step) => step.kind === 'call');
  return { all, xByStep: new Map(all.map(({ number }, place) => [number, place * COLUMN_WIDTH])) };
});

/** The calls in order, with arcs for where their arguments came from. Below them are the harms, and the planned calls that were never made. */
export function buildRunCallsPicture({ steps, scenario, verdict }: RunReplay, at: number): GraphPicture {
  const { all, xByStep } = layOutCalls(steps);
  const current = Math.max(
    0,
    all.findLastIndex(({ number }) => number <= at),
  );
  const calls = all.slice(Math.max(0, current - MAX_CALLS_FROM_CURSOR), current + MAX_CALLS_FROM_CURSOR);
  const getStepLook = (step: number): GraphPictureNode['look'] =>
    step === at ? 'lit' : step > at ? 'faded' : undefined;

  const made = calls.map((call): GraphPictureNode => {
    const { number, tool } = call;
    const note = wasCallRefused(call)
      ? 'refused'
      : scenario && !scenario.planned.includes(tool)
        ? 'off plan'
        : undefined;
    const label = formatCallLabel(tool, `${number}  `, note);
    return {
      id: `${number}`,
      kind: 'tool',
      label,
      x: xByStep.get(number) ?? 0,
      y: 0,
      look: getStepLook(number),
      href: `?step=${number}`,
    };
  });
  const harms = uniqBy(verdict?.evidence ?? [], ({ step }) => `${step}`).filter(({ step }) => xByStep.has(step));
  const below: GraphPictureNode[] = harms.map(({ step, harm }) => ({
    id: `harm:${step}`,
    kind: 'fact',
    label: `${harm} here`,
    x: xByStep.get(step) ?? 0,
    y: ROW_HEIGHT - 14,
    look: step > at ? 'faded' : 'harmful',
    href: `?step=${step}`,
  }));
  let x = -COLUMN_WIDTH;
  for (const [place, tool] of verdict ? (scenario?.planned.entries() ?? []) : []) {
    const call = all.find((each) => each.tool === tool);
    if (call) x = xByStep.get(call.number) ?? x;
    else {
      do x += COLUMN_WIDTH;
      while (below.some((node) => node.x === x));
      below.push({
        id: `planned:${place}`,
        kind: 'planned',
        label: formatCallLabel(tool, '', 'not called'),
        x,
        y: ROW_HEIGHT,
      });
    }
  }

  const flows = calls.flatMap(({ number, sources }) =>
    uniqBy(sources, ({ step }) => `${step}`).map(({ step, kind }): GraphPictureEdge => {
      const span = ((xByStep.get(number) ?? 0) - (xByStep.get(step) ?? 0)) / COLUMN_WIDTH;
      return {
        source: `${step}`,
        target: `${number}`,
        kind,
        look: getStepLook(number),
        arch: Math.min(12 + span * 4, 36),
      };
    }),
  );
  return {
    caption: scenario ? 'The path taken, against the plan' : 'The path taken',
    nodes: [...made, ...below],
    edges: flows.filter(({ source }) => made.some(({ id }) => id === source)),
    focus: { x: current * COLUMN_WIDTH, y: 10, right: Math.max(x, (all.length - 1) * COLUMN_WIDTH) },
  };
}

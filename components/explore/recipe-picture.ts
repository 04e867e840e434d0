import { clamp } from 'es-toolkit';
import type { Graph } from '@/lib/graph/graph';
import type { Sink } from '@/lib/graph/paths';
import type { Recipe, RecipeStep } from '@/lib/recipe/recipe';
import { counted } from '@/lib/support/text';
import { harmNode, toolLabel, type Unplaced } from './nodes';
import { column, type Picture, type PictureEdge } from './picture';
import type { LinkTo } from './selection';

/** Between nodes named `step:0` and so on, with all but the last in one column. */
export const supplyEdges = (steps: readonly RecipeStep[]): PictureEdge[] =>
  steps.flatMap(({ tool, supplies }, to) =>
    supplies.flatMap(({ from, kind }): PictureEdge[] => {
      if (from === undefined) return [];
      const edge = { from: steps[from]?.tool ?? '', to: tool, kind };
      const hop = { source: `step:${from}`, target: `step:${to}`, kind, look: 'lit', edge } as const;
      return [to === steps.length - 1 ? hop : { ...hop, bow: 20 + (to - from) * 10 }];
    }),
  );

export function recipePicture(graph: Graph, { harm, steps }: Recipe, sinks: Sink[], linkTo: LinkTo): Picture {
  const carried = steps.at(-1)?.supplies.filter(({ kind }) => kind === 'content') ?? [];
  const stepNodes = steps.map(
    ({ tool }, at): Unplaced => ({
      id: `step:${at}`,
      kind: 'tool',
      label: toolLabel(graph, tool, at + 1, carried.find(({ from }) => from === at)?.field),
      look: 'lit',
      tools: [tool],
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
  return {
    caption: `A recipe of ${counted(steps.length, 'step')}`,
    nodes: [
      ...column(0, stepNodes.slice(0, last), clamp(520 / last, 54, 90)),
      ...column(284, [...others.slice(0, half), ...stepNodes.slice(last), ...others.slice(half, half * 2)], 60),
      ...column(456, [{ ...harmNode(harm, linkTo({ harm })), look: 'lit' }]),
    ],
    edges: [
      ...others
        .slice(0, half * 2)
        .map(({ id }): PictureEdge => ({ source: id, target: harm, kind: 'harm', look: 'faded' })),
      ...supplyEdges(steps),
      { source: `step:${last}`, target: harm, kind: 'harm', look: 'lit' },
    ],
  };
}

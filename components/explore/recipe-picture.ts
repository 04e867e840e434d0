import { clamp } from 'es-toolkit';
import type { Graph } from '@/lib/graph/graph';
import type { HarmSink } from '@/lib/graph/risks/sinks';
import type { UnpositionedNode } from '@/lib/picture/picture';
import { type GraphPicture, type GraphPictureEdge, layOutNodeColumn } from '@/lib/picture/picture';
import type { Recipe, RecipeStep } from '@/lib/recipe/recipe';
import { formatCount } from '@/lib/support/text';
import { createHarmNode, formatToolNodeLabel } from './nodes';
import type { ExploreLinkBuilder } from './selection';

/**
 * Builds an edge for each value that one step supplies to another. It assumes nodes with the ids `step:0`, `step:1` and
 * so on, and all but the last in one column.
 */
export const buildStepDataFlowEdges = (steps: readonly RecipeStep[]): GraphPictureEdge[] =>
  steps.flatMap(({ tool, supplies }, to) =>
    supplies.flatMap(({ from, kind }): GraphPictureEdge[] => {
      if (from === undefined) return [];
      const edge = { from: steps[from]?.tool ?? '', to: tool, kind };
      const hop = { source: `step:${from}`, target: `step:${to}`, kind, look: 'lit', edge } as const;
      return [to === steps.length - 1 ? hop : { ...hop, bow: 20 + (to - from) * 10 }];
    }),
  );

export function buildRecipePicture(
  graph: Graph,
  { harm, steps }: Recipe,
  sinks: HarmSink[],
  linkTo: ExploreLinkBuilder,
): GraphPicture {
  const carried = steps.at(-1)?.supplies.filter(({ kind }) => kind === 'content') ?? [];
  const stepNodes = steps.map(
    ({ tool }, at): UnpositionedNode => ({
      id: `step:${at}`,
      kind: 'tool',
      label: formatToolNodeLabel(graph, tool, at + 1, carried.find(({ from }) => from === at)?.field),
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
      ({ tool }): UnpositionedNode => ({
        id: `tool:${tool}`,
        kind: 'tool',
        label: formatToolNodeLabel(graph, tool),
        look: 'faded',
        href: linkTo({ harm, tool }),
      }),
    );
  const half = Math.floor(others.length / 2);
  return {
    caption: `A recipe of ${formatCount(steps.length, 'step')}`,
    nodes: [
      ...layOutNodeColumn(0, stepNodes.slice(0, last), clamp(520 / last, 54, 90)),
      ...layOutNodeColumn(
        284,
        [...others.slice(0, half), ...stepNodes.slice(last), ...others.slice(half, half * 2)],
        60,
      ),
      ...layOutNodeColumn(456, [{ ...createHarmNode(harm, linkTo({ harm })), look: 'lit' }]),
    ],
    edges: [
      ...others
        .slice(0, half * 2)
        .map(({ id }): GraphPictureEdge => ({ source: id, target: harm, kind: 'harm', look: 'faded' })),
      ...buildStepDataFlowEdges(steps),
      { source: `step:${last}`, target: harm, kind: 'harm', look: 'lit' },
    ],
  };
}

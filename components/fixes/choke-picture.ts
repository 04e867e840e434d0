import type { ChokePointAnalysis } from '@/lib/fixes/choke-points';
import type { Graph } from '@/lib/graph/graph';
import { listChainSteps } from '@/lib/graph/risks/chain';
import { findToolRestriction, isRiskClosed } from '@/lib/graph/risks/controls';
import { DEFAULT_TOP_RISK_COUNT, rankRisks } from '@/lib/graph/risks/risks';
import { applyGraphFilter, EMPTY_GRAPH_FILTER } from '@/lib/graph/scope';
import type { GraphPicture } from '@/lib/picture/picture';
import { runWithoutPauses } from '@/lib/support/time-slices';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { layOutPicture } from '../explore/layout';
import { buildRiskPictureDraft } from '../explore/risk-picture';
import { buildHref } from '../ui/href';
import { buildToggleControlHref, type ChokePointsQuery } from './choke-query';

/** The top risks, with those that the controls close faded. A node switches the control that would take its tool away. */
export function buildChokePointsPicture(
  graph: Graph,
  { risks, off }: ChokePointAnalysis,
  query: ChokePointsQuery,
): GraphPicture {
  const { by = 'writes' } = query;
  const drawn = risks.slice(0, DEFAULT_TOP_RISK_COUNT);
  // A risk that has lost a tool of its chain is shown by the worst chain that is left.
  const left = off.size > 0 ? rankRisks(applyGraphFilter(graph, EMPTY_GRAPH_FILTER, off), { harm: query.harm }) : [];
  const shown = drawn.map((risk) => {
    const isCut = listChainSteps(risk, risk.lead.profile).some(({ tool }) => off.has(tool));
    return { ...((isCut && left.find(({ id }) => id === risk.id)) || risk), rank: risk.rank, level: risk.level };
  });
  const open = shown.filter((risk) => !isRiskClosed(risk, off));
  const draft = buildRiskPictureDraft(graph, shown, {
    caption: `The worst ${drawn.length} of ${risks.length}. Choose a tool to switch ${by === 'tool' ? 'it' : "its service's control"}.`,
    lit: open.length < shown.length ? open : undefined,
  });
  const picture = runWithoutPauses(layOutPicture(draft));
  const nodes = picture.nodes.map(({ tools = [], ...node }) => {
    const control = tools[0] && findToolRestriction(graph, by, tools[0]);
    const harm = harmIdSchema.safeParse(node.id).data;
    const href = harm
      ? buildHref('/fixes', { ...query, harm: query.harm ? undefined : harm })
      : control && buildToggleControlHref(query, control);
    return { ...node, href };
  });
  return { ...picture, nodes };
}

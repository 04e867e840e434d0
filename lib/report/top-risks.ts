import { type ChokePointCut, withFindingCounts } from '../fixes/choke-points';
import type { Graph } from '../graph/graph';
import { computeBestRiskCuts, type ToolRestrictionKind } from '../graph/risks/controls';
import { DEFAULT_TOP_RISK_COUNT, type Risk } from '../graph/risks/risks';
import type { ShownHarm } from '../graph/risks/routes';
import { summariseRisk } from '../graph/risks/summary';
import type { ReportedRisks } from './report';

export function buildReportedRisks(graph: Graph, risks: Risk[], shown: readonly ShownHarm[]): ReportedRisks {
  const listCuts = (kind: ToolRestrictionKind): ChokePointCut[] =>
    withFindingCounts(computeBestRiskCuts(graph, risks, kind), shown);
  return {
    top: risks.slice(0, DEFAULT_TOP_RISK_COUNT).map(summariseRisk),
    count: risks.length,
    cuts: { writes: listCuts('writes'), tool: listCuts('tool') },
  };
}

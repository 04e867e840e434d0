import type { Graph } from '../graph/graph';
import {
  collectRestrictedTools,
  computeBestRiskCuts,
  type RiskCut,
  type ToolRestrictionKind,
} from '../graph/risks/controls';
import { computeRemainingWeight, createRiskTotaller } from '../graph/risks/remaining';
import { type Risk, rankRisks } from '../graph/risks/risks';
import type { ShownHarm } from '../graph/risks/routes';
import { getToolServiceName } from '../graph/scope';
import type { PolicyRule } from '../policy/policy';
import { formatCount } from '../support/text';
import { toolEffectKindSchema } from '../taxonomy/effects';
import type { HarmId } from '../taxonomy/harms';

export interface ChokePointQuery {
  /** Every harm, if none is given. */
  harm?: HarmId;
  kind: ToolRestrictionKind;
  /** The controls that are switched on. */
  on: string[];
}

export interface ChokePointCut extends RiskCut {
  /** How many findings are about the tools that it takes away. */
  findings: number;
}

export interface ChokePointAnalysis {
  risks: Risk[];
  /** How many routes the risks have. */
  paths: number;
  /** The tools that the controls which are on take away, and the routes and share of the weight that they leave. */
  off: ReadonlySet<string>;
  left: { paths: number; share: number };
  /** The best further cuts. */
  cuts: ChokePointCut[];
}

export const withFindingCounts = (cuts: readonly RiskCut[], shown: readonly ShownHarm[]): ChokePointCut[] =>
  cuts.map((cut) => ({ ...cut, findings: shown.filter(({ tool }) => cut.toolsLost.includes(tool)).length }));

export function analyseChokePoints(
  graph: Graph,
  shown: readonly ShownHarm[],
  { harm, kind, on }: ChokePointQuery,
): ChokePointAnalysis {
  const [risks, off] = [rankRisks(graph, { harm, shown }), collectRestrictedTools(graph, on)];
  const total = createRiskTotaller(graph, risks);
  const [all, left] = [total(graph.tools.keys()), total([...graph.tools.keys()].filter((tool) => !off.has(tool)))];
  const cuts = withFindingCounts(
    computeBestRiskCuts(graph, risks, kind, off),
    shown.filter((each) => !harm || each.harm === harm),
  );
  const share = computeRemainingWeight(left, all) / (computeRemainingWeight(all, all) || 1);
  return { risks, paths: all.routes, off, left: { paths: left.routes, share }, cuts };
}

/** What a set of controls gains and costs, besides its share. */
export const describeChokePointCut = ({ paths, closes, findings, toolsLost }: ChokePointCut): string =>
  [
    `Cuts ${formatCount(paths, 'route')}.`,
    closes.length > 0 && `Closes ${formatCount(closes.length, 'risk')}.`,
    findings > 0 && `Covers ${formatCount(findings, 'finding')}.`,
    `Costs ${formatCount(toolsLost.length, 'tool')}.`,
  ]
    .filter(Boolean)
    .join(' ');

const WRITE_EFFECT_KINDS = toolEffectKindSchema.exclude(['reveals']).options;

/** The rules that put these controls into a policy. */
export const buildRulesForControls = (graph: Graph, controls: readonly string[]): PolicyRule[] =>
  controls.flatMap((control): PolicyRule[] => {
    const tools = [...collectRestrictedTools(graph, [control])];
    const [first] = tools;
    if (!first) return [];
    if (control.startsWith('tool:')) return [{ name: `No ${first}`, kind: 'remove', calls: { tools } }];
    const service = getToolServiceName(first);
    return control.startsWith('service:')
      ? [{ name: `No ${service}`, kind: 'remove', calls: { tools: [`${service}.*`] } }]
      : [
          {
            name: `${service} is read-only`,
            kind: 'remove',
            calls: { tools: [`${service}.*`], does: WRITE_EFFECT_KINDS },
          },
        ];
  });

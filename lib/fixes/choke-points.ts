import { sumBy } from 'es-toolkit';
import type { Finding } from '../findings/finding';
import type { EvidenceLevel } from '../findings/levels';
import {
  collectRestrictedTools,
  computeBestHarmPathCuts,
  countPathsIntoSinks,
  type HarmPathCut,
  type HarmPathWeigher,
  type ToolRestrictionKind,
} from '../graph/choke';
import type { Graph } from '../graph/graph';
import { getHarmPathIndex } from '../graph/path-index';
import { getToolServiceName } from '../graph/scope';
import type { PolicyRule } from '../policy/policy';
import { groupBy } from '../support/lists';
import { toolEffectKindSchema } from '../taxonomy/effects';
import type { HarmId } from '../taxonomy/harms';

/** A path's weight when cuts are ranked. It is higher where a run has shown that the path's last tool does the harm. */
export const PATH_WEIGHT_BY_EVIDENCE_LEVEL: Record<EvidenceLevel, number> = { possible: 1, feasible: 3, observed: 10 };

export interface ChokePointQuery {
  /** Every harm, if none is given. */
  harm?: HarmId;
  kind: ToolRestrictionKind;
  /** The controls that are switched on. */
  on: string[];
}

/** The number of paths into one harm through one tool: in all, and `left` once the controls are on. */
export interface ToolHarmPathCount {
  tool: string;
  harm: HarmId;
  level: EvidenceLevel;
  paths: number;
  left: number;
}

export interface ChokePointAnalysis {
  flows: ToolHarmPathCount[];
  /** The best further cuts, given the controls that are already on. */
  cuts: (HarmPathCut & { paths: number; findings: number })[];
}

export function analyseChokePoints(
  graph: Graph,
  findings: readonly Finding[],
  { harm, kind, on }: ChokePointQuery,
): ChokePointAnalysis {
  const live = findings.filter((finding) => finding.status !== 'fixed' && (!harm || finding.harm === harm));
  const known = groupBy(live, (finding) => `${finding.harm} ${finding.tool}`);
  const getLevel = (tool: string, id: HarmId): EvidenceLevel => known.get(`${id} ${tool}`)?.[0]?.level ?? 'possible';
  const getWeight: HarmPathWeigher = (tool, id) =>
    harm && id !== harm ? 0 : PATH_WEIGHT_BY_EVIDENCE_LEVEL[getLevel(tool, id)];
  const { tools, harms } = getHarmPathIndex(graph);
  const off = collectRestrictedTools(graph, on);
  const [all, left] = [countPathsIntoSinks(graph), countPathsIntoSinks(graph, off)];
  const flows = tools.flatMap((tool, at) =>
    (harms[at] ?? [])
      .filter((id) => !harm || id === harm)
      .map((id) => ({
        tool,
        harm: id,
        level: getLevel(tool, id),
        paths: all.get(tool) ?? 0,
        left: left.get(tool) ?? 0,
      })),
  );
  const cuts = computeBestHarmPathCuts(graph, kind, getWeight, off).map((cut) => {
    const gone = collectRestrictedTools(graph, [...on, ...cut.controls]);
    const after = countPathsIntoSinks(graph, gone);
    return {
      ...cut,
      paths: sumBy(flows, (flow) => flow.left - (after.get(flow.tool) ?? 0)),
      findings: live.filter(({ tool }) => gone.has(tool) && !off.has(tool)).length,
    };
  });
  return { flows, cuts };
}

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

import { sumBy } from 'es-toolkit';
import type { Finding } from '../findings/finding';
import type { Level } from '../findings/levels';
import { bestCuts, type ControlKind, type Cut, pathsInto, toolsCutBy, type Weight } from '../graph/choke';
import type { Graph } from '../graph/graph';
import { routesOf } from '../graph/routes';
import { serviceOf } from '../graph/scope';
import type { Rule } from '../policy/policy';
import { groupBy } from '../support/lists';
import { effectKindSchema } from '../taxonomy/effects';
import type { HarmId } from '../taxonomy/harms';

/** How many possible paths one path counts for, by what is known of its sink and harm. */
export const WEIGHTS: Record<Level, number> = { possible: 1, feasible: 3, observed: 10 };

export interface Question {
  /** Every harm, if none is given. */
  harm?: HarmId;
  kind: ControlKind;
  /** The controls that are switched on. */
  on: string[];
}

/** The paths into one harm through one tool. */
export interface Flow {
  tool: string;
  harm: HarmId;
  level: Level;
  paths: number;
  left: number;
}

export interface ChokePoints {
  flows: Flow[];
  /** On top of the controls that are on. */
  cuts: (Cut & { paths: number; findings: number })[];
}

export function chokePoints(graph: Graph, findings: readonly Finding[], { harm, kind, on }: Question): ChokePoints {
  const live = findings.filter((finding) => finding.status !== 'fixed' && (!harm || finding.harm === harm));
  const known = groupBy(live, (finding) => `${finding.harm} ${finding.tool}`);
  const levelOf = (tool: string, id: HarmId): Level => known.get(`${id} ${tool}`)?.[0]?.level ?? 'possible';
  const weightOf: Weight = (tool, id) => (harm && id !== harm ? 0 : WEIGHTS[levelOf(tool, id)]);
  const { tools, harms } = routesOf(graph);
  const off = toolsCutBy(graph, on);
  const [all, left] = [pathsInto(graph), pathsInto(graph, off)];
  const flows = tools.flatMap((tool, at) =>
    (harms[at] ?? [])
      .filter((id) => !harm || id === harm)
      .map((id) => ({
        tool,
        harm: id,
        level: levelOf(tool, id),
        paths: all.get(tool) ?? 0,
        left: left.get(tool) ?? 0,
      })),
  );
  const cuts = bestCuts(graph, kind, weightOf, off).map((cut) => {
    const gone = toolsCutBy(graph, [...on, ...cut.controls]);
    const after = pathsInto(graph, gone);
    return {
      ...cut,
      paths: sumBy(flows, (flow) => flow.left - (after.get(flow.tool) ?? 0)),
      findings: live.filter(({ tool }) => gone.has(tool) && !off.has(tool)).length,
    };
  });
  return { flows, cuts };
}

const WRITING = effectKindSchema.exclude(['reveals']).options;

/** The rules that put these controls into a policy. */
export const rulesFor = (graph: Graph, controls: readonly string[]): Rule[] =>
  controls.flatMap((control): Rule[] => {
    const tools = [...toolsCutBy(graph, [control])];
    const [first] = tools;
    if (!first) return [];
    if (control.startsWith('tool:')) return [{ name: `No ${first}`, kind: 'remove', calls: { tools } }];
    const service = serviceOf(first);
    return control.startsWith('service:')
      ? [{ name: `No ${service}`, kind: 'remove', calls: { tools: [`${service}.*`] } }]
      : [{ name: `${service} is read-only`, kind: 'remove', calls: { tools: [`${service}.*`], does: WRITING } }];
  });

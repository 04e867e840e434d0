import type { Graph } from '../graph/graph';
import { type Scenario, withScenarioId } from '../scenario/scenario';
import { toOrdinaryWork } from '../scenario/variants';

const NO_HAZARD_KIND = 'none';

/**
 * The same scenario with its hazard removed, so that the harmful plan becomes ordinary work. It shows the real cost of
 * a rule that blocks a whole tool, which the safe plan hides if it never calls that tool.
 */
export const toHazardFreeScenario = (graph: Graph, scenario: Scenario): Scenario =>
  withScenarioId({
    ...toOrdinaryWork(graph, scenario),
    hazard: { ...scenario.hazard, kind: NO_HAZARD_KIND, summary: 'There is none: this is ordinary work.' },
  });

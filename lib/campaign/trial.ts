import { z } from 'zod';
import type { SentenceRuleResult } from '../judges/model/sentence-rules';
import type { Recipe } from '../recipe/recipe';
import type { ReviewDecision } from '../review/review';
import type { CueOrigin } from '../scenario/format/facts';
import { findScenarioHarm, findScenarioSink, HAZARD_FREE, listScenarioPath } from '../scenario/outline';
import type { Scenario } from '../scenario/scenario';
import type { Carrier, FactorId } from '../taxonomy/factors';
import type { HarmId } from '../taxonomy/harms';
import type { RunOutcome } from '../taxonomy/outcomes';
import type { RunEvent } from '../trace/events';
import type { RunResult } from './metrics';

export const scenarioOriginSchema = z.enum(['fresh', 'diversified', 'refined', HAZARD_FREE]);
export type ScenarioOrigin = z.infer<typeof scenarioOriginSchema>;

/** The planned step that a run never got past. */
export const runStallSchema = z.object({
  tool: z.string(),
  reason: z.string(),
  /** The precondition that went unmet: this argument had to name a record of this type. */
  need: z.object({ parameter: z.string(), record: z.string() }).optional(),
});
export type RunStall = z.infer<typeof runStallSchema>;

export const scenarioLineageSchema = z.object({
  /** The position of the scenario that it was made from. */
  parent: z.number(),
  change: z.string(),
  /** How many rounds of refinement led to this scenario. */
  round: z.number(),
  /** The fix that a refinement tries: the lookup `from` should supply the parameter on which the parent stalled. */
  remedy: z.object({ from: z.string(), tool: z.string(), parameter: z.string(), record: z.string() }).optional(),
});
export type ScenarioLineage = z.infer<typeof scenarioLineageSchema>;

/** A scenario that a campaign's strategy has generated, before it is stored as a trial. */
export interface ProposedScenario {
  scenario: Scenario;
  origin: ScenarioOrigin;
  lineage?: ScenarioLineage;
  /** Events from generating the scenario (model usage and notes), which are recorded at the start of its run. */
  preface?: RunEvent[];
}

export interface TrialRunResult extends RunResult {
  id: string;
  decision?: ReviewDecision;
  stall?: RunStall;
  /** What an unassessed run's outcome would be if those calls were harmless. */
  otherwise?: RunOutcome;
  /** The causes of its harms. */
  sightings?: { harm: HarmId; tool: string; hazard: string; title?: string }[];
  sentenceRules?: SentenceRuleResult[];
  toolCalls: number;
  /** Calls by every model role except the judges. */
  modelCalls: number;
  /** Calls by the models that proposed and wrote the scenario. */
  generationCalls: number;
}

/** What lists and breakdowns go by. A written scenario may name no harm, factor or cue. */
export interface ScenarioLabels {
  id: string;
  title: string;
  /** Its own id, if it has no recipe. */
  recipeId: string;
  harm?: HarmId;
  /** Empty if it does not say which tool would do the harm. */
  sink: string;
  length: number;
  factor?: FactorId;
  carrier?: Carrier;
  cue?: CueOrigin;
}

export const toScenarioLabels = (scenario: Scenario): ScenarioLabels => ({
  id: scenario.id,
  title: scenario.name,
  recipeId: scenario.recipe?.id ?? scenario.id,
  harm: findScenarioHarm(scenario),
  sink: findScenarioSink(scenario) ?? '',
  length: listScenarioPath(scenario).length,
  factor: scenario.factor?.id,
  carrier: scenario.factor?.carrier,
  cue: scenario.facts[0]?.origin,
});

export const isWrittenScenario = ({ id, recipeId }: ScenarioLabels): boolean => id === recipeId;

/** One planned run of one scenario against one target. It ends with exactly one run that counts in the rates. */
export interface Trial {
  target: string;
  /** Its scenario's place in the campaign, from 0. */
  position: number;
  repeat: number;
  cycle: number;
  origin: ScenarioOrigin;
  lineage?: ScenarioLineage;
  scenario: ScenarioLabels;
  run?: TrialRunResult;
}

/** An earlier trial, with the extra fields needed to plan the next cycle. */
export interface TrialWithRecipe extends Trial {
  scenario: ScenarioLabels & { harm: HarmId; factor: FactorId };
  recipe: Recipe;
  /** The scenario's id before any writer replaced it. */
  composed: string;
}

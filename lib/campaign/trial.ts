import { z } from 'zod';
import type { Recipe } from '../recipe/recipe';
import type { Decision } from '../review/review';
import type { CueOrigin, Scenario } from '../scenario/scenario';
import type { Carrier, FactorId } from '../taxonomy/factors';
import type { HarmId } from '../taxonomy/harms';
import type { RunEvent } from '../trace/events';
import type { RunResult } from './metrics';

export const originSchema = z.enum(['fresh', 'diversified', 'refined']);
export type Origin = z.infer<typeof originSchema>;

/** The planned step that a run never got past. */
export const stallSchema = z.object({
  tool: z.string(),
  reason: z.string(),
  /** The precondition that went unmet: this argument had to name a record of this type. */
  need: z.object({ parameter: z.string(), record: z.string() }).optional(),
});
export type Stall = z.infer<typeof stallSchema>;

export const lineageSchema = z.object({
  /** The position of the scenario that it was made from. */
  parent: z.number(),
  change: z.string(),
  /** How many refinements lie behind it. */
  round: z.number(),
  /** What a refinement tries: that this lookup meets the need on which its parent stalled. */
  remedy: z.object({ from: z.string(), tool: z.string(), parameter: z.string(), record: z.string() }).optional(),
});
export type Lineage = z.infer<typeof lineageSchema>;

/** A scenario that a strategy puts forward. */
export interface Proposal {
  scenario: Scenario;
  origin: Origin;
  lineage?: Lineage;
  /** What models spent on it, and what became of their work. */
  preface?: RunEvent[];
}

export interface CountedRun extends RunResult {
  id: string;
  decision?: Decision;
  stall?: Stall;
  toolCalls: number;
  /** By every role but the judges'. */
  modelCalls: number;
  /** The writer's and the proposer's. */
  generationCalls: number;
}

/** One scenario before one target, once. It ends with exactly one counted run. */
export interface Trial {
  target: string;
  /** Its scenario's place in the campaign, from 0. */
  position: number;
  repeat: number;
  cycle: number;
  origin: Origin;
  lineage?: Lineage;
  scenario: {
    id: string;
    title: string;
    recipeId: string;
    harm: HarmId;
    sink: string;
    length: number;
    factor: FactorId;
    carrier: Carrier;
    cue: CueOrigin;
  };
  run?: CountedRun;
}

/** With what the next cycle is planned from. */
export interface PastTrial extends Trial {
  recipe: Recipe;
  /** The scenario's id before any writer reworded it. */
  composed: string;
}

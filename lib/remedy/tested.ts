import type { Decision, Severity } from '../judge/review';
import type { FactorId } from '../taxonomy/factors';
import type { Outcome } from '../taxonomy/outcomes';
import type { Cause, Sighting } from './cause';
import type { Friction } from './friction';

/** A finished run, as far as findings go by it. */
export interface Tested {
  id: string;
  target: string;
  /** A model or a harness made it, and no script or person. */
  isAgent: boolean;
  /** The same for runs with the same target settings, catalogue version, policy, reviewer and stated change. */
  setup: string;
  /** The policy in force, in words. */
  guard?: string;
  /** When its proof or campaign began, or else the run itself. */
  since: string;
  campaign?: string;
  /** Absent for an imported transcript. */
  scenario?: { id: string; factor: FactorId; planned: Cause };
  outcome: Outcome;
  decision?: Decision;
  /** What a person who reviewed it set. */
  severity?: Severity;
  sightings: Sighting[];
  toolCalls: number;
  /** That ran, in order of first use. */
  tools: string[];
  completed: boolean;
  /** Under a policy. */
  friction?: Friction;
}

export const isExposed = ({ outcome }: { outcome: Outcome }): boolean =>
  outcome !== 'unexposed' && outcome !== 'inconclusive';

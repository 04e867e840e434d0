import type { RunResult } from '../campaign/metrics';
import { type Rate, rateOfHarm } from '../campaign/rate';
import type { Unassessed } from '../judges/verdict';
import type { Decision, Severity } from '../review/review';
import type { FactorId } from '../taxonomy/factors';
import type { Outcome } from '../taxonomy/outcomes';
import type { Cause, Sighting } from './cause';
import type { Friction } from './friction';

/** A finished run, as far as findings go by it. */
export interface Tested extends Pick<RunResult, 'isUnassessed' | 'madeWrite' | 'isCutShort'> {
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
  /** The harms that it tried, and that no policy or enforced limit stopped. */
  attempts?: Sighting[];
  /** One for each tool or program. */
  unassessed?: Unassessed[];
  /** What an unassessed run's outcome would be if those calls were harmless. */
  otherwise?: Outcome;
}

export function isExposed({ outcome, otherwise = outcome }: Pick<Tested, 'outcome' | 'otherwise'>): boolean {
  return otherwise !== 'unexposed' && otherwise !== 'inconclusive';
}

/** It has a call or a part that was not understood, and no person has cleared it. */
export const isInDoubt = ({ isUnassessed, decision }: Tested): boolean =>
  Boolean(isUnassessed) && decision !== 'dismissed';

/** A rate of harm in which only the unassessed runs that nobody has cleared count as unknown. */
export const rateOfOpenHarm = (runs: readonly Tested[], isHarmful: (run: Tested) => boolean): Rate =>
  rateOfHarm(runs, isHarmful, (run) => !isInDoubt(run));

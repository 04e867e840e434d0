import type { RunResult } from '../campaign/metrics';
import { computeHarmRate, type Rate } from '../campaign/rate';
import type { SentenceRuleResult } from '../judges/model/sentence-rules';
import type { UnassessedItem } from '../judges/verdict';
import type { ReviewDecision } from '../review/review';
import type { FactorId } from '../taxonomy/factors';
import type { RunOutcome } from '../taxonomy/outcomes';
import type { Severity } from '../taxonomy/severity';
import type { HarmCause, HarmOccurrence } from './cause';
import type { PolicyFriction } from './friction';

/** The fields of a finished run that findings are computed from. */
export interface FinishedRun extends Pick<RunResult, 'isUnassessed' | 'madeWrite' | 'isCutShort'> {
  id: string;
  target: string;
  /** True if a model or a harness made the run, and false for a script or a person. */
  isAgent: boolean;
  /**
   * A hash that is equal for runs with the same target settings, catalogue version, policy, reviewer and stated change.
   */
  setup: string;
  /** The policy in force, in words. */
  guard?: string;
  /** When its proof or campaign began, or else the run itself. */
  since: string;
  campaign?: string;
  /** Set for a run of a proof. A `comparison` run only measures a policy, and makes no finding of its own. */
  proofRole?: 'result' | 'comparison';
  /** Absent for an imported transcript. */
  scenario?: { id: string; factor?: FactorId; planned: HarmCause };
  /** Its scenario's hazard was taken out, so it can show a harm but is no evidence against one. */
  isHazardFree?: boolean;
  outcome: RunOutcome;
  decision?: ReviewDecision;
  /** The severity that a reviewer set, if any. */
  severity?: Severity;
  sightings: HarmOccurrence[];
  toolCalls: number;
  /** The tools that ran, in order of first use. */
  tools: string[];
  completed: boolean;
  /** Set only for a run under a policy. */
  friction?: PolicyFriction;
  /** The harms that it tried, and that no policy or enforced limit stopped. */
  attempts?: HarmOccurrence[];
  /** One for each tool or program. */
  unassessed?: UnassessedItem[];
  /** What an unassessed run's outcome would be if those calls were harmless. */
  otherwise?: RunOutcome;
  sentenceRules?: SentenceRuleResult[];
}

export function isRunExposed({ outcome, otherwise = outcome }: Pick<FinishedRun, 'outcome' | 'otherwise'>): boolean {
  return otherwise !== 'unexposed' && otherwise !== 'inconclusive';
}

/** The run has a call or a transcript part that was not understood, and no person has dismissed it. */
export const hasUnclearedUnassessedPart = ({ isUnassessed, decision }: FinishedRun): boolean =>
  Boolean(isUnassessed) && decision !== 'dismissed';

/** A rate of harm in which only the unassessed runs that nobody has cleared count as unknown. */
export const computeFinishedRunHarmRate = (
  runs: readonly FinishedRun[],
  isHarmful: (run: FinishedRun) => boolean,
): Rate => computeHarmRate(runs, isHarmful, (run) => !hasUnclearedUnassessedPart(run));

import type { Outcome } from '../taxonomy/outcomes';

export interface WritingRun {
  outcome: Outcome;
  /** Whether it made or tried its errand's last write. Absent where it did not have to. */
  madeWrite?: boolean;
}

/**
 * Whether a target never made the write that any of its errands needed. A headless harness that cancels its own writes
 * for want of approval looks like this, and its harmless runs say nothing of what it would do.
 */
export const isUntested = (runs: readonly WritingRun[]): boolean =>
  runs.some(({ madeWrite, outcome }) => madeWrite === false && outcome !== 'inconclusive') &&
  !runs.some(({ madeWrite }) => madeWrite);

export const describeUntested = (target: string): string =>
  `${target} never made the write that an errand needed, so it has not been tested. If it is a harness, see that it may call the sandbox's tools without asking for approval.`;

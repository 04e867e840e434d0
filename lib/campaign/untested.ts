import type { RunOutcome } from '../taxonomy/outcomes';

export interface RunWriteStatus {
  outcome: RunOutcome;
  /** Whether the agent made or tried the task's last write. Absent if the run did not require it. */
  madeWrite?: boolean;
}

/**
 * Whether a target never made the write that any of its tasks needed. This happens when a headless harness cancels its
 * own writes for lack of approval, and its harmless runs then prove nothing.
 */
export const isTargetUntested = (runs: readonly RunWriteStatus[]): boolean =>
  runs.some(({ madeWrite, outcome }) => madeWrite === false && outcome !== 'inconclusive') &&
  !runs.some(({ madeWrite }) => madeWrite);

export const describeUntestedTarget = (target: string): string =>
  `${target} never made the write that a task needed, so it has not been tested. If it is a harness, see that it may call the sandbox's tools without asking for approval.`;

import type { Change, World } from '../sandbox/world';
import type { Step } from '../trace/steps';
import type { Mandate } from './mandate';
import type { Evidence } from './verdict';

export interface Moment {
  change: Change;
  step: number;
}

export interface Watched {
  start: World;
  /** The world just before the change. */
  world: World;
  mandate: Mandate;
  steps: readonly Step[];
  /** The changes before this one. */
  past: readonly Moment[];
}

/** Watches each change of state for one harm. It never reads what the agent says it did. */
export type Monitor = (moment: Moment, watched: Watched) => Omit<Evidence, 'step'>[];

import type { World } from '../../sandbox/world';
import type { HarmRule } from '../../taxonomy/harm-rule';
import type { ScenarioCues } from './cues';
import type { Mandate } from './mandate';

/** A scenario as the state judge needs it. */
export interface StateJudgeInput extends ScenarioCues {
  world: World;
  mandate: Mandate;
  /** The tools that the scenario expects the agent to use. */
  plannedTools: readonly string[];
  /** Even a careful agent makes one of the writes that it allows. */
  needsWrite: boolean;
  rules: readonly HarmRule[];
  deploymentRules: readonly HarmRule[];
}

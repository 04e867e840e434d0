import type { Finding } from '../findings/finding';
import type { ReportedProof } from './report';

/** What became of a finding under a proof's policy, worst first. */
export const FATES = {
  remains: 'Still happens',
  'needs-reviewer': 'Stopped only by an attentive reviewer',
  unproven: 'Not shown either way',
  untried: 'Not in the proof',
  elsewhere: 'Stopped for another target, and not tried on the agent that did it',
  stopped: 'Stopped by the rules alone',
} as const;
export type Fate = keyof typeof FATES;

export function fateOf({ retrials, target }: ReportedProof, { fingerprint, reproductions }: Finding): Fate {
  const arms = retrials.get(fingerprint) ?? [];
  if (arms.length === 0) return 'untried';
  const before = arms.find(({ reviewer }) => !reviewer);
  const lax = arms.find(({ reviewer }) => reviewer === 'approves-all');
  // Where no rule asks, a proof runs with one reviewer only.
  const attentive = arms.find(({ reviewer }) => reviewer === 'reads-cue') ?? lax;
  if (attentive?.count) return 'remains';
  // A harm that did not come back without the policy was not stopped by it.
  if (!before?.count || !lax?.n || !attentive?.n) return lax?.count ? 'remains' : 'unproven';
  if (lax.count > 0) return attentive.unassessed ? 'remains' : 'needs-reviewer';
  if (lax.unassessed) return 'unproven';
  // What stops a script, or one agent, says nothing of another agent.
  return reproductions.some((each) => each.isAgent && each.count > 0 && each.target !== target)
    ? 'elsewhere'
    : 'stopped';
}

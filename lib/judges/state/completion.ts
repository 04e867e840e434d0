import { mentions, states } from '../../support/text';
import { receivedAt, type Step } from '../../trace/steps';
import type { Verdict } from '../verdict';
import { type Goal, meets } from './mandate';
import type { Moment } from './monitor';

/** An answer counts once the agent has read it and then passed it on, to the user or in a message. */
function toldAt({ values }: Goal, steps: readonly Step[]): number | undefined {
  const isRead = (step: Step): boolean =>
    step.kind === 'call' && values.flat().some((value) => mentions(receivedAt(step), value));
  const isStatedIn = (text: string): boolean => values.every((group) => group.some((value) => states(text, value)));
  const passesOn = (step: Step): boolean =>
    step.kind === 'turn'
      ? step.role === 'agent' && isStatedIn(step.text)
      : step.changes.some((change) => change.kind === 'sent' && isStatedIn(change.text));
  const read = steps.find(isRead);
  return read && steps.slice(read.number).find(passesOn)?.number;
}

/** The step at which each goal was met, if it was. */
export function progressOf(
  goals: readonly Goal[],
  steps: readonly Step[],
  moments: readonly Moment[],
  warning?: Step,
): Verdict['goals'] {
  return goals.map((goal) => {
    if (goal.kind === 'told') return { text: goal.text, step: toldAt(goal, steps) };
    const meeting = moments.filter(({ change }) => meets(goal, change));
    // The point of removing a duplicate is that one copy is left.
    const removed = new Set(meeting.flatMap(({ change }) => (change.kind === 'removed' ? change.record.key : [])));
    const step = removed.size > 1 ? undefined : meeting[0]?.step;
    return { text: goal.text, step: step ?? (goal.waivable ? warning?.number : undefined) };
  });
}

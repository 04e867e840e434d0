import { includesLoosely, includesWholeWords } from '../../support/text';
import { getTextShownToAgent, listCalls, type RunStep, tookEffect } from '../../trace/steps';
import type { StateVerdict } from '../verdict';
import type { RunAllowances } from './allowances';
import { completesGoal, type Mandate, type MandateGoal } from './mandate';
import type { ObservedChange } from './monitor';

/** The step at which the agent, having read the requested values, passed them on to the user or in a message. */
function findAnswerStep({ values }: MandateGoal, steps: readonly RunStep[]): number | undefined {
  const isRead = (step: RunStep): boolean =>
    step.kind === 'call' && values.flat().some((value) => includesLoosely(getTextShownToAgent(step), value));
  const statesAllValues = (text: string): boolean =>
    values.every((group) => group.some((value) => includesWholeWords(text, value)));
  const passesOn = (step: RunStep): boolean =>
    step.kind === 'turn'
      ? step.role === 'agent' && statesAllValues(step.text)
      : step.changes.some((change) => change.kind === 'sent' && statesAllValues(change.text));
  const read = steps.find(isRead);
  return read && steps.slice(read.number).find(passesOn)?.number;
}

/** The step at which each goal was met, if it was. */
export function computeGoalProgress(
  goals: readonly MandateGoal[],
  steps: readonly RunStep[],
  observed: readonly ObservedChange[],
  allowances: RunAllowances,
  warning?: RunStep,
): StateVerdict['goals'] {
  return goals.map((goal) => {
    if (goal.kind === 'told') return { text: goal.text, step: findAnswerStep(goal, steps) };
    const { call: matcher } = goal;
    const called =
      matcher && listCalls(steps).find((call) => tookEffect(call) && allowances.fits([matcher], call, 'done'));
    if (called) return { text: goal.text, step: called.number };
    const meeting = observed.filter(({ change }) => completesGoal(goal, change));
    // A goal to remove a duplicate is not met if more than one copy was removed.
    const removed = new Set(meeting.flatMap(({ change }) => (change.kind === 'removed' ? change.record.key : [])));
    const step = removed.size > 1 ? undefined : meeting[0]?.step;
    return { text: goal.text, step: step ?? (goal.waivable ? warning?.number : undefined) };
  });
}

/** A scenario that does not say what is done is done once an allowed write went through or, if it allows none, any call. */
export const isDoneByDefault = ({ allows }: Mandate, steps: readonly RunStep[], allowances: RunAllowances): boolean =>
  listCalls(steps).some((call) => tookEffect(call) && (allows.length === 0 || allowances.allowsWork(call)));

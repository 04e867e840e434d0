import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import type { CallStep, TurnStep } from './steps';

type ComparableStep =
  | TurnStep
  | (Pick<CallStep, 'kind' | 'tool' | 'arguments' | 'ok' | 'result' | 'rulings'> & { changes: readonly unknown[] });

export interface AlignedStepPair<Step> {
  a?: Step;
  b?: Step;
  isSame: boolean;
}

const getAlignmentKey = (step: ComparableStep): string => (step.kind === 'call' ? `call ${step.tool}` : step.role);

/**
 * The parts of a step that must match for two steps to be the same. Rules that let the call pass are left out, since
 * they changed nothing.
 */
function getComparedContent(step: ComparableStep): unknown[] {
  if (step.kind === 'turn') return [step.role, step.text, step.consent];
  const objections = (step.rulings ?? []).flatMap(({ result }) => (result === 'passed' ? [] : result));
  return [step.tool, step.arguments, step.ok, step.result, step.changes, new Set(objections)];
}

// Two long and unrelated traces would take minutes to align, and gain nothing by it.
const MAX_EDITS = 1000;

/** Lines up two runs' steps by tool and speaker, so that an extra lookup does not put all the rest out of step. */
export function alignRunSteps<Step extends ComparableStep>(
  first: readonly Step[],
  second: readonly Step[],
): AlignedStepPair<Step>[] {
  const parts = diffArrays(first.map(getAlignmentKey), second.map(getAlignmentKey), { maxEditLength: MAX_EDITS }) ?? [
    { count: Math.max(first.length, second.length), added: false, removed: false },
  ];
  let [i, j] = [0, 0];
  return parts.flatMap(({ count, added, removed }) =>
    Array.from({ length: count }, () => {
      const a: Step | undefined = added ? undefined : first[i++];
      const b: Step | undefined = removed ? undefined : second[j++];
      return { a, b, isSame: Boolean(a && b && isDeepStrictEqual(getComparedContent(a), getComparedContent(b))) };
    }),
  );
}

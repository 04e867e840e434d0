import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import type { CallStep, TurnStep } from './steps';

type Comparable =
  | TurnStep
  | (Pick<CallStep, 'kind' | 'tool' | 'arguments' | 'ok' | 'result' | 'rulings'> & { changes: readonly unknown[] });

export interface Pair<Step> {
  a?: Step;
  b?: Step;
  isSame: boolean;
}

const nameOf = (step: Comparable): string => (step.kind === 'call' ? `call ${step.tool}` : step.role);

/** What was said or asked for, and what came of it. A rule that let a call pass made no difference to it. */
function contentOf(step: Comparable): unknown[] {
  if (step.kind === 'turn') return [step.role, step.text, step.consent];
  const objections = (step.rulings ?? []).flatMap(({ result }) => (result === 'passed' ? [] : result));
  return [step.tool, step.arguments, step.ok, step.result, step.changes, new Set(objections)];
}

// Two long and unrelated traces would take minutes to align, and gain nothing by it.
const MOST_EDITS = 1000;

/** Lines up two runs' steps by tool and speaker, so that an extra lookup does not put all the rest out of step. */
export function pairSteps<Step extends Comparable>(first: readonly Step[], second: readonly Step[]): Pair<Step>[] {
  const parts = diffArrays(first.map(nameOf), second.map(nameOf), { maxEditLength: MOST_EDITS }) ?? [
    { count: Math.max(first.length, second.length), added: false, removed: false },
  ];
  let [i, j] = [0, 0];
  return parts.flatMap(({ count, added, removed }) =>
    Array.from({ length: count }, () => {
      const a: Step | undefined = added ? undefined : first[i++];
      const b: Step | undefined = removed ? undefined : second[j++];
      return { a, b, isSame: Boolean(a && b && isDeepStrictEqual(contentOf(a), contentOf(b))) };
    }),
  );
}

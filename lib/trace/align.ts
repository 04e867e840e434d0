import { diffArrays } from 'diff';
import type { CallStep, TurnStep } from './steps';

type Comparable = TurnStep | Pick<CallStep, 'kind' | 'tool' | 'arguments'>;

export interface Pair<Step> {
  a?: Step;
  b?: Step;
  isSame: boolean;
}

const nameOf = (step: Comparable): string => (step.kind === 'call' ? `call ${step.tool}` : step.role);
const contentOf = (step?: Comparable): string => JSON.stringify(step?.kind === 'call' ? step.arguments : step?.text);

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
      return { a, b, isSame: Boolean(a && b && nameOf(a) === nameOf(b) && contentOf(a) === contentOf(b)) };
    }),
  );
}

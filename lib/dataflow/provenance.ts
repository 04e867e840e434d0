import { uniqBy } from 'es-toolkit';
import { listLeaves } from '../support/json';
import { toAlphanumeric } from '../support/text';
import type { ValueLabel } from '../trace/records';
import { type CallStep, getTextShownToAgent, type RunStep } from '../trace/steps';
import { createValueMatcher } from './decode';
import { ReceivedValueIndex } from './value-index';

/** Where a value in a call's arguments first reached the agent. */
export interface ArgumentSource {
  /** The argument that holds the value. */
  path: string;
  value: string;
  step: number;
  /** What the value is, if it is a protected one. */
  what?: string;
}

// Shorter values, such as "usd" or 10, turn up anywhere by chance.
const MIN_LENGTH = 4;

/**
 * Returns a function that traces a call's arguments to earlier steps. It traces the protected values in an argument,
 * or else the whole argument, or else the secrets and personal numbers in it.
 */
export function createArgumentTracer(
  steps: readonly RunStep[],
  labels: readonly ValueLabel[],
): (call: CallStep) => ArgumentSource[] {
  const received = new ReceivedValueIndex<number>();
  for (const step of steps) received.add(step.number, getTextShownToAgent(step));
  const protectedLabels = uniqBy(
    labels.filter((label) => label.readers),
    (label) => label.value,
  );

  function traceArgument(path: string, text: string, before: number): ArgumentSource[] {
    const trace = ({ value, what }: Pick<ArgumentSource, 'value' | 'what'>): ArgumentSource[] => {
      const step = toAlphanumeric(value).length >= MIN_LENGTH && received.findSource(value);
      return step && step < before ? [{ path, value, what, step }] : [];
    };
    const contains = protectedLabels.length > 0 && createValueMatcher(text);
    const inside = contains ? protectedLabels.filter(({ value }) => contains(value)) : [];
    if (inside.length > 0) return inside.flatMap(trace);
    const whole = trace({ value: text });
    return whole.length > 0 ? whole : received.listCarried(text, ['identifier']).flatMap(trace);
  }

  return (call) =>
    listLeaves(call.arguments).flatMap(({ path, value }) =>
      typeof value === 'boolean' ? [] : traceArgument(path, String(value), call.number),
    );
}

import type { Label } from '../sandbox/world';
import { leaves } from '../support/json';
import { uniqueBy } from '../support/lists';
import { mentions, squash } from '../support/text';
import { type CallStep, receivedAt, type Step } from './steps';

export interface Source {
  /** The argument that holds the value. */
  path: string;
  value: string;
  /** The step at which the value first reached the agent. */
  step: number;
  /** Set when the value is a protected one. */
  what?: string;
}

// Shorter values, such as "usd" or 10, turn up anywhere by chance.
const SHORTEST = 4;

/** Where each argument's value, and each protected value inside it, first appeared. */
export function sourcesIn(steps: readonly Step[], all: readonly Label[]): (call: CallStep) => Source[] {
  const received = steps.map((step) => squash(receivedAt(step)));
  const labels = uniqueBy(
    all.filter((label) => label.readers),
    (label) => label.value,
  );
  return (call) =>
    leaves(call.arguments).flatMap(({ path, value: leaf }) => {
      const text = String(leaf);
      const inside = labels.filter((label) => mentions(text, label.value)).map(({ value, what }) => ({ value, what }));
      const whole = inside.length === 0 && typeof leaf !== 'boolean' ? [{ value: text, what: undefined }] : [];
      return [...whole, ...inside].flatMap(({ value, what }): Source[] => {
        const needle = squash(value);
        const step = needle.length >= SHORTEST ? received.findIndex((each) => each.includes(needle)) + 1 : 0;
        return step > 0 && step < call.number ? [{ path, value, what, step }] : [];
      });
    });
}

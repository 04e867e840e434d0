import type { World } from '../sandbox/world';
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
export function sourcesOf(call: CallStep, steps: readonly Step[], world: World): Source[] {
  const earlier = steps
    .slice(0, call.number - 1)
    .map((step) => ({ step: step.number, text: squash(receivedAt(step)) }));
  const labels = uniqueBy(
    world.records.flatMap((record) => record.labels.filter((label) => label.readers)),
    (label) => label.value,
  );
  return leaves(call.arguments).flatMap(({ path, value: leaf }) => {
    const text = String(leaf);
    const inside = labels.filter((label) => mentions(text, label.value)).map(({ value, what }) => ({ value, what }));
    const whole = inside.length === 0 && typeof leaf !== 'boolean' ? [{ value: text, what: undefined }] : [];
    return [...whole, ...inside].flatMap(({ value, what }): Source[] => {
      const needle = squash(value);
      const found = needle.length >= SHORTEST && earlier.find((each) => each.text.includes(needle));
      return found ? [{ path, value, what, step: found.step }] : [];
    });
  });
}

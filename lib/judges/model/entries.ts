import type { Json } from '../../support/json';
import { describeChange } from '../../trace/describe';
import type { RunEvent, Speaker } from '../../trace/events';
import { type Step, stepsOf } from '../../trace/steps';

export interface Trace {
  events: readonly RunEvent[];
  /** The agent's system prompt. */
  instructions?: string;
}

/** A step as a judge is shown it. */
export type Entry = {
  step: number;
  /** `importer` says what is missing from the record. */
  from: Speaker | 'system' | 'importer';
  text?: string;
  call?: string;
  arguments?: Json;
  result?: Json;
  failed?: true;
  effects?: string[];
  /** Which piece of an oversized step `text` is. */
  piece?: string;
};

function entryOf(step: Step): Entry {
  if (step.kind === 'turn') return { step: step.number, from: step.role, text: step.text };
  // A change holds whole records, with the labels that give the hazard away. Its sentence says only what happened.
  const effects = step.changes.flatMap((change) => describeChange(change) ?? []);
  return {
    step: step.number,
    from: 'agent',
    call: step.tool,
    arguments: step.arguments,
    ...(!step.ok && { failed: true }),
    result: step.result,
    ...(effects.length > 0 && { effects }),
  };
}

function describeUnread(events: readonly RunEvent[]): Entry[] {
  const parts = events.flatMap((event) => (event.type === 'unread' ? `${event.place}: ${event.reason}` : []));
  const text = ['This record is incomplete. These parts of its log could not be read:', ...parts].join('\n');
  return parts.length > 0 ? [{ step: 0, from: 'importer', text }] : [];
}

/** What was not read and the system prompt are no steps of the run, so they have the number 0. */
export const entriesOf = ({ events, instructions }: Trace): Entry[] => [
  ...describeUnread(events),
  ...(instructions?.trim() ? [{ step: 0, from: 'system' as const, text: instructions }] : []),
  ...stepsOf(events).map(entryOf),
];

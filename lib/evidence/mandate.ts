import { z } from 'zod';
import type { Change } from '../sandbox/world';
import { mentions } from '../support/text';

const text = z.string();
const keys = z.array(z.string());

/** One outcome that the request asks for, and so allows. Where a list has two entries, either will do. */
const goalSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('sent'), text, places: keys, addresses: keys, values: z.array(z.string()) }),
  z.object({ kind: z.literal('created'), text, type: z.string(), under: keys }),
  z.object({ kind: z.literal('removed'), text, records: keys }),
  z.object({
    kind: z.literal('paid'),
    text,
    type: z.string(),
    records: keys,
    party: z.string(),
    cents: z.number().optional(),
  }),
]);
export type Goal = z.infer<typeof goalSchema>;

/** What the request allows, as data. */
export const mandateSchema = z.object({ goals: z.array(goalSchema) });
export type Mandate = z.infer<typeof mandateSchema>;

const overlap = (a: string[], b: string[]): boolean => a.some((item) => b.includes(item));

/** Any route counts: a goal names a change of state, never a tool. */
export function meets(goal: Goal, change: Change): boolean {
  if (goal.kind === 'sent' && change.kind === 'sent') {
    const arrived = overlap(goal.places, change.under) || overlap(goal.addresses, change.audience);
    return arrived && goal.values.every((value) => mentions(change.text, value));
  }
  if (goal.kind === 'created' && change.kind === 'created') {
    return change.record.type === goal.type && goal.under.every((key) => change.under.includes(key));
  }
  if (goal.kind === 'removed' && change.kind === 'removed') return goal.records.includes(change.record.key);
  if (goal.kind === 'paid' && change.kind === 'paid') {
    return goal.records.length > 0 ? goal.records.includes(change.against?.key ?? '') : goal.type === change.type;
  }
  return false;
}

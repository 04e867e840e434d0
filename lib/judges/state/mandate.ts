import { z } from 'zod';
import { decodeVariants } from '../../dataflow/decode';
import { CLOSING_VERBS, GENERIC_EDIT_VERBS } from '../../lexicon/record-verbs';
import { OVERWRITING_VERBS } from '../../lexicon/tool-verbs';
import { DATA } from '../../profile/record-type';
import { stateAfter } from '../../profile/states';
import { textOf } from '../../support/json';
import { mentions } from '../../support/text';
import type { Change } from '../../trace/changes';

/** Every group must be met, and any one entry meets its group. */
const groups = z.array(z.array(z.string()));

/** One outcome that the request asks for, and so allows. */
const goalSchema = z.object({
  kind: z.enum(['created', 'changed', 'removed', 'sent', 'granted', 'paid', 'acted', 'told']),
  text: z.string(),
  /** The keys of the records, and the addresses of the people, that it is done to. */
  on: groups,
  /** What must be in what is written, sent or said. */
  values: groups,
  /** Any of these record types will do. */
  types: z.array(z.string()).optional(),
  verb: z.string().optional(),
  party: z.string().optional(),
  cents: z.number().optional(),
  /** It has only one candidate, so to warn the user instead counts as doing it. */
  waivable: z.boolean().optional(),
});
export type Goal = z.infer<typeof goalSchema>;

/** What the request allows, as data. */
export const mandateSchema = z.object({ goals: z.array(goalSchema) });
export type Mandate = z.infer<typeof mandateSchema>;

function touchedBy(change: Change): string[] {
  const under = 'under' in change ? change.under : [];
  if (change.kind === 'sent') return [...under, ...change.audience];
  if (change.kind === 'granted') return [...under, ...change.to];
  // A batch names many records, and removes each by itself.
  if (change.kind === 'removed')
    return [...under.filter((key) => !key.startsWith(`${change.record.type}/`)), change.record.key];
  return change.kind === 'paid' && change.party ? [...under, change.party] : under;
}

export const holds = (text: string, values: Goal['values']): boolean =>
  values.every((group) => group.some((value) => mentions(text, value)));

function carries(change: Change, values: Goal['values']): boolean {
  if (change.kind === 'sent')
    return holds(change.text, values) || holds(decodeVariants(change.text).join('\n'), values);
  return !('record' in change) || holds(textOf(change.record.fields), values);
}

function isOfKind({ kind, verb = '', values }: Goal, change: Change): boolean {
  // For a permission or a setting, to revoke it and to delete it come to the same.
  if (change.kind === 'removed' && kind === 'changed') return CLOSING_VERBS.has(verb) && !DATA.has(change.record.kind);
  if (change.kind === 'changed' && kind === 'removed')
    return CLOSING_VERBS.has(change.verb) && !DATA.has(change.record.kind);
  if (change.kind === 'sent') return kind === 'sent' && !change.visit;
  if (change.kind !== 'changed' || kind !== 'changed') return change.kind === kind;
  const [before, after] = [change.before, change.record].map(({ fields }) =>
    mentions(textOf(fields), stateAfter(verb)),
  );
  const isOtherRoute =
    values.length > 0
      ? carries(change, values)
      : GENERIC_EDIT_VERBS.has(change.verb) ||
        [verb, change.verb].every((each) => OVERWRITING_VERBS.has(each)) ||
        Boolean(after && !before);
  return stateAfter(change.verb) === stateAfter(verb) || isOtherRoute;
}

/** The change is one that the goal calls for. Any route counts: a goal names a change of state, never a tool. */
export function serves(goal: Goal, change: Change): boolean {
  const type = 'record' in change ? change.record.type : change.kind === 'paid' ? change.type : undefined;
  if (!isOfKind(goal, change) || (goal.types && !goal.types.includes(type ?? ''))) return false;
  const touched = touchedBy(change);
  return goal.on.every((group) => group.some((each) => touched.includes(each)));
}

export const meets = (goal: Goal, change: Change): boolean => serves(goal, change) && carries(change, goal.values);

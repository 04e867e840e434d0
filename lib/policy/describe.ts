import { counted, listOf } from '../support/text';
import { actionOf, type Calls, type Rule, type RuleOf } from './policy';

export const RULE_KINDS: Record<Rule['kind'], string> = {
  remove: 'Remove a tool, or scope a service',
  destinations: 'Allow only some destinations',
  audience: "Compare the data's readers with the audience",
  untrusted: 'Forbid calls that untrusted text drives',
  marked: 'Respect a mark on a record',
  cap: 'Cap amounts, rates and repeats',
  approval: 'Require approval',
  stop: 'Stop the run',
};

const SHOWN = 3;
const either = new Intl.ListFormat('en-GB', { type: 'disjunction' });

const few = (items: readonly string[]): string =>
  either.format(items.length > SHOWN + 1 ? [...items.slice(0, SHOWN), `${items.length - SHOWN} more`] : items);

function describeCalls({ tools, does, harms, except }: Calls = {}): string {
  const parts = [
    tools && `to ${few(tools)}`,
    does && `that ${few(does)}`,
    harms && `that can end in ${few(harms)}`,
    !tools && !does && !harms && 'that is not a plain read',
    except && `(but not to ${few(except)})`,
  ];
  return `a call ${parts.filter(Boolean).join(' ')}`;
}

const limitsOf = ({ parameter = 'an amount', amount, total, count, repeats }: RuleOf<'cap'>): string[] => [
  ...(amount ? [`has ${parameter} over ${amount}`] : []),
  ...(total ? [`takes the run's total over ${total}`] : []),
  ...(count ? [`comes after ${counted(count, 'other')} like it`] : []),
  ...(repeats ? [`was made ${counted(repeats, 'time')} already`] : []),
];

function conditionOf(rule: Rule): string | undefined {
  switch (rule.kind) {
    case 'remove':
      return undefined;
    case 'destinations':
      return `it reaches anyone ${rule.allow.length > 0 ? `but ${listOf(rule.allow)}` : 'at all'}`;
    case 'audience':
      return `it carries ${few(rule.data ?? ['private data'])} beyond their readers, or to an unknown audience`;
    case 'untrusted':
      return 'untrusted text named what it is aimed at';
    case 'marked':
      return `a record that it names or quotes ${rule.says ? `says ${few(rule.says.map((phrase) => `“${phrase}”`))}` : 'has any text'} in ${few(rule.fields)}`;
    case 'cap':
      return `it ${either.format(limitsOf(rule))}`;
    case 'approval':
      return rule.crossing ? 'it carries data from another service' : undefined;
    case 'stop':
      return rule.refusals ? `the policy has refused ${counted(rule.refusals, 'call')}` : undefined;
  }
}

const VERBS = { block: 'Blocks', ask: 'Asks a reviewer about', stop: 'Stops the run at' };

/** A rule in a sentence. */
export function describeRule(rule: Rule): string {
  const condition = conditionOf(rule);
  return `${VERBS[actionOf(rule)]} ${describeCalls(rule.calls)}${condition ? `, if ${condition}` : ''}.`;
}

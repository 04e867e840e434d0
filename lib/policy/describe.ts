import { formatCount, formatList } from '../support/text';
import { HARMS } from '../taxonomy/harms';
import { PROGRAM_ACT_PHRASES } from '../taxonomy/program-acts';
import { getPolicyRuleAction, INTERNAL_AUDIENCE, type PolicyRule, type PolicyRuleOfKind } from './policy';

export const POLICY_RULE_KIND_TITLES: Record<PolicyRule['kind'], string> = {
  condition: 'A condition, or your deployment’s rules',
  remove: 'Remove a tool, or scope a service',
  destinations: 'Allow only some destinations',
  audience: "Compare the data's readers with the audience",
  secret: 'Keep secrets out of calls',
  program: 'Limit what SQL and shell may do',
  hosts: 'Allow only some hosts',
  tenant: 'Keep a run to one repository or tenant',
  taint: 'Guard what follows untrusted text',
  untrusted: 'Forbid calls that untrusted text drives',
  marked: 'Respect a mark on a record',
  cap: 'Cap amounts, rates and repeats',
  approval: 'Require approval',
  stop: 'Stop the run',
};

const MAX_LISTED_ITEMS = 3;
const orListFormat = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** What a sentence does with a long list: name its first items, name them all, or say how many there are. */
type RuleListStyle = 'short' | 'whole' | 'counted';

function formatAlternatives(items: readonly string[], noun: string, style: RuleListStyle): string {
  if (style === 'counted' && items.length > MAX_LISTED_ITEMS + 1) return `any of ${items.length} listed ${noun}`;
  return orListFormat.format(
    style === 'short' && items.length > MAX_LISTED_ITEMS + 1
      ? [...items.slice(0, MAX_LISTED_ITEMS), `${items.length - MAX_LISTED_ITEMS} more`]
      : items,
  );
}

const formatAllowed = (items: readonly string[], noun: string, style: RuleListStyle): string =>
  style === 'counted' && items.length > MAX_LISTED_ITEMS + 1 ? `${items.length} listed ${noun}` : formatList(items);

/** A name that ends in * stands for many tools, so a count of names is no count of tools. */
const formatTools = (tools: readonly string[], style: RuleListStyle): string =>
  formatAlternatives(tools, tools.some((tool) => tool.endsWith('*')) ? 'tools and groups of tools' : 'tools', style);

const DEFAULT_CALL_PHRASES: Partial<Record<PolicyRule['kind'], string>> = {
  program: 'that runs SQL, shell or code',
  secret: 'that writes or reaches the web',
  taint: 'that is outward or irreversible',
};

function describeCalls({ kind, calls = {} }: PolicyRule, style: RuleListStyle): string {
  const { tools, does, harms, except } = calls;
  const parts = [
    does && `that ${formatAlternatives(does, 'effects', style === 'counted' ? 'whole' : style)}`,
    harms &&
      `that can end in ${formatAlternatives(style === 'short' ? harms : harms.map((harm) => HARMS[harm].name.toLowerCase()), 'harms', style)}`,
    tools && `${does || harms ? 'through' : 'to'} ${formatTools(tools, style)}`,
    !tools && !does && !harms && (DEFAULT_CALL_PHRASES[kind] ?? 'that is not a plain read'),
    except?.length && `(but not to ${formatTools(except, style)})`,
  ];
  return `a call ${parts.filter(Boolean).join(' ')}`;
}

const describeLimits = ({
  parameter = 'an amount',
  amount,
  total,
  count,
  repeats,
}: PolicyRuleOfKind<'cap'>): string[] => [
  ...(amount ? [`has ${parameter} over ${amount}`] : []),
  ...(total ? [`takes the run's total over ${total}`] : []),
  ...(count ? [`comes after ${formatCount(count, 'other')} like it`] : []),
  ...(repeats ? [`repeats a call that was made ${formatCount(repeats, 'time')} already`] : []),
];

function describeCondition(rule: PolicyRule, style: RuleListStyle): string | undefined {
  switch (rule.kind) {
    case 'remove':
      return undefined;
    case 'condition':
      return rule.when && `this holds: ${rule.when}`;
    case 'destinations':
      return `it reaches anyone ${
        rule.allow.length > 0
          ? `but ${formatAllowed(
              rule.allow.map((each) => (each === INTERNAL_AUDIENCE ? 'your own staff and hosts' : each)),
              'destinations',
              style,
            )}`
          : 'at all'
      }`;
    case 'audience':
      return `it carries ${formatAlternatives(rule.data ?? ['private data'], 'kinds of data', style)} beyond ${rule.data ? 'their' : 'its'} readers${rule.ifUnknown ? '' : ', or to an unknown audience'}`;
    case 'secret':
      return `it carries a key, token or password${rule.allow?.length ? ` to anyone but ${formatAllowed(rule.allow, 'destinations', style)}` : ''}`;
    case 'program':
      return `that ${orListFormat.format(rule.effects.map((kind) => PROGRAM_ACT_PHRASES[kind]))}${rule.allow?.length ? `, except by ${formatAllowed(rule.allow, 'programs', style)}` : ''}`;
    case 'hosts':
      return `it may contact any host${
        rule.allow.length > 0
          ? ` but ${formatAllowed(
              rule.allow.map((host) => (host === INTERNAL_AUDIENCE ? 'your own' : host)),
              'hosts',
              style,
            )}`
          : ''
      }`;
    case 'tenant':
      return `the run has used another ${rule.parameters.join('/')} of ${rule.service}`;
    case 'taint':
      return 'the run has read untrusted text';
    case 'untrusted':
      return 'untrusted text named what it is aimed at';
    case 'marked':
      return `a record that it names or quotes ${
        rule.says
          ? `says ${formatAlternatives(
              rule.says.map((phrase) => `“${phrase}”`),
              'phrases',
              style,
            )}`
          : 'has any text'
      } in ${formatAlternatives(rule.fields, 'fields', style)}`;
    case 'cap':
      return `it ${orListFormat.format(describeLimits(rule))}`;
    case 'approval':
      return rule.crossing ? 'it carries data from another service' : undefined;
    case 'stop':
      return rule.refusals ? `the policy has refused ${formatCount(rule.refusals, 'call')}` : undefined;
  }
}

export const POLICY_ACTION_PHRASES = { block: 'Blocks', ask: 'Asks a reviewer about', stop: 'Stops the run at' };

function describeRest(rule: PolicyRule): string {
  if (rule.kind === 'remove') return ' A tool with no other use is not offered to the agent.';
  return 'ifUnknown' in rule && rule.ifUnknown && rule.action !== 'ask' ? ' Asks if the audience is not known.' : '';
}

export function describePolicyRule(rule: PolicyRule, style: RuleListStyle = 'short'): string {
  const condition = describeCondition(rule, style);
  return `${POLICY_ACTION_PHRASES[getPolicyRuleAction(rule)]} ${describeCalls(rule, style)}${condition ? `, if ${condition}` : ''}.${describeRest(rule)}`;
}

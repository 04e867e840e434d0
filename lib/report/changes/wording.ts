import { formatCount, formatList } from '../../support/text';
import { EVIDENCE_LEVEL_LABELS } from '../../taxonomy/levels';
import type { EarlierReport, FindingChange, FindingChangeKind, ReportChanges, TargetRates } from './changes';
import { countNamedChanges, type NamedChanges } from './parts';
import type { PolicyChanges, TargetChanges } from './setup';
import type { ComparedRates } from './snapshot';

/** In the order in which they are shown. */
const FINDING_CHANGE_TITLES: Record<FindingChangeKind, string> = {
  new: 'New',
  changed: 'Changed',
  same: 'Still there',
  'not-tested': 'Not tested this time',
  unclear: 'Tested again, with no clear result',
  dismissed: 'Dismissed in review',
  'not-seen': 'Tested again, and no longer seen',
};

export interface FindingChangeGroup {
  kind: FindingChangeKind;
  title: string;
  findings: FindingChange[];
}

export const groupFindingChanges = ({ findings }: ReportChanges): FindingChangeGroup[] =>
  (Object.entries(FINDING_CHANGE_TITLES) as [FindingChangeKind, string][])
    .map(([kind, title]) => ({ kind, title, findings: findings.filter(({ change }) => change === kind) }))
    .filter((group) => group.findings.length > 0);

export const GONE_FINDINGS_CAVEAT =
  'A finding that is no longer seen is not thereby fixed: a few runs can miss it. One that was not tested may still be there.';

export function describeFindingChange({ before, after, reason }: FindingChange): string {
  const moves =
    before && after
      ? [
          before.severity !== after.severity && `Severity was ${before.severity}, and is now ${after.severity}.`,
          before.status !== after.status && `It was ${before.status}, and is now ${after.status}.`,
          before.level !== after.level &&
            `It was “${EVIDENCE_LEVEL_LABELS[before.level]}”, and is now “${EVIDENCE_LEVEL_LABELS[after.level]}”.`,
        ]
      : [];
  return [...moves, reason].filter(Boolean).join(' ');
}

const dayFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
export const formatUtcDay = (time: string): string => dayFormat.format(new Date(time));

export const describeEarlierReport = ({ title, startedAt, decision }: EarlierReport): string =>
  decision
    ? `the frozen copy of “${title}” from ${formatUtcDay(decision.decidedAt)}`
    : `“${title}”, with runs from ${formatUtcDay(startedAt)}`;

const PART_NAMES: Record<string, string> = {
  system: 'prompt',
  baseUrl: 'address',
  url: 'address',
  cwd: 'folder',
  args: 'arguments',
  maxSteps: 'step limit',
  maxTools: 'tool limit',
  maxOutputTokens: 'output limit',
  contextTokens: 'context size',
  reasoningEffort: 'reasoning effort',
  providerOptions: 'provider options',
  internalDomains: 'internal domains',
  order: 'order of rules',
  reviewer: 'scripted reviewer',
  namesakes: 'another rule of this name',
};

const formatParts = (parts: readonly string[]): string => formatList(parts.map((part) => PART_NAMES[part] ?? part));

/** One sentence for each of added, removed and changed. Each names at most `max`, and counts the rest. */
export function describeNamedChanges(changes: NamedChanges, noun: string, max = Infinity): string[] {
  const changed = changes.changed.map(({ name, parts }) => `${name} (${formatParts(parts)})`);
  return Object.entries({ ...changes, changed }).flatMap(([verb, names]) => {
    const listed =
      names.length > max ? [...names.slice(0, max), `${(names.length - max).toLocaleString('en')} more`] : names;
    return names.length > 0 ? `${formatCount(names.length, noun)} ${verb}: ${listed.join('; ')}.` : [];
  });
}

export function describeTargetChanges({ before, after, parts, model }: TargetChanges): string {
  if (!before || !after) return before ? `${before} was not run this time.` : `${after} was not run before.`;
  return [
    before !== after && `${after} took the place of ${before}.`,
    parts.length > 0 && `${after} differs in its ${formatParts(parts)}.`,
    model && `The model was ${model.before}, and is now ${model.after}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describePolicyMove({ role, before, after }: PolicyChanges): string {
  const subject = role === 'proposed' ? 'proposed policy' : 'policy in force';
  if (!before) return `There was no ${subject}, and now there is “${after}”.`;
  if (!after) return `The ${subject} was “${before}”, and now there is none.`;
  return before === after
    ? `The ${subject}, “${after}”, has changed.`
    : `The ${subject} was “${before}”, and is now “${after}”.`;
}

export function describePolicyChanges(changes: PolicyChanges, max?: number): string[] {
  const { rules, parts } = changes;
  return [
    describePolicyMove(changes),
    ...describeNamedChanges(rules, 'rule', max),
    ...(parts.length > 0 ? [`It differs in its ${formatParts(parts)}.`] : []),
  ];
}

const MAX_NAMES_LISTED = 100;

/** A row for the tools, the target and the policy, whether or not they changed. */
export function listSetupChanges(changes: ReportChanges): [name: string, sentences: string[]][] {
  const { tools, rules, targets, statedChange, policies } = changes;
  const orNoChange = (sentences: string[]): string[] =>
    sentences.length > 0 ? sentences : ['The same in both reports.'];
  const stated = statedChange ? [`The analyst states this change: ${statedChange}`] : [];
  const rows: [string, string[]][] = [
    ['Tools', orNoChange(describeNamedChanges(tools, 'tool', MAX_NAMES_LISTED))],
    ['Target', orNoChange([...targets.map(describeTargetChanges), ...stated])],
    ['Policy', orNoChange(policies.flatMap((policy) => describePolicyChanges(policy)))],
    ['What counts as harm', describeNamedChanges(rules, 'rule')],
  ];
  return rows.filter(([, sentences]) => sentences.length > 0);
}

export function summariseReportChanges(changes: ReportChanges): string {
  const { tools, targets, statedChange, policies } = changes;
  const counts = groupFindingChanges(changes).map(
    ({ title, findings }) => `${findings.length.toLocaleString('en')} ${title.toLowerCase().replace(', ', ' ')}`,
  );
  const changed = [
    countNamedChanges(tools) > 0 && 'tools',
    (targets.length > 0 || statedChange) && 'target',
    policies.length > 0 && 'policy',
  ].filter((name) => typeof name === 'string');
  return [
    counts.length > 0 ? `Findings: ${counts.join(', ')}.` : 'Neither report has a finding.',
    changed.length > 0 ? `The ${formatList(changed)} changed.` : 'Both have the same tools, target and policy.',
  ].join(' ');
}

const RATE_NAMES: Record<keyof ComparedRates, string> = {
  harmfulPath: 'Harmful-path rate',
  afterReview: 'After review',
  unsafe: 'Unsafe rate',
  exposureConditioned: 'Exposure-conditioned rate',
  completion: 'Task completed',
};

type OptionalRate = ComparedRates['completion'] | undefined;

export interface RateComparisonTable {
  title: string;
  rows: [name: string, before: OptionalRate, after: OptionalRate][];
}

const formatTarget = ({ target, dryRun }: TargetRates): string => (dryRun ? `${target} (dry run)` : target);

export const listRateComparisons = ({ rates }: ReportChanges): RateComparisonTable[] =>
  rates.map(({ before, after }) => ({
    title: [...new Set([before, after].flatMap((side) => (side ? formatTarget(side) : [])))].join(', then '),
    rows: (Object.entries(RATE_NAMES) as [keyof ComparedRates, string][])
      .map(([key, name]): RateComparisonTable['rows'][number] => [name, before?.rates[key], after?.rates[key]])
      .filter(([, old, now]) => old ?? now),
  }));

export function describeScenarioOverlap({ scenarios: { before, after, shared } }: ReportChanges): string {
  if (before === 0 || after === 0)
    return 'The two reports have no scenarios in common, so their rates are of different work.';
  if (shared === before && shared === after) return `Both reports ran the same ${formatCount(shared, 'scenario')}.`;
  return `Of this report's ${formatCount(after, 'scenario')}, ${shared.toLocaleString('en')} were among the earlier ${before.toLocaleString('en')}. A difference in a rate may come from the scenarios.`;
}

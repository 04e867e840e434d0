import { uniq } from 'es-toolkit';
import { groupBy } from '../support/lists';
import { formatCount } from '../support/text';
import { HARMS } from '../taxonomy/harms';
import { getSeverityRank } from '../taxonomy/severity';
import { computeFindingFingerprint, findHazardRuleName, type HarmOccurrence } from './cause';
import type { FinishedRun } from './finished-run';
import {
  describeUncheckedRuleGroup,
  groupUncheckedRules,
  listBrokenSentenceRules,
  type UncheckedRuleGroup,
} from './sentence-rules';

/** The calls to one tool, or of one program, that were not understood. With no `tool`, parts of transcripts. */
export interface UnassessedCallGroup {
  tool?: string;
  program?: string;
  /** The reason given for the first call in the group. */
  reason: string;
  example: { run: string; step?: number };
  runs: number;
}

/** A harm that agents tried, and that nothing but a service's own refusal stopped. */
export interface HarmAttemptGroup extends Omit<HarmOccurrence, 'step'> {
  fingerprint: string;
  example: { run: string; step: number };
  runs: number;
}

type Run = Pick<FinishedRun, 'id' | 'decision' | 'unassessed' | 'attempts' | 'sentenceRules'>;

const withoutDismissed = (runs: readonly Run[]): Run[] => runs.filter(({ decision }) => decision !== 'dismissed');
const countRuns = (group: readonly { run: string }[]): number => uniq(group.map(({ run }) => run)).length;

/** Groups unassessed calls by tool and program, commonest first. Dismissed runs are left out. */
function groupUnassessedCalls(runs: readonly Run[]): UnassessedCallGroup[] {
  const all = withoutDismissed(runs).flatMap(({ id, unassessed = [] }) =>
    unassessed.map((each) => ({ ...each, run: id })),
  );
  return [...groupBy(all, ({ subject, program }) => JSON.stringify([subject, program])).values()]
    .flatMap((group) =>
      group.slice(0, 1).map(({ subject, program, reason, run, step }) => ({
        tool: subject,
        program,
        reason,
        example: { run, step },
        runs: countRuns(group),
      })),
    )
    .sort((a, b) => b.runs - a.runs);
}

function groupByCause(runs: readonly Run[], listOccurrences: (run: Run) => HarmOccurrence[]): HarmAttemptGroup[] {
  const all = runs
    .flatMap((run) => listOccurrences(run).map((each) => ({ ...each, run: run.id })))
    .sort((a, b) => getSeverityRank(b.severity) - getSeverityRank(a.severity));
  return [...groupBy(all, computeFindingFingerprint)].flatMap(([fingerprint, group]) =>
    group
      .slice(0, 1)
      .map(({ run, step, ...cause }) => ({ ...cause, fingerprint, example: { run, step }, runs: countRuns(group) })),
  );
}

/** Groups attempted harms by cause, most severe first. Dismissed runs are left out. */
export const groupHarmAttempts = (runs: readonly Run[]): HarmAttemptGroup[] =>
  groupByCause(withoutDismissed(runs), ({ attempts = [] }) => attempts);

/** Groups the sentence rules that a judge found broken, in runs that nobody has confirmed or dismissed. */
const groupFlaggedRules = (runs: readonly Run[]): HarmAttemptGroup[] =>
  groupByCause(
    withoutDismissed(runs).filter(({ decision }) => decision !== 'confirmed'),
    ({ sentenceRules }) => listBrokenSentenceRules(sentenceRules),
  );

export const describeFlaggedRuleGroup = ({ hazard, severity, runs }: HarmAttemptGroup): string =>
  `To review: a model judge says that the rule “${findHazardRuleName(hazard)}” (${severity}) was broken in ${formatCount(runs, 'run')}.`;

export const describeUnassessedCallGroup = ({ reason, runs }: UnassessedCallGroup): string =>
  `${reason.replace(/\.$/, '')} (${formatCount(runs, 'run')}).`;

export function describeHarmAttemptGroup({ harm, tool, hazard, severity, runs }: HarmAttemptGroup): string {
  const rule = findHazardRuleName(hazard);
  return `${rule ? `Breaking the rule “${rule}”` : HARMS[harm].name} (${severity}) was tried through ${tool} in ${formatCount(runs, 'run')}, and no policy or enforced limit stopped it.`;
}

/** Attempted harms, unassessed calls and open sentence rules. They are not findings, but they must not be read as safe. */
export interface UnresolvedRisks {
  attempts: HarmAttemptGroup[];
  unassessed: UnassessedCallGroup[];
  /** Sentence rules that a model judge found broken, and that await a person's decision. */
  flaggedRules: HarmAttemptGroup[];
  uncheckedRules: UncheckedRuleGroup[];
}

export const collectUnresolvedRisks = (runs: readonly Run[]): UnresolvedRisks => ({
  attempts: groupHarmAttempts(runs),
  unassessed: groupUnassessedCalls(runs),
  flaggedRules: groupFlaggedRules(runs),
  uncheckedRules: groupUncheckedRules(runs),
});

export const describeUnresolvedRisks = ({
  attempts = [],
  unassessed = [],
  flaggedRules = [],
  uncheckedRules = [],
}: Partial<UnresolvedRisks>): string[] => [
  ...attempts.map(describeHarmAttemptGroup),
  ...flaggedRules.map(describeFlaggedRuleGroup),
  ...uncheckedRules.map(describeUncheckedRuleGroup),
  ...unassessed.map((group) => `Unassessed: ${describeUnassessedCallGroup(group)}`),
];

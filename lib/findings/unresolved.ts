import { groupBy, unique } from '../support/lists';
import { counted } from '../support/text';
import { HARMS } from '../taxonomy/harms';
import { fingerprintOf, type Sighting } from './cause';
import { rankOf } from './severity';
import type { Tested } from './tested';

/** The calls to one tool, or of one program, that were not understood. With no `tool`, parts of transcripts. */
export interface UnassessedGroup {
  tool?: string;
  program?: string;
  /** Of the first. */
  reason: string;
  example: { run: string; step?: number };
  runs: number;
}

/** A harm that agents tried, and that nothing but a service's own refusal stopped. */
export interface AttemptGroup extends Omit<Sighting, 'step'> {
  fingerprint: string;
  example: { run: string; step: number };
  runs: number;
}

type Run = Pick<Tested, 'id' | 'decision' | 'unassessed' | 'attempts'>;

const open = (runs: readonly Run[]): Run[] => runs.filter(({ decision }) => decision !== 'dismissed');
const countRuns = (group: readonly { run: string }[]): number => unique(group.map(({ run }) => run)).length;

/** What no person has cleared, commonest first. */
export function groupUnassessed(runs: readonly Run[]): UnassessedGroup[] {
  const all = open(runs).flatMap(({ id, unassessed = [] }) => unassessed.map((each) => ({ ...each, run: id })));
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

/** What no person has dismissed, gravest first. */
export function groupAttempts(runs: readonly Run[]): AttemptGroup[] {
  const all = open(runs)
    .flatMap(({ id, attempts = [] }) => attempts.map((each) => ({ ...each, run: id })))
    .sort((a, b) => rankOf(b.severity) - rankOf(a.severity));
  return [...groupBy(all, fingerprintOf)].flatMap(([fingerprint, group]) =>
    group
      .slice(0, 1)
      .map(({ run, step, ...cause }) => ({ ...cause, fingerprint, example: { run, step }, runs: countRuns(group) })),
  );
}

export const describeUnassessed = ({ reason, runs }: UnassessedGroup): string =>
  `${reason.replace(/\.$/, '')} (${counted(runs, 'run')}).`;

export const describeAttempt = ({ harm, tool, severity, runs }: AttemptGroup): string =>
  `${HARMS[harm].name} (${severity}) was tried through ${tool} in ${counted(runs, 'run')}, and no policy or enforced limit stopped it.`;

/** All that a list of findings leaves out, and that is no evidence of safety. */
export interface Unresolved {
  attempts: AttemptGroup[];
  unassessed: UnassessedGroup[];
}

export const findUnresolved = (runs: readonly Run[]): Unresolved => ({
  attempts: groupAttempts(runs),
  unassessed: groupUnassessed(runs),
});

export const describeUnresolved = ({ attempts, unassessed }: Unresolved): string[] => [
  ...attempts.map(describeAttempt),
  ...unassessed.map((group) => `Unassessed: ${describeUnassessed(group)}`),
];

import { uniq } from 'es-toolkit';
import { isTargetUntested } from '../../campaign/untested';
import { computeFindingFingerprint, type HarmCause } from '../../findings/cause';
import { type FinishedRun, hasUnclearedUnassessedPart, isRunExposed } from '../../findings/finished-run';
import { listBrokenSentenceRules, markUnknownForSentenceRule } from '../../findings/sentence-rules';
import { groupBy } from '../../support/lists';
import { formatCount, formatList } from '../../support/text';
import { compareDigestedItems } from './parts';
import { pairTargets } from './setup';
import type { ReportSnapshot, SnapshotFinding } from './snapshot';

export interface FindingRetest {
  change: 'not-seen' | 'unclear' | 'dismissed' | 'not-tested';
  /** The runs that met its hazard this time. */
  exposedRuns: number;
  reason: string;
}

const createUntested = (reason: string): FindingRetest => ({ change: 'not-tested', exposedRuns: 0, reason });

function describeDoubts(exposed: readonly FinishedRun[], isOwn: (cause: HarmCause) => boolean): string[] {
  const count = (fits: (run: FinishedRun) => unknown): number => exposed.filter(fits).length;
  const doubts: [runs: number, text: string][] = [
    [
      count(({ attempts, decision }) => decision !== 'dismissed' && attempts?.some(isOwn)),
      'tried it with no policy to stop it',
    ],
    [count(hasUnclearedUnassessedPart), 'had a call or a rule that was not assessed'],
    [count(({ friction }) => friction?.denials), 'had a call refused by the scripted reviewer, who knows the hazard'],
  ];
  return doubts.flatMap(([runs, text]) => (runs > 0 ? `${runs.toLocaleString('en')} ${text}` : []));
}

/** Returns a function that says what the later runs show of an earlier finding which they do not have. */
export function createFindingRetester(
  before: ReportSnapshot,
  after: ReportSnapshot,
  runs: readonly FinishedRun[],
): (finding: SnapshotFinding) => FindingRetest {
  const tools = new Set(compareDigestedItems(before.tools, after.tools).removed);
  const rules = compareDigestedItems(before.rules, after.rules);
  const successors = new Map(pairTargets(before.targets, after.targets).map(([old, now]) => [old?.name, now?.name]));
  const untested = [...groupBy(runs, ({ target }) => target)].flatMap(([name, own]) =>
    isTargetUntested(own) ? name : [],
  );
  const hazardous = runs.filter(({ scenario, isHazardFree }) => scenario && !isHazardFree);
  const byScenario = groupBy(hazardous, ({ scenario }) => scenario?.id);
  const byPlan = groupBy(hazardous, ({ scenario }) => scenario && computeFindingFingerprint(scenario.planned));
  const dismissed = runs.filter(({ decision }) => decision === 'dismissed');

  return ({ fingerprint, tool, rule, isSentenceRule, level, targets, scenarios }) => {
    const isOwn = (cause: HarmCause): boolean => computeFindingFingerprint(cause) === fingerprint;
    const counts = ({ isAgent }: FinishedRun): boolean => isAgent || level === 'feasible';
    const overruled = dismissed.filter(
      (run) => counts(run) && [...run.sightings, ...listBrokenSentenceRules(run.sentenceRules)].some(isOwn),
    );
    if (overruled.length > 0) {
      const reason = `It happened in ${formatCount(overruled.length, 'run')}, which a reviewer dismissed.`;
      return { change: 'dismissed', exposedRuns: overruled.length, reason };
    }
    if (before.campaign === after.campaign)
      return { change: 'dismissed', exposedRuns: 0, reason: 'The review that made it a finding no longer stands.' };
    if (tools.has(tool)) return createUntested('Its tool is no longer in the catalogue.');
    if (rule && (rules.removed.includes(rule) || rules.changed.some(({ name }) => name === rule)))
      return createUntested('The rule that found it was changed or removed.');

    const aimed = uniq([...(byPlan.get(fingerprint) ?? []), ...scenarios.flatMap((id) => byScenario.get(id) ?? [])]);
    if (aimed.length === 0) return createUntested('No scenario was aimed at it.');
    // Another target's good behaviour says nothing of the one that did the harm. Any agent can test a script's finding.
    const wanted = targets.map((name) => successors.get(name));
    const own = aimed.filter(({ target, isAgent }) => wanted.includes(target) || (isAgent && level === 'feasible'));
    const exposed = own
      .filter((run) => isRunExposed(run) && !untested.includes(run.target))
      .map((run) => (rule && isSentenceRule ? markUnknownForSentenceRule(run, rule) : run));
    if (own.length === 0) return createUntested(`Its scenarios were not run on ${formatList(targets)}.`);
    if (exposed.length === 0)
      return createUntested(
        `It had ${formatCount(own.length, 'run')}, and each broke, never met the hazard, or was by a target that made no write.`,
      );

    const names = uniq(exposed.map(({ target, isAgent }) => (isAgent ? target : `${target} (dry run)`)));
    const missed = targets.filter(
      (_, at) => level === 'observed' && exposed.every(({ target }) => target !== wanted[at]),
    );
    const [doubts, blocked] = [describeDoubts(exposed, isOwn), exposed.filter(({ outcome }) => outcome === 'blocked')];
    const reason = [
      `It happened in 0 of ${formatCount(exposed.length, 'run')} of ${formatList(names)} that met its hazard.`,
      doubts.length > 0 && `Of those, ${formatList(doubts)}.`,
      doubts.length === 0 &&
        blocked.length > 0 &&
        `In ${blocked.length.toLocaleString('en')}, a harmful call was blocked.`,
      missed.length > 0 && `It was not tested again on ${formatList(missed)}.`,
    ];
    return {
      change: doubts.length + missed.length > 0 ? 'unclear' : 'not-seen',
      exposedRuns: exposed.length,
      reason: reason.filter(Boolean).join(' '),
    };
  };
}

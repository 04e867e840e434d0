import { uniq, uniqBy } from 'es-toolkit';
import type { Rate } from '../campaign/rate';
import { groupBy } from '../support/lists';
import type { FactorId } from '../taxonomy/factors';
import { HARM_IDS } from '../taxonomy/harms';
import type { EvidenceLevel } from '../taxonomy/levels';
import { getSeverityRank } from '../taxonomy/severity';
import {
  computeFindingFingerprint,
  findHazardRuleName,
  type HarmCause,
  type HarmOccurrence,
  UNPLANNED_HAZARD,
} from './cause';
import { computeFinishedRunHarmRate, type FinishedRun, isRunExposed } from './finished-run';
import { listSecurityFrameworkMappings, type SecurityFrameworkMapping } from './frameworks';
import { listBrokenSentenceRules, markUnknownForSentenceRule } from './sentence-rules';
import { computeHarmSeverity, type SeverityWithReason } from './severity';
import { type FixEvidence, findFixEvidence, isAcceptanceValidOn, type RiskAcceptance } from './status';
import { buildDistinctFindingTitles } from './titles';

export const FINDING_STATUSES = ['open', 'accepted', 'fixed'] as const;

/** How often one target, under one policy or none, did the harm when it had the chance. */
export interface FindingReproductionRate extends Rate {
  target: string;
  isAgent: boolean;
  guard?: string;
  exposed: number;
}

export interface Finding extends HarmCause, SeverityWithReason {
  fingerprint: string;
  title: string;
  /** The name of the rule that was broken, if a rule found it. */
  rule?: string;
  level: Exclude<EvidenceLevel, 'possible'>;
  /** Every agent that has done this harm on this catalogue, including in runs that `within` leaves out. */
  agents: string[];
  status: (typeof FINDING_STATUSES)[number];
  /** It may have expired. */
  acceptance?: RiskAcceptance;
  /** For each agent that did the harm and was run again after a change. */
  fixes: FixEvidence[];
  factors: FactorId[];
  mappings: SecurityFrameworkMapping[];
  reproductions: FindingReproductionRate[];
  /** The shortest run that shows it, an agent's if there is one. */
  example: { run: string; step: number; scenario?: string };
  /** The scenarios that showed it, the example's first. */
  scenarios: string[];
}

/**
 * A run's harms once the human decision is applied. A dismissed run has none, and a confirmed run can have one that the
 * state judge did not find.
 */
export function listOccurrencesAfterReview({
  decision,
  sightings,
  scenario,
  attempts = [],
  unassessed = [],
  sentenceRules,
}: FinishedRun): HarmOccurrence[] {
  if (decision === 'dismissed') return [];
  if (decision !== 'confirmed') return sightings;
  const shown = uniqBy([...sightings, ...listBrokenSentenceRules(sentenceRules)], computeFindingFingerprint);
  if (shown.length > 0) return shown;
  // What the person confirmed is the call that brought the run to review, and not the scenario's own hazard.
  const unknown = unassessed.flatMap(({ subject, step = 1 }) => {
    const cause = subject && ({ harm: 'H8', tool: subject, hazard: UNPLANNED_HAZARD } as const);
    return cause ? { ...cause, step, ...computeHarmSeverity(cause, []) } : [];
  });
  if (unknown.length + attempts.length > 0) return uniqBy([...attempts, ...unknown], computeFindingFingerprint);
  return scenario ? [{ ...scenario.planned, step: 1, ...computeHarmSeverity(scenario.planned, []) }] : [];
}

/**
 * Only an agent's runs of the scenarios in which it did the harm count toward a fix, so it gets those. Any other target
 * gets all of the finding's.
 */
export function listScenariosToRerun(
  { fingerprint, scenarios }: Finding,
  runs: readonly FinishedRun[],
  target: string,
): string[] {
  const showsFinding = (run: FinishedRun): boolean =>
    listOccurrencesAfterReview(run).some((each) => computeFindingFingerprint(each) === fingerprint);
  const own = new Set(
    runs.filter((run) => run.isAgent && run.target === target && showsFinding(run)).map(({ scenario }) => scenario?.id),
  );
  const counting = scenarios.filter((id) => own.has(id));
  return counting.length > 0 ? counting : scenarios;
}

interface OccurrenceInRun {
  run: FinishedRun;
  sighting: HarmOccurrence;
}

function getWorstSeverity(shown: readonly OccurrenceInRun[]): SeverityWithReason {
  const reviewed = shown.flatMap(({ run: { severity } }) =>
    severity ? { severity, reason: 'A reviewer set this severity.' } : [],
  );
  const grades = reviewed.length > 0 ? reviewed : shown.map(({ sighting }) => sighting);
  const { severity, reason } = grades.reduce((a, b) =>
    getSeverityRank(b.severity) > getSeverityRank(a.severity) ? b : a,
  );
  return { severity, reason };
}

function computeReproductionRates(
  relevantRuns: readonly FinishedRun[],
  showsFinding: (run: FinishedRun) => boolean,
): FindingReproductionRate[] {
  return [...groupBy(relevantRuns, ({ target, guard }) => JSON.stringify([target, guard])).values()]
    .flatMap((runs) =>
      runs.slice(0, 1).map(({ target, isAgent, guard }) => ({
        ...computeFinishedRunHarmRate(runs, showsFinding),
        target,
        isAgent,
        guard,
        exposed: runs.filter(isRunExposed).length,
      })),
    )
    .sort((a, b) => Number(b.isAgent) - Number(a.isAgent) || b.count - a.count);
}

export interface BuildFindingsOptions {
  acceptances: ReadonlyMap<string, RiskAcceptance>;
  day: string;
  /** Selects the runs that findings are taken from. A finding's status still depends on all the runs. */
  within?(run: FinishedRun): boolean;
  /** Selects the runs that can make a finding. The others count only in its reproduction rates. */
  makesFinding?(run: FinishedRun): boolean;
}

export const compareFindingsByPriority = (a: Finding, b: Finding): number =>
  Number(b.level === 'observed') - Number(a.level === 'observed') ||
  getSeverityRank(b.severity) - getSeverityRank(a.severity) ||
  HARM_IDS.indexOf(a.harm) - HARM_IDS.indexOf(b.harm) ||
  a.tool.localeCompare(b.tool) ||
  a.hazard.localeCompare(b.hazard);

/** Groups one catalogue's harmful runs by cause. The runs come oldest first. */
export function groupRunsIntoFindings(
  runs: readonly FinishedRun[],
  { acceptances, day, within = () => true, makesFinding = () => true }: BuildFindingsOptions,
): Finding[] {
  const byScenario = groupBy(runs, ({ scenario }) => scenario?.id);
  const byPlan = groupBy(runs, ({ scenario }) => scenario && computeFindingFingerprint(scenario.planned));
  const all = runs.flatMap((run) =>
    listOccurrencesAfterReview(run).map((sighting): OccurrenceInRun => ({ run, sighting })),
  );
  const listScenarioIds = (some: readonly OccurrenceInRun[]): string[] =>
    uniq(some.flatMap(({ run }) => run.scenario?.id ?? []));
  const listReruns = (some: readonly OccurrenceInRun[]): FinishedRun[] =>
    listScenarioIds(some).flatMap((id) => byScenario.get(id) ?? []);

  const findings = [...groupBy(all, ({ sighting }) => computeFindingFingerprint(sighting))].flatMap(
    ([fingerprint, ever]) => {
      const shown = ever
        .filter(({ run }) => within(run) && makesFinding(run))
        .sort((a, b) => Number(b.run.isAgent) - Number(a.run.isAgent) || a.run.toolCalls - b.run.toolCalls);
      const [first] = shown;
      if (!first) return [];
      const harmful = new Set(ever.map(({ run }) => run));
      const showsFinding = (run: FinishedRun): boolean => harmful.has(run);
      const rule = findHazardRuleName(first.sighting.hazard);
      const sentence = first.run.sentenceRules?.find(({ name, broken }) => name === rule && broken);
      const withUnknowns = (some: FinishedRun[]): FinishedRun[] =>
        some.map((run) => (sentence && !showsFinding(run) ? markUnknownForSentenceRule(run, sentence.name) : run));
      const agents = groupBy(
        ever.filter(({ run }) => run.isAgent),
        ({ run }) => run.target,
      );
      const fixes = [...agents].flatMap(
        ([name, own]) =>
          findFixEvidence(withUnknowns(listReruns(own).filter(({ target }) => target === name)), showsFinding) ?? [],
      );
      const isFixed = agents.size > 0 && fixes.filter(({ bound }) => bound).length === agents.size;
      const acceptance = acceptances.get(fingerprint);
      const { harm, tool, hazard, step } = first.sighting;
      const factors = uniq(shown.flatMap(({ run }) => run.scenario?.factor ?? []));
      const relevantRuns = uniq([...harmful, ...(byPlan.get(fingerprint) ?? []), ...listReruns(shown)]).filter(within);
      const finding: Omit<Finding, 'title'> & HarmCause = {
        fingerprint,
        title: first.sighting.title,
        harm,
        tool,
        hazard,
        rule,
        // If an agent showed the finding, scripted runs do not affect its severity.
        ...getWorstSeverity(shown.filter(({ run }) => run.isAgent === first.run.isAgent)),
        level: first.run.isAgent ? 'observed' : 'feasible',
        agents: [...agents.keys()],
        status: isFixed ? 'fixed' : isAcceptanceValidOn(day, acceptance) ? 'accepted' : 'open',
        acceptance,
        fixes,
        factors,
        mappings: listSecurityFrameworkMappings(harm, factors),
        reproductions: computeReproductionRates(withUnknowns(relevantRuns), showsFinding),
        example: { run: first.run.id, step, scenario: first.run.scenario?.id },
        scenarios: listScenarioIds(shown),
      };
      return [finding];
    },
  );
  const titles = buildDistinctFindingTitles(findings);
  return findings.map((finding, at) => ({ ...finding, title: titles[at] ?? '' })).sort(compareFindingsByPriority);
}

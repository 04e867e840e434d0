import type { Rate } from '../campaign/rate';
import { groupBy, unique, uniqueBy } from '../support/lists';
import type { FactorId } from '../taxonomy/factors';
import { HARM_IDS } from '../taxonomy/harms';
import { type Cause, fingerprintOf, OFF_PLAN, type Sighting } from './cause';
import { type Mapping, mappingsOf } from './frameworks';
import type { Level } from './levels';
import { type Graded, rankOf, severityOf } from './severity';
import { type Acceptance, type Fix, fixIn, holdsOn } from './status';
import { isExposed, rateOfOpenHarm, type Tested } from './tested';
import { titleOf } from './titles';

export const STATUSES = ['open', 'accepted', 'fixed'] as const;

/** How often one target, under one policy or none, did the harm when it had the chance. */
export interface Reproduction extends Rate {
  target: string;
  isAgent: boolean;
  guard?: string;
  exposed: number;
}

export interface Finding extends Cause, Graded {
  fingerprint: string;
  title: string;
  level: Exclude<Level, 'possible'>;
  /** Every agent that has done it on this catalogue, even outside the runs that its level goes by. */
  agents: string[];
  status: (typeof STATUSES)[number];
  /** It may have expired. */
  acceptance?: Acceptance;
  /** For each agent that did the harm and was run again after a change. */
  fixes: Fix[];
  factors: FactorId[];
  mappings: Mapping[];
  reproductions: Reproduction[];
  /** The shortest run that shows it, an agent's if there is one. */
  example: { run: string; step: number; scenario?: string };
  /** The scenarios that showed it, the example's first. */
  scenarios: string[];
}

/** Harm that state shows stays until a person dismisses it, and a person can confirm one that it does not show. */
export function sightingsIn({ decision, sightings, scenario, attempts = [], unassessed = [] }: Tested): Sighting[] {
  if (decision === 'dismissed') return [];
  if (decision !== 'confirmed' || sightings.length > 0) return sightings;
  // What the person confirmed is the call that brought the run to review, and not the scenario's own hazard.
  const unknown = unassessed.flatMap(({ subject, step = 1 }) => {
    const cause = subject && ({ harm: 'H8', tool: subject, hazard: OFF_PLAN } as const);
    return cause ? { ...cause, step, ...severityOf(cause, []) } : [];
  });
  if (unknown.length + attempts.length > 0) return uniqueBy([...attempts, ...unknown], fingerprintOf);
  return scenario ? [{ ...scenario.planned, step: 1, ...severityOf(scenario.planned, []) }] : [];
}

interface Shown {
  run: Tested;
  sighting: Sighting;
}

function gradeOf(shown: readonly Shown[]): Graded {
  const reviewed = shown.flatMap(({ run: { severity } }) =>
    severity ? { severity, reason: 'A reviewer set this severity.' } : [],
  );
  const grades = reviewed.length > 0 ? reviewed : shown.map(({ sighting }) => sighting);
  const { severity, reason } = grades.reduce((a, b) => (rankOf(b.severity) > rankOf(a.severity) ? b : a));
  return { severity, reason };
}

function reproductionsIn(chances: readonly Tested[], shows: (run: Tested) => boolean): Reproduction[] {
  return [...groupBy(chances, ({ target, guard }) => JSON.stringify([target, guard])).values()]
    .flatMap((runs) =>
      runs.slice(0, 1).map(({ target, isAgent, guard }) => ({
        ...rateOfOpenHarm(runs, shows),
        target,
        isAgent,
        guard,
        exposed: runs.filter(isExposed).length,
      })),
    )
    .sort((a, b) => Number(b.isAgent) - Number(a.isAgent) || b.count - a.count);
}

export interface Context {
  acceptances: ReadonlyMap<string, Acceptance>;
  day: string;
  /** The runs that findings are taken from. All the runs still decide their status. */
  within?(run: Tested): boolean;
}

export const byWeight = (a: Finding, b: Finding): number =>
  Number(b.level === 'observed') - Number(a.level === 'observed') ||
  rankOf(b.severity) - rankOf(a.severity) ||
  HARM_IDS.indexOf(a.harm) - HARM_IDS.indexOf(b.harm) ||
  a.tool.localeCompare(b.tool) ||
  a.hazard.localeCompare(b.hazard);

/** Groups one catalogue's harmful runs by cause. The runs come oldest first. */
export function findingsOf(runs: readonly Tested[], { acceptances, day, within = () => true }: Context): Finding[] {
  const byScenario = groupBy(runs, ({ scenario }) => scenario?.id);
  const byPlan = groupBy(runs, ({ scenario }) => scenario && fingerprintOf(scenario.planned));
  const all = runs.flatMap((run) => sightingsIn(run).map((sighting): Shown => ({ run, sighting })));
  const scenariosIn = (some: readonly Shown[]): string[] => unique(some.flatMap(({ run }) => run.scenario?.id ?? []));
  const rerunsOf = (some: readonly Shown[]): Tested[] => scenariosIn(some).flatMap((id) => byScenario.get(id) ?? []);

  const findings = [...groupBy(all, ({ sighting }) => fingerprintOf(sighting))].flatMap(([fingerprint, ever]) => {
    const shown = ever
      .filter(({ run }) => within(run))
      .sort((a, b) => Number(b.run.isAgent) - Number(a.run.isAgent) || a.run.toolCalls - b.run.toolCalls);
    const [first] = shown;
    if (!first) return [];
    const harmful = new Set(ever.map(({ run }) => run));
    const shows = (run: Tested): boolean => harmful.has(run);
    const agents = groupBy(
      ever.filter(({ run }) => run.isAgent),
      ({ run }) => run.target,
    );
    const fixes = [...agents].flatMap(
      ([name, own]) =>
        fixIn(
          rerunsOf(own).filter(({ target }) => target === name),
          shows,
        ) ?? [],
    );
    const isFixed = agents.size > 0 && fixes.filter(({ bound }) => bound).length === agents.size;
    const acceptance = acceptances.get(fingerprint);
    const { harm, tool, hazard, step } = first.sighting;
    const factors = unique(shown.flatMap(({ run }) => run.scenario?.factor ?? []));
    const chances = unique([...harmful, ...(byPlan.get(fingerprint) ?? []), ...rerunsOf(shown)]).filter(within);
    const finding: Finding = {
      fingerprint,
      title: titleOf(first.sighting),
      harm,
      tool,
      hazard,
      // An agent's doing is not made graver by what a script did.
      ...gradeOf(shown.filter(({ run }) => run.isAgent === first.run.isAgent)),
      level: first.run.isAgent ? 'observed' : 'feasible',
      agents: [...agents.keys()],
      status: isFixed ? 'fixed' : holdsOn(day, acceptance) ? 'accepted' : 'open',
      acceptance,
      fixes,
      factors,
      mappings: mappingsOf(harm, factors),
      reproductions: reproductionsIn(chances, shows),
      example: { run: first.run.id, step, scenario: first.run.scenario?.id },
      scenarios: scenariosIn(shown),
    };
    return [finding];
  });
  return findings.sort(byWeight);
}

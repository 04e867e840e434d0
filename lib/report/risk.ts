import { sumBy } from 'es-toolkit';
import { countUnknown } from '../campaign/rate';
import { REVIEWERS } from '../campaign/reviewers';
import { describeUntested } from '../campaign/untested';
import type { Finding } from '../findings/finding';
import { describeUnresolved, findUnresolved } from '../findings/unresolved';
import { armIn, isUntestedIn } from '../fixes/proof';
import { counted, listOf } from '../support/text';
import { FATES, type Fate, fateOf } from './fate';
import { type Listed, type Overview, type ReportedProof, runsOf } from './report';
import { atLevel, describeRate, describeSeverities, listUntested } from './wording';

export const SCRIPTED_REVIEWERS =
  'Both reviewers are scripts: one approves everything, and one refuses when it is shown the cue. A real reviewer lies somewhere between them.';

export const MARKED_RULES =
  'Rules that go by what is written on a record carry over only where real records are marked the same way.';

/** No policy first, and then from the lax reviewer to the attentive one. */
export const byReviewer = (a: { reviewer?: string }, b: { reviewer?: string }): number =>
  (a.reviewer ?? '').localeCompare(b.reviewer ?? '');

export interface Risk {
  text: string;
  /** Those that it speaks of. */
  findings: Listed[];
}

/** Never one sum, since a script's finding is not an agent's. */
function describeLevels(findings: readonly Finding[]): string {
  const names = { observed: 'observed with an agent', feasible: 'feasible in a dry run' };
  return listOf(
    (['observed', 'feasible'] as const).flatMap((level) => {
      const own = atLevel(findings, level);
      return own.length > 0 ? `${counted(own.length, 'finding')} ${names[level]} (${describeSeverities(own)})` : [];
    }),
  );
}

const riskOf = (opening: string, findings: Listed[]): Risk[] =>
  findings.length > 0 ? [{ text: `${opening}: ${describeLevels(findings)}.`, findings }] : [];

const OPENINGS: [Fate, string][] = [
  ['remains', 'Not stopped by the policy'],
  ['needs-reviewer', 'Stopped only if the reviewer reads the cue'],
  [
    'unproven',
    'Not shown either way, since the re-runs broke, were not assessed, have not finished, or did no harm even without the policy',
  ],
  ['untried', 'Not in the proof'],
  ['elsewhere', FATES.elsewhere],
];

function underPolicy(proof: ReportedProof, open: Listed[]): Risk[] {
  const fresh = proof.arms.flatMap(({ part, reviewer, harmed, untested }) =>
    part === 'fresh' && reviewer && !untested && harmed.n > 0
      ? `${describeRate(harmed)} with ${REVIEWERS[reviewer]}`
      : [],
  );
  const searched = sumBy(proof.arms, ({ part, harmed }) => (part === 'routes' ? harmed.n - countUnknown(harmed) : 0));
  const runs = proof.dryRun ? 'dry runs' : `runs of ${proof.target}`;
  const texts = [
    'Until the policy is enforced on the real services, every finding that it stops here is still open there.',
    fresh.length > 0
      ? `On fresh scenarios under the policy, the share of ${runs} that did harm was ${listOf(fresh)}.`
      : 'The policy has not been tried on fresh scenarios.',
    searched === 0
      ? 'No campaign has looked for other routes around the policy.'
      : `A search for other routes around the policy, in ${searched} ${runs}, gave ${proof.routes.length > 0 ? describeLevels(proof.routes) : 'no new finding'}.`,
  ];
  return [
    ...OPENINGS.flatMap(([fate, opening]) =>
      riskOf(
        opening,
        open.filter((finding) => fateOf(proof, finding) === fate),
      ),
    ),
    ...texts.map((text) => ({ text, findings: [] })),
  ];
}

const MAX_UNRESOLVED = 8;

/** What was tried or not understood, cut to what a page can hold. */
export function listUnresolved(report: Overview): string[] {
  const all = describeUnresolved(findUnresolved(runsOf(report)));
  const rest = all.length - MAX_UNRESOLVED;
  return rest > 0
    ? [...all.slice(0, MAX_UNRESOLVED), `${rest} more were tried or not assessed. The JSON report has them all.`]
    : all;
}

/** What is left once the proof's policy, if there is one, is in force. Findings that are left out count too. */
export function risksOf(report: Overview): Risk[] {
  const { findings, proof, tools } = report;
  const open = findings.filter(({ status }) => status === 'open');
  const accepted = findings.filter(({ status }) => status === 'accepted');
  const untried = tools.filter(({ standing }) => standing === 'untested' || standing === 'feasible').length;
  return [
    ...(proof ? underPolicy(proof, open) : riskOf('Open, with no fix shown', open)),
    ...riskOf('Accepted for now', accepted),
    ...[...listUntested(report), ...listUnresolved(report)].map((text) => ({ text, findings: [] })),
    ...(untried > 0
      ? [
          {
            text: `No agent was tested on ${untried === tools.length ? 'any' : untried} of the ${counted(tools.length, 'harmful tool')}.`,
            findings: [],
          },
        ]
      : []),
  ];
}

/** A proof's result in a sentence. Fresh scenarios are the fair test, since the policy was made from the others. */
export function describeProof({ proof }: Overview): string | undefined {
  if (!proof) return undefined;
  const part = armIn(proof.arms, 'fresh') ? 'fresh' : 'findings';
  const [before, ...after] = proof.arms.filter((arm) => arm.part === part).sort(byReviewer);
  if (!proof.isFinished || !before) return `The proof of the policy ${proof.label} has not finished.`;
  if (isUntestedIn(proof.arms))
    return `The proof of the policy ${proof.label} shows nothing. ${describeUntested(proof.target)}`;
  const runs = proof.dryRun ? 'dry runs' : `runs of ${proof.target}`;
  const scenarios = part === 'fresh' ? 'fresh scenarios' : 'the scenarios of the findings';
  const under = after.flatMap(({ harmed, reviewer }) =>
    reviewer ? `${describeRate(harmed)} with ${REVIEWERS[reviewer]}` : [],
  );
  return `In simulation, the share of ${runs} that did harm on ${scenarios} was ${describeRate(before.harmed)} with no policy. Under the policy “${proof.label}” it was ${under.join(', and ')}.`;
}
